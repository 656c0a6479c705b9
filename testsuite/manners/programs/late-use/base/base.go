// Package base keeps a pointer in a way that no escape analysis follows, so its notes are wrong.
package base

import "unsafe"

var bits [64]bool

//go:noinline
func Hide(p *int) {
	address := uintptr(unsafe.Pointer(p))
	for i := range bits {
		if address>>uint(i)&1 != 0 {
			bits[i] = true
		}
	}
}

//go:noinline
func Reveal() *int {
	var address uintptr
	for i, bit := range bits {
		if bit {
			address |= 1 << uint(i)
		}
	}
	return (*int)(unsafe.Pointer(address))
}
