package runtime

import "testing"

func TestRingKeepsItsWindow(t *testing.T) {
	var ring taskRing
	var oldest, next uint64
	for _, window := range []uint64{3, 100, 3 * largestRing, 5, largestRing + 1, 0, 7} {
		for range 4*largestRing + 1 {
			ring.reserve(oldest, next)
			ring.at(next).size = int64(next)
			for next++; next-oldest > window; oldest++ {
				if got := ring.at(oldest).size; got != int64(oldest) {
					t.Fatalf("in a window of %d, task %d reads as %d", window, oldest, got)
				}
			}
		}
	}
	if len(ring.pages) > 0 {
		t.Error("the pages outlive the backlog")
	}
}
