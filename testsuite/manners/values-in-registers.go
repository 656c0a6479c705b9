// Results and slices are not copied through memory by vectors, and a medium struct is cleared
// without a string instruction.
// { dg-do run }
// { dg-additional-options -save-temps }
// { dg-output "^3 true 0$" }
// { dg-final { scan-assembler-not {movdq[au]|rep stos} } }

package main

type event struct{ numbers [30]int }

type queue struct {
	items []int
	last  event
}

//go:noinline
func (q *queue) split() ([]int, bool) { return q.items[1:], len(q.items) > 1 }

//go:noinline
func (q *queue) drop() (int, bool) {
	rest, ok := q.split()
	q.last = event{}
	return rest[len(rest)-1], ok
}

var Queue = queue{items: []int{1, 2, 3}, last: event{[30]int{29: 1}}}

func main() {
	last, ok := Queue.drop()
	println(last, ok, Queue.last.numbers[29])
}
