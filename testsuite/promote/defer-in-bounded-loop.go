// A loop with a constant trip count defers closures over the function's own variables.
// needs: local
// ideal allocs: 0
// result: 852697485

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) (total int) {
	for i := 0; i < 3; i++ {
		weight := n + i
		defer func() { total = total*7 + weight }()
	}
	return n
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
