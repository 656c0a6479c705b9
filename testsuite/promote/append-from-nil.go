// A local slice grows from nil by append and is only read afterwards.
// needs: sized
// ideal allocs: 0
// result: 307364536

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	var trail []int
	for i := 0; i < n; i++ {
		trail = append(trail, i*i%31)
	}
	total := 0
	for i := range trail {
		total += trail[i] * trail[len(trail)-1-i]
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
