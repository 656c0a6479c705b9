// A callee allocates an object and hangs it on a struct that lives in the caller's frame.
// needs: caller-frame
// ideal allocs: 0
// result: 17649959

package main

import (
	"fmt"
	"testing"
)

type histogram [5]int

type survey struct{ counts *histogram }

//go:noinline
func (s *survey) prepare(bias int) {
	s.counts = new(histogram)
	s.counts[bias%5] = bias
}

//go:noinline
func work(n int) int {
	var s survey
	s.prepare(n)
	for i := 0; i <= n; i++ {
		s.counts[i*i%5]++
	}
	return s.counts[1]*100 + s.counts[n%5]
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
