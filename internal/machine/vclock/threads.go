package vclock

import "slices"

// Threads share one clock, the floor, unless each is given a Thread. Then a wait
// orders only the thread that waited, and those that observe what it publishes.
// While only one Thread is alive its clock is the floor, and it costs nothing.
// Wherever a *Thread is taken, nil stands for the shared clock.

// A Thread is the clock of a host thread, or of one callback that it runs.
type Thread struct {
	clock Clock
	// published is a snapshot of clock, or nil if clock has changed since.
	published *Knowledge
	// openIn is one more than the Order's era while accesses may still take clock.last as their
	// stamp, which they may until another thread could know of it. Otherwise it is 0.
	openIn uint64
	// ofCallbacks is what its callbacks came to know. It joins clock only when the
	// thread itself next acts, so that one stream's callback orders no other's.
	ofCallbacks Clock
}

// Knowledge is all that a thread followed at some moment. It never changes, and nil is none.
type Knowledge struct {
	clock Clock
	// These save a comparison of clocks in a loop of loads or stores.
	heardBy  *Thread
	includes *Knowledge
}

// Several reports whether more than one Thread is alive.
func (o *Order) Several() bool { return len(o.threads) > 1 }

// Start returns the clock of a new thread, which follows all that parent does.
func (o *Order) Start(parent *Thread) *Thread {
	t := new(Thread)
	o.Hear(&t.clock, o.Publish(parent))
	o.threads = append(o.threads, t)
	return t
}

// End retires a thread's clock, and returns all that it knew.
func (o *Order) End(t *Thread) *Knowledge {
	k := o.Publish(t)
	o.threads = slices.DeleteFunc(o.threads, func(live *Thread) bool { return live == t })
	if len(o.threads) == 1 {
		o.era++ // the last thread's stamp is about to be settled
		o.Wait(nil, o.ClockOf(o.threads[0]))
	}
	return k
}

// Share retires every Thread, and puts what any of them knew in the floor.
func (o *Order) Share() {
	o.threads = nil
	o.ObserveAll(nil)
}

// ClockOf returns what a thread follows, for Follows and Seen.
func (o *Order) ClockOf(t *Thread) *Clock {
	if t == nil {
		return nil
	}
	if len(t.ofCallbacks.others) > 0 {
		o.learn(t, &t.ofCallbacks)
		t.ofCallbacks.others = t.ofCallbacks.others[:0]
	}
	return &t.clock
}

func (o *Order) learn(t *Thread, c *Clock) {
	if !o.Covers(&t.clock, c) {
		o.Join(&t.clock, c)
		t.published = nil
	}
}

// Access returns the stamp for what a thread does to memory now.
func (o *Order) Access(t *Thread) Stamp {
	c := o.ClockOf(t)
	if t.openIn != o.era+1 {
		t.openIn, t.published = o.era+1, nil
		o.finish(o.Tick(c))
	}
	return c.last
}

// Publish returns all that t follows now. It allocates only if that has changed.
func (o *Order) Publish(t *Thread) *Knowledge {
	if t == nil || !o.Several() {
		return nil
	}
	c := o.ClockOf(t)
	if t.published == nil && (c.last != 0 || len(c.others) > 0) {
		t.published, t.openIn = &Knowledge{heardBy: t}, 0
		t.published.clock.Set(c)
	}
	return t.published
}

// PublishOnto returns old together with all that t follows now. t learns nothing by it.
func (o *Order) PublishOnto(t *Thread, old *Knowledge) *Knowledge {
	k := o.Publish(t)
	switch {
	case k == nil || old != nil && old.includes == k:
		return old
	case old == nil || old == k || old.heardBy == t || o.Covers(&k.clock, &old.clock):
		return k
	case o.Covers(&old.clock, &k.clock):
		return old
	}
	both := &Knowledge{includes: k}
	o.Join(&both.clock, &old.clock)
	o.Join(&both.clock, &k.clock)
	return both
}

// Observe makes t follow all of k.
func (o *Order) Observe(t *Thread, k *Knowledge) {
	if k == nil || t == nil || k.heardBy == t {
		return
	}
	if k.heardBy = t; o.Several() {
		o.learn(t, &k.clock)
	} else {
		o.settleAll(&k.clock)
	}
}

// ObserveAll makes t follow all that any thread has done or waited for.
func (o *Order) ObserveAll(t *Thread) {
	all := o.AllWaited()
	o.Wait(t, &all)
}

// Hear makes the later tasks of c follow all of k.
func (o *Order) Hear(c *Clock, k *Knowledge) {
	if k != nil && !o.Covers(c, &k.clock) {
		o.Join(c, &k.clock)
	}
}

// StartCallback returns the clock on which server runs one callback. It follows
// what server has done itself, but none of its earlier callbacks.
func (o *Order) StartCallback(server *Thread) *Thread {
	t := new(Thread)
	o.Join(&t.clock, &server.clock)
	server.openIn = 0
	return t
}

// EndCallback returns all that a callback came to know, which server now knows too.
func (o *Order) EndCallback(server, callback *Thread) *Clock {
	c := o.ClockOf(callback)
	if o.Several() {
		o.Join(&server.ofCallbacks, c)
	} else {
		o.settleAll(c)
	}
	return c
}
