// A local table and each of its rows have run-time lengths.
// needs: sized
// ideal allocs: 0
// result: 982010071

package main

import (
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	rows := make([][]int, n/3+1)
	for r := range rows {
		rows[r] = make([]int, r+1)
		rows[r][0] = r + n
		for c := 1; c <= r; c++ {
			rows[r][c] = (rows[r][c-1] + rows[r-1][c-1]) % 10007
		}
	}
	last := rows[len(rows)-1]
	return last[len(last)-1]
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
