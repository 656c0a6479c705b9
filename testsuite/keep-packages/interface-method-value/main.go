// Another package keeps or returns a method value, and with it the object in the interface.

package main

import (
	"fmt"
	"os"

	"lib"
)

type gauge struct{ level int }

func (g *gauge) Read() int { return g.level }

//go:noinline
func newGauge(level int) *gauge { return &gauge{level} }

//go:noinline
func run() func() int {
	lib.Keep(newGauge(K))
	lib.KeepFromPair(lib.Pair{Name: "pair", Reader: newGauge(K + 1)})
	return lib.Bind(newGauge(K + 2))
}

func main() {
	bound := run()
	noise += scribble(64)
	want("kept", lib.Kept(), K)
	want("kept from a struct", lib.KeptFromPair(), K+1)
	want("returned", bound(), K+2)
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
