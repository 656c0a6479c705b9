// A slice that starts at a variable index shares its elements with the whole, and a pointer that is
// only looked up in a map is still the pointer that was put there.

package main

import (
	"fmt"
	"os"
	"unsafe"
)

type pair struct{ first, second *int }

var Kept [4]*int
var Pairs = make([]pair, 4)

//go:noinline
func number(n int) *int { return &n }

//go:noinline
func run(one int) int {
	local := make([]pair, 3*one)
	local[one:][one].second = number(K)
	Kept[0] = local[2].second

	copy(Pairs[one:], []pair{{nil, number(K + 1)}})
	Kept[1] = Pairs[1].second

	var both pair
	offset := uintptr(0)
	if one > 0 {
		offset = unsafe.Offsetof(both.second)
	}
	*(**int)(unsafe.Pointer(uintptr(unsafe.Pointer(&both)) + offset)) = number(K + 2)
	Kept[2] = both.second

	others := make([]*int, 3*one)
	for index := uint64(0); index < uint64(len(others)); index++ {
		others[index] = number(K + 3)
	}
	Kept[3] = others[2:][0]

	seen := map[*int]bool{}
	repeats := 0
	for index := 0; index < 5*one; index++ {
		key := number(index)
		if seen[key] {
			repeats++
		}
		seen[key] = true
	}
	return repeats
}

func main() {
	want("repeated addresses", run(K/1000), 0)
	noise += scribble(64)
	for index, kept := range Kept {
		want("element", *kept, K+index)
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
