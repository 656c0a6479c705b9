// A function returns a new constant-capacity slice that its caller ranges over and drops.
// needs: caller-frame
// ideal allocs: 0
// result: 802513581

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func neighbours(cell int) []int {
	out := make([]int, 0, 4)
	if cell%8 > 0 {
		out = append(out, cell-1)
	}
	if cell%8 < 7 {
		out = append(out, cell+1)
	}
	if cell >= 8 {
		out = append(out, cell-8)
	}
	return append(out, cell+8)
}

//go:noinline
func work(n int) int {
	total := 0
	for _, c := range neighbours(n) {
		total = total*3 + c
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
