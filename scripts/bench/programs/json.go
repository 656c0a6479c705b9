// Encodes orders as JSON, decodes them into structures and into maps, and encodes those again.

package main

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"time"
)

type item struct {
	Code     string  `json:"code"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

type order struct {
	Number   int               `json:"number"`
	Placed   time.Time         `json:"placed"`
	Customer string            `json:"customer"`
	Items    []item            `json:"items"`
	Labels   map[string]string `json:"labels,omitempty"`
	Replaces *int              `json:"replaces,omitempty"`
}

func newOrder(number int) *order {
	o := &order{Number: number, Placed: time.Unix(int64(number)*7919, 0).UTC(),
		Customer: fmt.Sprintf("Zoë \"%d\"", number%97)}
	for i := 0; i <= number%6; i++ {
		o.Items = append(o.Items, item{fmt.Sprint("item-", number*i), i + 1, float64(number%500) / 4})
	}
	if number%3 == 0 {
		o.Labels = map[string]string{"channel": "web", "gift": "no"}
		o.Replaces = &number
	}
	return o
}

func encode(value interface{}) []byte {
	text, err := json.Marshal(value)
	must(err)
	return text
}

func main() {
	orders := make([]*order, 15000)
	for i := range orders {
		orders[i] = newOrder(i)
	}
	measure(len(orders), func() uint32 {
		output := crc32.NewIEEE()
		for _, original := range orders {
			text := encode(original)
			var typed order
			var untyped interface{}
			must(json.Unmarshal(text, &typed))
			must(json.Unmarshal(text, &untyped))
			output.Write(encode(&typed))
			output.Write(encode(untyped))
		}
		return output.Sum32()
	})
}
