package runtime

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime/internal/race"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// checker is the state of ordering checks that no stream or block owns.
type checker struct {
	order         *vclock.Order
	conflicts     []conflict                // scratch
	hostConflicts []race.Access[hostAccess] // scratch
	blanks        []spans.Span[blank]       // scratch
	raced         []bool                    // scratch, by use

	overtakings []overtaking
	sharedCopy  sharedCopy
	storeTraces map[kernelView]*tracedStores
	works       workTable

	hostWaited       waitClue // the last SynchronizeEvent
	lastDeviceSync   *context
	lastSynchronized *stream
	lastWaiter       *stream // to queue a wait
	spinning         address
	spins            int
}

// An access is the note that a block keeps of a task that uses it.
type access struct {
	issuer
	stream uint32 // a Stream
	step   timeline.ID
	sort
}

func (t *task) access(st *stream) access { return access{t.issuer, uint32(st.handle), t.step, t.sort} }

type conflict = race.Access[access]

// An actor is whoever uses memory now: a task being admitted, or else the host.
type actor struct {
	access
	stream   *stream
	behind   *stream   // that the host waited for, to do a task with pageable memory itself
	callback *callback // that the host is running; set only to word a finding
}

// hostActor returns the actor of the program's own load or store.
func hostActor() actor { return actor{access: access{sort: sort{op: opHost}}} }

// clockOf returns what the next task of st follows, or if that is nil, what the
// calling thread does.
func (s *System) clockOf(st *stream) *vclock.Clock {
	if st == nil {
		return s.order.ClockOf(s.threadClock())
	}
	return &st.clock
}

// siteOf returns where an actor is. The host's site is looked up only when needed.
func (s *System) siteOf(by *actor) site.ID {
	if by.stream == nil && by.site == 0 {
		by.site = s.here()
	}
	return by.site
}

// check shows the checker what t does to memory. A nil st means that the host
// does it, at once, having waited for the stream behind if that is not nil.
func (s *System) check(st, behind *stream, t *task) {
	var by actor // filled in place: copying a literal stalls on its narrow stores
	by.issuer, by.step, by.sort, by.stream, by.behind = t.issuer, t.step, t.sort, st, behind
	if st != nil {
		by.access.stream = uint32(st.handle)
		if s.profile.Integrated {
			s.checkOwners(&by, t)
		}
	}
	if s.config.NoCheck {
		return
	}
	s.findings.episode++
	uses, anyUnwritten := t.uses(), false
	s.raced = s.raced[:0]
	for i := range uses {
		s.raced = append(s.raced, s.checkUse(&by, &uses[i]))
		anyUnwritten = anyUnwritten || uses[i].block.unwritten.Len() > 0
	}
	if anyUnwritten {
		s.checkUnwritten(&by, t, s.raced)
	}
}

// presence is an offset outside every block, which only the freeing of it writes.
const presence = -1

// checkUse checks and remembers one use, and reports whether it races.
func (s *System) checkUse(by *actor, u *use) (raced bool) {
	write := u.is(writes)
	if u.maker == byReserve {
		s.checkAccess(by, u)
	}
	switch {
	case u.state != live: // freed while the task was held, which has been reported
		return true
	case u.is(outlives):
		s.remember(by, u.region, presence, presence+1, false)
	case !u.is(reads | writes):
	case u.rows == nil:
		return s.checkRange(by, u.region, u.start(), u.start()+u.length, write)
	case u.isTall():
		return s.checkTall(by, u, write)
	default:
		for lo, hi := range u.pieces {
			raced = s.checkRange(by, u.region, lo, hi, write) || raced
		}
	}
	return raced
}

// checkTall is checkUse for very many rows, which are remembered as one grid.
func (s *System) checkTall(by *actor, u *use, write bool) (raced bool) {
	lo, shadow := u.start(), &u.block.shadow
	s.conflicts = shadow.Conflicts(s.conflicts[:0], s.order, s.clockOf(by.stream), lo, lo+u.extent(), write)
	if len(s.conflicts) > 0 { // else no row can race
		for lo, hi := range u.pieces {
			raced = s.findRaces(by, u.region, lo, hi, write) || raced
		}
	}
	if write && u.block.words != nil {
		s.noteWordWrites(by, u.block, lo, lo+u.extent())
	}
	if st := by.stream; st != nil {
		shadow.AddRows(s.order, conflict{Lo: lo, Hi: lo + u.length, Write: write, Note: by.access, By: st.clock.Last()}, u.pitch(), u.height())
	}
	return raced
}

// checkRange checks and remembers an access to some bytes of r's block, and
// reports whether it races.
func (s *System) checkRange(by *actor, r *region, lo, hi int64, write bool) (raced bool) {
	b := r.block
	if b.guard != nil {
		s.guardRange(by, b, lo, hi, write)
	}
	if b.byThreads != nil {
		raced = s.checkAgainstThreads(by, r, lo, hi, write)
	}
	if b.words != nil && write {
		s.noteWordWrites(by, b, lo, hi)
	}
	if st := by.stream; st != nil && b.shadow.Repeat(st.clock.Last(), lo, hi, write, &by.access) {
		return raced
	}
	raced = s.findRaces(by, r, lo, hi, write) || raced
	s.remember(by, r, lo, hi, write)
	return raced
}

func (s *System) findRaces(by *actor, r *region, lo, hi int64, write bool) (raced bool) {
	s.conflicts = r.block.shadow.Races(s.conflicts[:0], s.order, s.clockOf(by.stream), lo, hi, write)
	for _, c := range s.conflicts {
		if by.stream != nil || !s.awaitsThisThread(c.Note, write) {
			now := s.sideOf(by, write)
			now.mayBeAwaited = by.stream == nil && s.mayAwaitThisThread(c.Note)
			s.reportTaskRace(now, r, c)
			raced = true
		}
	}
	if by.stream == nil && len(s.held) > 0 {
		s.noteOvertaking(by, r, lo, hi, write)
	}
	return raced
}

func (s *System) remember(by *actor, r *region, lo, hi int64, write bool) {
	if st := by.stream; st != nil {
		r.block.shadow.Add(s.order, conflict{Lo: lo, Hi: hi, Write: write, Note: by.access, By: st.clock.Last()})
	} else if s.order.Several() {
		s.rememberHostAccess(by, r, lo, hi, write)
	}
}

// streamOf returns the stream that a task was queued on. It is nil if that was destroyed long ago.
func (s *System) streamOf(task access) *stream {
	return cmp.Or(s.streams[Stream(task.stream)], s.retired[Stream(task.stream)])
}

// checkRelease reports the tasks that still need a region which is about to end,
// and fails their streams, whether or not they have run yet.
func (s *System) checkRelease(r *region, at site.ID) {
	if s.config.NoCheck {
		return
	}
	lo, b := r.origin, r.block
	if r == b.root {
		lo = presence
	}
	s.conflicts = b.shadow.Conflicts(s.conflicts[:0], s.order, s.clockOf(nil), lo, r.origin+r.size, true)
	for _, st := range s.held {
		for n := st.admitted; b.heldUses > 0 && n < st.queued; n++ {
			t := st.tasks.at(n)
			for _, u := range t.uses() {
				if u.block == b && (r == b.root || u.region == r || u.region == r.pinned || r.maker.makesParts() && u.overlaps(r)) {
					s.conflicts = append(s.conflicts, conflict{Note: t.access(st)})
				}
			}
		}
	}
	r.endedAt = at
	for _, c := range s.conflicts {
		st, over := s.streamOf(c.Note), c.By != 0 && s.order.Done(c.By)
		if st == nil || over && r.maker == byWrap { // a garbage collector may end it, on any thread
			continue
		}
		s.reportFreeInFlight(r, at, st, c.Note, over)
		if !over && r.maker != byPool { // a slot's memory is still there
			s.faultOnFreed(st, c.Note, r)
		}
	}
}
