// Package lib shortens a slice by way of a pointer to its array.
package lib

//go:noinline
func Pair(s []int) []int { return (*[2]int)(s)[:] }
