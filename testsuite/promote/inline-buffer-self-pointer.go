// A method points a slice field at an array inside the same struct.
// needs: summaries
// ideal allocs: 0
// result: 911564738

package main

import (
	"fmt"
	"testing"
)

type window struct {
	live  []int
	store [16]int
}

//go:noinline
func (w *window) open(size int) { w.live = w.store[:size] }

//go:noinline
func (w *window) add(i, v int) { w.live[i%len(w.live)] += v }

//go:noinline
func work(n int) int {
	var w window
	w.open(n%16 + 1)
	for i := 0; i <= n; i++ {
		w.add(i, i*i+1)
	}
	return w.live[0] + w.live[len(w.live)-1]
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
