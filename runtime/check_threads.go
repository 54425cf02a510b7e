package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime/internal/race"
)

// With one thread, whatever the host does to memory comes before all that is
// queued later, so it is checked and forgotten. While threads with clocks of
// their own are alive, it has to be remembered as the work of tasks is.

// hostHistory is what threads have done to a block themselves.
type hostHistory struct {
	shadow race.Shadow[hostAccess]
	// flags is what the threads knew that wrote something which may be a flag.
	flags *vclock.Knowledge
}

// A hostAccess is a load, a store or a blocking call.
type hostAccess struct {
	access
	callback *callback // that made it, if any
	small    bool      // no larger than a word, so it may be a flag
}

// threadClock returns the calling thread's own clock, or nil if threads share one.
func (s *System) threadClock() *vclock.Thread { return s.sched.Current().Clock }

// hostAccessBy describes what the calling thread does to n bytes of r.
func (s *System) hostAccessBy(by *actor, r *region, n int64) hostAccess {
	self := s.self()
	a := hostAccess{access: by.access, callback: self.callback, small: n <= wordSize && r.object == nil}
	a.serial, a.thread = s.serial, uint32(self.id)
	return a
}

// mayBeFlag reports whether a program could use the access to signal to another
// thread. What a callback reads is data, as its stream says when it runs.
func (a *hostAccess) mayBeFlag(write bool) bool {
	if a.callback != nil {
		return a.small && write
	}
	return a.small || a.op == opHost
}

// communicates reports whether two accesses with no order between them are how
// threads talk, and so no race. Two calls that both write never are.
func communicates(a *hostAccess, write bool, earlier *race.Access[hostAccess]) bool {
	b := &earlier.Note
	bothCopy := write && earlier.Write && a.op != opHost && b.op != opHost
	return a.mayBeFlag(write) && b.mayBeFlag(earlier.Write) && !bothCopy
}

// checkAgainstThreads finds the races between an access and what threads have
// done themselves. A thread that reads another's flag learns what that one knew.
func (s *System) checkAgainstThreads(by *actor, r *region, lo, hi int64, write bool) (raced bool) {
	history := r.block.byThreads
	s.hostConflicts = history.shadow.Conflicts(s.hostConflicts[:0], s.order, s.clockOf(by.stream), lo, hi, write)
	if len(s.hostConflicts) == 0 {
		return false
	}
	now := s.hostAccessBy(by, r, hi-lo)
	for i := range s.hostConflicts {
		if c := &s.hostConflicts[i]; by.stream == nil && !write && communicates(&now, write, c) {
			s.sched.Observe(history.flags)
		}
	}
	for i := range s.hostConflicts {
		c := &s.hostConflicts[i]
		if by.stream == nil && (c.Note.thread == now.thread || communicates(&now, write, c) || s.order.Follows(s.clockOf(nil), c.By)) {
			continue
		}
		earlier := side{actor: actor{access: c.Note.access, callback: c.Note.callback}, write: c.Write}
		s.reportRace(earlier, s.sideOf(by, write), r, c.Lo, c.Hi, true)
		raced = true
	}
	return raced
}

// rememberHostAccess keeps what the calling thread does, for other threads to be checked against.
func (s *System) rememberHostAccess(by *actor, r *region, lo, hi int64, write bool) {
	b := r.block
	if b.byThreads == nil {
		b.byThreads = new(hostHistory)
	}
	s.siteOf(by)
	a := race.Access[hostAccess]{Lo: lo, Hi: hi, Write: write, Note: s.hostAccessBy(by, r, hi-lo), By: s.order.Access(s.threadClock())}
	b.byThreads.shadow.Add(s.order, a)
	if write && a.Note.mayBeFlag(write) {
		b.byThreads.flags = s.sched.PublishOnto(b.byThreads.flags)
	}
}

// A pastCallback is one that has returned, and that its stream did not wait for.
type pastCallback struct {
	stream   *stream
	queuedAs vclock.Stamp
	knew     *vclock.Clock
}

// maxPastCallbacks is how many of a thread's callbacks are told apart. Every
// later callback is taken to follow the older ones.
const maxPastCallbacks = 32

// enterCallback puts the calling thread on a clock that belongs to cb's stream,
// and returns the function that ends it. A thread runs its callbacks in the order
// in which their streams reach them, so cb follows just those that its stream does.
func (s *System) enterCallback(self *thread, cb *callback) (leave func()) {
	current := s.sched.Current()
	server := current.Clock
	if !s.order.Several() {
		return func() { // the callback may have started a thread
			cb.knew = new(vclock.Clock)
			s.order.Hear(cb.knew, s.sched.Publish())
		}
	}
	current.Clock = s.order.StartCallback(server)
	s.order.Wait(current.Clock, &self.olderCallbacks)
	queuedAs := cb.record.clock.Last()
	var covered *stream // by a later callback of its own
	for i := len(self.pastCallbacks) - 1; i >= 0; i-- {
		if past := &self.pastCallbacks[i]; past.stream != covered && s.order.Follows(&cb.record.clock, past.queuedAs) {
			s.order.Wait(current.Clock, past.knew)
			covered = past.stream
		}
	}
	return func() {
		if current.Clock == nil { // the callback has made threads share a clock
			return
		}
		cb.knew, current.Clock = s.order.EndCallback(server, current.Clock), server
		if !cb.blocking {
			self.keepCallback(s.order, pastCallback{cb.stream, queuedAs, cb.knew})
		}
	}
}

// keepCallback notes a callback that has returned.
func (t *thread) keepCallback(order *vclock.Order, past pastCallback) {
	if t.pastCallbacks = append(t.pastCallbacks, past); len(t.pastCallbacks) > maxPastCallbacks {
		order.Join(&t.olderCallbacks, t.pastCallbacks[0].knew)
		t.pastCallbacks = t.pastCallbacks[1:]
	}
}
