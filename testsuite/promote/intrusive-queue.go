// Local nodes are threaded onto a local queue by a method that keeps a tail pointer.
// needs: summaries
// ideal allocs: 0
// result: 32215724

package main

import (
	"fmt"
	"testing"
)

type job struct {
	cost int
	next *job
}

type queue struct {
	head *job
	tail **job
}

//go:noinline
func (q *queue) push(j *job) {
	if q.tail == nil {
		q.tail = &q.head
	}
	*q.tail = j
	q.tail = &j.next
}

//go:noinline
func work(n int) int {
	var q queue
	first, second, third := job{cost: n}, job{cost: n * 2}, job{cost: 5}
	q.push(&first)
	if n%2 == 0 {
		q.push(&second)
	}
	q.push(&third)
	total := 0
	for j := q.head; j != nil; j = j.next {
		total = total*10 + j.cost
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
