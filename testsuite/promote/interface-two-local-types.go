// An interface holds one of two boxed values, and neither type's method keeps its receiver.
// needs: devirtualize
// ideal allocs: 0
// result: 14263541

package main

import (
	"fmt"
	"testing"
)

type tariff interface{ price(units int) int }

type flat struct{ fee, rate int }

type tiered struct{ limit, low, high int }

//go:noinline
func (f flat) price(units int) int { return f.fee + f.rate*units }

//go:noinline
func (t tiered) price(units int) int {
	if units <= t.limit {
		return units * t.low
	}
	return t.limit*t.low + (units-t.limit)*t.high
}

//go:noinline
func work(n int) int {
	var t tariff
	if n%2 == 0 {
		t = flat{n, 3}
	} else {
		t = tiered{n, 2, 5}
	}
	return t.price(40)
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
