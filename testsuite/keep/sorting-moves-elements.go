// Sorting moves what a slice holds to other elements, and calls code that may keep things.

package main

import (
	"fmt"
	"os"
	"sort"
)

type entry struct {
	key   int
	value *int
}

type byKey []entry

var Seen byKey

func (b byKey) Len() int           { return len(b) }
func (b byKey) Less(i, j int) bool { return b[i].key < b[j].key }
func (b byKey) Swap(i, j int)      { Seen = b; b[i], b[j] = b[j], b[i] }

var Least, Compared *int
var First string

//go:noinline
func number(n int) *int { return &n }

//go:noinline
func run() {
	entries := []entry{{2, nil}, {1, number(K)}}
	sort.Slice(entries, func(i, j int) bool { return entries[i].key < entries[j].key })
	Least = entries[0].value

	others := []*int{number(K + 1), number(K + 1)}
	sort.SliceStable(others, func(i, j int) bool { Compared = others[i]; return false })

	words := []string{"z", string(make([]byte, K/20)) + "a"}
	sort.Strings(words)
	First = words[0]

	sort.Sort(byKey(append(make([]entry, 0, K/100), entry{2, nil}, entry{1, number(K + 2)})))
}

func main() {
	run()
	noise += scribble(64)
	want("moved pointer", *Least, K)
	want("compared", *Compared, K+1)
	want("moved string", int(First[K/20]), 'a')
	want("swapped", *Seen[0].value, K+2)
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
