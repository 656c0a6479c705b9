// A recursive walk in another package shows the nodes of a local tree to a visitor that keeps none of them.
// needs: packages
// ideal allocs: 0
// result: 50249325

package main

import (
	"fmt"
	"testing"

	"lib"
)

type weigher struct{ total int }

func (w *weigher) Visit(n *lib.Node, depth int) { w.total += n.Weight * depth }

//go:noinline
func work(n int) int {
	tree := &lib.Node{
		Weight: n,
		Left:   &lib.Node{Weight: n + 1, Right: &lib.Node{Weight: 5}},
		Right:  &lib.Node{Weight: n % 7},
	}
	var w weigher
	lib.Walk(&w, tree)
	return w.total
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
