// Package pair has an allocation that the front end leaves on the heap and the plugin does not.
package pair

type holder struct{ value *int }

//go:noinline
func Sum(first, second int) int {
	h := &holder{}
	h.value = new(int)
	*h.value = first
	return *h.value + second
}
