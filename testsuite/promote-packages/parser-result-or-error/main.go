// A parser in another package returns a fresh value or a fresh error, and each dies in one iteration of its caller's loop.
// needs: packages
// ideal allocs: 0
// result: 831555948

package main

import (
	"fmt"
	"testing"

	"lib"
)

var inputs = [...]string{"1.22", "3.x", "10.0", "7", "2.5.1"}

//go:noinline
func work(n int) int {
	total := 0
	for i := 0; i < n; i++ {
		v, err := lib.Parse(inputs[i%len(inputs)])
		if bad, ok := err.(*lib.SyntaxError); ok {
			total += bad.Offset
			continue
		}
		total += v.Major*100 + v.Minor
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
