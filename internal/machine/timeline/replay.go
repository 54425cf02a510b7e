package timeline

import (
	"slices"
	"time"
)

// A Plan is how a replay treats one step. It starts as what really happened.
type Plan struct {
	Gap  time.Duration // the host's own time before the call
	Cost Cost
	// Drop leaves out a Sync.
	Drop bool
	// Aside queues a blocking task on a stream of its own instead. Later tasks
	// that use the same memory wait for it.
	Aside bool
	// Ahead is a later copy to queue right after this step, on a stream of its own,
	// to start once the step Behind has ended. Its own call then only waits for it.
	Ahead, Behind ID
}

// Replay schedules the recording again and returns when it ends. change, which
// may be nil, edits the plan of each step in turn.
func (r *Recording) Replay(change func(id ID, plan *Plan)) time.Duration {
	p := replay{
		Recording: r,
		streams:   make([]Stream, len(r.Streams)+1),
		ends:      make([]Mark, r.count+1),
		early:     map[ID]Mark{},
		ahead:     map[ID]Mark{},
	}
	var returned time.Duration
	var plan Plan
	for id, step := range r.Steps {
		plan = Plan{Gap: step.Called - returned, Cost: step.Cost}
		returned = step.Returned
		if change != nil {
			change(id, &plan)
		}
		p.now += plan.Gap
		if !plan.Drop {
			p.run(id, step, &plan)
		}
		if plan.Ahead != 0 {
			p.queueAhead(plan.Ahead, plan.Behind)
		}
	}
	end := p.now
	for i := range p.streams {
		t, _ := p.streams[i].tail.Time()
		end = max(end, t)
	}
	return end
}

// maxAside bounds how many tasks set aside are compared with each later task.
const maxAside = 16

type replay struct {
	*Recording
	scheduler
	streams []Stream    // the first takes the tasks set aside
	ends    []Mark      // by ID
	early   map[ID]Mark // promises of steps that were waited for before their call
	ahead   map[ID]Mark // the ends of copies that were queued before their call
	aside   []ID
	awaited []Mark
}

func (p *replay) run(id ID, step *Step, plan *Plan) {
	p.awaited = p.awaited[:0]
	for _, other := range p.Awaits(step) {
		p.awaited = append(p.awaited, p.end(other, id))
	}
	again := Step{Cost: plan.Cost}
	if step.Kind == Sync {
		p.sync(&again, p.awaited)
		return
	}
	after := p.lastAside(step)
	if len(p.awaited) > 0 {
		after = p.awaited[0]
	}
	if copied, ok := p.ahead[id]; ok {
		delete(p.ahead, id)
		again.Cost, after = Cost{Host: plan.Cost.Host}, copied
	}
	var s *Stream
	switch {
	case plan.Aside:
		again.Cost.Blocks = false
		p.aside = append(p.aside, id)
		s = &p.streams[0]
	case step.Stream != 0:
		s = &p.streams[step.Stream]
	default:
		p.now = max(p.now, after.at)
	}
	p.ends[id] = p.submit(s, &again, 0, after)
	if promised, ok := p.early[id]; ok {
		p.fulfil(promised.promise, p.ends[id])
	}
}

func (p *replay) queueAhead(id, behind ID) {
	again := Step{Cost: p.Step(id).Cost}
	again.Cost.Blocks = false
	p.ahead[id] = p.submit(&p.streams[0], &again, 0, p.ends[behind])
}

// end returns the end of the step id, as the step asker sees it.
func (p *replay) end(id, asker ID) Mark {
	if id < asker {
		return p.ends[id]
	}
	if _, ok := p.early[id]; !ok {
		p.early[id] = Mark{promise: new(promise)}
	}
	return p.early[id]
}

// lastAside returns the end of the last task set aside that may share memory with step.
func (p *replay) lastAside(step *Step) Mark {
	used := p.Ranges(step)
	if len(used) == 0 {
		return Mark{}
	}
	for i, id := range slices.Backward(p.aside) {
		if len(p.aside)-i > maxAside || Overlap(used, p.Ranges(p.Step(id))) {
			return p.ends[id]
		}
	}
	return Mark{}
}

// Overlap reports whether two sets of ranges share a byte.
func Overlap(these, those []Range) bool {
	for _, a := range these {
		for _, b := range those {
			if a.Start < b.End && b.Start < a.End {
				return true
			}
		}
	}
	return false
}
