package simd

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// parallelMin is the size from which waking another core repays its cost.
	parallelMin = 4 << 20

	// piece is the work that a core takes at a time. Taking pieces in turn,
	// rather than equal shares, means that a busy core delays nobody. It also
	// bounds how long assembly, which cannot be pre-empted, holds up the collector.
	piece = 2 << 20
)

// parallel calls work on ranges that together cover [0, n), and waits for them.
func parallel(n int, work func(lo, hi int)) {
	var next atomic.Int64
	drain := func() {
		for {
			lo := next.Add(piece) - piece
			if lo >= int64(n) {
				return
			}
			work(int(lo), min(int(lo)+piece, n))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n/piece) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}
