// A method value or a function that reflect makes keeps its receiver or its closure, and a function
// that reflect calls may keep its arguments.

package main

import (
	"fmt"
	"os"
	"reflect"
)

type cell struct{ value int }

func (c *cell) Get() int { return c.value }

func (c *cell) Publish(other *cell, both struct{ A, B, C *cell }) *cell {
	Published = []*cell{c, other, both.C}
	return other
}

var Published []*cell
var Getters [3]func() int

//go:noinline
func run() {
	Getters[0] = reflect.ValueOf(&cell{K}).Method(0).Interface().(func() int)
	reflect.ValueOf(&Getters[1]).Elem().Set(reflect.ValueOf(&cell{K + 1}).MethodByName("Get"))
	captured := &cell{K + 2}
	Getters[2] = reflect.MakeFunc(reflect.TypeOf(Getters[0]), func([]reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(captured.value)}
	}).Interface().(func() int)
	reflect.ValueOf(&cell{K}).MethodByName("Publish").Call([]reflect.Value{
		reflect.ValueOf(&cell{K + 1}), reflect.ValueOf(struct{ A, B, C *cell }{C: &cell{K + 2}})})
}

func main() {
	run()
	noise += scribble(64)
	for index := range Getters {
		want("getter", Getters[index](), K+index)
		want("published", Published[index].value, K+index)
	}
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000
var noise int

// scribble overwrites the stack below its caller.
//
//go:noinline
func scribble(depth int) int {
	var pad [61]int
	for i := range pad {
		pad[i] = -0x5a5a5a5a - depth - i
	}
	if depth > 0 {
		pad[depth%len(pad)] += scribble(depth - 1)
	}
	return pad[(depth+K)%len(pad)]
}

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
