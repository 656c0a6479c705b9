// Uses an object after the frame that it was promoted to has ended.

package main

import "lib"

type box struct{ value *int }

//go:noinline
func (b *box) set(value *int) { b.value = value }

//go:noinline
func work() {
	var b box
	b.set(new(int))
	lib.Hide(b.value)
}

func main() {
	work()
	println(*lib.Reveal())
}
