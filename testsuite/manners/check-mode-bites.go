// Check mode stops a program that uses a promoted object too late, and names the site.
// { dg-do run }
// { dg-additional-options "-fplugin-arg-escape-check" }
// { dg-shouldfail "use after the lifetime" }
// { dg-output {escape: use of an object after its lifetime ended.*check-mode-bites\.go:32} }

package main

import "unsafe"

type box struct{ value *int }

var bits [64]bool

// smuggle copies an address by control flow alone, which no escape analysis follows.
//
//go:noinline
func smuggle(address uintptr) {
	for i := range bits {
		if address>>uint(i)&1 != 0 {
			bits[i] = true
		}
	}
}

//go:noinline
func (b *box) set(value *int) { b.value = value }

//go:noinline
func work() {
	var b box
	b.set(new(int))
	smuggle(uintptr(unsafe.Pointer(b.value)))
}

func main() {
	work()
	var address uintptr
	for i, bit := range bits {
		if bit {
			address |= 1 << uint(i)
		}
	}
	println(*(*int)(unsafe.Pointer(address)))
}
