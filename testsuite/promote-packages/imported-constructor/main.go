// A constructor in another package returns a two-part object that its caller uses and drops.
// needs: packages
// ideal allocs: 0
// result: 20678334

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(n int) int {
	avg := lib.NewAverage(4)
	for i := 0; i < n; i++ {
		avg.Add(i * i % 97)
	}
	return avg.Value()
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
