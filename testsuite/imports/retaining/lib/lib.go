// Package lib is a later release of ../../lib, with the same interface, that keeps its counters.
package lib

type Counter struct{ total, step int }

var latest *Counter

//go:noinline
func New(step int) *Counter { return &Counter{step: step} }

//go:noinline
func (c *Counter) Next() int {
	if latest != nil {
		c.total += latest.step
	}
	latest = c
	return c.total
}
