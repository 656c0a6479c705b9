// A fresh error value is returned in an interface, unpacked by the caller and dropped.
// needs: caller-frame
// ideal allocs: 0
// result: 967779176

package main

import (
	"fmt"
	"testing"
)

type shortBy struct{ missing int }

func (*shortBy) Error() string { return "not enough stock" }

//go:noinline
func reserve(have, need int) error {
	if need > have {
		return &shortBy{need - have}
	}
	return nil
}

//go:noinline
func work(n int) int {
	if s, ok := reserve(5, n).(*shortBy); ok {
		return s.missing * 10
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
