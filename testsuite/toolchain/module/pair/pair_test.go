package pair

import "testing"

func TestSumDoesNotAllocate(t *testing.T) {
	if count := testing.AllocsPerRun(10, func() { Sum(1, 2) }); count != 0 {
		t.Fatal(count, "allocations")
	}
}
