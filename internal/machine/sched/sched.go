// Package sched runs host threads one at a time, in a repeatable order, on a
// clock that jumps when every thread waits.
//
// The goroutine that calls into a Scheduler is its main thread. Other threads
// are goroutines that run only while they hold the turn, so the values they
// share need no locks. The turn moves in Yield, Linger, Settle, Preempt and Wait,
// and nowhere else.
//
//	sched.go     the threads and their turns
//	wait.go      how they block
//	deadlock.go  the error when all are blocked for good
//	polling.go   loops of polls that nothing will answer
//	real.go      threads of the system's, in place of these
//	seed.go      other orders of turns
//	knowledge.go what each thread knows of the others
//	inspect.go   what a prompt needs
//
// Turns are handed over through channels rather than iter.Pull because a
// thread may wait from inside a generator, which is a coroutine of its own.
package sched

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/aclsh/aclsh/internal/machine/vclock"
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
	// Clock is what it follows, or nil if threads share one clock.
	Clock *vclock.Thread

	turn chan struct{}
	wait *Wait // nil while runnable
	woke error // how the wait ended, when the scheduler ended it
	done bool

	loop pollLoop
}

// Done reports whether the thread's function has returned.
func (t *Thread) Done() bool { return t.done }

// A Scheduler owns a set of threads. Only Interrupt may be called by a
// goroutine that does not hold the turn.
type Scheduler struct {
	// OnDeadlock, if set, runs on the main thread before its wait returns d.
	OnDeadlock func(d *Deadlock)
	// OnSpawn, if set, is called before each new thread is added.
	OnSpawn func()
	// LoopState, if set, returns a digest of all that the current thread's program
	// could use to end a loop of polls. It returns false if it cannot tell.
	LoopState func() (digest uint64, ok bool)

	// Order says what follows what, among threads and their tasks.
	Order       vclock.Order
	sharesClock bool
	ended       map[int]*vclock.Knowledge // what each thread knew when it ended

	clock     Clock
	threads   []*Thread // live threads, main first
	current   *Thread
	lastID    int
	progress  uint64
	random    *rand.Rand // nil for seed 0
	interrupt atomic.Pointer[error]
	closed    bool
	park      Parker // nil unless the threads are the system's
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

// Find returns the unfinished thread with the given ID, or nil.
func (s *Scheduler) Find(id int) *Thread {
	if i, ok := slices.BinarySearchFunc(s.threads, id, func(t *Thread, id int) int { return t.ID - id }); ok {
		return s.threads[i]
	}
	return nil
}

// Spawn adds a thread that runs fn when its turn first comes. fn must not panic.
func (s *Scheduler) Spawn(name string, fn func()) *Thread {
	if s.OnSpawn != nil {
		s.OnSpawn()
	}
	t := s.add(name)
	s.startClock(t)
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
	s.endClock(t)
	s.Progress()
	at := slices.Index(s.threads, t)
	s.threads = slices.Delete(s.threads, at, at+1)
	next := s.Main()
	if !s.closed {
		next = s.pick(at)
	}
	s.current = next
	next.turn <- struct{}{}
}

// quantum is the time that a turn is taken to last while others sleep.
const quantum = 250 * time.Microsecond

// Yield lets every other runnable thread take a turn. If they only sleep, it
// moves the clock a little, so that a busy wait for a sleeper ends.
func (s *Scheduler) Yield() error {
	if len(s.threads) > 1 && !s.closed {
		s.pass()
		if w := s.soonest(); w != nil && s.Interrupted() == nil {
			s.clock.AdvanceTo(min(w.deadline, s.clock.Now()+quantum))
		}
	}
	return s.stopped()
}

// Linger gives the other runnable threads a few turns each, and takes no time.
// One turn would not do: a thread that is starting others needs one for each.
func (s *Scheduler) Linger() error {
	const rounds = 4
	for range rounds {
		if len(s.threads) == 1 || s.closed || s.Interrupted() != nil {
			break
		}
		s.pass()
	}
	return s.stopped()
}

// pass gives the turn to the next thread that can use it, which may be the caller.
func (s *Scheduler) pass() {
	if s.park == nil {
		s.switchTo(s.pick(slices.Index(s.threads, s.current) + 1))
	}
}

func (s *Scheduler) switchTo(next *Thread) {
	if self := s.current; next != self {
		s.current = next
		next.turn <- struct{}{}
		<-self.turn
	}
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
