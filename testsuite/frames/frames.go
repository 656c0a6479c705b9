// Shows the stack from inside a constructor that takes its caller's arena, in the way that the
// argument names.

package main

import (
	"fmt"
	"os"
	"runtime"
)

var way = os.Args[1]

// Size is more than any arena holds, so the bytes come from the heap and show in the profile.
var Size = 1 << 20

type record struct {
	number int
	bytes  []byte
}

//go:noinline
func observe() {
	switch way {
	case "caller":
		for depth := 0; depth < 5; depth++ {
			pc, _, line, _ := runtime.Caller(depth)
			fmt.Println(runtime.FuncForPC(pc).Name(), line)
		}
	case "traceback", "recover":
		panic("stop")
	}
}

//go:noinline
func inner(number int) *record {
	r := &record{number: number}
	r.bytes = make([]byte, Size)
	observe()
	return r
}

//go:noinline
func outer(number int) (r *record) {
	r = inner(number)
	r.number++
	return r
}

//go:noinline
func work() int {
	r := outer(Size)
	return r.number + len(r.bytes)
}

func printFrames(pcs []uintptr) {
	for frames, more := runtime.CallersFrames(pcs), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Println(frame.Function, frame.Line)
	}
}

func printProfile() {
	runtime.GC()
	runtime.GC()
	records := make([]runtime.MemProfileRecord, 1000)
	count, _ := runtime.MemProfile(records, true)
	for _, r := range records[:count] {
		if r.AllocBytes == int64(Size) {
			printFrames(r.Stack())
		}
	}
}

func printRecovered() {
	if recover() != nil {
		pcs := make([]uintptr, 32)
		printFrames(pcs[:runtime.Callers(1, pcs)])
	}
}

func main() {
	switch way {
	case "recover":
		defer printRecovered()
	case "profile":
		runtime.MemProfileRate = 1
		defer printProfile()
	}
	work()
}
