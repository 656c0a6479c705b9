// Prints how often a call into another package allocates, and its own arguments.
package main

import (
	"fmt"
	"os"
	"testing"

	"example.test/sample/pair"
)

func main() {
	sum := 0
	allocations := testing.AllocsPerRun(10, func() { sum = pair.Sum(40, 2) })
	fmt.Println("sum", sum, "allocations", allocations, os.Args[1:])
}
