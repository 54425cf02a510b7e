package runtime

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

type callback struct {
	fn     func() error
	stream *stream
	issuer
	record   *record
	blocks   bool          // until it returns or is aborted
	blocking bool          // it was queued as one that blocks
	knew     *vclock.Clock // when it returned, if it had a clock of its own
	running  *thread       // once it has started
	promise  timeline.Mark // its return, if it blocks
}

const maxSubscribers = 1024

// Subscribe names the thread whose ProcessReport runs a stream's callbacks.
func (s *System) Subscribe(t Thread, stream Stream) (err error) {
	defer s.leave(&err)
	st, err := s.ownStream(stream)
	if err != nil {
		return err
	}
	if st.subscriber != nil {
		return errorf(ErrStreamSubscribe, "%s already has a subscribed thread", s.streamName(st))
	}
	server := s.thread(t)
	if len(server.serves) == 0 && s.subscribers() >= maxSubscribers {
		return errorf(ErrThreadSubscribe, "%d threads are subscribed already, which is the most", maxSubscribers)
	}
	if len(server.serves) > 0 && server.serves[0].device() != st.device() {
		return errorf(ErrThreadSubscribe, "the thread already serves device %d, and can serve only one", server.serves[0].device().id).
			hint("start a thread for each device")
	}
	st.subscriber, server.serves = server, append(server.serves, st)
	s.wake()
	return nil
}

func (s *System) subscribers() (n int) {
	for _, t := range s.threads {
		n += min(len(t.serves), 1)
	}
	return n
}

// Unsubscribe undoes Subscribe.
func (s *System) Unsubscribe(t Thread, stream Stream) (err error) {
	defer s.leave(&err)
	st, err := s.ownStream(stream)
	switch {
	case err != nil:
		return err
	case st.subscriber == nil:
		return errorf(ErrStreamSubscribe, "%s has no subscribed thread", s.streamName(st))
	case st.subscriber.id != t:
		return errorf(ErrThreadSubscribe, "%s is served by another thread", s.streamName(st))
	}
	st.subscriber.serves = without(st.subscriber.serves, st)
	st.subscriber = nil
	s.wake()
	return nil
}

// LaunchCallback queues fn, to run inside the subscribed thread's ProcessReport
// when the stream reaches it. If block is set, the stream waits for fn to return.
// An error from fn is what ProcessReport returns; the stream goes on.
func (s *System) LaunchCallback(fn func() error, block bool, stream Stream) (err error) {
	defer s.leave(&err)
	if fn == nil {
		return errorf(ErrInvalidParam, "the callback is nil")
	}
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	if st.subscriber == nil {
		at := s.here()
		return errorf(ErrNoSubscriber, "no thread is subscribed to %s, so nothing would run the callback", s.streamName(st)).
			hint("start a thread that loops on %s, and call %s first", s.callName(at, "process_report"),
				s.spell(at, "subscribe_report", "thread_id", s.streamArgument(st, at)))
	}
	t, c := s.newTask(st, opCallback)
	cb := &callback{fn: fn, stream: st, issuer: t.issuer, blocks: block, blocking: block}
	s.assignRecord(&cb.record, s.newRecord(st, t, c))
	t.extra = &extra{callback: cb}
	st.callbacks = append(st.callbacks, cb)
	if block {
		cb.promise = s.model.Promise()
		s.model.Wait(c, st.lane, cb.promise)
		s.callbacks++
	}
	return s.submit(st, t, cb.record.end)
}

// ProcessReport waits for one callback of the streams that the calling thread
// serves, and runs it. ErrReportTimeout and ErrThreadSubscribe are the normal
// answers of an idle loop, and raise no finding.
func (s *System) ProcessReport(timeout time.Duration) (err error) {
	defer s.leave(&err)
	if err := checkTimeout(timeout, ErrInvalidParam); err != nil {
		return err
	}
	self, deadline := s.self(), later(s.Now(), timeout)
	for len(self.serves) > 0 {
		self.refused = false
		cb, err := s.nextCallback(self, deadline)
		if err != nil {
			return err
		}
		if cb != nil {
			return s.runCallback(self, cb)
		}
		if err := s.park(nil, deadline, sched.Serve); errors.Is(err, sched.ErrTimeout) {
			return &Error{Code: ErrReportTimeout, Cause: "no callback came in time", reported: true}
		} else if err != nil {
			return err
		}
	}
	// The answer is immediate, but a loop that keeps asking must let time pass.
	if self.refused {
		if err := s.park(nil, later(s.Now(), time.Millisecond), sched.Serve); err != nil && !errors.Is(err, sched.ErrTimeout) {
			return err
		}
	}
	self.refused = true
	return &Error{Code: ErrThreadSubscribe, Cause: "this thread is not subscribed to any stream", reported: true}
}

// nextCallback runs the streams that self serves up to the oldest callback that
// can be reached by the deadline, and returns it.
func (s *System) nextCallback(self *thread, deadline time.Duration) (*callback, error) {
	var next *callback
	for _, st := range self.serves {
		if len(st.callbacks) == 0 {
			continue
		}
		cb := st.callbacks[0]
		if slices.ContainsFunc(st.awaited, func(number uint64) bool { return number < cb.record.number }) {
			continue
		}
		end, known := cb.record.end.Time()
		if known && end > deadline && !s.eager || next != nil && s.runsFirst(next, cb) {
			continue
		}
		if reached, err := s.issueFor(cb.record.goal()); err != nil {
			return nil, err
		} else if reached {
			next = cb
		}
	}
	return next, nil
}

// runsFirst reports whether a, which its stream has reached, runs before b. That
// is the order in which they were queued, unless a wait makes one follow the other.
func (s *System) runsFirst(a, b *callback) bool {
	switch {
	case !b.record.admitted() || s.order.Follows(&b.record.clock, a.record.clock.Last()) && !s.order.Settled(a.record.clock.Last()):
		return true
	case s.order.Follows(&a.record.clock, b.record.clock.Last()) && !s.order.Settled(b.record.clock.Last()):
		return false
	}
	return a.before(b.moment)
}

// holdCallbacksAfter keeps back the callbacks that follow r on its stream, while a
// thread waits for r. With a shared clock, they would move it past the end of that wait.
func (s *System) holdCallbacksAfter(r *record) (release func()) {
	st, number := r.stream, r.number
	st.awaited = append(st.awaited, number)
	return func() {
		at := slices.Index(st.awaited, number)
		st.awaited = slices.Delete(st.awaited, at, at+1)
		s.wake()
	}
}

func (s *System) runCallback(self *thread, cb *callback) (err error) {
	goals := []goal{cb.record.goal()}
	leave := s.enterCallback(self, cb)
	if err := s.orderAfter(goals); err != nil {
		leave()
		return err
	}
	s.advanceClock(s.briefCall("process_report"), goals)
	st := cb.stream
	st.callbacks[0] = nil
	st.callbacks = st.callbacks[1:]
	s.assignRecord(&cb.record, nil)
	cb.running = self
	s.wake()

	outer := self.callback
	self.callback = cb
	if err = cb.fn(); errors.Is(err, bridge.ErrHandedBack) {
		s.process.handedBack[self] = append(s.process.handedBack[self], runningCallback{cb, outer, leave})
		return err
	}
	ended := s.endCallback(self, runningCallback{cb, outer, leave})
	if s.closed {
		return ErrClosed
	}
	return cmp.Or(err, ended)
}

// A runningCallback has what is needed when its function returns.
type runningCallback struct {
	*callback
	outer *callback // that it runs inside, if any
	leave func()
}

func (s *System) endCallback(self *thread, cb runningCallback) error {
	self.callback = cb.outer
	if cb.leave(); s.closed {
		return nil
	}
	s.openGate(cb.callback)
	return s.admitHeld()
}

// strandedCallback returns a callback that blocks st and that no thread is left to run, or nil.
func (s *System) strandedCallback(st *stream) *callback {
	if st.subscriber != nil && s.sched.Find(int(st.subscriber.id)) != nil {
		return nil
	}
	return st.nextBlockingCallback()
}

// nextBlockingCallback returns the first blocking callback of st that has not started, or nil.
func (st *stream) nextBlockingCallback() *callback {
	if i := slices.IndexFunc(st.callbacks, func(cb *callback) bool { return cb.blocks }); i >= 0 {
		return st.callbacks[i]
	}
	return nil
}

// openGate lets a stream go on past a blocking callback.
func (s *System) openGate(cb *callback) {
	if !cb.blocks {
		return
	}
	cb.blocks = false
	if cb.stream.gate == cb {
		cb.stream.gate = nil
	}
	if st := cb.stream; st.heldBy == cb {
		if st.heldBy = nil; cb.knew != nil {
			s.order.Join(&st.clock, cb.knew)
		}
	}
	s.callbacks--
	s.model.Fulfil(cb.promise, s.model.HostMark(s.briefCall("callback")))
	s.wake()
}

// awaitsThisThread reports whether a task cannot start until the calling thread
// has run, or returned from, a blocking callback. What the thread does now then
// comes before that task, though the task was queued first.
//
// In a real process any thread's callback may be waiting, by means that cannot be
// seen, for this one to fill a buffer. So there a write passes behind any of them.
func (s *System) awaitsThisThread(by access, write bool) bool {
	st, server := s.streams[Stream(by.stream)], s.self()
	if write && s.process != nil {
		server = nil
	}
	return s.callbacks > 0 && st != nil && gatedBy(server, st, by.moment, make(map[*stream]moment))
}

// mayAwaitThisThread reports whether a task is behind a blocking callback that may be
// waiting for the calling thread, by means that a real process does not show.
func (s *System) mayAwaitThisThread(by access) bool {
	st := s.streams[Stream(by.stream)]
	return s.process != nil && s.callbacks > 0 && st != nil && gatedBy(nil, st, by.moment, make(map[*stream]moment))
}

// gatedBy reports whether a task is behind a blocking callback that t runs, or if t is nil, behind any.
func gatedBy(t *thread, st *stream, task moment, searched map[*stream]moment) bool {
	if last, ok := searched[st]; ok && !last.before(task) {
		return false
	}
	searched[st] = task
	if cb := st.gate; cb != nil && (t == nil || cb.running == t) && cb.before(task) {
		return true
	}
	for _, cb := range st.callbacks {
		if cb.blocks && (t == nil || st.subscriber == t) && cb.before(task) {
			return true
		}
	}
	for n := st.issued; n < st.admitted && st.tasks.at(n).before(task); n++ {
		w := st.tasks.at(n)
		if r := w.record; r != nil && w.op.waits() && !r.issued() && gatedBy(t, r.stream, r.moment, searched) {
			return true
		}
	}
	return false
}
