// A function returns a fresh object or an error, and each iteration is done with its result before the next.
// needs: caller-frame
// ideal allocs: 0
// result: 12961756

package main

import (
	"errors"
	"fmt"
	"testing"
)

type date struct{ month, day int }

var errRange = errors.New("out of range")

//go:noinline
func split(ordinal int) (*date, error) {
	if ordinal >= 360 {
		return nil, errRange
	}
	return &date{ordinal/30 + 1, ordinal%30 + 1}, nil
}

//go:noinline
func work(n int) int {
	total := 0
	for i := 0; i < n; i++ {
		d, err := split(i * 11)
		if err != nil {
			total++
			continue
		}
		total += d.month*31 + d.day
	}
	return total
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
