// The results of unsafe.Add and unsafe.Slice point into their argument.
// minimum gccgo: 12

package main

import (
	"fmt"
	"os"
	"unsafe"
)

//go:noinline
func added() *int {
	row := [3]int{1, 2, K}
	return (*int)(unsafe.Add(unsafe.Pointer(&row), 2*unsafe.Sizeof(row[0])))
}

//go:noinline
func sliced() []int {
	row := [3]int{1, K + 1, K + 2}
	return unsafe.Slice(&row[1], 2)
}

func main() {
	p, s := added(), sliced()
	noise += scribble(64)
	want("unsafe.Add", *p, K)
	want("unsafe.Slice", s[1], K+2)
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
