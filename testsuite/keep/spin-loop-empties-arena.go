// A spin loop's arena is emptied by each iteration, so it never overflows to the heap, where a collection could stop it.

package main

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
)

var spinning, collected int32

//go:noinline
func ends(numbers []int) int { return numbers[0] + numbers[len(numbers)-1] }

//go:noinline
func spin() (wrong int) {
	for atomic.LoadInt32(&collected) == 0 {
		numbers := make([]int, K/250)
		numbers[0] = K
		if ends(numbers) != K {
			wrong++
		}
		atomic.StoreInt32(&spinning, 1)
	}
	return wrong
}

func collect() {
	for atomic.LoadInt32(&spinning) == 0 {
		runtime.Gosched()
	}
	runtime.GC()
	atomic.StoreInt32(&collected, 1)
}

func main() {
	go collect()
	want("wrong sums", spin(), 0)
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
