// An iterator hands the address of a per-iteration record to a callback that only reads it.
// needs: devirtualize
// ideal allocs: 0
// result: 280302875

package main

import (
	"fmt"
	"testing"
)

type entry struct{ index, square int }

//go:noinline
func each(n int, visit func(*entry)) {
	for i := 0; i < n; i++ {
		e := entry{i, i * i}
		visit(&e)
	}
}

//go:noinline
func work(n int) int {
	total := 0
	each(n, func(e *entry) { total += e.square - e.index })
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
