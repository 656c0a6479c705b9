// Arguments are boxed for a trace function that keeps them only at a rarely used level.
// needs: cold-path
// ideal allocs: 0
// result: 688538375

package main

import (
	"fmt"
	"testing"
)

type point struct{ x, y int }

var traced []interface{}

//go:noinline
func trace(level int, args ...interface{}) {
	if level >= 100 {
		traced = append(traced, args...)
	}
}

//go:noinline
func work(n int) int {
	p := point{n * 3, n + 400}
	trace(n, p, p.x*p.y)
	total := p.x + p.y
	for _, t := range traced {
		if old, ok := t.(point); ok {
			total += old.x
		}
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
