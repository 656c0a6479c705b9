// The parts of a tree that a recursion builds reach both of its results.
// needs: caller-frame
// ideal allocs: 0
// result: 835032045

package main

import (
	"fmt"
	"testing"
)

type node struct {
	label    *int
	children []node
}

//go:noinline
func grow(depth int) node {
	if depth == 0 {
		label := 7
		return node{label: &label}
	}
	left := grow(depth - 1)
	if depth%2 == 0 {
		return left
	}
	return node{left.label, []node{left, grow(0)}}
}

func count(n node) int {
	total := *n.label
	for _, child := range n.children {
		total += count(child)
	}
	return total
}

//go:noinline
func work(n int) int { return count(grow(n % 7)) }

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
