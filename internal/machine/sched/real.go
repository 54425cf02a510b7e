package sched

import (
	"slices"
	"time"
)

// A Parker blocks the calling thread of the system, and lets others use the
// Scheduler meanwhile. It may return early, and its error ends the wait.
type Parker func(limit time.Duration) error

// UseRealThreads makes the Scheduler follow the system's threads, and no longer run
// its own. They are named by Adopt and Resume, and their timeouts take real time.
func (s *Scheduler) UseRealThreads(park Parker) { s.park = park }

// Adopt adds a thread of the system's.
func (s *Scheduler) Adopt(name string) *Thread { return s.add(name) }

// Resume says which thread is using the Scheduler now.
func (s *Scheduler) Resume(t *Thread) { s.current = t }

// Dismiss removes an adopted thread that has ended.
func (s *Scheduler) Dismiss(t *Thread) {
	if t.done = true; t != s.Main() {
		at := slices.Index(s.threads, t)
		s.threads = slices.Delete(s.threads, at, at+1)
	}
	s.current = s.Main()
}

// CanGoOn reports whether t is in a wait that is now ready.
func (t *Thread) CanGoOn() bool { return t.wait != nil && t.wait.ready() }

// IsStuck reports whether t is in a wait that only another thread can end.
func (t *Thread) IsStuck() bool { return t.wait != nil && !t.wait.Timed && !t.wait.ready() }

// DeclareDeadlock reports that the stuck threads are all there are.
func (s *Scheduler) DeclareDeadlock() *Deadlock {
	d := new(Deadlock)
	for _, t := range s.threads {
		if t.IsStuck() {
			d.Waiters = append(d.Waiters, Waiter{t, *t.wait})
		}
	}
	if s.OnDeadlock != nil {
		s.OnDeadlock(d)
	}
	return d
}

// waitInRealTime is Wait for a real thread. The clock follows a timed wait, so that
// a caller which waits again until the same deadline gets there.
func (s *Scheduler) waitInRealTime(w Wait) error {
	self, began, start := s.current, time.Now(), s.clock.Now()
	outer := self.wait // a signal handler may wait inside a wait
	self.wait = &w
	defer func() { self.wait = outer }()
	for left := w.Timeout; !w.ready(); {
		if !w.Timed {
			left = time.Hour
		} else if left <= 0 {
			return ErrTimeout
		}
		err := s.park(left)
		if s.current = self; w.Timed {
			passed := min(time.Since(began), w.Timeout)
			left = w.Timeout - passed
			s.clock.AdvanceTo(Later(start, passed))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
