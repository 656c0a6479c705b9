// Package lib has a constructor whose result only a summary can keep off the heap.
package lib

type Counter struct{ total, step int }

//go:noinline
func New(step int) *Counter { return &Counter{step: step} }

//go:noinline
func (c *Counter) Next() int {
	c.total += c.step
	return c.total
}
