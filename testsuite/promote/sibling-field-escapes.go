// One field of a local struct is published while another field points at a local.
// needs: local
// ideal allocs: 0
// result: 702412336

package main

import (
	"fmt"
	"testing"
)

type account struct{ balance int }

type transfer struct{ from, to *account }

var banks [2]account
var LastPayee *account

//go:noinline
func work(n int) int {
	wallet := account{100 + n}
	t := transfer{from: &wallet, to: &banks[n&1]}
	t.from.balance -= n / 2
	t.to.balance = n / 2
	LastPayee = t.to
	return wallet.balance*3 + LastPayee.balance
}

var (
	N    = 12
	sink int
)

func main() {
	sum := 0
	for _, n := range []int{0, 1, 2, 7, 12, 100, 5000, 3} {
		sum = (sum*31 + work(n)) % 1000000007
	}
	fmt.Println("result", sum)
	fmt.Println("allocs", int(testing.AllocsPerRun(100, func() { sink += work(N) })))
}
