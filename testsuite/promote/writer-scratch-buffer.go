// A function passes a scratch array to io.Writer.Write, and its only caller supplies a writer that keeps nothing.
// needs: devirtualize
// ideal allocs: 0
// result: 704630559

package main

import (
	"fmt"
	"io"
	"testing"
)

type adler struct{ a, b int }

//go:noinline
func (s *adler) Write(p []byte) (int, error) {
	for _, c := range p {
		s.a = (s.a + int(c)) % 65521
		s.b = (s.b + s.a) % 65521
	}
	return len(p), nil
}

//go:noinline
func putWord(w io.Writer, v int) {
	word := [4]byte{byte(v >> 24), byte(v >> 16), byte(v >> 8), byte(v)}
	w.Write(word[:])
}

//go:noinline
func work(n int) int {
	s := adler{a: 1}
	putWord(&s, n)
	putWord(&s, n*n+77)
	return s.b<<16 | s.a
}

var (
	N    = 12
	sink int
)

func main() {
	sum := 0
	for _, n := range []int{0, 1, 2, 7, 12, 100, 5000, 3} {
		sum = (sum*31 + work(n)) % 1000000007
	}
	fmt.Println("result", sum)
	fmt.Println("allocs", int(testing.AllocsPerRun(100, func() { sink += work(N) })))
}
