package sched

import "math/rand/v2"

// Seed picks the order of turns. With 0 they go round; with any other seed the
// next thread is drawn at random, in the same way on every run.
func (s *Scheduler) Seed(seed uint64) {
	if s.random = nil; seed != 0 {
		s.random = rand.New(rand.NewPCG(seed, seed))
	}
}

// Seeded reports whether turns are drawn at random.
func (s *Scheduler) Seeded() bool { return s.random != nil }

// Spawned reports whether there has ever been a second thread.
func (s *Scheduler) Spawned() bool { return s.lastID > 1 }

// skip returns how many threads to pass over in the search for the next.
func (s *Scheduler) skip() int {
	if s.random == nil {
		return 0
	}
	return s.random.IntN(len(s.threads))
}

// TurnLength draws a number of steps from 1 to most. Short and long turns are
// both common, as some mistakes need the one and some the other. It needs a seed.
func (s *Scheduler) TurnLength(most int) int {
	const scales = 5
	return 1 + s.random.IntN(max(most>>s.random.IntN(scales), 1))
}

// Preempt may pass the turn on, as the seed decides. Unlike Yield it takes no
// time, so frequent calls make no timeout expire early.
func (s *Scheduler) Preempt() error {
	if s.random != nil && len(s.threads) > 1 && !s.closed && s.random.IntN(2) == 0 {
		s.pass()
	}
	return s.stopped()
}
