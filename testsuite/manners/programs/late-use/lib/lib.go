// Package lib inherits the wrong notes of base, and gives no sign of it.
package lib

import "base"

//go:noinline
func Hide(p *int) { base.Hide(p) }

//go:noinline
func Reveal() *int { return base.Reveal() }
