// A pointer is read out of a header as a uintptr, in a unit that mentions uint64 and uint first.

package main

import (
	"fmt"
	"os"
	"reflect"
	"unsafe"
)

type address uintptr

var (
	Sized uint64
	Plain uint
	Bytes []byte
	Kept  [2]*int
)

//go:noinline
func bytesOf(s string) (b []byte) {
	from, to := (*reflect.StringHeader)(unsafe.Pointer(&s)), (*reflect.SliceHeader)(unsafe.Pointer(&b))
	to.Data, to.Len, to.Cap = from.Data, from.Len, from.Len
	return b
}

type holder struct {
	to *int
	_  int
}

//go:noinline
func publish(text string) {
	h, g := &holder{}, &holder{}
	a, b, s := K, K+1, &struct{ text string }{}
	h.to, g.to, s.text = &a, &b, text+text
	Bytes = bytesOf(s.text)
	Kept[0] = (*int)(unsafe.Pointer(uintptr(*(*address)(unsafe.Pointer(h)))))
	Sized = *(*uint64)(unsafe.Pointer(g))
	Kept[1] = *(**int)(unsafe.Pointer(&Sized))
	Plain = uint(len(Bytes))
	Alive = [2]bool{h != g, s != nil}
}

var Alive [2]bool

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
	publish("0123456789012345678901234567890123456789")
	scribble(32)
	want("bytes", int(Bytes[41]), '1')
	want("named uintptr", *Kept[0], K)
	want("uint64", *Kept[1], K+1)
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
