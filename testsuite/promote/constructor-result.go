// A constructor that is not inlined returns an object that its caller uses and drops.
// needs: caller-frame
// ideal allocs: 0
// result: 770004809

package main

import (
	"fmt"
	"testing"
)

type generator struct{ state, step int }

//go:noinline
func newGenerator(seed int) *generator { return &generator{seed, seed*2 + 1} }

//go:noinline
func (g *generator) next() int {
	g.state = (g.state*75 + g.step) % 65537
	return g.state
}

//go:noinline
func work(n int) int {
	g := newGenerator(n)
	return g.next() + g.next()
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
