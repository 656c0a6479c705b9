// fmt and unknown methods keep no box, but they may keep what it holds, and %w keeps the box too.

package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
)

type holder struct {
	target *int
	label  string
}

var Kept []holder

func (h holder) String() string {
	Kept = append(Kept, h)
	return "held"
}

type failure struct{ code, line int }

func (failure) Error() string { return "failure" }

type nested struct{ Inner failure }

type counter struct{ count int }

var Counted *counter

func (c *counter) String() string {
	Counted = c
	return "counter"
}

var Lookup = map[int]interface{}{}

//go:noinline
func hold(n int) holder { return holder{&n, string(make([]byte, K/20)) + "x"} }

// The assertion's table is built at run time, so the method is not known.
//
//go:noinline
func describe(value interface{}, depth int) {
	if depth > 0 {
		value = Lookup[depth]
	}
	noise += len(value.(fmt.Stringer).String())
}

//go:noinline
func wrap(format string, operands ...interface{}) error { return fmt.Errorf(format, operands...) }

var Errorf = fmt.Errorf

//go:noinline
func run() []error {
	noise += len(fmt.Sprint(hold(K)))
	noise += len(fmt.Errorf("%v was 100%%", hold(K+1)).Error())
	log.New(io.Discard, "", 0).Printf("%d", K)
	log.New(new(sink), "", 0).Printf("%v", []holder{hold(K + 2)})
	describe(hold(K+3), 0)
	describe(&counter{K}, 0)
	local := fmt.Errorf
	return []error{
		fmt.Errorf("%w", failure{K, 0}),
		fmt.Errorf("%d %+[2]w", 1, failure{K + 1, 0}),
		fmt.Errorf("%-8.3w", failure{K + 2, 0}),
		wrap("%w", failure{K + 3, 0}),
		Errorf("%w", failure{K + 4, 0}),
		local("%w", failure{K + 5, 0}),
		fmt.Errorf("%w", nested{failure{K + 6, 0}}),
	}
}

type sink struct{}

func (*sink) Write(data []byte) (int, error) { return len(data), nil }

func main() {
	failures := run()
	noise += scribble(64)
	want("methods called", len(Kept), 4)
	for index, kept := range Kept {
		want("target", *kept.target, K+index)
		want("label", int(kept.label[K/20]), 'x')
	}
	want("pointer receiver", Counted.count, K)
	for index, each := range failures {
		if wrapped := errors.Unwrap(each); wrapped != nil || index < 6 {
			want("wrapped", wrapped.(failure).code, K+index)
		}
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
