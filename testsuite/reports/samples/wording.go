// Each comment lists every message of its line, in order.

package wording

type pair struct{ first, second *int }
type number int
type shower interface{ show() }

var (
	Sink  interface{}
	Count int
	Label string
	Pair  *pair
)

func (n number) show()            {}
func (p pair) head() *int         { return p.first }  // leaking param: p to result ~r0 level=0
func (p *pair) tail() (last *int) { return p.second } // leaking param: p to result last level=1

func ignore(values ...interface{}) {}                 // values does not escape
func retain(p *pair)               { Pair = p }       // leaking param: p
func retainFirst(p *pair)          { Sink = p.first } // leaking param content: p
func label(text string)            { Label = text }   // leaking param: text
func unnamed(_ *int, n int)        {}
func call(f func() int) int        { return f() }         // f does not escape
func rotate(p *pair)               { p.first = p.second } // p does not escape

func swap(a, b *int) (*int, *int) { // leaking param: a to result ~r1 level=0 | leaking param: b to result ~r0 level=0
	return b, a
}

func fill(p *pair, n *int) { // p does not escape | leaking param: n | placement: each caller decides for what it passes as n
	p.first = n
}

func gather(a, b, c *int) *pair { // leaking param: a | placement: each caller decides for what it passes as a | leaking param: b | placement: each caller decides for what it passes as b | leaking param: c | placement: each caller decides for what it passes as c
	made := new(pair) // new(pair) escapes to heap
	made.first = a
	made.first = b
	made.first = c
	return made
}

func construct() *pair {
	return &pair{} // &pair{} escapes to heap | placement: &pair{} is in the caller's arena when it passes one
}

func local(text string, data []byte) int { // text does not escape | data does not escape
	made := construct()            // placement: what construct() allocates is on the stack up to N bytes
	fresh := new(int)              // new(int) does not escape
	row := []int{1, Count}         // []int{...} does not escape
	sized := make([]int, Count)    // make([]int, Count) does not escape | placement: make([]int, Count) is on the stack up to N bytes
	ignore(Count+1, "x", &row)     // ... argument does not escape | Count + 1 does not escape | placement: "x" is read-only data
	get := func() int { return 1 } // placement: func literal is read-only data
	add := func() int {            // func literal does not escape
		return *fresh + len(text)
	}
	ignore(made.first, // ... argument does not escape
		len(data)) // len(data) does not escape
	return row[Count] + sized[Count] + get() + add()
}

func retained(größe int, text string, data []byte) { // moved to heap: größe | leaking param: text | data does not escape
	Sink = &größe
	Sink = text                          // text escapes to heap
	Sink = []*pair{{first: new(int)}}    // []*pair{...} escapes to heap | &pair{...} escapes to heap | new(int) escapes to heap
	Sink = map[string]int{`a"b`: 1}      // map[string]int{...} escapes to heap
	Sink = text + /* and */ `a"b`        // text + "a\"b" escapes to heap
	Sink = "größe" + text                // "größe" + text escapes to heap
	label("<" + text)                    // "<" + text escapes to heap
	Sink = []byte(string(data[1:Count])) // ([]byte)(string(data[1:Count])) escapes to heap | string(data[1:Count]) does not escape | placement: string(data[1:Count]) is on the stack up to N bytes
	Sink = interface{}(float64(Count))   // (interface {})(float64(Count)) escapes to heap
	Sink = number(Count).show            // number(Count).show escapes to heap
	Sink = make(chan int)                // placement: make(chan int) is on the heap
	go swap(nil, &Count)                 // placement: the goroutine's argument list is on the heap
	for index, value := range data {     // moved to heap: index | moved to heap: value
		Sink, Sink = &index, &value
	}
}
