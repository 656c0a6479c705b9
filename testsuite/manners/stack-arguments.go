// A slice that is passed just after it was made goes to the stack without a read of its own words
// as a vector.
// { dg-do run }
// { dg-additional-options -save-temps }
// { dg-output "^2 3 4$" }
// { dg-final { scan-assembler {punpcklqdq|movhps} } }
// { dg-final { scan-assembler-not {movdq[au]\s+-?\d*\(%r[sb]p\)} } }

package main

//go:noinline
func Show(items []int) { println(items[0], len(items), cap(items)) }

var (
	Items = []int{1, 2, 3, 4, 5}
	Call  = Show
	From  = 1
)

func main() { Call(Items[From : From+3]) }
