// Conversions and concatenations are right on both sides of the size of the front end's buffer, and
// the spare capacity of a converted string is zero however its place was used before.

package main

import (
	"fmt"
	"os"
	"strings"
)

var Text = strings.Repeat("abcdefghij", 8)

//go:noinline
func check(n int) bool {
	bytes := []byte(Text[:n])
	for _, spare := range bytes[n:cap(bytes)] {
		if spare != 0 {
			return false
		}
	}
	text := string(bytes)
	joined := text[:n/3] + text[n/3:]
	bytes = bytes[:cap(bytes)]
	for i := range bytes {
		bytes[i] = 0xff
	}
	return text == Text[:n] && joined == text && len(joined) == n
}

func main() {
	for n := len(Text); n >= 0; n-- {
		if !check(n) {
			fmt.Println("wrong at length", n)
			os.Exit(1)
		}
	}
	fmt.Println("ok")
}
