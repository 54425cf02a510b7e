package runtime

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// A goal is what the host waits for: a record, or else the whole of a stream.
type goal struct {
	stream *stream
	record *record
	aborts int // the stream's, when the wait began
}

func goalOf(st *stream) goal { return goal{stream: st, aborts: st.aborts} }

func goalsOf(streams []*stream) []goal {
	goals := make([]goal, len(streams))
	for i, st := range streams {
		goals[i] = goalOf(st)
	}
	return goals
}

func (r *record) goal() goal { return goal{r.stream, r, r.stream.aborts} }

func (g goal) end() timeline.Mark {
	if g.record != nil {
		return g.record.end
	}
	return g.stream.lane.Tail()
}

func (g goal) clock() *vclock.Clock {
	if g.record != nil {
		return &g.record.clock
	}
	return &g.stream.clock
}

// reached reports whether the back end has been given all that g stands for.
func (g goal) reached() bool {
	if g.record != nil {
		return g.record.issued()
	}
	return g.stream.issued == g.stream.queued && g.stream.gate == nil
}

// passedCallback reports whether g's stream has run past a callback that has yet to start.
func (g goal) passedCallback() bool {
	return len(g.stream.callbacks) > 0 && g.stream.callbacks[0].record.issued()
}

// issueFor issues what g needs, and reports whether that was possible.
func (s *System) issueFor(g goal) (bool, error) {
	upTo := g.stream.queued
	if g.record != nil {
		upTo = g.record.number + 1
	}
	_, err := s.issue(g.stream, upTo)
	return g.reached(), err
}

const never = time.Duration(math.MaxInt64)

// later returns the time d after t, or never.
func later(t, d time.Duration) time.Duration {
	if d == Forever {
		return never
	}
	return sched.Later(t, d)
}

func checkTimeout(timeout time.Duration, code Code) error {
	if timeout <= 0 && timeout != Forever {
		return errorf(code, "a timeout must be positive, or -1 ms for none; this one is %g ms", timeout.Seconds()*1000)
	}
	return nil
}

// synchronize is the whole of a synchronize call.
func (s *System) synchronize(c timeline.Call, goals []goal, timeout time.Duration, expired Code) error {
	if len(goals) == 1 && goals[0].record != nil && len(goals[0].stream.callbacks) > 0 {
		defer s.holdCallbacksAfter(goals[0].record)()
	}
	if err := s.letOthersRace(goals); err != nil {
		return err
	}
	deadline := never
	if timeout != Forever {
		deadline = later(s.Now(), timeout)
	}
	switch err := s.await(goals, deadline); {
	case err == nil:
	case errors.Is(err, sched.ErrTimeout):
		return s.timedOut(c, goals, timeout, deadline, expired)
	default:
		return err
	}
	return s.finish(c, goals)
}

// letOthersRace runs the other threads while the goals are still unfinished. If they
// share one clock, their races with that work are invisible afterwards.
// Only the first waits of a program do it, which bounds what it costs.
func (s *System) letOthersRace(goals []goal) error {
	const mostLingers = 1000
	if s.sched.Live() == 1 || s.lingers == mostLingers || !slices.ContainsFunc(goals, func(g goal) bool { return !s.known(g) }) {
		return nil
	}
	s.lingers++
	return s.sched.Linger()
}

func (s *System) timedOut(c timeline.Call, goals []goal, timeout, deadline time.Duration, code Code) error {
	s.model.Timeout(c, deadline)
	at, slow := s.here(), goals[0]
	for _, g := range goals {
		if !s.done(g) {
			slow, g.stream.timedOut = g, moment{at, s.serial}
		}
	}
	if links, _ := s.explainStall(slow.stream, at); len(links) > 0 {
		return errorf(code, "the wait timed out after %v: %s", timeout, joinLinks(links))
	}
	return errorf(code, "the wait timed out after %v, with work still to do on %s", timeout, s.streamName(slow.stream))
}

// drain waits for streams that are about to be released. Their faults go with them.
func (s *System) drain(c timeline.Call, streams []*stream) error {
	s.warnOfHeldGIL(streams...)
	goals := goalsOf(streams)
	if err := s.await(goals, never); err != nil {
		return err
	}
	s.advanceClock(c, goals)
	return nil
}

// finish ends a wait that reached its goals, with the error of a task that failed.
func (s *System) finish(c timeline.Call, goals []goal) error {
	s.advanceClock(c, goals)
	var first error
	for _, g := range goals {
		st := g.stream
		if len(st.faults) > 0 || st.context.stopped != nil {
			first = cmp.Or(first, s.takeFaults(st))
		}
	}
	return first
}

// advanceClock moves the modelled clock past the goals.
func (s *System) advanceClock(c timeline.Call, goals []goal) {
	s.marks = s.marks[:0]
	for _, g := range goals {
		s.marks = append(s.marks, g.end())
	}
	s.model.Sync(c, s.marks...)
}

// await blocks until the goals are done, and orders the host after them. It
// returns sched.ErrTimeout, and orders nothing, if they end after the deadline.
func (s *System) await(goals []goal, deadline time.Duration) error {
	for yielded := false; ; {
		reached, err := s.issueForAll(goals, deadline)
		if err != nil {
			return err
		}
		if reached && !yielded && slices.ContainsFunc(goals, goal.passedCallback) {
			// The stream has passed a callback that has not started. Let it run now:
			// if threads share a clock, its races are hidden once this wait has ended.
			if err := s.sched.Linger(); err != nil {
				return err
			}
			yielded = true
			continue
		}
		if reached {
			if err := s.awaitInTime(goals, deadline); err != nil {
				return err
			}
			return s.orderAfter(goals)
		}
		if err := s.park(goals, deadline, sched.Poll); err != nil {
			return err
		}
	}
}

func (s *System) issueForAll(goals []goal, deadline time.Duration) (bool, error) {
	all := true
	for _, g := range goals {
		if g.stream.aborts != g.aborts {
			return false, errorf(ErrStreamAborted, "%s was aborted during the wait", s.streamName(g.stream))
		}
		if end, known := g.end().Time(); known && end > deadline && !s.eager {
			return false, cmp.Or(s.sched.Sleep(deadline-s.Now()), sched.ErrTimeout)
		}
		reached, err := s.issueFor(g)
		if err != nil {
			return false, err
		}
		all = all && reached
	}
	return all, nil
}

// orderAfter orders the host after goals that have been reached.
func (s *System) orderAfter(goals []goal) (err error) {
	for _, g := range goals {
		switch {
		case !s.eager || s.done(g):
		case g.record != nil:
			_, err = s.backend.SyncMark(g.record.mark)
		default:
			err = g.stream.queue.Sync()
		}
		if err != nil {
			return err
		}
		s.order.Wait(s.threadClock(), g.clock())
	}
	if s.eager {
		s.collectKernelFaults()
	}
	return nil
}

// done reports whether some thread has already waited for g.
func (s *System) done(g goal) bool { return g.reached() && s.order.Done(g.clock().Last()) }

// known reports whether the calling thread follows g already.
func (s *System) known(g goal) bool { return g.reached() && s.order.Covers(s.clockOf(nil), g.clock()) }

const servingWait = "a callback to run"

// park lets other threads run until the queues change, or a held wait gives up.
// It returns sched.ErrTimeout at the deadline.
func (s *System) park(goals []goal, deadline time.Duration, retry sched.Retry) error {
	self, seen := s.self(), s.changes
	w := sched.Wait{What: "queued work", Site: s.here(), Ready: func() bool { return s.changes != seen }}
	if retry == sched.Serve {
		w.What = servingWait
	}
	until := deadline
	if expiry := s.nextExpiry(); expiry != 0 {
		until, retry = min(until, expiry), sched.Unknown // time alone will change something
	}
	if until != never {
		w.Timed, w.Timeout, w.Retry = true, until-s.Now(), retry
	}
	self.awaits = append(self.awaits, goals...)
	err := s.sched.Wait(w)
	self.awaits = self.awaits[:0]
	if errors.Is(err, sched.ErrTimeout) {
		if err = s.admitHeld(); err == nil && s.Now() >= deadline && s.changes == seen {
			err = sched.ErrTimeout
		}
	}
	return err
}
