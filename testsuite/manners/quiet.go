// With no arguments the plugin promotes, and says nothing.
// { dg-do compile }
// { dg-final { scan-assembler-not {runtime\.newobject} } }
// { dg-final { scan-assembler {\.go_escape} } }

package p

type pair struct{ left, right *int }

//go:noinline
func (p *pair) set(value *int) { p.left = value }

//go:noinline
func Work(n int) int {
	value := n
	var p pair
	p.set(&value)
	return *p.left
}
