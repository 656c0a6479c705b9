// The support code assembles without a warning beside a function that has no split-stack prologue,
// and gold accepts it.
// { dg-do run }
// { dg-options "-O2 -fuse-ld=gold" }
// { dg-output "^7$" }

package main

import "fmt"

var N = 8

func work(n int) int {
	defer func() { recover() }()
	scratch := make([]int, n)
	for i := range scratch {
		scratch[i] = i
	}
	return scratch[n-1]
}

func main() { fmt.Println(work(N)) }
