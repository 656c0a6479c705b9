// A local array is passed to a func variable that is one of two known functions.
// needs: devirtualize
// ideal allocs: 0
// result: 8603648

package main

import (
	"fmt"
	"testing"
)

type block [8]int

//go:noinline
func prefixSums(b *block) {
	for i := 1; i < len(b); i++ {
		b[i] += b[i-1]
	}
}

//go:noinline
func differences(b *block) {
	for i := len(b) - 1; i > 0; i-- {
		b[i] -= b[i-1]
	}
}

//go:noinline
func work(n int) int {
	var b block
	for i := range b {
		b[i] = i*i + n
	}
	transform := prefixSums
	if n%2 == 1 {
		transform = differences
	}
	transform(&b)
	return b[7] + b[n%8]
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
