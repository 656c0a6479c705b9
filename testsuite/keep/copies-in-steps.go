// A copy that is made in steps moves every field, faults on nil before it changes anything, and
// reaches the deferred calls of its own function when it does.

package main

import (
	"fmt"
	"math"
	"os"
)

type mixed struct {
	flag  bool
	small int16
	ratio float32
	name  string
	empty struct{}
	wide  float64
}

type twin mixed

type medium struct {
	next  *int
	bytes [83]byte
}

type large struct {
	name  string
	words [41]int
	tail  [3]byte
}

type holder struct {
	before, after int
	medium        medium
	large         large
	items         []int
}

//go:noinline
func convert(from *mixed) twin { return twin(*from) }

//go:noinline
func readOrKeep(from *mixed) (result mixed, steps int) {
	defer func() { recover() }()
	result.name, steps = "old", 1
	value := *from
	steps = 2
	result = value
	return
}

//go:noinline
func writeBoth(first, second *mixed, value mixed) (steps int) {
	defer func() { recover() }()
	steps = 1
	*first = value
	steps = 2
	*second = mixed{small: value.small, name: value.name}
	return 3
}

// Nothing reads the slices, yet each of the pointers must be tried.
//
//go:noinline
func touch(first, second *holder, both bool) (steps int) {
	defer func() { recover() }()
	steps = len(first.items)*0 + 1
	if both {
		steps = len(second.items)*0 + 2
	}
	steps += cap(second.items)*0 + 10
	return
}

//go:noinline
func clearBoth(h *holder) (done bool) {
	defer func() { recover() }()
	h.medium, h.large = medium{}, large{}
	return true
}

//go:noinline
func copyLarge(to, from *large) (done bool) {
	defer func() { recover() }()
	*to = *from
	return true
}

//go:noinline
func moveLarge(to *large, from *holder) {
	*to = from.large
	from.medium, from.large = medium{}, large{}
}

func filled() *holder {
	h := &holder{before: K, after: K, items: []int{K}}
	h.medium.next, h.large.name, h.large.tail = &K, "name", [3]byte{1, 2, 3}
	for i := range h.medium.bytes {
		h.medium.bytes[i] = 0xff
	}
	for i := range h.large.words {
		h.large.words[i] = K + i
	}
	return h
}

var Sample = mixed{true, -2, 0, "name", struct{}{}, 0}

func main() {
	value := Sample
	value.ratio, value.wide = 1.5, math.Inf(-1)
	want("converted", mixed(convert(&value)) == value)
	got, steps := readOrKeep(&value)
	want("read", got == value && steps == 2)
	got, steps = readOrKeep(nil)
	want("read nil", got == mixed{name: "old"} && steps == 1)

	var first, second mixed
	want("first nil", writeBoth(nil, &second, value) == 1 && second == mixed{})
	want("second nil", writeBoth(&first, nil, value) == 2 && first == value)
	want("written", writeBoth(&first, &second, value) == 3 && second == mixed{small: -2, name: "name"})

	h := filled()
	want("touched", touch(h, h, true) == 12 && touch(nil, h, true) == 0)
	want("touched nil", touch(h, nil, true) == 1 && touch(h, nil, false) == 1)

	var other large
	want("copied", copyLarge(&other, &h.large) && other == h.large)
	want("copied onto itself", copyLarge(&other, &other) && other == h.large)
	want("copied nil", !copyLarge(&other, nil) && !copyLarge(nil, &other) && other == h.large)
	want("cleared", clearBoth(h) && h.medium == medium{} && h.large == large{})
	want("neighbours", h.after == K && h.items[0] == K && !clearBoth(nil))
	var moved large
	h = filled()
	moveLarge(&moved, h)
	want("moved", moved == other && h.medium == medium{} && h.large == large{} && h.items[0] == K)
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000

//go:noinline
func want(what string, holds bool) {
	if !holds {
		fmt.Println("wrong:", what)
		os.Exit(1)
	}
}
