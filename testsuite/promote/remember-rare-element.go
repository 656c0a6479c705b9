// A per-iteration record is published only when it is an outlier.
// needs: cold-path
// ideal allocs: 0
// result: -193762182

package main

import (
	"fmt"
	"testing"
)

type reading struct{ index, value int }

var Outlier *reading

//go:noinline
func score(r *reading) int { return r.value - r.index }

//go:noinline
func work(n int) int {
	total := 0
	for i := 0; i < n; i++ {
		r := reading{i, i * i % 1009}
		total += score(&r)
		if r.value > 990 {
			Outlier = &r
		}
	}
	if Outlier != nil {
		total += Outlier.index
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
