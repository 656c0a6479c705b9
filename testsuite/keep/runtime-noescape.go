// The runtime's noescape returns its argument, and exists to keep that out of its note.

package main

import (
	"fmt"
	"os"
	"runtime"
	"unsafe"
)

//go:linkname noescape runtime.noescape
func noescape(p unsafe.Pointer) unsafe.Pointer

//go:noinline
func number(n int) *int { return &n }

//go:noinline
func run() *int { return (*int)(noescape(unsafe.Pointer(number(K)))) }

func main() {
	hidden := run()
	runtime.Gosched()
	noise += scribble(64)
	want("hidden", *hidden, K)
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000
var noise int

// scribble overwrites the stack below its caller.
//
//go:noinline
func scribble(depth int) int {
	var pad [61]int
	for i := range pad {
		pad[i] = -0x5a5a5a5a - depth - i
	}
	if depth > 0 {
		pad[depth%len(pad)] += scribble(depth - 1)
	}
	return pad[(depth+K)%len(pad)]
}

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
