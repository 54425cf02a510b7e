package sched

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// poll asks until done, or for at most the given number of turns if that is not negative.
func poll(s *Scheduler, retry Retry, turns int, done func() bool) (err error) {
	for err = ErrTimeout; errors.Is(err, ErrTimeout) && turns != 0; turns-- {
		err = s.Wait(Wait{What: "an answer", Ready: done, Timed: true, Timeout: time.Millisecond, Retry: retry})
	}
	return err
}

func sameState() (uint64, bool) { return 1, true }

func TestPollingForASleeperIsNoDeadlock(t *testing.T) {
	s := newScheduler(t)
	s.LoopState = sameState
	sleeper := s.Spawn("sleeper", func() { _ = s.Sleep(5 * period * time.Millisecond) })
	if err := poll(s, Poll, -1, sleeper.Done); err != nil {
		t.Error(err)
	}
}

func TestLoopsThatRepeatAreADeadlock(t *testing.T) {
	s := newScheduler(t)
	s.LoopState = sameState
	s.Spawn("poller", func() { _ = poll(s, Poll, -1, nil) })
	s.Spawn("server", func() { _ = poll(s, Serve, -1, nil) })
	if d, ok := errors.AsType[*Deadlock](poll(s, Poll, -1, nil)); !ok || d.Suspected {
		t.Errorf("got %v", d)
	}
}

func TestALoopThatMayGiveUpKeepsOthersWaiting(t *testing.T) {
	for _, retry := range []Retry{Poll, Serve} {
		s := newScheduler(t)
		s.LoopState = func() (uint64, bool) { return 1, s.Current() == s.Main() }
		watchdog := s.Spawn("watchdog", func() { _ = poll(s, retry, 5*period, nil) })
		if err := poll(s, Poll, -1, watchdog.Done); err != nil {
			t.Errorf("retry %d: %v", retry, err)
		}
	}
}

func TestAnUnknownLoopMeetsTheLimit(t *testing.T) {
	s := newScheduler(t)
	if d, ok := errors.AsType[*Deadlock](poll(s, Poll, -1, nil)); !ok || !d.Suspected || s.Clock().Now() != MaxPolls*time.Millisecond {
		t.Errorf("got %v at %v", d, s.Clock().Now())
	}
}

func TestSeedsGiveRepeatableOrders(t *testing.T) {
	order := func(seed uint64) string {
		s := newScheduler(t)
		s.Seed(seed)
		var names strings.Builder
		for _, name := range []string{"a", "b", "c"} {
			s.Spawn(name, func() { names.WriteString(name) })
		}
		if err := s.Wait(Wait{Ready: func() bool { return s.Live() == 1 }}); err != nil {
			t.Fatal(err)
		}
		return names.String()
	}
	seen := map[string]bool{}
	for seed := range uint64(100) {
		if seen[order(seed)] = true; !seen[order(seed)] {
			t.Errorf("seed %d gave two orders", seed)
		}
	}
	if order(0) != "abc" || len(seen) != 6 {
		t.Errorf("seed 0 gave %s, and all gave %v", order(0), seen)
	}
}
