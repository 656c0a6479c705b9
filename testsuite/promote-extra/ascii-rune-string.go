// The string of an ASCII rune needs no memory, even when it is kept.
// needs: local
// ideal allocs: 0
// result: 218119420

package main

import (
	"fmt"
	"testing"
)

var Last string

//go:noinline
func work(n int) int {
	Last = string(rune(n * 10))
	return len(Last)*1000 + int(Last[0])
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
