// Two rows of run-time length, about a hundred bytes each, are swapped back and forth.
// needs: sized
// ideal allocs: 0
// result: 964669635

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	above, row := make([]int, n+1), make([]int, n+1)
	above[0] = 1
	for r := 1; r <= n; r++ {
		row[0] = 1
		for c := 1; c <= r; c++ {
			row[c] = (above[c-1] + above[c]) % 1000003
		}
		above, row = row, above
	}
	return above[n/2]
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
