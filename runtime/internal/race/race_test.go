package race

import (
	"slices"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/vclock"
)

func TestOneRaceHidesNoOther(t *testing.T) {
	var o vclock.Order
	var a, b vclock.Clock
	var sh Shadow[string]
	sh.Add(&o, Access[string]{0, 8, true, "a", o.Tick(&a)})
	sh.Add(&o, Access[string]{0, 8, true, "b", o.Tick(&b)})
	o.Wait(nil, &b)
	if got := sh.Conflicts(nil, &o, nil, 6, 10, false); len(got) != 1 || got[0] != (Access[string]{6, 8, true, "a", a.Last()}) {
		t.Errorf("got %v", got)
	}
}

func TestGridAgreesWithItsRows(t *testing.T) {
	var o vclock.Order
	var c vclock.Clock
	var whole, rows Shadow[int]
	by := o.Tick(&c)
	whole.AddRows(&o, Access[int]{Lo: 3, Hi: 5, Write: true, By: by}, 7, 4)
	for lo := int64(3); lo < 3+7*4; lo += 7 {
		rows.Add(&o, Access[int]{Lo: lo, Hi: lo + 2, Write: true, By: by})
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

// With many chains a shadow keeps an index, which must find what a search would.
func TestManyChains(t *testing.T) {
	var o vclock.Order
	var sh Shadow[int]
	clocks := make([]vclock.Clock, 20*fewHistories)
	for round := range 10 {
		writers := 0
		for i := range clocks {
			write := i%7 == round
			if sh.Add(&o, Access[int]{Lo: 0, Hi: 8, Write: write, By: o.Tick(&clocks[i])}); write {
				writers++
			}
			if got := len(sh.Conflicts(nil, &o, nil, 0, 8, false)); got != writers {
				t.Fatalf("round %d, chain %d: a read conflicts with %d writers of %d", round, i, got, writers)
			}
		}
		if all, some := sh.Conflicts(nil, &o, nil, 0, 8, true), sh.Races(nil, &o, nil, 0, 8, true); len(all) != len(clocks) || len(some) != maxRaces {
			t.Fatalf("round %d: a write has %d conflicts, and %d races", round, len(all), len(some))
		}
		for i := range clocks {
			o.Wait(nil, &clocks[i])
		}
	}
}
