// Package lib takes pointers out of maps, which its notes do not mention.
package lib

type Registry struct{ ByName map[string]*int }

var Value, Key, Nested *int

//go:noinline
func KeepValue(m map[int]*int) { Value = m[0] }

//go:noinline
func KeepKey(m map[*int]bool) {
	for key := range m {
		Key = key
	}
}

//go:noinline
func KeepNested(r *Registry) { Nested = r.ByName["c"] }
