package sched

import "slices"

// A Retry marks a timed wait as one turn of a loop. Such a loop would keep a
// stuck program alive for ever, so the scheduler counts the turns.
type Retry uint8

// What follows a timeout.
const (
	Unknown Retry = iota // anything: the timeout is progress
	Poll                 // asking again, or giving up and doing something else
	Serve                // waiting again for the next request
)

// A loop that polls for what no thread can bring about is a deadlock only if it
// never gives up. That is certain once its program is back in an earlier state
// without having read the clock or changed memory or a file. Any other loop runs on, up to MaxPolls.
const (
	// MaxPolls bounds the polls in a row that no other thread could have answered.
	MaxPolls = 2_000_000

	// The state is noted in the first turns of each period but the first, and
	// looked up at its end. There are several, since a loop may ask about several streams.
	period      = 4096
	notedStates = 16
)

// A pollLoop is what is known of one thread's run of unanswered polls.
type pollLoop struct {
	progress uint64 // the value of Scheduler.progress that the run belongs to
	polls    int
	states   []uint64
	unseen   bool // since the first of states was noted, it has used what no state covers
	endless  bool
}

// Progress says that something changed which a polling thread may be waiting for.
func (s *Scheduler) Progress() { s.progress++ }

// WatchClock says that the current thread's program has read the time, so a loop
// that it is in may have a deadline.
func (s *Scheduler) WatchClock() { s.current.loop.unseen = true }

// ChangedUnseen says that the current thread has changed memory or a file that
// LoopState does not cover, where a loop may keep its count.
func (s *Scheduler) ChangedUnseen() { s.current.loop.unseen = true }

func (s *Scheduler) loopOf(t *Thread) *pollLoop {
	if t.loop.progress != s.progress {
		t.loop = pollLoop{progress: s.progress}
	}
	return &t.loop
}

// countPoll counts the wait that self is starting. It returns a Deadlock if the
// whole program is now stuck.
func (s *Scheduler) countPoll(self *Thread) *Deadlock {
	if self.wait.Retry == Unknown {
		if !self.wait.Timed {
			s.Progress() // self may have left a flag that ends another's loop
		}
		return nil
	}
	loop := s.loopOf(self)
	loop.polls++
	stuck, certain := loop.spent(), loop.endless
	for _, t := range s.threads {
		switch w, other := t.wait, s.loopOf(t); {
		case t == self:
		case w == nil || w.ready():
			if other.polls == 0 { // else it is between two polls
				loop.restart()
			}
			stuck = false
		case !w.Timed:
		case other.spent():
			certain = certain && other.endless
		case w.Retry != Unknown || other.polls > 0: // it polls too, or sleeps between polls
			stuck, certain = stuck && loop.polls > MaxPolls, false
		default: // it will wake, and may then answer
			loop.restart()
			stuck = false
		}
	}
	if !stuck {
		s.judge(loop)
		return nil
	}
	s.Progress() // whoever goes on after the error starts afresh
	d := s.deadlock()
	d.Suspected = !certain
	return d
}

func (l *pollLoop) spent() bool { return l.endless || l.polls > MaxPolls }

// restart keeps the count above zero, which marks the thread as polling.
func (l *pollLoop) restart() { *l = pollLoop{progress: l.progress, polls: 1} }

// judge compares the program's state with earlier ones. It does so in periods
// 1, 2, 4 and so on, which keeps the cost small beside that of the polls.
func (s *Scheduler) judge(l *pollLoop) {
	n, turn := l.polls/period, l.polls%period
	if n == 0 || n&(n-1) != 0 || turn >= notedStates && turn != period-1 {
		return
	}
	if turn == 0 {
		l.states, l.unseen = nil, false
	}
	state, known := uint64(0), false
	if s.LoopState != nil && !l.unseen {
		state, known = s.LoopState()
	}
	if turn >= notedStates {
		l.endless = known && slices.Contains(l.states, state)
	} else if known {
		l.states = append(l.states, state)
	}
}
