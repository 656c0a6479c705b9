// Another package chains iterators of unexported types behind an interface, around a closure that its caller made.
// needs: packages
// ideal allocs: 0
// result: 108132776

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(n int) int {
	step := n%3 + 2
	it := lib.Filter(lib.Count(n), func(v int) bool { return v%step == 0 })
	total := 0
	for v, ok := it.Next(); ok; v, ok = it.Next() {
		total += v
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
