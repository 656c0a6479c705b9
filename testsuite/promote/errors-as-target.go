// errors.As writes through the address of a local target and no error in the chain has an As method.
// needs: stdlib
// ideal allocs: 0
// result: 505351496

package main

import (
	"errors"
	"fmt"
	"testing"
)

type status struct{ code int }

func (*status) Error() string { return "bad status" }

type wrapped struct{ cause error }

func (*wrapped) Error() string { return "request failed" }

func (w *wrapped) Unwrap() error { return w.cause }

var failures = [2]wrapped{{&status{404}}, {&status{503}}}

//go:noinline
func work(n int) int {
	var s *status
	if errors.As(&failures[n&1], &s) {
		return s.code + n
	}
	return n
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
