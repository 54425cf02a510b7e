package sched

import "slices"

// Threads returns the unfinished threads, the main one first.
func (s *Scheduler) Threads() []*Thread { return slices.Clone(s.threads) }

// Waiting returns what t waits for, or false if it could run.
func (t *Thread) Waiting() (Wait, bool) {
	if t.wait == nil || t.wait.ready() {
		return Wait{}, false
	}
	return *t.wait, true
}

// Settle lets the other threads run until all of them wait, and takes no time of
// its own. One that never waits gets a bounded number of turns.
func (s *Scheduler) Settle() error {
	const rounds = 256
	runnable := func(t *Thread) bool { _, waits := t.Waiting(); return t != s.current && !waits }
	for range rounds {
		if s.closed || s.Interrupted() != nil || !slices.ContainsFunc(s.threads, runnable) {
			break
		}
		s.pass()
	}
	return s.stopped()
}
