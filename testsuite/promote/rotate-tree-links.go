// A callee only moves pointers around inside the local tree it was given.
// needs: summaries
// ideal allocs: 0
// result: 200795385

package main

import (
	"fmt"
	"testing"
)

type node struct {
	left, right *node
	key         int
}

//go:noinline
func rotateRight(top *node) *node {
	up := top.left
	top.left = up.right
	up.right = top
	return up
}

//go:noinline
func weigh(t *node, depth int) int {
	if t == nil {
		return 0
	}
	return t.key*depth + weigh(t.left, depth+1) + weigh(t.right, depth+1)
}

//go:noinline
func work(n int) int {
	a := node{key: n}
	c := node{key: n + 2}
	b := node{left: &a, right: &c, key: n + 1}
	root := node{left: &b, key: n + 3}
	return weigh(rotateRight(&root), 1)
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
