// The caller drops a result of another package, but keeps what it took out of it.

package main

import (
	"fmt"
	"os"

	"lib"
)

var kept [2]*int

//go:noinline
func number(n int) *int { return &n }

//go:noinline
func run() {
	kept[0] = lib.Wrap(&lib.Outer{Named: &lib.Named{Value: number(K)}}).Value
	kept[1] = lib.List(&lib.Named{Value: number(K + 1)})[0]
}

func main() {
	run()
	noise += scribble(64)
	want("from a struct", *kept[0], K)
	want("from a slice", *kept[1], K+1)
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
