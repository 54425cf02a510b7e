// Package sched runs host threads one at a time, in a repeatable order, on a
// clock that jumps when every thread waits.
//
// The goroutine that calls into a Scheduler is its main thread. Other threads
// are goroutines that run only while they hold the turn, so the values they
// share need no locks. The turn moves in Yield and Wait and nowhere else.
//
// Turns are handed over through channels rather than iter.Pull because a
// thread may wait from inside a generator, which is a coroutine of its own.
package sched

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/aclsh/aclsh/internal/site"
)

// A Clock is the host's time since the start of the run.
type Clock interface {
	Now() time.Duration
	// AdvanceTo moves the clock towards t. A modelled clock jumps there; a real
	// one sleeps, and returns early now and then so that an interrupt is seen.
	AdvanceTo(t time.Duration)
}

// ErrClosed ends the waits of threads that are still alive at Close.
var ErrClosed = errors.New("the program has ended")

// A Thread is one line of host execution.
type Thread struct {
	ID   int // 1 for the main thread; never reused
	Name string

	turn chan struct{}
	wait *Wait // nil while runnable
	woke error // how the wait ended, when the scheduler ended it
	done bool
}

// Done reports whether the thread's function has returned.
func (t *Thread) Done() bool { return t.done }

// A Scheduler owns a set of threads. Only Interrupt may be called by a
// goroutine that does not hold the turn.
type Scheduler struct {
	// OnIdle, if set, runs when no thread can, and reports whether it changed
	// anything that a thread may be waiting for.
	OnIdle func() bool

	clock     Clock
	threads   []*Thread // live threads, main first
	current   *Thread
	lastID    int
	interrupt atomic.Pointer[error]
	closed    bool
}

// New returns a scheduler whose only thread is the caller.
func New(clock Clock) *Scheduler {
	s := &Scheduler{clock: clock}
	s.current = s.add("MainThread")
	return s
}

func (s *Scheduler) add(name string) *Thread {
	s.lastID++
	t := &Thread{ID: s.lastID, Name: name, turn: make(chan struct{}, 1)}
	s.threads = append(s.threads, t)
	return t
}

// Clock returns the clock that deadlines are measured on.
func (s *Scheduler) Clock() Clock { return s.clock }

// Main returns the main thread.
func (s *Scheduler) Main() *Thread { return s.threads[0] }

// Current returns the thread that holds the turn.
func (s *Scheduler) Current() *Thread { return s.current }

// Live returns the number of unfinished threads, the main one included.
func (s *Scheduler) Live() int { return len(s.threads) }

// Spawn adds a thread that runs fn when its turn first comes. fn must not panic.
func (s *Scheduler) Spawn(name string, fn func()) *Thread {
	t := s.add(name)
	go func() {
		<-t.turn
		defer s.exit(t)
		if !s.closed {
			fn()
		}
	}()
	return t
}

func (s *Scheduler) exit(t *Thread) {
	t.done = true
	at := slices.Index(s.threads, t)
	s.threads = slices.Delete(s.threads, at, at+1)
	next := s.Main()
	if !s.closed {
		next = s.pick(at)
	}
	s.current = next
	next.turn <- struct{}{}
}

// Yield lets every other runnable thread take a turn.
func (s *Scheduler) Yield() error {
	if len(s.threads) > 1 && !s.closed {
		s.pass()
	}
	return s.stopped()
}

// pass gives the turn to the next thread that can use it, which may be the caller.
func (s *Scheduler) pass() {
	self := s.current
	if next := s.pick(slices.Index(s.threads, self) + 1); next != self {
		s.switchTo(next)
	}
}

func (s *Scheduler) switchTo(next *Thread) {
	self := s.current
	s.current = next
	next.turn <- struct{}{}
	<-self.turn
}

// Interrupt makes the main thread's waits and yields return err, until
// ClearInterrupt. Other threads stay where they are, so a later run resumes them.
func (s *Scheduler) Interrupt(err error) { s.interrupt.Store(&err) }

// ClearInterrupt withdraws an Interrupt.
func (s *Scheduler) ClearInterrupt() { s.interrupt.Store(nil) }

// Interrupted returns the error of a pending Interrupt, or nil. Long loops poll it.
func (s *Scheduler) Interrupted() error {
	if err := s.interrupt.Load(); err != nil {
		return *err
	}
	return nil
}

// stopped returns the reason why the current thread must unwind, if any.
func (s *Scheduler) stopped() error {
	if s.current == s.Main() {
		return s.Interrupted()
	}
	if s.closed {
		return ErrClosed
	}
	return nil
}

// Close unwinds every other thread: each sees ErrClosed from its Wait or Yield
// and must return. The main thread calls it.
func (s *Scheduler) Close() {
	s.closed = true
	for len(s.threads) > 1 {
		s.switchTo(s.threads[1])
	}
}

// A Wait says what a thread is waiting for.
type Wait struct {
	What  string      // completes "waits for ...", for a deadlock report
	Site  site.ID     // where, if known
	Ready func() bool // called on any thread's turn; must not wait. Nil means never
	// Timeout bounds the wait if Timed is set.
	Timeout time.Duration
	Timed   bool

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
	self := s.current
	now := s.clock.Now()
	w.deadline = now + min(max(w.Timeout, 0), forever-now)
	self.wait = &w
	s.pass()
	err := self.woke
	self.wait, self.woke = nil, nil
	if s.closed && self != s.Main() {
		return ErrClosed
	}
	return err
}

// forever keeps deadlines, and sums made from them, clear of overflow.
const forever = time.Duration(1) << 62

func (w *Wait) ready() bool { return w.Ready != nil && w.Ready() }

// Sleep parks the current thread for d on the scheduler's clock.
func (s *Scheduler) Sleep(d time.Duration) error {
	if err := s.Wait(Wait{What: "a sleep to end", Timeout: d, Timed: true}); !errors.Is(err, ErrTimeout) {
		return err
	}
	return nil
}

// pick returns the next thread to run, looking from index start. When none
// can, it tries idle work, then the clock, and last declares a deadlock.
func (s *Scheduler) pick(start int) *Thread {
	for {
		if err := s.Interrupted(); err != nil {
			return s.wakeMain(err)
		}
		var soonest *Wait
		for i := range s.threads {
			t := s.threads[(start+i)%len(s.threads)]
			switch w := t.wait; {
			case w == nil || w.ready():
				return t
			case !w.Timed:
			case w.deadline <= s.clock.Now():
				t.woke = ErrTimeout
				return t
			case soonest == nil || w.deadline < soonest.deadline:
				soonest = w
			}
		}
		switch {
		case s.OnIdle != nil && s.OnIdle():
		case soonest != nil:
			s.clock.AdvanceTo(soonest.deadline)
		default:
			return s.wakeMain(s.deadlock())
		}
	}
}

func (s *Scheduler) wakeMain(err error) *Thread {
	main := s.Main()
	if main.wait != nil {
		main.woke = err
	}
	return main
}
