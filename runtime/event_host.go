package runtime

import "time"

// This file has the event calls that queue nothing: the host waits, or asks.

// SynchronizeEvent waits for the latest record of e. With none, it returns at once.
func (s *System) SynchronizeEvent(e Event) error { return s.SynchronizeEventTimeout(e, Forever) }

// SynchronizeEventTimeout is SynchronizeEvent, or else ErrEventTimeout.
func (s *System) SynchronizeEventTimeout(e Event, timeout time.Duration) (err error) {
	defer s.leave(&err)
	ev, err := s.event(e)
	if err != nil {
		return err
	}
	if err := checkTimeout(timeout, ErrInvalidValue); err != nil {
		return err
	}
	c := s.call("synchronize_event")
	s.hostWaited = waitClue{moment{c.Site, s.serial}, ev.handle, ev.last.clue(), ev.previous}
	if ev.last == nil {
		s.warnUnrecorded(ev)
		s.model.Call(c)
		return nil
	}
	var r *record // another thread may record the event again meanwhile
	s.assignRecord(&r, ev.last)
	defer s.assignRecord(&r, nil)
	return s.synchronize(c, []goal{r.goal()}, timeout, ErrEventTimeout)
}

// QueryEvent reports whether the latest record of e has been reached, by the rule
// of QueryStream. With no record, only an event from CreateEventEx is done.
func (s *System) QueryEvent(e Event) (done bool, err error) {
	defer s.leave(&err)
	ev, err := s.event(e)
	if err != nil {
		return false, err
	}
	const call = "query_event_status"
	if ev.last == nil || ev.reset.stream != nil && s.over(ev.reset) {
		s.model.Call(s.briefCall(call))
		if ev.kind == exEvent {
			return true, nil
		}
		self := s.self()
		self.unrecorded = ev
		defer func() { self.unrecorded = nil }()
		return false, s.pause(nil)
	}
	var r *record
	s.assignRecord(&r, ev.last)
	defer s.assignRecord(&r, nil)
	again := r.polled
	r.polled = true
	return s.query(call, r.goal(), again)
}

// QueryEventWaits reports whether every stream that waits for e has got past its
// wait, by the rule of QueryStream. True orders the host after the record.
func (s *System) QueryEventWaits(e Event) (done bool, err error) {
	defer s.leave(&err)
	ev, err := s.event(e)
	if err != nil {
		return false, err
	}
	if err := s.checkOldQuery(ev); err != nil {
		return false, err
	}
	c := s.briefCall("query_event_wait_status")
	again := ev.polled
	ev.polled = true
	for _, w := range ev.waiters {
		if s.over(w) {
			continue
		}
		if !again {
			s.model.Call(c)
			return false, nil
		}
		if passed, err := s.issue(w.stream, w.number+1); err != nil {
			return false, err
		} else if !passed {
			return false, s.pause([]goal{goalOf(w.stream)})
		}
	}
	if r := ev.last; len(ev.waiters) > 0 && r != nil && r.issued() {
		if !s.order.Several() { // else another thread may ask too
			ev.waiters = ev.waiters[:0]
		}
		var held *record // another thread may record e again during the wait
		s.assignRecord(&held, r)
		defer s.assignRecord(&held, nil)
		err = s.synchronize(c, []goal{r.goal()}, Forever, 0)
	}
	return err == nil, err
}

// Timestamp returns when the latest record of e was reached, on the clock of Now.
// The host must have waited for it.
func (s *System) Timestamp(e Event) (_ time.Duration, err error) {
	defer s.leave(&err)
	ev, err := s.recordedEvent(e)
	if err != nil {
		return 0, err
	}
	return s.timestamp(ev)
}

// ElapsedTime returns the time from one event's Timestamp to another's.
func (s *System) ElapsedTime(start, end Event) (_ time.Duration, err error) {
	defer s.leave(&err)
	first, err := s.recordedEvent(start)
	if err != nil {
		return 0, err
	}
	second, err := s.recordedEvent(end)
	if err != nil {
		return 0, err
	}
	to, err := s.timestamp(second)
	if err != nil {
		return 0, err
	}
	from, err := s.timestamp(first)
	if err != nil {
		return 0, err
	}
	return to - from, nil
}

func (s *System) recordedEvent(h Event) (*event, error) {
	e, err := s.event(h)
	if err == nil && e.last == nil {
		return nil, errorf(ErrNeverRecorded, "%s has never been recorded", s.eventName(e))
	}
	return e, err
}

func (s *System) timestamp(e *event) (time.Duration, error) {
	s.model.HostDepends()
	switch r := e.last; {
	case !r.timed:
		return 0, errorf(ErrNoTimestamp, "%s was made without %s, so it has no timestamp", s.eventName(e), s.constantName(s.here(), eventTimedFlag)).
			hint("add that flag at %s", s.line(e.site, s.here()))
	case !s.finished(r):
		return 0, errorf(ErrNoTimestamp, "%s has no timestamp yet, as nothing has waited for its record", s.eventName(e)).
			hint("call %s first", s.spell(s.here(), "synchronize_event", s.argument(e.handle, "event")))
	case s.eager:
		return s.backend.SyncMark(r.mark)
	default:
		at, _ := r.end.Time()
		return at, nil
	}
}
