// The graph dump is in the Graphviz language.
// { dg-options "-O2 -fplugin-arg-escape-dump=graph" }
// { dg-final { scan-dump {digraph} } }
// { dg-final { scan-dump {->} } }

package p

func Wrap(p *int) **int { return &p }
