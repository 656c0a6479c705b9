// Chained methods in another package append to a fresh builder and return a string that is only measured.
// needs: packages
// ideal allocs: 0
// result: 772284532

package main

import (
	"fmt"
	"testing"

	"lib"
)

var segments = [...]string{"users", "orders", "items"}

//go:noinline
func work(n int) int {
	path := lib.Root("api").Segment(segments[n%3]).Number(n).String()
	total := 0
	for i := 0; i < len(path); i++ {
		total = (total*31 + int(path[i])) % 1000003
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
