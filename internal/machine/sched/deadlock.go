package sched

import (
	"errors"
	"fmt"
	"strings"
)

// A Deadlock ends the main thread's wait when no thread can ever run again.
type Deadlock struct {
	Waiters []Waiter // the main thread first
	// Suspected means that a loop of polls reached MaxPolls. It might yet have given up.
	Suspected bool
}

// A Waiter is one stuck thread.
type Waiter struct {
	Thread *Thread
	Wait
}

func (d *Deadlock) Error() string {
	if d.Suspected {
		return fmt.Sprintf("the limit of %d unanswered polls in a row was reached", MaxPolls)
	}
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
