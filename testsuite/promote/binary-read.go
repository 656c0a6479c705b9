// binary.Read decodes a local integer from a bytes.Reader over a local array.
// needs: stdlib
// ideal allocs: 0
// result: 838982172

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"
)

//go:noinline
func work(n int) int {
	raw := [4]byte{1, byte(n >> 8), byte(n), byte(n * 3)}
	var v uint32
	if err := binary.Read(bytes.NewReader(raw[:]), binary.BigEndian, &v); err != nil {
		return -1
	}
	return int(v)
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
