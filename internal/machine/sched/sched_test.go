package sched

import (
	"errors"
	"strings"
	"testing"
	"time"
)

type testClock struct{ now time.Duration }

func (c *testClock) Now() time.Duration        { return c.now }
func (c *testClock) AdvanceTo(t time.Duration) { c.now = max(c.now, t) }

func newScheduler(t *testing.T) *Scheduler {
	s := New(new(testClock))
	t.Cleanup(s.Close)
	return s
}

func join(s *Scheduler, t *Thread) error { return s.Wait(Wait{What: t.Name, Ready: t.Done}) }

func TestTurnsGoRound(t *testing.T) {
	s := newScheduler(t)
	var order strings.Builder
	speak := func() {
		for i := 0; i < 3 && s.Yield() == nil; i++ {
			order.WriteString(s.Current().Name[:1])
		}
	}
	s.Spawn("a", speak)
	b := s.Spawn("b", speak)
	speak()
	if err := join(s, b); err != nil || order.String() != "MabMabMab" || s.Find(b.ID) != nil {
		t.Errorf("the order was %s: %v", &order, err)
	}
}

func TestSleepersWakeInOrder(t *testing.T) {
	s := newScheduler(t)
	var woke []time.Duration
	for _, d := range []time.Duration{time.Hour, time.Second} {
		s.Spawn("sleeper", func() {
			if s.Sleep(d) == nil {
				woke = append(woke, s.Clock().Now())
			}
		})
	}
	if err := s.Sleep(1<<63 - 1); err != nil || len(woke) != 2 || woke[0] != time.Second || woke[1] != time.Hour {
		t.Errorf("woke at %v: %v", woke, err)
	}
}

func TestBusyWaitForASleeperEnds(t *testing.T) {
	s := newScheduler(t)
	sleeper := s.Spawn("sleeper", func() { _ = s.Sleep(time.Second) })
	for turns := 0; !sleeper.Done(); turns++ {
		if err := s.Yield(); err != nil || turns > 10_000 {
			t.Fatalf("after %d turns: %v", turns, err)
		}
	}
}

func TestDeadlockNamesEveryThread(t *testing.T) {
	s := newScheduler(t)
	told := 0
	s.OnDeadlock = func(*Deadlock) { told++ }
	err := join(s, s.Spawn("worker", func() { _ = s.Wait(Wait{What: "a lock"}) }))
	if !errors.Is(err, ErrDeadlock) || told != 1 || err.Error() != "deadlock: MainThread waits for worker; worker waits for a lock" {
		t.Errorf("told %d times of %v", told, err)
	}
}

func TestInterruptLeavesOtherThreadsWaiting(t *testing.T) {
	s := newScheduler(t)
	stop, released := errors.New("stop"), false
	worker := s.Spawn("worker", func() {
		s.Interrupt(stop)
		_ = s.Wait(Wait{Ready: func() bool { return released }})
	})
	if err := join(s, worker); !errors.Is(err, stop) || worker.Done() {
		t.Fatalf("the first join gave %v", err)
	}
	s.ClearInterrupt()
	released = true
	if err := join(s, worker); err != nil {
		t.Errorf("the second join gave %v", err)
	}
}

func TestCloseUnwindsThreads(t *testing.T) {
	s := newScheduler(t)
	var waited error
	s.Spawn("waiter", func() { waited = s.Wait(Wait{}) })
	if err := s.Yield(); err != nil {
		t.Fatal(err)
	}
	s.Spawn("late", func() { t.Error("a thread started after Close") })
	s.Close()
	if !errors.Is(waited, ErrClosed) || s.Live() != 1 {
		t.Errorf("the waiter got %v, and %d threads live", waited, s.Live())
	}
}
