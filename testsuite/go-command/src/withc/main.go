// C code reads Go memory, and calls back into a Go function that has a promotable site.

package main

/*
int total(int *values, int count);
*/
import "C"

import (
	"fmt"
	"testing"
)

type holder struct{ value *int }

//go:noinline
func (h *holder) set(value *int) { h.value = value }

//export square
func square(n C.int) C.int {
	value := int(n)
	var h holder
	h.set(&value)
	return C.int(*h.value * value)
}

func main() {
	values := []C.int{1, 2, 3}
	fmt.Println(C.total(&values[0], 3), testing.AllocsPerRun(10, func() { square(2) }))
}
