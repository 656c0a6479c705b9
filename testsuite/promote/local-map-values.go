// Addresses of locals are the values of a small map that never leaves the function.
// needs: local
// ideal allocs: 0
// result: 226015698

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	evens, odds := 0, n
	tally := make(map[int]*int)
	tally[0] = &evens
	tally[1] = &odds
	for i := 0; i < n; i++ {
		*tally[i&1] += i
	}
	return evens*5 + odds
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
