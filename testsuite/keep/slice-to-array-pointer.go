// Converting a slice to an array pointer yields an alias of the slice's storage, not a copy.
// minimum gccgo: 12

package main

import (
	"fmt"
	"os"
)

//go:noinline
func head(s []int) *[2]int { return (*[2]int)(s) }

//go:noinline
func build() *[2]int {
	s := make([]int, 3)
	s[0], s[1] = K, K+1
	return head(s)
}

func main() {
	p := build()
	noise += scribble(64)
	want("first", p[0], K)
	want("second", p[1], K+1)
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
