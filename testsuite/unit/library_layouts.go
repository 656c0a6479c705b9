// Prints the word size, the alignment of int64, and then the descriptor's symbol and the size of
// every named type that some large types of the standard library reach.
package main

import (
	"crypto/x509"
	"database/sql"
	"fmt"
	"go/types"
	"net/http"
	"reflect"
	"runtime"
	"strings"
	"text/template"
	"unsafe"
)

var (
	seen    = map[reflect.Type]bool{}
	encoder = strings.NewReplacer("_", "__", ".", "_0", "/", "_1")
)

func visit(kind reflect.Type) {
	if seen[kind] {
		return
	}
	seen[kind] = true
	if kind.PkgPath() != "" {
		fmt.Printf("%s.%s..d %d\n", encoder.Replace(kind.PkgPath()), encoder.Replace(kind.Name()), kind.Size())
	}
	switch kind.Kind() {
	case reflect.Array, reflect.Chan, reflect.Map, reflect.Ptr, reflect.Slice:
		visit(kind.Elem())
	case reflect.Struct:
		for index := 0; index < kind.NumField(); index++ {
			visit(kind.Field(index).Type)
		}
	}
}

func main() {
	fmt.Println(unsafe.Sizeof(0), reflect.TypeOf(int64(0)).FieldAlign())
	for _, root := range []interface{}{
		&http.Server{}, &http.Transport{}, &x509.CertPool{}, &sql.DB{}, &types.Checker{},
		&template.Template{}, &runtime.MemStats{},
	} {
		visit(reflect.TypeOf(root))
	}
}
