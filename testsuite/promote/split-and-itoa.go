// The results of strings.Split and strconv.Itoa are compared and dropped.
// needs: stdlib
// ideal allocs: 0
// result: 418600087

package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

var lines = [2]string{"1000,1012,1100,6000", "1001,1007,999"}

//go:noinline
func work(n int) int {
	wanted := strconv.Itoa(n + 1000)
	for i, field := range strings.Split(lines[n&1], ",") {
		if field == wanted {
			return (i + 1) * (n + 1)
		}
	}
	return len(wanted)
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
