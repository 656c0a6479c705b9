// Arithmetic in another package makes a fresh number, with digits of run-time length, for every intermediate value.
// needs: packages
// ideal allocs: 0
// result: 388482534

package main

import (
	"fmt"
	"testing"

	"lib"
)

//go:noinline
func work(n int) int {
	x, y := lib.New(uint32(n)+4000000000), lib.New(uint32(n)*77777)
	return int(x.Mul(x).Add(y.Mul(x)).Add(y).Mod(1000003))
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
