// Package lib converts without copying, by a pattern that package unsafe allows.
package lib

import (
	"reflect"
	"unsafe"
)

//go:noinline
func Bytes(s string) (b []byte) {
	from := (*reflect.StringHeader)(unsafe.Pointer(&s))
	to := (*reflect.SliceHeader)(unsafe.Pointer(&b))
	to.Data = from.Data
	to.Len, to.Cap = from.Len, from.Len
	return b
}
