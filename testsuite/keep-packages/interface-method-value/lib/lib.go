// Package lib makes method values from interfaces, which gccgo's notes do not count as keeping.
package lib

type Reader interface{ Read() int }

type Pair struct {
	Name   string
	Reader Reader
}

var Kept, KeptFromPair func() int

//go:noinline
func Keep(r Reader) { Kept = r.Read }

//go:noinline
func KeepFromPair(p Pair) { KeptFromPair = p.Reader.Read }

//go:noinline
func Bind(r Reader) func() int { return r.Read }
