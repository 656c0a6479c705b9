// Pointers go into a slice by way of a part of it, and into a map as keys.
// needs: sized
// ideal allocs: 0
// result: 579817763

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func insert(list []*int, at int, item *int) []*int {
	list = append(list, nil)
	copy(list[at+1:], list[at:])
	list[at:][0] = item
	return list
}

//go:noinline
func work(n int) int {
	first, second := n, n+1
	list := insert(insert(nil, 0, &first), n&1, &second)
	seen := map[*int]bool{&first: true}
	if seen[list[0]] {
		return *list[1]
	}
	return *list[0] * 3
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
