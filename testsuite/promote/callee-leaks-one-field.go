// A callee keeps one field of its argument and only reads the buffer in another field.
// needs: summaries
// ideal allocs: 0
// result: 930080405

package main

import (
	"fmt"
	"testing"
)

type request struct {
	route   string
	payload []int
}

var routes = [2]string{"list", "update"}
var LastRoute string

//go:noinline
func serve(r *request) int {
	LastRoute = r.route
	total := len(r.route)
	for _, v := range r.payload {
		total = total*3 + v
	}
	return total
}

//go:noinline
func work(n int) int {
	r := request{routes[n&1], []int{n, n + 1, n * n}}
	return serve(&r)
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
