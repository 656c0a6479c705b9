// Runs a program whose main has been renamed, and prints each stack at which it allocated.

package main

import (
	"fmt"
	"runtime"
)

// Not in main, where gccgo would put it on the stack and leave no room for arenas.
var records = make([]runtime.MemProfileRecord, 10000)

var padding []byte

func main() {
	runtime.MemProfileRate = 1
	// Small objects share blocks and only the first in each is sampled, so padding shifts them.
	for round := 0; round < 40; round++ {
		programMain()
		padding = make([]byte, 1+round%15)
	}
	runtime.MemProfileRate = 0
	runtime.GC()
	runtime.GC()
	count, _ := runtime.MemProfile(records, true)
	for _, record := range records[:count] {
		fmt.Print("stack")
		frames := runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			fmt.Printf("\t%s:%d:%s", frame.Function, frame.Line, frame.File)
		}
		fmt.Println()
	}
}
