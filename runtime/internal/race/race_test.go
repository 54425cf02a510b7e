package race

import (
	"maps"
	"math/rand/v2"
	"slices"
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
				o.Wait(&clocks[i])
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
		o.Wait(&last)
		last = Clock{}
		o.Tick(&last)
	}
	if len(o.chains) != 1 {
		t.Errorf("%d chains", len(o.chains))
	}
}

func TestOneRaceHidesNoOther(t *testing.T) {
	var o Order
	var a, b Clock
	var sh Shadow[string]
	sh.Add(&o, o.Tick(&a), Access[string]{0, 8, true, "a"})
	sh.Add(&o, o.Tick(&b), Access[string]{0, 8, true, "b"})
	o.Wait(&b)
	if got := sh.Conflicts(nil, &o, nil, 6, 10, false); len(got) != 1 || got[0] != (Access[string]{6, 8, true, "a"}) {
		t.Errorf("got %v", got)
	}
}

func TestGridAgreesWithItsRows(t *testing.T) {
	var o Order
	var c Clock
	var whole, rows Shadow[int]
	by := o.Tick(&c)
	whole.AddRows(&o, by, Access[int]{Lo: 3, Hi: 5, Write: true}, 7, 4)
	for lo := int64(3); lo < 3+7*4; lo += 7 {
		rows.Add(&o, by, Access[int]{Lo: lo, Hi: lo + 2, Write: true})
	}
	for lo := range int64(40) {
		for hi := lo + 1; hi < 40; hi++ {
			got, want := whole.Conflicts(nil, &o, nil, lo, hi, false), rows.Conflicts(nil, &o, nil, lo, hi, false)
			if !slices.Equal(got, want) {
				t.Fatalf("%d to %d: got %v, want %v", lo, hi, got, want)
			}
		}
	}
}
