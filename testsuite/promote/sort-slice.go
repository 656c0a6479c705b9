// A local array is sorted by sort.Slice with a closure over it.
// needs: stdlib
// ideal allocs: 0
// result: 385868461

package main

import (
	"fmt"
	"sort"
	"testing"
)

//go:noinline
func work(n int) int {
	var v [9]int
	for i := range v {
		v[i] = (i + 2) * (n + 5) % 53
	}
	sort.Slice(v[:], func(i, j int) bool { return v[i] > v[j] })
	return v[0]*10000 + v[4]*100 + v[8]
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
