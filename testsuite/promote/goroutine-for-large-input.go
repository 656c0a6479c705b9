// A task is shared with a goroutine only for large inputs and is run directly otherwise.
// needs: cold-path
// ideal allocs: 0
// result: 49694956

package main

import (
	"fmt"
	"testing"
)

type task struct{ upTo, sum int }

//go:noinline
func (t *task) run() {
	for i := 0; i < t.upTo; i++ {
		t.sum += i % 7
	}
}

//go:noinline
func work(n int) int {
	t := &task{upTo: n}
	if n < 100 {
		t.run()
		return t.sum
	}
	done := make(chan struct{})
	go func() {
		t.run()
		close(done)
	}()
	<-done
	return t.sum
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
