package covered

import "testing"

func TestDistance(t *testing.T) {
	if got := Distance(9, 2); got != 7 {
		t.Errorf("distance is %d, want 7", got)
	}
	if got := testing.AllocsPerRun(10, func() { Distance(1, 5) }); got != 0 {
		t.Errorf("%v allocations, want none", got)
	}
}
