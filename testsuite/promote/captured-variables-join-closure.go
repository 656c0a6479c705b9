// A closure that is kept captures four variables that nothing else can reach, so one allocation holds all.
// needs: local
// ideal allocs: 1

package main

import (
	"fmt"
	"runtime"
	"testing"
)

var Next func() int

var names = [2]string{"even", "and odd"}

//go:noinline
func remember(step int, name string, table []int) {
	count := uint8(1)
	Next = func() int {
		count++
		return int(count)*step + len(name) + table[0]
	}
	count += 2
}

var table = []int{7}

//go:noinline
func work(n int) int {
	remember(n, names[n&1], table)
	return Next() + Next()
}

var (
	N    = 12
	sink int
)

func main() {
	sum := 0
	for _, n := range []int{0, 1, 2, 7, 12, 100, 5000, 3} {
		sum = (sum*31 + work(n)) % 1000000007
		// Only the joint allocation keeps these alive.
		remember(n, fmt.Sprint(n, "th"), append([]int(nil), n, n, n))
		runtime.GC()
		for i := 0; i < 1000; i++ {
			table = append([]int(nil), 7, i, i)
		}
		sum += Next()
	}
	fmt.Println("result", sum)
	fmt.Println("allocs", int(testing.AllocsPerRun(100, func() { sink += work(N) })))
}
