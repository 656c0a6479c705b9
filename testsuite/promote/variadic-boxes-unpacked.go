// A variadic callee keeps the string inside one argument but none of the interface boxes.
// needs: summaries
// ideal allocs: 0
// result: 99031095

package main

import (
	"fmt"
	"testing"
)

type extent struct{ w, h int }

var labels = [2]string{"north", "south-east"}
var LastLabel string

//go:noinline
func measure(parts ...interface{}) int {
	total := 0
	for _, p := range parts {
		switch v := p.(type) {
		case string:
			LastLabel = v
			total += len(v)
		case int:
			total += v
		case extent:
			total += v.w * v.h
		}
	}
	return total
}

//go:noinline
func work(n int) int { return measure(labels[n&1], n+1000, extent{n, 3}) }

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
