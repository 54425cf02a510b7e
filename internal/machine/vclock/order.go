// Package vclock keeps happens-before as vector clocks. It takes plain numbers,
// and knows nothing of streams or ACL. order.go has the clocks of tasks, and
// threads.go those of host threads.
//
// A clock has one entry per chain, not per stream. A chain is any run of tasks
// in which each follows the one before, and a task may extend any chain whose
// tip it follows. So a relay through a thousand streams is one chain, a dead
// stream's chain is used again, and there are never more chains than streams
// that were busy at once. The floor is what every host thread follows. Entries at
// or below it are dropped, as every later task follows them anyway; most clocks
// are therefore one word.
package vclock

import "slices"

// A Stamp names a task: a chain in the high bits and a position in the low.
// Stamps of one chain compare in task order. The zero Stamp precedes everything.
type Stamp uint64

const positionBits = 42

// Chain returns the number of the stamp's chain.
func (s Stamp) Chain() int { return int(s >> positionBits) }

// A Clock is a task together with all that it follows. The zero Clock has seen
// only the floor.
type Clock struct {
	last   Stamp
	others []Stamp // ascending, so one per chain in the order of chains
}

// Last returns the stamp of the clock's latest task.
func (c *Clock) Last() Stamp { return c.last }

// Set makes c a snapshot of from, in c's own storage.
func (c *Clock) Set(from *Clock) {
	c.last, c.others = from.last, append(c.others[:0], from.others...)
}

// An Order holds the chains, and how far the threads have waited along each.
type Order struct {
	chains []chain
	idle   []int // chains whose tip was settled when they were listed
	merged []Stamp

	threads []*Thread // those that are alive, if they do not share a clock
	era     uint64    // changes when every thread must take a new stamp for its next access
}

type chain struct {
	tip    Stamp
	waited Stamp // the last that some thread has waited for, or has done itself
	floor  Stamp // the last that every thread follows
	listed bool
}

// Done reports whether some thread has waited for the task, so that it has really run.
func (o *Order) Done(s Stamp) bool { return s == 0 || s <= o.chains[s.Chain()].waited }

// Settled reports whether every thread follows the task, so that it can be forgotten.
func (o *Order) Settled(s Stamp) bool { return s == 0 || s <= o.chains[s.Chain()].floor }

// LastDone returns the last task of a chain that is Done.
func (o *Order) LastDone(chain int) Stamp { return o.chains[chain].waited }

// AllWaited returns a clock that follows every task that is Done.
func (o *Order) AllWaited() (all Clock) {
	for _, ch := range o.chains {
		if ch.waited > ch.floor {
			all.others = append(all.others, ch.waited)
		}
	}
	o.era++ // no thread may add to what its stamp stands for
	return all
}

// Covers reports whether c follows all that other has seen. A nil c is the floor.
func (o *Order) Covers(c, other *Clock) bool {
	return o.Follows(c, other.last) && !slices.ContainsFunc(other.others, func(s Stamp) bool { return !o.Follows(c, s) })
}

// Follows reports whether c's next task comes after s. A nil c is the floor.
func (o *Order) Follows(c *Clock, s Stamp) bool { return s == 0 || s <= o.Seen(c, s.Chain()) }

// Seen returns the last task of a chain that c follows.
func (o *Order) Seen(c *Clock, chain int) Stamp {
	seen := o.chains[chain].floor
	if c == nil {
		return seen
	}
	if c.last.Chain() == chain {
		seen = max(seen, c.last)
	}
	// Only the chains that c lacks can shift an entry down, so a full clock needs no search.
	lacks := len(o.chains) - len(c.others)
	near := c.others[max(chain-lacks, 0):min(chain+1, len(c.others))]
	if i, _ := slices.BinarySearch(near, Stamp(chain)<<positionBits); i < len(near) && near[i].Chain() == chain {
		seen = max(seen, near[i])
	}
	return seen
}

// Tick adds a task after the floor and all that c has seen, and returns its stamp.
func (o *Order) Tick(c *Clock) Stamp {
	k := c.last.Chain()
	// A finished chain is worth leaving for one that is still in every clock.
	if c.last == 0 || o.chains[k].tip != c.last || len(c.others) > 0 && o.chains[k].floor == c.last {
		k = o.switchChain(c)
	}
	o.chains[k].tip++
	c.last = o.chains[k].tip
	return c.last
}

// switchChain returns a chain whose tip c follows, and files c.last among the others.
func (o *Order) switchChain(c *Clock) int {
	o.merge(c, nil, c.last)
	for i, s := range c.others {
		if o.chains[s.Chain()].tip == s {
			c.others = slices.Delete(c.others, i, i+1)
			return s.Chain()
		}
	}
	for len(o.idle) > 0 {
		k := o.idle[len(o.idle)-1]
		o.idle = o.idle[:len(o.idle)-1]
		ch := &o.chains[k]
		if ch.listed = false; ch.floor == ch.tip {
			return k
		}
	}
	start := Stamp(len(o.chains)) << positionBits
	o.chains = append(o.chains, chain{tip: start, waited: start, floor: start})
	return start.Chain()
}

// Join makes c's later tasks follow all that from has seen.
func (o *Order) Join(c, from *Clock) { o.merge(c, from.others, from.last) }

// merge adds sorted stamps and one more to c.others, keeping the latest of each
// chain unless it is settled.
func (o *Order) merge(c *Clock, add []Stamp, extra Stamp) {
	out, own := o.merged[:0], c.others
	for len(own) > 0 || len(add) > 0 || extra != 0 {
		next := ^Stamp(0)
		if len(own) > 0 {
			next = own[0]
		}
		switch {
		case extra != 0 && extra <= next && (len(add) == 0 || extra <= add[0]):
			next, extra = extra, 0
		case len(add) > 0 && add[0] <= next:
			next, add = add[0], add[1:]
		default:
			own = own[1:]
		}
		if n := len(out); n > 0 && out[n-1].Chain() == next.Chain() {
			out[n-1] = next
		} else if !o.Settled(next) {
			out = append(out, next)
		}
	}
	o.merged, c.others = out, append(c.others[:0], out...)
}

// Wait notes that a thread has waited for all that c has seen.
func (o *Order) Wait(t *Thread, c *Clock) {
	if t == nil || !o.Several() {
		o.settleAll(c)
		c.others = c.others[:0]
		return
	}
	o.finish(c.last)
	for _, s := range c.others {
		o.finish(s)
	}
	o.learn(t, c)
}

func (o *Order) finish(s Stamp) {
	if !o.Done(s) {
		o.chains[s.Chain()].waited = s
	}
}

func (o *Order) settleAll(c *Clock) {
	o.settle(c.last)
	for _, s := range c.others {
		o.settle(s)
	}
}

func (o *Order) settle(s Stamp) {
	if o.Settled(s) {
		return
	}
	ch := &o.chains[s.Chain()]
	if ch.floor, ch.waited = s, max(ch.waited, s); s == ch.tip && !ch.listed {
		ch.listed = true
		o.idle = append(o.idle, s.Chain())
	}
}
