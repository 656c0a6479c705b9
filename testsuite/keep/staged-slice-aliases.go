// Slices grow in loops and then leave, by every route, while older views of them are still in use.

package main

import (
	"fmt"
	"os"
	"runtime"
)

type table struct{ rows [][]*int }

var Kept, Old []int

//go:noinline
func returned(n int) []int {
	var out []int
	for i := 0; i < n; i++ {
		out = append(out, i+K)
	}
	return out
}

//go:noinline
func tail(n int) ([]int, error) {
	var out []int
	for i := 0; i < n; i++ {
		out = append(out, i+K)
	}
	return out[1:], nil
}

//go:noinline
func extends(out []int, n int) []int {
	for i := 0; i < n; i++ {
		out = append(out, i+K)
	}
	return out
}

//go:noinline
func twoViews(n int) {
	var out, old []int
	for i := 0; i < n; i++ {
		old = out
		out = append(out, i+K)
	}
	Kept = out
	old[0] = -1
	Old = old
}

//go:noinline
func olderOnly(n int) []int {
	var out, old []int
	for i := 0; i < n; i++ {
		if i == 3 {
			old = out
		}
		out = append(out, i+K)
	}
	return old
}

//go:noinline
func elementAddress(n int) (*int, []int) {
	var out []int
	for i := 0; i < n; i++ {
		out = append(out, i+K)
	}
	return &out[n-1], out
}

//go:noinline
func fill(t *table, n int) {
	for r := 0; r < n; r++ {
		var row []*int
		for c := 0; c <= r; c++ {
			v := r*K + c
			row = append(row, &v)
			if c == 40 {
				runtime.GC()
			}
		}
		t.rows = append(t.rows, row)
	}
}

//go:noinline
func recovered(n int) (out []int) {
	defer func() { recover() }()
	for i := 0; ; i++ {
		out = append(out, i+K)
		if i == n {
			panic("enough")
		}
	}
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
	for _, n := range []int{6, 100, 700} {
		a := returned(n)
		b, _ := tail(n)
		given := make([]int, 1, 8)
		c := extends(given, n)
		twoViews(n)
		d := olderOnly(n)
		p, e := elementAddress(n)
		f := recovered(n)
		scribble(8)
		Grown = nil
		for i := 0; i < n; i++ {
			Grown = append(Grown, i)
		}
		want("capacity", cap(a), cap(Grown))
		want("tail's capacity", cap(b), cap(Grown)-1)
		want("returned", a[n-1], n-1+K)
		want("tail", b[0], 1+K)
		want("shares the given array", given[:2][1], K)
		c[0] = n
		want("is the given array", given[0], map[bool]int{true: n}[n < 8])
		want("two views share", Kept[0], -1)
		want("older view", Old[1], 1+K)
		want("older array", d[2], 2+K)
		*p = 5
		want("element", e[n-1], 5)
		want("recovered", f[n], n+K)
	}
	t := new(table)
	Table = t
	fill(t, 45)
	scribble(8)
	runtime.GC()
	for r, row := range t.rows {
		for c, v := range row {
			want("cell", *v, r*K+c)
		}
	}
	fmt.Println("ok")
}

var (
	// K is a variable so that no expected value is a constant.
	K     = 1000
	Grown []int
	Table *table
)

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
