// A box is only formatted on a rare path, or is the receiver of a method that is not known.
// needs: summaries
// ideal allocs: 0
// result: 515799451

package main

import (
	"fmt"
	"testing"
)

type position struct{ line, column int }

func (p position) Weight() int { return p.line*80 + p.column }

type weighed interface{ Weight() int }

var Stock interface{} = position{1, 2}

//go:noinline
func weigh(item interface{}) (int, error) {
	if Stock == item {
		item = Stock
	}
	if each, ok := item.(weighed); ok {
		return each.Weight(), nil
	}
	return 0, fmt.Errorf("%v was of type %T", item, item)
}

//go:noinline
func work(n int) int {
	weight, _ := weigh(position{n, n + 1})
	_, err := weigh(position{n + 2, n})
	if n > 1000 {
		_, err = weigh([]int{n})
	}
	if err != nil {
		return len(err.Error())
	}
	return weight
}

var (
	N    = 12
	sink int
)

func main() {
	sum := 0
	for _, n := range []int{0, 1, 2, 7, 12, 100, 5000, 3} {
		sum = (sum*31 + work(n)) % 1000000007
	}
	fmt.Println("result", sum)
	fmt.Println("allocs", int(testing.AllocsPerRun(100, func() { sink += work(N) })))
}
