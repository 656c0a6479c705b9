// A digest from sha256.New reads one local array and writes its sum to another.
// needs: stdlib
// ideal allocs: 0
// result: 349573830

package main

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	var message [24]byte
	for i := range message {
		message[i] = byte(i * n)
	}
	var out [sha256.Size]byte
	h := sha256.New()
	h.Write(message[:])
	sum := h.Sum(out[:0])
	return int(sum[0])<<8 | int(sum[31])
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
