// The boxes for fmt.Sprintf's plain arguments die with the call, and only the resulting string is kept.
// needs: stdlib
// ideal allocs: 1
// result: 687734975

package main

import (
	"fmt"
	"testing"
)

var units = [2]string{"ms", "bytes"}
var LastLine string

//go:noinline
func work(n int) int {
	LastLine = fmt.Sprintf("%d of %d %s", n+1000, n*n+2000, units[n&1])
	return len(LastLine) + int(LastLine[3])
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
