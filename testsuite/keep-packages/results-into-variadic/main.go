// Another package keeps or returns a pointer, and its notes say so only of what that points to.

package main

import (
	"fmt"
	"os"

	"lib"
)

//go:noinline
func number(n int) *int { return &n }

//go:noinline
func run() *int {
	lib.KeepFirst(number(K), nil)
	return lib.First(number(K+1), nil)
}

func main() {
	returned := run()
	noise += scribble(64)
	want("kept", *lib.Kept, K)
	want("returned", *returned, K+1)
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
