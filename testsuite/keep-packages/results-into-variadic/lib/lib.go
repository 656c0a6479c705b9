// Package lib forwards two results to a variadic function, and gccgo's notes miscount the flow.
package lib

var Kept *int

//go:noinline
func flip(a, b *int) (*int, *int) { return b, a }

//go:noinline
func last(all ...*int) *int { return all[len(all)-1] }

//go:noinline
func KeepFirst(a, b *int) { Kept = last(flip(a, b)) }

//go:noinline
func First(a, b *int) *int { return last(flip(a, b)) }
