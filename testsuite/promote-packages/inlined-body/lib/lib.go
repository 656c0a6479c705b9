package lib

type Pair struct{ Left, Right int }

type Measured interface{ Measure() int }

func (p Pair) Measure() int { return p.Left*3 + p.Right }

//go:noinline
func Twice(m Measured) int { return 2 * m.Measure() }

// Small enough for its body to go into the export data.
func Of(p Pair) int { return Twice(p) }
