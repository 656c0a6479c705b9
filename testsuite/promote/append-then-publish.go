// A slice grows from nil and is then kept, so only its last array has to be on the heap.
// needs: sized
// ideal allocs: 1

package main

import (
	"fmt"
	"testing"
)

var Latest []int

//go:noinline
func work(n int) int {
	var squares []int
	for i := 0; i <= n; i++ {
		squares = append(squares, i*i)
	}
	Latest = squares
	return Latest[n] + cap(Latest)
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
