// Package covered has a promotable site among statements that coverage counters interleave.
package covered

type span struct{ low, high int }

//go:noinline
func ordered(a, b int) *span {
	if a > b {
		a, b = b, a
	}
	return &span{a, b}
}

func Distance(a, b int) int {
	s := ordered(a, b)
	return s.high - s.low
}
