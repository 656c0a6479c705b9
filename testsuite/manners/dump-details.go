// The detailed dump is written at -O0 too, and names functions and their sites.
// { dg-do run }
// { dg-options "-O0 -fplugin-arg-escape-dump=details" }
// { dg-output "^3$" }
// { dg-final { scan-dump {main\.keep} } }
// { dg-final { scan-dump {heap} } }

package main

var Kept *int

//go:noinline
func keep(n int) { Kept = &n }

func main() {
	keep(3)
	println(*Kept)
}
