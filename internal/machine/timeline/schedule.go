package timeline

import (
	"cmp"
	"time"
)

// Times saturate, so that no script can make the clock wrap.
const (
	longestTask = 24 * 365 * time.Hour
	endOfTime   = 200 * longestTask
	mostTraffic = 1 << 54 // bytes, on one view
)

// A scheduler places costs in time. It knows nothing of what they are for, so a
// replay can drive one from a recording.
type scheduler struct {
	now     time.Duration // the host's
	engines engines
	// onRelease, if set, hears the times of a task that was held when it was queued.
	onRelease func(id ID, start, end time.Duration, after Mark)
	recent    [8]*Cost // of held tasks, newest first
}

// A promise is a moment that was unknown when something began to depend on it.
type promise struct {
	at          time.Duration
	known       bool
	fulfilled   bool
	step        ID
	*dependents // nil while it has none, as most do
}

type dependents struct {
	streams   []*Stream  // whose first held task waits for it
	followers []*promise // that are the same moment
}

func (p *promise) await(s *Stream) {
	p.dependents = cmp.Or(p.dependents, new(dependents))
	p.streams = append(p.streams, s)
}

func (p *promise) lead(follower *promise) {
	p.dependents = cmp.Or(p.dependents, new(dependents))
	p.followers = append(p.followers, follower)
}

// A backlog lists the tasks of a stream that are behind an unknown moment.
type backlog struct {
	first, last *heldTask
	ready       time.Duration // the first task starts no sooner
}

// A heldTask is kept small, since no queue depth bounds a backlog.
type heldTask struct {
	end   promise
	cost  *Cost
	after *Mark // nil unless it waits
	next  *heldTask
}

// submit moves the host through the call of step, and places its task on s
// after the given moment. It fills in the step's times.
func (sc *scheduler) submit(s *Stream, step *Step, id ID, after Mark) Mark {
	cost := &step.Cost
	step.Called = sc.now
	sc.now = min(sc.now+cost.Host, endOfTime)
	step.Returned = sc.now
	ready := sc.now + cost.Start
	if s != nil {
		free, idle := s.tail.Time()
		met, known := after.Time()
		ready = max(ready, free, met)
		if !idle || !known {
			step.Start, step.End = Never, Never
			return sc.hold(s, cost, id, ready, after)
		}
	}
	step.Start, step.End = sc.place(cost, ready)
	end := Mark{at: step.End, step: id}
	if s != nil {
		s.tail = end
	}
	if cost.Blocks {
		sc.now = step.End + cost.Wake
		step.Returned = sc.now
	}
	return end
}

func (sc *scheduler) place(cost *Cost, ready time.Duration) (start, end time.Duration) {
	if cost.Engine.Unit == Compute {
		sc.engines.calendar(cost.Engine).total += cost.Task
	}
	start, end = sc.engines.book(cost, ready, sc.now)
	return min(start, endOfTime), min(end, endOfTime)
}

// sync moves the host past the given moments, and fills in the step's times.
func (sc *scheduler) sync(step *Step, until []Mark) {
	step.Called = sc.now
	sc.now += step.Cost.Host
	for _, k := range until {
		if t, known := k.Time(); known && t > step.Called {
			sc.now = max(sc.now, t+step.Cost.Wake)
		}
	}
	step.Returned, step.Start, step.End = sc.now, sc.now, sc.now
}

// hold adds a task to the backlog of s. Only the first needs its ready time: the
// others follow it.
func (sc *scheduler) hold(s *Stream, cost *Cost, id ID, ready time.Duration, after Mark) Mark {
	t, held := &heldTask{end: promise{step: id, fulfilled: true}}, &s.held
	if after != (Mark{}) {
		awaited := after
		t.after = &awaited
	}
	if held.first == nil {
		held.first, held.ready = t, ready
		after.promise.await(s)
	} else {
		held.last.next = t
	}
	held.last, t.cost = t, sc.shared(cost)
	s.tail = Mark{promise: &t.end, step: id}
	return s.tail
}

// shared returns a lasting copy of cost. A loop has only a few different ones.
func (sc *scheduler) shared(cost *Cost) *Cost {
	for _, c := range sc.recent {
		if c != nil && *c == *cost {
			return c
		}
	}
	kept := *cost
	copy(sc.recent[1:], sc.recent[:])
	sc.recent[0] = &kept
	return &kept
}

func (sc *scheduler) fulfil(p *promise, at Mark) {
	if p == nil || p.fulfilled {
		return
	}
	p.fulfilled, p.step = true, at.Step()
	t, known := at.Time()
	if !known {
		at.promise.lead(p)
		return
	}
	p.at, p.known = t, true

	// A work list rather than recursion: the chain of streams may be long.
	for work := []*promise{p}; len(work) > 0; work = work[1:] {
		p := work[0]
		if p.dependents == nil {
			continue
		}
		for _, f := range p.followers {
			f.at, f.known, f.step = p.at, true, p.step
		}
		work = append(work, p.followers...)
		for _, s := range p.streams {
			work = sc.release(s, work)
		}
		p.dependents = nil
	}
}

// release places the held tasks of s, up to the next unknown moment, and adds
// the ends that something depends on to work.
func (sc *scheduler) release(s *Stream, work []*promise) []*promise {
	held := &s.held
	for held.first != nil {
		t, after := held.first, Mark{}
		if t.after != nil {
			after = *t.after
		}
		met, known := after.Time()
		if !known {
			after.promise.await(s)
			break
		}
		start, end := sc.place(t.cost, max(held.ready, met, sc.now))
		t.end.at, t.end.known = end, true
		if t.end.dependents != nil {
			work = append(work, &t.end)
		}
		if sc.onRelease != nil {
			sc.onRelease(t.end.step, start, end, after)
		}
		held.first, held.ready = t.next, end
		t.next, t.after = nil, nil // a mark may keep t, and must keep no other task
	}
	return work
}
