// Check mode does not mistake an ordinary nil dereference for a wrong verdict.
// { dg-do run }
// { dg-additional-options "-fplugin-arg-escape-check" }
// { dg-shouldfail "nil dereference" }
// { dg-output {^panic: runtime error: invalid memory address} }

package main

type box struct{ value *int }

//go:noinline
func (b *box) set(value *int) { b.value = value }

func main() {
	var b box
	b.set(new(int))
	b.set(nil)
	println(*b.value)
}
