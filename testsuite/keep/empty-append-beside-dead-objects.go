// Appending nothing to a full slice forms the address just past its array, where check mode may have
// put an object that is dead by then.  Collections run all the while.

package main

import "fmt"

type holder struct{ bytes []byte }

var (
	Full    [][]byte
	Nothing []byte
	N       = 16
)

//go:noinline
func (h *holder) fill() int {
	h.bytes = make([]byte, N)
	return len(h.bytes)
}

//go:noinline
func temporary() int {
	var h holder
	return h.fill()
}

func main() {
	total := 0
	for i := 0; i < 400000; i++ {
		full := make([]byte, N)
		total += temporary()
		Full = append(Full[:i%64], append(full, Nothing...))
	}
	if total == 400000*N {
		fmt.Println("ok")
	}
}
