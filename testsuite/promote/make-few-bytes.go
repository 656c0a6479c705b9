// A scratch slice has a run-time length that is usually only a dozen bytes.
// needs: sized
// ideal allocs: 0
// result: 925158142

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	open := make([]bool, n)
	for step := 1; step <= n; step++ {
		for i := step - 1; i < n; i += step {
			open[i] = !open[i]
		}
	}
	total := 0
	for i, o := range open {
		if o {
			total += i + 1
		}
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
