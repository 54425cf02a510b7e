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
