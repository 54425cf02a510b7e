package runtime

import (
	"slices"
	"time"
)

// A wait may be queued before its record. Until that comes, nobody knows what the
// later tasks of its stream follow, so they are held back from the checker.
//
// Admitting them late loses nothing. Whatever releases them is being queued now,
// so they follow all that the host has done and waited for until now, which is
// just what the checker assumes of a task that is admitted at once. If threads
// have their own clocks, each task carries what its thread knew, and the tasks
// behind a blocking callback are held too, until it is known what that did.

// admit shows the checker the tasks of st, as far as their order is known.
func (s *System) admit(st *stream) error {
	for st.admitted < st.queued && st.heldBy == nil {
		t := st.tasks.at(st.admitted)
		if t.follows != st.heard {
			s.order.Hear(&st.clock, t.follows)
			st.heard = t.follows
		}
		if met, err := s.orderBehind(st, t); !met || err != nil {
			return err
		}
		s.order.Tick(&st.clock)
		st.admitted++
		if t.held {
			for _, u := range t.uses() {
				u.block.heldUses--
			}
		}
		s.showChecker(st, t)
	}
	return nil
}

// orderBehind reports whether all that t follows is known, and orders st after it.
func (s *System) orderBehind(st *stream, t *task) (met bool, err error) {
	if t.op.waits() {
		return s.admitWait(st, t)
	}
	if t.op == opWriteValue && t.dst().state == live && !s.config.NoCheck {
		_, err = s.watchWord(t.dst().address)
	}
	return true, err
}

// showChecker shows the checker a task that has just been given its stamp.
func (s *System) showChecker(st *stream, t *task) {
	switch t.op.kind().class {
	case classWork:
		if t.op == opLaunch {
			t.launch.stamp = st.clock.Last()
		}
		if !t.void {
			s.check(st, nil, t)
		}
	case classRecord:
		t.record.clock.Set(&st.clock)
		s.setSignal(st, t)
		if t.op == opCallback && t.callback.blocks && s.threadClock() != nil && !s.config.NoCheck {
			st.heldBy = t.callback
		}
	case classReset:
		if t.signal != nil {
			s.checkReset(t.signal, stepOf(st, t))
			s.clearSignal(t.signal, t.moment)
		}
	case classWait:
		switch {
		case t.void || !t.sawSignal:
		case t.op == opWaitNotify:
			s.checkReset(t.signal, stepOf(st, t))
		default:
			s.noteWait(t.signal, stepOf(st, t))
		}
	}
}

// admitHeld admits whatever held streams can now go on.
func (s *System) admitHeld() error {
	for again := true; again; {
		again = false
		for _, st := range s.held {
			before := st.admitted
			if err := s.admit(st); err != nil {
				return err
			}
			if st.admitted > before {
				again = true
				s.wake()
				s.noteGated(st)
			}
		}
		s.held = slices.DeleteFunc(s.held, func(st *stream) bool { return st.admitted == st.queued })
	}
	return s.issueGated()
}

// admitWait reports whether it is now known how a wait ends, and if so orders
// the stream after that.
func (s *System) admitWait(st *stream, t *task) (met bool, err error) {
	if t.extra != nil && t.deadline != 0 && s.Now() >= t.deadline && !t.void {
		t.void = true
		s.fault(st, t.issuer, errorf(ErrWaitTimeout, "the wait queued at %s timed out", s.line(t.site, s.here())))
	}
	switch {
	case t.void:
		s.reportOvertakings(st)
		s.assignRecord(&t.record, nil)
		s.fulfil(t, nil)
		return true, nil
	case t.op == opWaitValue:
		return s.admitValueWait(st, t)
	case t.record == nil && t.signal.set != nil:
		s.checkWait(t.signal, signalStep{moment: t.moment, stream: st})
		t.sawSignal = true
		s.assignRecord(&t.record, t.signal.set)
		if t.op == opWaitNotify {
			s.clearSignal(t.signal, t.moment)
		}
	}
	r := t.record
	if r == nil || !r.admitted() {
		return false, nil
	}
	s.order.Join(&st.clock, &r.clock)
	st.waited.record = r.clue()
	if t.extra != nil {
		s.model.Fulfil(t.promise, r.end)
	}
	return true, nil
}

// fulfil tells the timing model that a held wait ends with the last task of
// another stream, or else now.
func (s *System) fulfil(t *task, after *stream) {
	switch {
	case t.extra == nil:
	case after != nil:
		s.model.Fulfil(t.promise, after.lane.Tail())
	default:
		s.model.Fulfil(t.promise, s.model.HostMark(s.briefCall(t.callOf())))
	}
	if t.op == opWaitValue {
		s.valueWaits--
	}
}

// queueWait queues a wait for a record, or if that is nil, for a signal.
func (s *System) queueWait(st *stream, op opcode, r *record, sig *signal, timeout time.Duration) error {
	t, c := s.newTask(st, op)
	t.signal = sig
	s.assignRecord(&t.record, r)
	if r == nil && st.admitted == st.queued {
		r = sig.set // admitWait is about to choose it
	}
	st.waited, s.lastWaiter = waitClue{moment: t.moment, handle: sig.handle}, st
	if r != nil && r.admitted() {
		return s.submit(st, t, s.model.Wait(c, st.lane, r.end))
	}
	t.extra = &extra{promise: s.model.Promise()}
	if timeout > 0 {
		reached, _ := st.lane.Tail().Time()
		t.deadline = later(later(s.Now(), max(reached-s.Now(), 0)), timeout)
	}
	return s.submit(st, t, s.model.Wait(c, st.lane, t.promise))
}

// nextExpiry returns the first time at which a held wait gives up, or 0.
func (s *System) nextExpiry() (first time.Duration) {
	for _, st := range s.held {
		if t := st.tasks.at(st.admitted); st.heldBy == nil && t.extra != nil && t.deadline != 0 && (first == 0 || t.deadline < first) {
			first = t.deadline
		}
	}
	return first
}
