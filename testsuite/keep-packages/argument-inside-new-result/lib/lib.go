// Package lib returns new objects that hold part of an argument.  Its notes name only the result.
package lib

type Named struct{ Value *int }

type Outer struct{ Named *Named }

type Wrapper struct {
	Count int
	Value *int
}

//go:noinline
func Wrap(o *Outer) *Wrapper { return &Wrapper{1, o.Named.Value} }

//go:noinline
func List(n *Named) []*int { return []*int{n.Value} }
