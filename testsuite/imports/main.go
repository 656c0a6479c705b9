// Prints 9 and the allocations of a call: none if lib's summaries were read, and one if not.

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(step int) int {
	c := lib.New(step)
	return c.Next() + c.Next()
}

func main() {
	fmt.Println(work(3), testing.AllocsPerRun(10, func() { work(4) }))
}
