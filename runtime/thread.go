package runtime

import (
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// thread is what the runtime knows of a host thread.
type thread struct {
	id        Thread
	scheduled *sched.Thread  // nil until it makes a call
	caller    *bridge.Caller // of the call that it is in, if that came through the table
	context   *context       // the current one, which may have been destroyed since
	serves    []*stream      // the streams it is subscribed to
	awaits    []goal         // what it is parked for
	refused   bool           // its last ProcessReport found no subscription

	blocking task // that it is doing itself; kept here so that it needs no allocation

	unrecorded *event    // that it is polling
	callback   *callback // that it is running

	// What its callbacks knew when they returned, if threads have their own clocks.
	pastCallbacks  []pastCallback
	olderCallbacks vclock.Clock

	purpose bridge.Purpose // of its reads of memory

	// Its fruitless polls since the queues last changed.
	polls    int
	paused   time.Duration
	polledAt uint64 // System.changes
}

// Go starts a host thread, which has no context until it sets one. Threads take
// turns in a repeatable order: another runs only while this one waits or sleeps,
// so they share data without locks, and must not block on each other except
// through the System. At Close their waits return ErrClosed, and fn must return.
func (s *System) Go(fn func()) Thread {
	if s.closed {
		return 0
	}
	s.sched.ShareClock() // its loads and stores cannot be seen
	t := s.sched.Spawn("", fn)
	t.Name = fmt.Sprint("thread ", t.ID)
	return Thread(t.ID)
}

// Join waits until a thread has returned.
func (s *System) Join(t Thread) error {
	defer s.sched.ObserveEnd(int(t))
	other := s.sched.Find(int(t))
	if other == nil {
		return nil
	}
	return s.sched.Wait(sched.Wait{What: other.Name + " to end", Site: s.here(), Ready: other.Done})
}

// CurrentThread returns the calling thread.
func (s *System) CurrentThread() Thread { return Thread(s.sched.Current().ID) }

func (s *System) self() *thread {
	if id := s.CurrentThread(); s.lastThread == nil || s.lastThread.id != id {
		s.lastThread = s.thread(id)
		s.lastThread.scheduled = s.sched.Current()
	}
	return s.lastThread
}

func (s *System) thread(id Thread) *thread {
	t := s.threads[id]
	if t == nil {
		t = &thread{id: id}
		s.threads[id] = t
	}
	return t
}

func (s *System) threadName(t *sched.Thread) string {
	if t == s.sched.Main() {
		return "the main thread"
	}
	return t.Name
}
