// An interpreter passes its state to handlers taken from a package-level table that is never written.
// needs: devirtualize
// ideal allocs: 0
// result: 996164449

package main

import (
	"fmt"
	"testing"
)

type machine struct{ acc, aux int }

//go:noinline
func opAdd(m *machine) { m.acc = (m.acc + m.aux) % 100003 }

//go:noinline
func opSwap(m *machine) { m.acc, m.aux = m.aux, m.acc }

//go:noinline
func opTriple(m *machine) { m.acc = m.acc * 3 % 100003 }

var handlers = [...]func(*machine){opAdd, opSwap, opTriple}

//go:noinline
func work(n int) int {
	m := machine{n, 1}
	for pc := 0; pc <= n; pc++ {
		handlers[pc%len(handlers)](&m)
	}
	return m.acc + m.aux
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
