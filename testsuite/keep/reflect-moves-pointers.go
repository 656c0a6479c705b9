// Pointers leave through reflection: by Set, in map keys and values, by Copy, Append, Swapper, a
// channel and an interface.  The rebuilt standard library analyses all of that instead of assuming it.

package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"sort"
)

type cell struct{ value int }

func (c *cell) Error() string { return "cell" }

type holder struct {
	Direct *cell
	Boxed  interface{}
	Failed error
}

var (
	Holder  holder
	Values  = map[string]*cell{}
	Keys    = map[*cell]int{}
	Copied  = make([]*cell, 1)
	Grown   []*cell
	Channel = make(chan *cell, 1)
	Kept    []*cell
)

//go:noinline
func stores() {
	fields := reflect.ValueOf(&Holder).Elem()
	fields.Field(0).Set(reflect.ValueOf(&cell{K}))
	fields.Field(1).Set(reflect.ValueOf(cell{K + 1}))
	fields.Field(2).Set(reflect.ValueOf(&cell{K + 2}))
	reflect.ValueOf(Values).SetMapIndex(reflect.ValueOf("a"), reflect.ValueOf(&cell{K + 3}))
	reflect.ValueOf(Keys).SetMapIndex(reflect.ValueOf(&cell{K + 4}), reflect.ValueOf(1))
	reflect.Copy(reflect.ValueOf(Copied), reflect.ValueOf([]*cell{{K + 5}}))
	Grown = reflect.Append(reflect.ValueOf(Grown), reflect.ValueOf(&cell{K + 6})).Interface().([]*cell)
	reflect.ValueOf(Channel).Send(reflect.ValueOf(&cell{K + 7}))
}

func keep(v reflect.Value) { Kept = append(Kept, v.Interface().(*cell)) }

//go:noinline
func reads() {
	keep(reflect.ValueOf(holder{Direct: &cell{K}}).Field(0))
	keep(reflect.ValueOf(map[int]*cell{1: {K + 1}}).MapIndex(reflect.ValueOf(1)))
	keep(reflect.ValueOf(map[*cell]int{{K + 2}: 1}).MapKeys()[0])
	for each := reflect.ValueOf(map[int]*cell{1: {K + 3}}).MapRange(); each.Next(); {
		keep(each.Value())
	}
	made := reflect.New(reflect.TypeOf(cell{}))
	made.Interface().(*cell).value = K + 4
	keep(made)
	pair := [2]*cell{{K + 9}, {K + 5}}
	sort.Slice(pair[:], func(i, j int) bool { return pair[i].value < pair[j].value })
	Kept = append(Kept, pair[0])
	var found *cell
	errors.As(&cell{K + 6}, &found)
	Kept = append(Kept, found)
}

//go:noinline
func scribble(depth int) int {
	var junk [512]int
	for i := range junk {
		junk[i] = -7
	}
	if depth > 0 {
		return scribble(depth-1) + junk[depth]
	}
	return junk[0]
}

func main() {
	stores()
	reads()
	scribble(64)
	want("field", Holder.Direct.value, K)
	want("box", Holder.Boxed.(cell).value, K+1)
	want("interface", Holder.Failed.(*cell).value, K+2)
	want("map value", Values["a"].value, K+3)
	for key := range Keys {
		want("map key", key.value, K+4)
	}
	want("copy", Copied[0].value, K+5)
	want("append", Grown[0].value, K+6)
	want("channel", (<-Channel).value, K+7)
	for i, c := range Kept {
		want(fmt.Sprint("read ", i), c.value, K+i)
	}
	fmt.Println("ok")
}

// K is a variable so that no expected value is a constant.
var K = 1000

//go:noinline
func want(what string, got, expected int) {
	if got != expected {
		fmt.Printf("%s: got %d, want %d\n", what, got, expected)
		os.Exit(1)
	}
}
