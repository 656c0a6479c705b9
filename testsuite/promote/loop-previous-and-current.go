// At most two objects from one site are live at once, so two alternating slots would do.
// needs: local
// ideal allocs: 0
// result: 745664702

package main

import (
	"fmt"
	"testing"
)

type state struct{ cell [4]int }

//go:noinline
func work(n int) int {
	prev := &state{[4]int{1, n, 2, 3}}
	for i := 0; i < n; i++ {
		next := new(state)
		for j := range next.cell {
			next.cell[j] = (prev.cell[(j+1)%4] + 2*prev.cell[(j+3)%4]) % 9973
		}
		prev = next
	}
	return prev.cell[n%4]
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
