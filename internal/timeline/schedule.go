package timeline

import "time"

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
}

// A promise is a moment that was unknown when something began to depend on it.
type promise struct {
	at        time.Duration
	known     bool
	fulfilled bool
	step      ID
	streams   []*Stream  // whose first held task waits for it
	followers []*promise // that are the same moment
}

// A heldTask cannot be placed until its stream gets past an unknown moment.
type heldTask struct {
	cost  Cost
	ready time.Duration // as far as was known when it was queued
	after Mark
	end   *promise
}

// submit moves the host through the call of step, and places its task on s
// after the given moment. It fills in the step's times.
func (sc *scheduler) submit(s *Stream, step *Step, id ID, after Mark) Mark {
	cost := &step.Cost
	step.Called = sc.now
	sc.now = min(sc.now+cost.Host, endOfTime)
	step.Returned = sc.now
	ready := sc.now
	if s != nil {
		free, idle := s.tail.Time()
		met, known := after.Time()
		ready = max(ready, free, met)
		if !idle || !known {
			step.Start, step.End = Never, Never
			return sc.hold(s, heldTask{*cost, ready, after, &promise{step: id, fulfilled: true}})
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
	start = min(sc.engines.book(cost, ready, sc.now), endOfTime)
	return start, min(start+cost.Task, endOfTime)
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

func (sc *scheduler) hold(s *Stream, t heldTask) Mark {
	if len(s.held) == 0 {
		t.after.promise.streams = append(t.after.promise.streams, s)
	}
	s.held = append(s.held, t)
	s.tail = Mark{promise: t.end, step: t.end.step}
	return s.tail
}

func (sc *scheduler) fulfil(p *promise, at Mark) {
	if p == nil || p.fulfilled {
		return
	}
	p.fulfilled, p.step = true, at.Step()
	t, known := at.Time()
	if !known {
		at.promise.followers = append(at.promise.followers, p)
		return
	}
	p.at, p.known = t, true

	// A work list rather than recursion: the chain of streams may be long.
	for work := []*promise{p}; len(work) > 0; work = work[1:] {
		p := work[0]
		for _, f := range p.followers {
			f.at, f.known, f.step = p.at, true, p.step
		}
		work = append(work, p.followers...)
		for _, s := range p.streams {
			work = sc.release(s, work)
		}
		p.streams, p.followers = nil, nil
	}
}

// release places the held tasks of s, up to the next unknown moment, and adds
// their ends to work.
func (sc *scheduler) release(s *Stream, work []*promise) []*promise {
	for len(s.held) > 0 {
		t := &s.held[0]
		met, known := t.after.Time()
		if !known {
			t.after.promise.streams = append(t.after.promise.streams, s)
			break
		}
		start, end := sc.place(&t.cost, max(t.ready, met, sc.now))
		t.end.at, t.end.known = end, true
		work = append(work, t.end)
		if sc.onRelease != nil {
			sc.onRelease(t.end.step, start, end, t.after)
		}
		if s.held = s.held[1:]; len(s.held) > 0 {
			s.held[0].ready = max(s.held[0].ready, end)
		}
	}
	return work
}
