// Each iteration allocates into a variable declared outside the loop, but the older object is dead by then.
// needs: local
// ideal allocs: 0
// result: 428040207

package main

import (
	"fmt"
	"testing"
)

type sample struct {
	tick  int
	level [3]int
}

//go:noinline
func work(n int) int {
	var latest *sample
	total := 0
	for i := 0; i <= n; i++ {
		latest = new(sample)
		latest.tick = i
		latest.level[i%3] = i * n
		total += latest.level[n%3]
	}
	if latest == nil {
		return -1
	}
	return total + latest.tick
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
