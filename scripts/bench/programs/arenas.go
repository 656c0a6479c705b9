// What arenas cost: in time for one allocation, and in memory when very many frames have one.  The
// argument names the experiment.

package main

import (
	"log"
	"os"
	"runtime"
	"sync"
)

// Variables, so that no size is a constant.
var (
	Small     = 32
	Oversized = 128 << 10
)

type holder struct{ bytes []byte }

// Storing through a pointer is enough for gccgo to put the bytes on the heap.
//
//go:noinline
func (h *holder) touch(bytes []byte) uint32 {
	h.bytes = bytes
	bytes[0]++
	return uint32(bytes[0])
}

//go:noinline
func fixed(int) uint32 {
	var h holder
	return h.touch(new([32]byte)[:])
}

//go:noinline
func sized(size int) uint32 {
	var h holder
	return h.touch(make([]byte, size))
}

func repeat(calls int, allocate func(int) uint32, size int) {
	measure(calls, func() (sum uint32) {
		for i := 0; i < calls; i++ {
			sum += allocate(size)
		}
		return sum
	})
}

type node interface{ depth() uint32 }

type leaf struct{}

type branch struct{ inner node }

func (leaf) depth() uint32 { return 0 }

func (b *branch) depth() uint32 {
	var h holder
	h.touch(make([]byte, Small))
	return b.inner.depth() + uint32(h.bytes[0])
}

func recurse(depth int) {
	var tree node = leaf{}
	for i := 0; i < depth; i++ {
		tree = &branch{tree}
	}
	measure(depth, tree.depth)
}

//go:noinline
func wait(arrived *sync.WaitGroup, release chan struct{}) uint32 {
	var h holder
	h.touch(make([]byte, Small))
	arrived.Done()
	<-release
	return uint32(h.bytes[0])
}

func park(goroutines int) {
	measure(goroutines, func() (sum uint32) {
		var arrived sync.WaitGroup
		arrived.Add(goroutines)
		release, results := make(chan struct{}), make(chan uint32)
		for i := 0; i < goroutines; i++ {
			go func() { results <- wait(&arrived, release) }()
		}
		arrived.Wait()
		runtime.GC()
		close(release)
		for i := 0; i < goroutines; i++ {
			sum += <-results
		}
		return sum
	})
}

func main() {
	switch os.Args[1] {
	case "slot":
		repeat(10000000, fixed, 0)
	case "arena":
		repeat(10000000, sized, Small)
	case "oversized":
		repeat(20000, sized, Oversized)
	case "recursion":
		recurse(1000000)
	case "parked":
		park(10000)
	default:
		log.Fatal("no such experiment: ", os.Args[1])
	}
}
