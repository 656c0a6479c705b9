// A recursive search links one node per loop iteration to its caller's node and drops it on return.
// needs: summaries
// ideal allocs: 0
// result: 3618852

package main

import (
	"fmt"
	"testing"
)

type step struct {
	before *step
	column int
}

//go:noinline
func safe(path *step, column int) bool {
	for d := 1; path != nil; path, d = path.before, d+1 {
		if gap := path.column - column; gap == 0 || gap == d || gap == -d {
			return false
		}
	}
	return true
}

//go:noinline
func place(path *step, left, size int) int {
	if left == 0 {
		return 1
	}
	ways := 0
	for c := 0; c < size; c++ {
		if safe(path, c) {
			ways += place(&step{path, c}, left-1, size)
		}
	}
	return ways
}

//go:noinline
func work(n int) int { return n + place(nil, n%4+4, n%4+4) }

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
