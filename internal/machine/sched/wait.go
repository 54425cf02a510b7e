package sched

import (
	"errors"
	"time"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Wait says what a thread is waiting for.
type Wait struct {
	What  string      // completes "waits for ...", for a deadlock report
	Site  site.ID     // where, if known
	Ready func() bool // called on any thread's turn; must not wait. Nil means never
	// Timeout bounds the wait if Timed is set.
	Timeout time.Duration
	Timed   bool
	// Retry says what the thread is likely to do after a timeout.
	Retry Retry

	deadline time.Duration
}

// ErrTimeout ends a timed Wait that was not ready in time.
var ErrTimeout = errors.New("timed out")

// Wait parks the current thread until w is ready. Otherwise it returns
// ErrTimeout, a *Deadlock, ErrClosed or the error of an Interrupt.
func (s *Scheduler) Wait(w Wait) error {
	if w.ready() {
		return nil
	}
	if err := s.stopped(); err != nil {
		return err
	}
	if s.park != nil {
		return s.waitInRealTime(w)
	}
	self := s.current
	w.deadline = Later(s.clock.Now(), w.Timeout)
	self.wait = &w
	if d := s.countPoll(self); d != nil {
		s.switchTo(s.wakeMain(d))
	} else {
		s.pass()
	}
	err := self.woke
	self.wait, self.woke = nil, nil
	if s.closed && self != s.Main() {
		return ErrClosed
	}
	if d, ok := errors.AsType[*Deadlock](err); ok && s.OnDeadlock != nil {
		s.OnDeadlock(d)
	}
	return err
}

// Later returns the time d after t. It stops at a horizon of about 146 years, which
// keeps deadlines, and sums made from them, clear of overflow.
func Later(t, d time.Duration) time.Duration {
	const horizon = time.Duration(1) << 62
	return t + min(max(d, 0), max(horizon-t, 0))
}

func (w *Wait) ready() bool { return w.Ready != nil && w.Ready() }

// Sleep parks the current thread for d on the scheduler's clock.
func (s *Scheduler) Sleep(d time.Duration) error {
	if err := s.Wait(Wait{What: "a sleep to end", Timeout: d, Timed: true}); !errors.Is(err, ErrTimeout) {
		return err
	}
	return nil
}

// pick returns the next thread to run, looking from index start. When none
// can, it moves the clock, or failing that declares a deadlock.
func (s *Scheduler) pick(start int) *Thread {
	start += s.skip()
	for {
		if err := s.Interrupted(); err != nil {
			return s.wakeMain(err)
		}
		for i := range s.threads {
			t := s.threads[(start+i)%len(s.threads)]
			switch w := t.wait; {
			case w == nil || w.ready():
				return t
			case w.Timed && w.deadline <= s.clock.Now():
				t.woke = ErrTimeout
				return t
			}
		}
		w := s.soonest()
		if w == nil {
			return s.wakeMain(s.deadlock())
		}
		s.clock.AdvanceTo(w.deadline)
	}
}

// soonest returns the timed wait that expires first, or nil.
func (s *Scheduler) soonest() *Wait {
	var first *Wait
	for _, t := range s.threads {
		if w := t.wait; w != nil && w.Timed && (first == nil || w.deadline < first.deadline) {
			first = w
		}
	}
	return first
}

func (s *Scheduler) wakeMain(err error) *Thread {
	main := s.Main()
	if main.wait != nil {
		main.woke = err
	}
	return main
}
