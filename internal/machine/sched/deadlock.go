package sched

import (
	"errors"
	"strings"
)

// A Deadlock ends the main thread's wait when no thread can ever run again.
type Deadlock struct {
	Waiters []Waiter // the main thread first
}

// A Waiter is one stuck thread.
type Waiter struct {
	Thread *Thread
	Wait
}

func (d *Deadlock) Error() string {
	waits := make([]string, len(d.Waiters))
	for i, w := range d.Waiters {
		waits[i] = w.Thread.Name + " waits for " + w.What
	}
	return "deadlock: " + strings.Join(waits, "; ")
}

func (s *Scheduler) deadlock() *Deadlock {
	d := new(Deadlock)
	for _, t := range s.threads {
		d.Waiters = append(d.Waiters, Waiter{t, *t.wait})
	}
	return d
}

// ErrDeadlock matches every *Deadlock under errors.Is.
var ErrDeadlock = errors.New("deadlock")

// Unwrap returns ErrDeadlock.
func (d *Deadlock) Unwrap() error { return ErrDeadlock }

// A Retry marks a timed wait as one turn of a loop. Such a loop would keep a
// stuck program alive for ever, so the scheduler counts the turns.
type Retry uint8

// What follows a timeout.
const (
	Unknown Retry = iota // anything: the timeout is progress
	Poll                 // asking again, or giving up and doing something else
	Serve                // waiting again for the next request, and nothing else
)

// MaxPolls is how often in a row a thread may ask for what no other can give.
// Nothing tells a loop that will give up from one that will not, except patience.
const MaxPolls = 10_000

// Progress says that something changed which a polling thread may be waiting for.
func (s *Scheduler) Progress() { s.progress++ }

// pollsForEver counts the wait that self is starting, and reports whether the
// program is now judged to be stuck.
func (s *Scheduler) pollsForEver(self *Thread) bool {
	retry := self.wait.Retry
	if retry == Unknown {
		return false
	}
	self.polls, self.pollsFor = s.pollsOf(self)+1, s.progress
	stuck := self.polls > MaxPolls
	for _, t := range s.threads {
		switch w := t.wait; {
		case t == self:
		case w == nil || w.ready():
			if s.pollsOf(t) <= MaxPolls { // else it is between two polls
				self.polls = 0
			}
			stuck = false
		case !w.Timed || w.Retry == Serve:
		case s.pollsOf(t) > MaxPolls:
		case w.Retry == Poll && retry == Poll:
			stuck = false
		default:
			self.polls, stuck = 0, false
		}
	}
	if stuck {
		s.Progress() // whoever goes on after the error starts afresh
	}
	return stuck
}

func (s *Scheduler) pollsOf(t *Thread) int {
	if t.pollsFor != s.progress {
		return 0
	}
	return t.polls
}
