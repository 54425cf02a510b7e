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
