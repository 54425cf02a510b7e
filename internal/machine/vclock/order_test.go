package vclock

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// Clocks must agree with plain sets of ancestors, however chains are shared out.
func TestOrderAgainstSets(t *testing.T) {
	const streams = 6
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var o Order
		var clocks [streams]Clock
		var stamps []Stamp
		host, seen := map[int]bool{}, [streams]map[int]bool{}
		for i := range seen {
			seen[i] = map[int]bool{}
		}
		for range 150 {
			i, j := rng.IntN(streams), rng.IntN(streams)
			switch rng.IntN(12) {
			case 0:
				o.Wait(nil, &clocks[i])
				maps.Copy(host, seen[i])
			case 1, 2, 3, 4:
				var snapshot Clock
				snapshot.Set(&clocks[j])
				o.Join(&clocks[i], &snapshot)
				maps.Copy(seen[i], seen[j])
			default:
				seen[i][len(stamps)] = true
				stamps = append(stamps, o.Tick(&clocks[i]))
			}
			for task, s := range stamps {
				if o.Done(s) != host[task] || o.Follows(&clocks[i], s) != (host[task] || seen[i][task]) {
					t.Fatalf("seed %d: stream %d is wrong about task %d", seed, i, task)
				}
			}
		}
		if len(o.chains) > streams {
			t.Fatalf("seed %d: %d chains for %d streams", seed, len(o.chains), streams)
		}
	}
}

func TestRelaysAndDeadStreamsShareOneChain(t *testing.T) {
	var o Order
	var last Clock
	for range 1000 {
		var c Clock
		o.Join(&c, &last)
		o.Tick(&c)
		last = c
	}
	for range 1000 {
		o.Wait(nil, &last)
		last = Clock{}
		o.Tick(&last)
	}
	if len(o.chains) != 1 {
		t.Errorf("%d chains", len(o.chains))
	}
}
