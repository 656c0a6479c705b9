// A composite literal is complete before it is stored, clears what it does not name, and is stored
// safely while the collector runs.

package main

import (
	"fmt"
	"os"
	"runtime"
)

type span struct {
	name  string
	items []int
}

type record struct {
	left, right span
	boxed       interface{}
	next        *record
	padding     [40]int
}

//go:noinline
func swap(r *record) { *r = record{left: r.right, right: r.left, next: r.next} }

//go:noinline
func fresh(n int, next *record) *record {
	return &record{left: span{name: "new", items: []int{n}}, boxed: n, next: next}
}

//go:noinline
func refill(n int) *record {
	r := new(record)
	r.padding[7] = n
	*r = record{boxed: n}
	return r
}

//go:noinline
func panics(r *record) (recovered int) {
	defer func() {
		if recover() != nil {
			recovered = 1
		}
	}()
	swap(r)
	return 0
}

var List *record

func main() {
	r := &record{left: span{"a", []int{1}}, right: span{"bc", []int{2, 3}}, boxed: K}
	r.padding[39] = K
	swap(r)
	want("left", len(r.left.name)+r.left.items[1], 5)
	want("right", len(r.right.name)+r.right.items[0], 2)
	want("cleared", r.padding[39]+refill(K).padding[7], 0)
	want("nil", panics(nil), 1)

	go func() {
		for {
			runtime.GC()
		}
	}()
	for n := 0; n < 20*K; n++ {
		List = fresh(n, List)
		List.padding[0] = List.boxed.(int)
		want("boxed", List.padding[0], n)
		swap(List)
	}
	noise += scribble(64)
	for n := 20*K - 1; n >= 0; n, List = n-1, List.next {
		want("item", List.right.items[0], n)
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
