// A local strings.Builder grows a short string that is only searched.
// needs: stdlib
// ideal allocs: 0
// result: -383536172

package main

import (
	"fmt"
	"strings"
	"testing"
)

//go:noinline
func work(n int) int {
	var b strings.Builder
	for i := 0; i < n; i++ {
		b.WriteString("seg")
		b.WriteByte(byte('0' + i%10))
	}
	return strings.LastIndexByte(b.String(), '1') + b.Len()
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
