// A function that can take an arena is still reached, with all its arguments, in every other way.

package main

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
)

type pair struct {
	whole int
	part  float64
}

type maker interface{ build(int, float64) []int }

type builder struct{ base int }

//go:noinline
func (b *builder) build(n int, scale float64) []int {
	return append([]int(nil), b.base, n, int(scale))
}

//go:noinline
func none() *int { n := K; return &n }

//go:noinline
func five(a, b, c, d, e int) *int { n := a + 2*b + 3*c + 4*d + 5*e; return &n }

//go:noinline
func six(a, b, c, d, e, f int) *int { n := a + 2*b + 3*c + 4*d + 5*e + 6*f; return &n }

// The string does not fit the last register, which is then free for the arena.
//
//go:noinline
func skipping(a, b, c, d, e int, text string) *int { n := a + b + c + d + e + len(text); return &n }

//go:noinline
func mixed(list []int, p pair, nothing struct{}, z complex128, small int8) (*int, *int, []int) {
	first, second := list[1]+p.whole+int(small), int(p.part+real(z)-imag(z))
	return &first, &second, append(list[:1:1], first)
}

//go:noinline
func direct() int {
	a, b, c := mixed([]int{1, 2}, pair{3, 4}, struct{}{}, 7+2i, -1)
	return *none() + *five(1, 2, 3, 4, 5) + *six(1, 2, 3, 4, 5, 6) + *skipping(1, 2, 3, 4, 5, "ab") +
		*a + *b + c[1] + (&builder{1}).build(2, 3)[2]
}

var Values = []interface{}{none, five, six, skipping, mixed}
var Maker maker = &builder{K}

func main() {
	want("direct", direct(), K+55+91+17+4+9+4+3)
	a, b, c := Values[4].(func([]int, pair, struct{}, complex128, int8) (*int, *int, []int))(
		[]int{1, K}, pair{3, 4}, struct{}{}, 7+2i, -1)
	first := Values[0].(func() *int)()
	second := Values[1].(func(a, b, c, d, e int) *int)(1, 2, 3, 4, K)
	third := Values[2].(func(a, b, c, d, e, f int) *int)(1, 2, 3, 4, 5, K)
	fourth := Values[3].(func(a, b, c, d, e int, text string) *int)(1, 2, 3, 4, K, "abc")
	built := Maker.build(2, 3)
	one := reflect.ValueOf(1)
	reflected := reflect.ValueOf(five).Call([]reflect.Value{one, one, one, one, one})[0]
	noise += scribble(64)
	want("mixed", *a+*b+c[0]+c[1], 2*(K+2)+9+1)
	want("none", *first, K)
	want("five", *second, 30+5*K)
	want("six", *third, 55+6*K)
	want("skipping", *fourth, 13+K)
	want("method", built[0]+built[1]+built[2], K+5)
	want("reflected", int(reflected.Elem().Int()), 15)
	if name := runtime.FuncForPC(reflect.ValueOf(five).Pointer()).Name(); name != "main.five" {
		fmt.Println("name:", name)
		os.Exit(1)
	}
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
