// A failed conversion keeps its text, a writer may keep itself, and so may an element with a method.

package main

import (
	"fmt"
	"os"
	"strconv"
)

type recorder struct{ written int }

var Recorder *recorder

func (r *recorder) Write(data []byte) (int, error) {
	r.written = K
	Recorder = r
	return len(data), nil
}

type refuser struct{ code int }

func (r *refuser) Write([]byte) (int, error) { return 0, r }
func (r *refuser) Error() string             { return "refused" }

type word string

var Word word

func (w word) String() string {
	Word = w
	return "word"
}

//go:noinline
func text() string { return string(make([]byte, K/20)) + "x" }

//go:noinline
func run() (failures [4]error) {
	_, failures[0] = strconv.Atoi(text())
	_, failures[1] = strconv.ParseUint(text(), 10, 64)
	_, failures[2] = strconv.ParseFloat(text(), 64)
	fmt.Fprintf(&recorder{}, "%d", K)
	_, failures[3] = fmt.Fprintln(&refuser{K}, K)
	noise += len(fmt.Sprint([][]word{{word(text())}}))
	return failures
}

func main() {
	failures := run()
	noise += scribble(64)
	for _, failure := range failures[:3] {
		want("text", int(failure.(*strconv.NumError).Num[K/20]), 'x')
	}
	want("writer", Recorder.written, K)
	want("writer's error", failures[3].(*refuser).code, K)
	want("element", int(Word[K/20]), 'x')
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
