// The elements of a local array are linked to each other through pointers.
// needs: local
// ideal allocs: 0
// result: 123704107

package main

import (
	"fmt"
	"testing"
)

type seat struct {
	id   int
	next *seat
}

//go:noinline
func work(n int) int {
	var seats [9]seat
	for i := range seats {
		s := &seats[i]
		s.id = i + 1
		s.next = &seats[(i+1)%len(seats)]
	}
	s := &seats[0]
	for s.next != s {
		for k := 0; k < n%11; k++ {
			s = s.next
		}
		s.next = s.next.next
	}
	return s.id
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
