// A method stores its pointer argument in its receiver, and both belong to the caller's frame.
// needs: summaries
// ideal allocs: 0
// result: 318068977

package main

import (
	"fmt"
	"testing"
)

type limits struct{ floor, ceiling int }

type clamp struct{ lim *limits }

//go:noinline
func (c *clamp) use(l *limits) { c.lim = l }

//go:noinline
func (c *clamp) apply(v int) int {
	if v < c.lim.floor {
		return c.lim.floor
	}
	if v > c.lim.ceiling {
		return c.lim.ceiling
	}
	return v
}

//go:noinline
func work(n int) int {
	l := limits{n, 2*n + 9}
	var c clamp
	c.use(&l)
	return c.apply(n*n) + c.apply(3)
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
