package vclock

import "testing"

func TestAnAccessAfterBeingAloneIsNew(t *testing.T) {
	var o Order
	main := o.Start(nil)
	first := o.Start(main)
	o.Access(main)
	o.End(first)
	second := o.Start(main)
	if stamp := o.Access(main); o.Follows(o.ClockOf(second), stamp) {
		t.Error("a thread follows what its parent did after starting it")
	}
}

func TestStoresAllocateOnlyWhenThereIsNews(t *testing.T) {
	var o Order
	main := o.Start(nil)
	a, b := o.Start(main), o.Start(main)
	fromA, fromB := o.Access(a), o.Access(b)
	var k *Knowledge
	turn := func() {
		k = o.PublishOnto(b, o.PublishOnto(a, k))
		o.Observe(main, k)
	}
	if turn(); !o.Follows(o.ClockOf(main), fromA) || !o.Follows(o.ClockOf(main), fromB) || o.Follows(o.ClockOf(b), fromA) {
		t.Error("a reader must follow both writers, and neither writer the other")
	}
	if allocs := testing.AllocsPerRun(10, turn); allocs > 0 {
		t.Errorf("%v allocations a turn", allocs)
	}
}
