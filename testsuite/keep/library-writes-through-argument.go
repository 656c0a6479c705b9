// A library call redirects a local pointer at a long-lived object, so a later store through that pointer escapes.
// minimum gccgo: 12

package main

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"reflect"
)

type detail struct{ attempt int }

type failure struct{ detail *detail }

func (*failure) Error() string { return "failure" }

var shared, indexed failure

//go:noinline
func annotate(err error) {
	target := &failure{}
	errors.As(err, &target)
	target.detail = &detail{K}
}

//go:noinline
func annotateEntry(m reflect.Value) {
	var it reflect.MapIter
	it.Reset(m)
	for it.Next() {
		it.Value().Interface().(*failure).detail = &detail{K + 1}
	}
}

var words []big.Word

// share gets back, out of a local number, the array that it put in.
//
//go:noinline
func share() {
	var z big.Int
	z.SetBits([]big.Word{big.Word(K), 2})
	words = z.Bits()
}

func main() {
	annotate(&shared)
	annotateEntry(reflect.ValueOf(map[int]*failure{1: &indexed}))
	share()
	noise += scribble(64)
	want("through errors.As", shared.detail.attempt, K)
	want("through an iterator", indexed.detail.attempt, K+1)
	want("through a number", int(words[0]), K)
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
