// System calls on whole pages need the alignment that the heap gives a buffer of that size, and
// their effect outlasts the call.

package main

import (
	"fmt"
	"os"
	"syscall"
)

//go:noinline
func pages() []byte { return make([]byte, 2*os.Getpagesize()) }

func main() {
	check("mprotect", syscall.Mprotect(pages(), syscall.PROT_READ|syscall.PROT_WRITE))
	check("madvise", syscall.Madvise(pages(), syscall.MADV_NORMAL))
	fmt.Println("ok")
}

func check(what string, err error) {
	if err != nil {
		fmt.Println(what, err)
		os.Exit(1)
	}
}
