// Package lib keeps a string as bytes without copying, by a pattern that package unsafe allows.
package lib

import (
	"reflect"
	"unsafe"
)

var Kept []byte

//go:noinline
func Keep(s string) {
	from := (*reflect.StringHeader)(unsafe.Pointer(&s))
	to := (*reflect.SliceHeader)(unsafe.Pointer(&Kept))
	to.Data = from.Data
	to.Len, to.Cap = from.Len, from.Len
}
