// A small function of another package boxes its argument, and is inlined here.
// needs: packages
// ideal allocs: 0

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(n int) int { return lib.Of(lib.Pair{Left: n, Right: n + 1}) }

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
