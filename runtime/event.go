package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// An eventKind says which call made an event. They differ in what a wait binds to.
type eventKind uint8

const (
	plainEvent eventKind = iota // the latest record, and there must be one
	flagEvent                   // a signal, which records set and resets clear
	exEvent                     // the latest record, if there is one
)

type event struct {
	signal
	kind    eventKind
	flags   EventFlags
	id      int
	context *context
	site    site.ID
	hasSlot bool

	last     *record
	previous recordClue // the record before last
	reset    taskRef    // the last reset, if no record has come since
	waiters  []taskRef  // each stream's last wait, by handle; some may be over
	polled   bool       // the waiters have been, since the last was added
}

// A taskRef names a task that may have left its ring.
type taskRef struct {
	stream *stream
	number uint64
	stamp  vclock.Stamp // 0 if it was held when it was queued
}

// CreateEvent makes an event for timing and for waits. It may be recorded again;
// a stream's wait needs an earlier record, and binds to the latest.
func (s *System) CreateEvent() (_ Event, err error) {
	defer s.leave(&err)
	return s.newEvent(plainEvent, EventSync|EventTimed)
}

// CreateEventWithFlags makes an event that acts as a flag: a stream's wait stalls
// until a record sets it, and it stays set until ResetEvent.
func (s *System) CreateEventWithFlags(flags EventFlags) (_ Event, err error) {
	defer s.leave(&err)
	return s.newEvent(flagEvent, flags)
}

// CreateEventEx makes an event like CUDA's: a wait binds to the latest earlier
// record, and with none it waits for nothing.
func (s *System) CreateEventEx(flags EventFlags) (_ Event, err error) {
	defer s.leave(&err)
	return s.newEvent(exEvent, flags)
}

func (s *System) newEvent(kind eventKind, flags EventFlags) (Event, error) {
	if flags == 0 {
		return 0, errorf(ErrInvalidValue, "an event needs at least one flag").
			hint("pass %s, %s or both", s.constantName(s.here(), eventSyncFlag), s.constantName(s.here(), eventTimedFlag))
	}
	if err := s.checkEventFlags(kind, flags); err != nil {
		return 0, err
	}
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	d := ctx.device
	if most := s.profile.Count(product.MaxEvents); kind == flagEvent && d.events.live >= most {
		return 0, errorf(ErrTooManyEvents, "device %d has all of its %d events in use", d.id, most).
			hint("destroy the events that are finished with")
	}
	c := s.call("create_event")
	e := &event{signal: signal{handle: s.newHandle()}, kind: kind, flags: flags, id: d.events.made, context: ctx, site: c.Site}
	d.events.made++
	if kind == flagEvent {
		e.takeSlot()
	}
	s.events[Event(e.handle)] = e
	s.model.Call(c)
	return Event(e.handle), nil
}

// takeSlot counts e against its device. Only a flag event does so before its
// first record, and only that can fail.
func (e *event) takeSlot() {
	if !e.hasSlot {
		e.hasSlot = true
		e.context.device.events.live++
	}
}

func (s *System) event(h Event) (*event, error) {
	if e := s.events[h]; e != nil {
		return e, nil
	}
	return nil, s.badHandle(ErrInvalidHandle, uint64(h), "event")
}

// eventOn finds the two handles of a call that queues a task for an event.
func (s *System) eventOn(h Event, stream Stream) (*event, *stream, error) {
	e, err := s.event(h)
	if err != nil {
		return nil, nil, err
	}
	st, err := s.openStream(stream)
	return e, st, err
}

func (s *System) eventName(e *event) string { return s.objectName(e.handle, "event", e.id) }

// DestroyEvent releases an event. It does not wait, and queued waits still hold.
func (s *System) DestroyEvent(e Event) (err error) {
	defer s.leave(&err)
	ev, err := s.event(e)
	if err != nil {
		return err
	}
	s.dropEvent(ev, "destroyed", s.here())
	s.model.Call(s.briefCall("destroy_event"))
	return nil
}

func (s *System) dropEvent(e *event, how string, at site.ID) {
	s.noteDestroyed(e.handle, "event", how, at)
	if e.hasSlot {
		e.context.device.events.live--
	}
	s.assignRecord(&e.last, nil)
	s.dropSignal(&e.signal)
	delete(s.events, Event(e.handle))
}

// dropSignal lets go of a signal's record, unless a held wait may still want it.
func (s *System) dropSignal(sig *signal) {
	if len(s.held) == 0 {
		s.assignRecord(&sig.set, nil)
	}
}

// RecordEvent makes e stand for the work queued on a stream so far.
func (s *System) RecordEvent(e Event, stream Stream) (err error) {
	defer s.leave(&err)
	ev, st, err := s.eventOn(e, stream)
	if err != nil {
		return err
	}
	if d := ev.context.device; d != st.device() {
		return errorf(ErrInvalidValue, "%s belongs to device %d, and %s to device %d", s.eventName(ev), d.id, s.streamName(st), st.device().id).
			hint("create the event while device %d is current", st.device().id)
	}
	ev.takeSlot()
	t, c := s.newTask(st, opRecordEvent)
	r := s.newRecord(st, t, c)
	r.timed = ev.flags&EventTimed != 0
	if ev.kind == flagEvent {
		t.signal = &ev.signal
	}
	ev.previous, ev.reset = ev.last.clue(), taskRef{}
	s.assignRecord(&ev.last, r)
	return s.submit(st, t, r.end)
}

// ResetEvent queues the clearing of an event from CreateEventWithFlags.
func (s *System) ResetEvent(e Event, stream Stream) (err error) {
	defer s.leave(&err)
	ev, st, err := s.eventOn(e, stream)
	if err != nil {
		return err
	}
	if err := s.needSync(ev); err != nil {
		return err
	}
	if ev.kind == exEvent {
		return errorf(ErrUnsupported, "%s is of the kind that cannot be reset", s.eventName(ev)).hint("record it again: it needs no reset")
	}
	s.warnOfPlainReset(ev)
	t, c := s.newTask(st, opResetEvent)
	if ev.kind == flagEvent {
		t.signal = &ev.signal
	}
	err = s.submit(st, t, s.model.Record(c, st.lane))
	if ev.kind == flagEvent {
		ev.reset = newestTask(st)
	}
	return err
}

func (s *System) needSync(e *event) error {
	if e.flags&EventSync == 0 {
		return errorf(ErrUnsupported, "%s was made without %s, so streams cannot use it", s.eventName(e), s.constantName(s.here(), eventSyncFlag)).
			hint("add that flag at %s", s.line(e.site, s.here()))
	}
	return nil
}

// StreamWaitEvent holds back the later work of a stream until e is reached.
// The host does not wait.
func (s *System) StreamWaitEvent(stream Stream, e Event) (err error) {
	defer s.leave(&err)
	ev, st, err := s.eventOn(e, stream)
	if err != nil {
		return err
	}
	if err := s.needSync(ev); err != nil {
		return err
	}
	if ev.context.device != st.device() {
		s.warnPortability(crossDeviceWait, "only the newest runtimes let a stream wait for another device's event",
			"wait for the event on the host, or use a notify")
	}
	r := ev.last
	switch {
	case ev.kind == flagEvent:
		r = nil
	case r == nil && ev.kind == plainEvent:
		return errorf(ErrInvalidValue, "%s has not been recorded, and a wait on this kind of event needs an earlier record", s.eventName(ev)).
			hint("call %s before the wait", s.callName(s.here(), "record_event"))
	case r == nil:
		st.waited = waitClue{moment: moment{s.warnUnrecorded(ev), s.serial}, handle: ev.handle}
		s.model.Call(s.briefCall("stream_wait_event"))
		return nil
	}
	err = s.queueWait(st, opWaitEvent, r, &ev.signal, s.waitTimeout)
	st.waited.replaced = ev.previous
	s.addWaiter(ev, newestTask(st))
	return err
}

func (s *System) warnUnrecorded(e *event) site.ID {
	at := s.here()
	s.report(subject{kind: KindUnrecordedEvent, at: at}, func(f *Finding) {
		f.Role = "waited for here"
		f.Message = fmt.Sprintf("%s has not been recorded, so this wait waits for nothing", s.eventName(e))
		f.Related = s.places(e.site, "created here")
		f.Hint = fmt.Sprintf("call %s before %s", s.spell(at, "record_event", s.argument(e.handle, "event"), "stream"), s.line(at, at))
	})
	return at
}

func newestTask(st *stream) taskRef {
	w := taskRef{stream: st, number: st.queued - 1}
	if st.admitted == st.queued {
		w.stamp = st.clock.Last()
	}
	return w
}

// over reports whether the host has waited for a task.
func (s *System) over(w taskRef) bool {
	if w.stamp == 0 {
		w.stamp = w.stream.clock.Last()
	}
	return w.number < w.stream.issued && s.order.Done(w.stamp)
}

func (s *System) addWaiter(e *event, w taskRef) {
	e.polled = false
	i, found := slices.BinarySearchFunc(e.waiters, w.stream.handle, func(old taskRef, h Stream) int { return cmp.Compare(old.stream.handle, h) })
	if found {
		e.waiters[i] = w
		return
	}
	if e.waiters = slices.Insert(e.waiters, i, w); len(e.waiters) == cap(e.waiters) {
		e.waiters = slices.DeleteFunc(e.waiters, s.over)
	}
}

// SetWaitTimeout bounds how long later StreamWaitEvent tasks wait for a record
// that has not been queued; 0 means no bound. The next synchronize reports an
// expiry as ErrWaitTimeout.
func (s *System) SetWaitTimeout(timeout time.Duration) (err error) {
	defer s.leave(&err)
	if timeout < 0 {
		return errorf(ErrInvalidValue, "the timeout is negative")
	}
	if s.profile.NoWaitTimeout {
		return s.lacks("time limit for event waits")
	}
	s.waitTimeout = timeout
	return nil
}
