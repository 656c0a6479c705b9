// A slot or an arena is used again by each iteration, and what the last one wrote must be gone.

package main

import (
	"fmt"
	"os"
)

type counters struct{ hits [4]int }

//go:noinline
func bump(hits []int) (before int) {
	for i := range hits {
		before += hits[i]
		hits[i] += K
	}
	return before
}

//go:noinline
func newCounters() *counters { return new(counters) }

//go:noinline
func run(length int) {
	indirectly := bump
	for round := 0; round < 3; round++ {
		want("slot", indirectly(new(counters).hits[:]), 0)
	}
	for round := 0; round < 3; round++ {
		want("slice in an arena", bump(make([]int, length)), 0)
		want("callee's object", bump(newCounters().hits[:]), 0)
	}
}

func main() {
	run(K / 100)
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
