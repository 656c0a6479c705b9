// A parameter's address is kept only the first time its key is seen.
// needs: cold-path
// ideal allocs: 0
// result: 135357053

package main

import (
	"fmt"
	"testing"
)

type style struct{ size, weight int }

var interned [64]*style

//go:noinline
func intern(s style) *style {
	slot := &interned[s.size%len(interned)]
	if *slot == nil {
		*slot = &s
	}
	return *slot
}

//go:noinline
func work(n int) int {
	s := intern(style{n, n * 100})
	return s.size + s.weight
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
