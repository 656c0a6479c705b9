// Small objects that hold large ones are replaced thousands of times in one frame.  Left on the stack,
// the dead ones would keep hundreds of megabytes alive.

package main

import (
	"fmt"
	"os"
	"runtime"
)

type holder struct{ payload []byte }

var Latest []byte

//go:noinline
func payload() []byte {
	Latest = make([]byte, 64<<10)
	return Latest
}

//go:noinline
func requireSmallHeap(what string) {
	var statistics runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&statistics)
	if statistics.HeapAlloc > 48<<20 {
		fmt.Printf("%s: %d bytes are alive\n", what, statistics.HeapAlloc)
		os.Exit(1)
	}
}

func main() {
	previous, current := &holder{}, &holder{}
	for i := 0; i < 3000; i++ {
		previous, current = current, &holder{payload()}
	}
	requireSmallHeap("replaced")
	var ring [4]*holder
	for i := 0; i < 3000; i++ {
		ring[i%len(ring)] = &holder{payload()}
	}
	requireSmallHeap("ring")
	if len(previous.payload) == len(ring[0].payload) {
		fmt.Println("ok")
	}
}
