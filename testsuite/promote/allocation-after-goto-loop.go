// An allocation that runs once follows a backward goto and is mistaken for part of that loop.
// needs: local
// ideal allocs: 0
// result: 852970425

package main

import (
	"fmt"
	"testing"
)

type digits struct{ d [4]int }

//go:noinline
func work(n int) int {
	var out *digits
	v := n + 5
again:
	if v%2 == 0 {
		v /= 2
		goto again
	}
	out = new(digits)
	for i := 0; v > 0; i++ {
		out.d[i%4] += v % 10
		v /= 10
	}
	return out.d[0]*10 + out.d[n%4]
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
