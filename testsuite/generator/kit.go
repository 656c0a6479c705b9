// Package kit is what every generated program reports to.  It is always built without the plugin.
package kit

import (
	"os"
	"runtime"
	"strconv"
)

const (
	collectionsPerProgram = 2
	scribbleDepth         = 64
)

type state struct {
	sum, buffers, dice uint32
	serial, collected  int
	later              []func()
}

var (
	current state
	litter  [][]*int
	noise   int
	off     bool
)

func mix(sum uint32, value int) uint32 { return (sum^uint32(value))*16777619 + 1 }

// Note adds value to the program's checksum.
func Note(value int) { current.sum = mix(current.sum, value) }

// NoteBuffer adds a capacity that depends on whether the front end's own analysis is on.
func NoteBuffer(capacity int) { current.buffers = mix(current.buffers, capacity) }

func NoteBool(value bool) {
	if value {
		Note(1)
	}
	Note(0)
}

func NoteString(text string) {
	for index := 0; index < len(text); index++ {
		Note(int(text[index]))
	}
	Note(len(text))
}

// Next gives every object contents of its own.
//
//go:noinline
func Next() int {
	current.serial++
	return current.serial
}

// Size is a number that the compiler cannot see.
//
//go:noinline
func Size(size int) int { return size }

// Text is a string of that length, whose contents differ from call to call.
//
//go:noinline
func Text(length int) string {
	text := make([]byte, length)
	for index := range text {
		text[index] = byte('a' + Next()%26)
	}
	return string(text)
}

//go:noinline
func Always() bool { return !off }

//go:noinline
func Never() bool { return off }

// Sometimes gives the same answers in every run.
//
//go:noinline
func Sometimes() bool {
	current.dice = current.dice*1664525 + 1013904223
	return current.dice>>16%3 != 0
}

// Later calls function once all of the program's frames are gone.
func Later(function func()) { current.later = append(current.later, function) }

//go:noinline
func scribble(depth int) int {
	var pad [127]int
	for index := range pad {
		pad[index] = -0x5a5a5a5a - index
	}
	if depth > 0 {
		pad[depth] += scribble(depth - 1)
	}
	return pad[(depth+noise)&63]
}

// Scribble overwrites the stack below its caller.
func Scribble() { noise += scribble(scribbleDepth) }

// Collect runs the collector, and has small blocks that it freed used again.
func Collect() {
	Scribble()
	if current.collected == collectionsPerProgram {
		return
	}
	current.collected++
	litter = nil
	runtime.GC()
	for round := 0; round < 256; round++ {
		numbers := make([]int, 1+round%8)
		pointers := make([]*int, len(numbers))
		for index := range numbers {
			numbers[index] = -round
			pointers[index] = &numbers[index]
		}
		litter = append(litter, pointers)
	}
}

// Run runs the programs from the position given as the argument, if any, and prints a line for each.
func Run(programs ...func()) {
	first := 0
	if len(os.Args) > 1 {
		first, _ = strconv.Atoi(os.Args[1])
	}
	for _, program := range programs[first:] {
		current = state{}
		Scribble()
		program()
		for index := 0; index < len(current.later); index++ {
			Scribble()
			current.later[index]()
		}
		os.Stdout.WriteString(strconv.FormatUint(uint64(current.sum), 16) + " " +
			strconv.FormatUint(uint64(current.buffers), 16) + "\n")
	}
}
