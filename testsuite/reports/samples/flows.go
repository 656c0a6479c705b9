package flows

type node struct{ value *int }

var Kept *node

func keep(kept *node)           { Kept = kept }
func same(given *node) *node    { return given }
func set(in *node, stored *int) { in.value = stored }

func unknown(*int)

func Through() {
	count := 0
	holder := &node{}
	set(holder, &count)
	keep(same(holder))
}

func Causes(index int) byte {
	handed := 0
	unknown(&handed)
	large := make([]byte, 1<<20)
	return large[index]
}
