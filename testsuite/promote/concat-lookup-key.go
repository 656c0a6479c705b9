// A concatenation of some fifty bytes is built only to be scanned.
// needs: sized
// ideal allocs: 0
// result: 234872960

package main

import (
	"fmt"
	"strings"
	"testing"
)

var prefixes = [2]string{"tenants/primary/collections/", "tenants/standby/collections/"}
var filler = strings.Repeat("abcdefghij", 600)

//go:noinline
func work(n int) int {
	key := prefixes[n&1] + filler[:n] + "/documents"
	total := 0
	for i := 0; i < len(key); i++ {
		total = (total*33 + int(key[i])) % 1000003
	}
	return total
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
