// A map stays in its frame, but another package keeps what the map holds.

package main

import (
	"fmt"
	"os"

	"lib"
)

//go:noinline
func run() {
	a, b, c := K, K+1, K+2
	lib.KeepValue(map[int]*int{0: &a})
	lib.KeepKey(map[*int]bool{&b: true})
	lib.KeepNested(&lib.Registry{ByName: map[string]*int{"c": &c}})
}

func main() {
	run()
	noise += scribble(64)
	want("value", *lib.Value, K)
	want("key", *lib.Key, K+1)
	want("nested", *lib.Nested, K+2)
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
