// Objects leave on rare paths, more than once, by their fields and from inside captured variables,
// and are then written through the pointers that were made before.

package main

import (
	"fmt"
	"os"
	"strings"
)

type pair struct{ first, second int }

var (
	Kept    []*pair
	Field   *int
	Later   func() int
	Builder *strings.Builder
)

//go:noinline
func twice(n int) int {
	total := 0
	for i := 0; i < n; i++ {
		p := &pair{i, K}
		second := &p.second
		if i%3 == 0 {
			Kept = append(Kept, p)
		}
		*second += i
		if i%2 == 0 {
			Kept = append(Kept, p)
		}
		p.first++
		total += *second
	}
	return total
}

//go:noinline
func byField(rare bool) int {
	p := pair{K, K + 1}
	if rare {
		Field = &p.second
	}
	p.second++
	return p.first
}

//go:noinline
func captured(rare bool) int {
	p := &pair{K, 0}
	before := p
	if rare {
		Later = func() int { return p.first + p.second }
	}
	before.second = 5
	p.first++
	return p.first + p.second
}

//go:noinline
func built(rare bool) int {
	var b strings.Builder
	b.WriteString("a")
	if rare {
		Builder = &b
	}
	b.WriteString("b")
	return b.Len()
}

//go:noinline
func repeatedly(n int) (same []*pair) {
	p := &pair{K, 0}
	for i := 0; i < n; i++ {
		same = append(same, p)
		p.second++
	}
	return same
}

func main() {
	same := repeatedly(3)
	want("moved once", same[0].second+same[2].second, 6)
	want("total", twice(7), 7*K+21)
	want("kept", len(Kept), 7)
	want("same object", map[bool]int{true: 1}[Kept[0] == Kept[1]], 1)
	for _, p := range Kept {
		want("written after leaving", p.second, K+p.first-1)
	}
	want("field", byField(true)+byField(false), 2*K)
	want("field written", *Field, K+2)
	want("captured", captured(true)+captured(false), 2*K+12)
	want("captured later", Later(), K+6)
	want("builder", built(true)+built(false), 4)
	Builder.WriteString("c")
	want("builder later", Builder.Len(), 3)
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
