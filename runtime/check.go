package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/runtime/internal/race"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// checker is the state of ordering checks that no stream or block owns.
type checker struct {
	order     race.Order
	conflicts []conflict          // scratch
	blanks    []spans.Span[blank] // scratch

	overtakings []overtaking

	hostWaited       waitClue // the last SynchronizeEvent
	lastDeviceSync   *context
	lastSynchronized *stream
	lastWaiter       *stream // to queue a wait
	spinning         address
	spins            int
}

// An access is the note that a block keeps of a task that uses it.
type access struct {
	origin
	stream uint32 // a Stream
	step   timeline.ID
	op     opcode
}

func (t *task) access(st *stream) access { return access{t.origin, uint32(st.handle), t.step, t.op} }

type conflict = race.Access[access]

// An actor is whoever uses memory now: a task being admitted, or else the host.
type actor struct {
	access
	stream *stream
	behind *stream // that the host waited for, to do a task with pageable memory itself
}

func (st *stream) clockOrHost() *race.Clock {
	if st == nil {
		return nil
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
	by.origin, by.step, by.op, by.stream, by.behind = t.origin, t.step, t.op, st, behind
	if st != nil {
		by.access.stream = uint32(st.handle)
	}
	if s.profile.Integrated && st != nil {
		s.checkOwners(&by, t)
	}
	if s.config.NoCheck {
		return
	}
	s.findings.episode++
	switch t.op {
	case opCopy:
		s.checkMove(&by, t.dst, t.src, 0, 0, t.size)
	case opCopy2D:
		s.checkRows(&by, t)
	case opFill, opWriteValue:
		s.use(&by, t.dst, 0, t.size, true)
		t.dst.written(t.size)
	case opReduce:
		if !s.use(&by, t.src, 0, t.size, false) {
			s.consume(&by, t.src, t.size)
		}
		if !s.use(&by, t.dst, 0, t.size, true) {
			s.consume(&by, t.dst, t.size)
		}
		t.dst.written(t.size)
	case opLaunch:
		s.checkLaunch(&by, t.launch)
	case opPrefetch, opAttach:
		// They change no byte, but the block must outlive them.
		s.remember(&by, t.dst.block, presence, presence+1, false)
	}
}

// presence is an offset outside every block, which only the freeing of it writes.
const presence = -1

// checkOwners follows who holds managed memory, and fails a task that may not use it.
func (s *System) checkOwners(by *actor, t *task) {
	switch t.op {
	case opAttach:
		if Owner(t.arg) == OwnerHost && t.dst.state == live {
			s.findRaces(by, t.dst.region, 0, t.size, true)
		}
		b := t.dst.block
		b.owner, b.attached, b.attachAt = Owner(t.arg), by.access, by.stream.clock.Last()
	case opReduce, opLaunch:
		t.addresses(func(a address) {
			if !s.owns(by.stream, by.access, a) {
				s.fault(by.stream, t.origin, errorf(ErrKernelFault, "the %s queued at %s used a managed block that the host holds",
					t.op.noun(), s.line(t.site, s.here())))
			}
		})
	}
}

func (s *System) checkMove(by *actor, dst, src address, dstOffset, srcOffset, size int64) {
	raced := s.use(by, src, srcOffset, size, false)
	s.use(by, dst, dstOffset, size, true)
	s.carry(by, dst.block, src.block, dst.start()+dstOffset, src.start()+srcOffset, size, raced)
}

func (s *System) checkRows(by *actor, t *task) {
	r := t.shape
	if r.DstPitch == r.Width && r.SrcPitch == r.Width {
		s.checkMove(by, t.dst, t.src, 0, 0, t.size)
		return
	}
	if r.Height <= maxSeparateRows {
		for row := range r.Height {
			s.checkMove(by, t.dst, t.src, row*r.DstPitch, row*r.SrcPitch, r.Width)
		}
		return
	}
	s.useRows(by, t.src, r.SrcPitch, r, false)
	s.useRows(by, t.dst, r.DstPitch, r, true)
	t.dst.written((r.Height-1)*r.DstPitch + r.Width)
}

// maxSeparateRows bounds the memory that one 2D copy costs the checker. A taller
// one still races by its rows, but counts as initialising all that they span.
const maxSeparateRows = 1 << 14

func (s *System) useRows(by *actor, a address, pitch int64, r backend.Rect, write bool) {
	if a.state != live {
		return
	}
	lo := a.start()
	s.conflicts = a.block.shadow.Conflicts(s.conflicts[:0], &s.order, by.stream.clockOrHost(), lo, lo+(r.Height-1)*pitch+r.Width, write)
	if len(s.conflicts) > 0 { // else no row can race
		for row := range r.Height {
			s.findRaces(by, a.region, lo+row*pitch, lo+row*pitch+r.Width, write)
		}
	}
	if st := by.stream; st != nil {
		a.block.shadow.AddRows(&s.order, st.clock.Last(), conflict{Lo: lo, Hi: lo + r.Width, Write: write, Note: by.access}, pitch, r.Height)
	}
}

func (s *System) checkLaunch(by *actor, l *launch) {
	for i, v := range l.views {
		if v.region != nil && (v.reads || v.writes) && !s.use(by, v.address, 0, v.size, v.writes) && l.mayLoadUnwritten(i) {
			s.consume(by, v.address, v.size)
		}
	}
	for _, v := range l.views {
		if v.region != nil && v.writes {
			v.written(v.size)
		}
	}
	for _, c := range l.copies {
		if dst, src, size := l.ends(c); size > 0 {
			s.checkMove(by, dst, src, 0, 0, size)
		}
	}
}

// use checks and remembers an access to size > 0 bytes, some way past a. It
// reports whether the access races.
func (s *System) use(by *actor, a address, offset, size int64, write bool) (raced bool) {
	if a.state != live { // freed while the task was held, which has been reported
		return true
	}
	lo := a.start() + offset
	if st := by.stream; st != nil && a.block.shadow.Repeat(st.clock.Last(), lo, lo+size, write, &by.access) {
		return false
	}
	raced = s.findRaces(by, a.region, lo, lo+size, write)
	s.remember(by, a.block, lo, lo+size, write)
	return raced
}

func (s *System) findRaces(by *actor, r *region, lo, hi int64, write bool) (raced bool) {
	s.conflicts = r.block.shadow.Conflicts(s.conflicts[:0], &s.order, by.stream.clockOrHost(), lo, hi, write)
	for _, c := range s.conflicts {
		if by.stream != nil || !s.awaitsThisThread(c.Note) {
			s.reportRace(by, write, r, c)
			raced = true
		}
	}
	if by.stream == nil && len(s.held) > 0 {
		s.noteOvertaking(by, r, lo, hi, write)
	}
	return raced
}

func (s *System) remember(by *actor, b *block, lo, hi int64, write bool) {
	if st := by.stream; st != nil {
		b.shadow.Add(&s.order, st.clock.Last(), conflict{Lo: lo, Hi: hi, Write: write, Note: by.access})
	}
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
	s.conflicts = b.shadow.Conflicts(s.conflicts[:0], &s.order, nil, lo, r.origin+r.size, true)
	for _, st := range s.held {
		for n := st.admitted; b.wasHeld && n < st.queued; n++ {
			t := st.tasks.at(n)
			t.addresses(func(a address) {
				if a.block == b && (r == b.root || a.region == r || a.region == r.pinned) {
					s.conflicts = append(s.conflicts, conflict{Note: t.access(st)})
				}
			})
		}
	}
	r.endedAt = at
	for _, c := range s.conflicts {
		if st := s.streams[Stream(c.Note.stream)]; st != nil {
			s.reportFreeInFlight(r, at, st, c.Note)
			s.faultOnFreed(st, c.Note.op, c.Note.origin, r)
		}
	}
}
