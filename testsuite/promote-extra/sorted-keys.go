// A slice is only sorted and read.
// needs: sized
// ideal allocs: 1
// result: 479405969

package main

import (
	"fmt"
	"sort"
	"testing"
)

var names = []string{"pear", "fig", "apple", "quince"}

//go:noinline
func work(n int) int {
	keys := make([]string, 0, n%9+1)
	for len(keys) < cap(keys) {
		keys = append(keys, names[(n+len(keys))%len(names)])
	}
	// The one allocation is the box that package sort makes for itself.
	sort.Strings(keys)
	return len(keys[0])*100 + len(keys[len(keys)-1])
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
