// Compiled together with each of the other programs here, to measure it.

package main

import (
	"fmt"
	"log"
	"runtime"
	"time"
)

// measure runs work, which does the given number of operations and returns a checksum of their
// results.  It prints the cost of one operation as JSON.
func measure(operations int, work func() uint32) {
	// The first sample of the memory profiler reads the debugging information, which is slow.
	runtime.Callers(0, make([]uintptr, 8))
	runtime.GC()

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	checksum := work()
	spent := time.Since(start)
	runtime.ReadMemStats(&after)

	count := float64(operations)
	fmt.Printf(`{"allocations": %g, "bytes": %g, "time": %g, "checksum": %d}`+"\n",
		float64(after.Mallocs-before.Mallocs)/count, float64(after.TotalAlloc-before.TotalAlloc)/count,
		float64(spent)/count, checksum)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
