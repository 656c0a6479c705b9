// The plugin leaves the runtime's own code alone.
// { dg-options "-O2 -fgo-compiling-runtime -fplugin-arg-escape-m" }
// { dg-final { scan-assembler {runtime\.newobject} } }
// { dg-final { scan-assembler-not {\.go_escape} } }

package p

type pair struct{ left *int }

//go:noinline
func (p *pair) set(value *int) { p.left = value }

func Work(n int) int {
	value := new(int)
	*value = n
	var p pair
	p.set(value)
	return *p.left
}
