// A method is called through an interface variable whose only value is built a line earlier.
// needs: devirtualize
// ideal allocs: 0
// result: 448817925

package main

import (
	"fmt"
	"testing"
)

type meter interface{ add(v int) int }

type peak struct{ best, seen int }

//go:noinline
func (p *peak) add(v int) int {
	p.seen++
	if v > p.best {
		p.best = v
	}
	return p.best + p.seen
}

//go:noinline
func work(n int) int {
	var m meter = &peak{}
	total := 0
	for i := 0; i <= n; i++ {
		total += m.add(i * 7 % 13)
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
