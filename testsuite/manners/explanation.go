// m gives each verdict once, and m=2 adds the flow behind it.
// { dg-options "-O2 -fplugin-arg-escape-m=2" }
// { dg-prune-output {explanation\.go:\d+:\d+: } }
// { dg-final { scan-messages-times {moved to heap: n$} 1 } }
// { dg-final { scan-messages-times {moved to heap: p$} 1 } }
// { dg-final { scan-messages {flow: } } }

package p

var Kept **int

func Keep(n int) {
	p := &n
	Kept = &p
}
