// Another package keeps its argument by way of a string's header, which its note does not mention.

package main

import (
	"fmt"
	"os"

	"lib"
)

//go:noinline
func digit(n int) string { return string([]byte{'0' + byte(n%10), '!'}) }

//go:noinline
func run() { lib.Keep(digit(K + 7)) }

func main() {
	run()
	noise += scribble(64)
	want("digit", int(lib.Kept[0]), '7')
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
