// A func, a map or a struct of one pointer is its interface's data word, and a comma-ok assertion
// copies that word instead of what it points to.

package main

import (
	"fmt"
	"os"
)

type wrapper struct{ to *int }

func (w wrapper) String() string { return "wrapper" }

var (
	Func    func() int
	Map     map[int]int
	Wrapper [2]wrapper
	Array   [1]*int
)

//go:noinline
func unpack() {
	a, b, c, d := K, K+2, K+3, K+4
	var f, m, w, r interface{} = func() int { return a }, map[int]int{0: K + 1}, wrapper{&b}, [1]*int{&d}
	var s fmt.Stringer = wrapper{&c}
	Func, _ = f.(func() int)
	Map, _ = m.(map[int]int)
	Wrapper[0], _ = w.(wrapper)
	Wrapper[1], _ = s.(wrapper)
	Array, _ = r.([1]*int)
}

//go:noinline
func scribble(depth int) int {
	var junk [512]int
	for i := range junk {
		junk[i] = -7
	}
	if depth > 0 {
		return scribble(depth-1) + junk[depth]
	}
	return junk[0]
}

func main() {
	unpack()
	scribble(32)
	want("func", Func(), K)
	want("map", Map[0], K+1)
	want("struct", *Wrapper[0].to, K+2)
	want("struct with methods", *Wrapper[1].to, K+3)
	want("array", *Array[0], K+4)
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
