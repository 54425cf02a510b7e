package runtime

import (
	"errors"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
)

// This file has the polls: the calls that ask whether work is done, and do not wait.

// query answers a poll; again says that the same work has been polled before.
func (s *System) query(call string, g goal, again bool) (done bool, err error) {
	c, goals := s.briefCall(call), []goal{g}
	if again || s.known(g) {
		if done, err = s.issueForPoll(g); err != nil {
			return false, err
		}
	}
	if done {
		if err := s.orderAfter(goals); err != nil {
			return false, err
		}
		err = s.finish(c, goals)
		return err == nil, err
	}
	s.model.Call(c)
	g.stream.notReady = moment{s.here(), s.serial}
	if again {
		return false, s.pause(goals)
	}
	return false, nil
}

// issueForPoll is issueFor, with the turns that a synchronize gives other threads.
func (s *System) issueForPoll(g goal) (done bool, err error) {
	if err := s.letOthersRace([]goal{g}); err != nil {
		return false, err
	}
	if done, err = s.issueFor(g); !done || err != nil || !g.passedCallback() {
		return done, err
	}
	if err := s.sched.Linger(); err != nil {
		return false, err
	}
	return s.issueFor(g)
}

// pause follows a poll of something that only another thread can bring about.
func (s *System) pause(goals []goal) error {
	if err := s.park(goals, later(s.Now(), s.pollPause(s.self())), sched.Poll); !errors.Is(err, sched.ErrTimeout) {
		return err
	}
	return nil
}

// pollPause returns how long a fruitless poll gives other threads. On the modelled
// clock it grows in a long run of such polls, so that a loop which waits out
// another thread's sleep, or its own deadline, gets there in few turns.
func (s *System) pollPause(self *thread) time.Duration {
	const shortest, longest, patience = time.Microsecond, 100 * time.Millisecond, 1000
	if self.polledAt != s.changes {
		self.polledAt, self.polls, self.paused = s.changes, 0, 0
	}
	if self.polls++; self.polls <= patience || s.eager {
		return shortest
	}
	pause := min(shortest+self.paused/32, longest)
	self.paused += pause
	return pause
}
