// Bytes are only printed, into a builder that is only read.
// needs: sized
// ideal allocs: 1
// result: 279662424

package main

import (
	"fmt"
	"strings"
	"testing"
)

//go:noinline
func work(n int) int {
	digest := make([]byte, n%5+1)
	digest[0] = byte(n)
	// The one allocation is the builder's array.
	var text strings.Builder
	fmt.Fprintf(&text, "%x", digest)
	return text.Len()*256 + int(text.String()[1])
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
