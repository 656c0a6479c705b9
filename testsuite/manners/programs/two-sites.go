// Two functions with a promotable site each, and one site that escapes.  Prints each function's
// allocations.

package main

import (
	"fmt"
	"testing"
)

type holder struct{ block *[40]int }

var Kept *int

//go:noinline
func (h *holder) set(block *[40]int) { h.block = block }

//go:noinline
func first() {
	var h holder
	h.set(new([40]int))
	h.block[3]++
}

//go:noinline
func second() {
	var h holder
	h.set(new([40]int))
	h.block[4]++
}

//go:noinline
func escapes() { Kept = new(int) }

func main() {
	for _, f := range []func(){first, second, escapes} {
		fmt.Print(testing.AllocsPerRun(10, f))
	}
}
