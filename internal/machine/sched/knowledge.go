package sched

import "github.com/aclsh/aclsh/internal/machine/vclock"

// By default all threads share one clock: what any of them has waited for is done
// for all. A front end that sees every way in which its threads can communicate
// may give each a clock of its own. It must then call Publish or PublishOnto at
// each store that another thread could load, and Observe at each such load, even
// if the thread that stored has ended.

// SeparateClocks gives each thread its own clock from now on. It does nothing
// after ShareClock, or if there is already a second thread.
func (s *Scheduler) SeparateClocks() {
	if !s.sharesClock && len(s.threads) == 1 && s.current.Clock == nil {
		s.current.Clock = s.Order.Start(nil)
	}
}

// ShareClock returns to one clock for good. It is for a thread whose loads and
// stores nobody sees, and must come before that thread starts.
func (s *Scheduler) ShareClock() {
	if !s.sharesClock {
		s.sharesClock = true
		s.Order.Share()
		for _, t := range s.threads {
			t.Clock = nil
		}
	}
}

// Publish returns what the current thread knows, to be kept beside a value that
// it stores. The result is nil while there is one thread, and costs an allocation
// only if the thread has waited, used memory or learnt something since the last.
func (s *Scheduler) Publish() *vclock.Knowledge { return s.Order.Publish(s.current.Clock) }

// PublishOnto is Publish for a store that must not lose what old says, as when
// several threads add to one container.
func (s *Scheduler) PublishOnto(old *vclock.Knowledge) *vclock.Knowledge {
	return s.Order.PublishOnto(s.current.Clock, old)
}

// Observe tells the current thread what was kept beside a value that it loads.
func (s *Scheduler) Observe(k *vclock.Knowledge) { s.Order.Observe(s.current.Clock, k) }

// ObserveEnd tells the current thread all that another knew, if that has ended.
func (s *Scheduler) ObserveEnd(id int) { s.Observe(s.ended[id]) }

// ObserveAll tells the current thread all that any thread knows. It is for an
// order that exists but was not seen, such as that of reference counts.
func (s *Scheduler) ObserveAll() {
	if clock := s.current.Clock; clock != nil && s.Spawned() {
		s.Order.ObserveAll(clock)
	}
}

func (s *Scheduler) startClock(t *Thread) {
	if parent := s.current.Clock; parent != nil {
		t.Clock = s.Order.Start(parent)
	}
}

func (s *Scheduler) endClock(t *Thread) {
	if t.Clock == nil {
		return
	}
	if s.ended == nil {
		s.ended = make(map[int]*vclock.Knowledge)
	}
	s.ended[t.ID], t.Clock = s.Order.End(t.Clock), nil
}
