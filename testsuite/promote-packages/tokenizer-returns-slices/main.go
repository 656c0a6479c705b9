// A tokenizer in another package returns an appended slice of pieces of its caller's local buffer.
// needs: packages
// ideal allocs: 0
// result: 816237022

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(n int) int {
	var line [24]byte
	for i := range line {
		line[i] = byte('a' + (i+n)%26)
		if (i+n)%5 == 0 {
			line[i] = ' '
		}
	}
	total := 0
	for _, token := range lib.Tokens(line[:]) {
		total = (total*31 + len(token) + int(token[0])) % 1000003
	}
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
