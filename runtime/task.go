package runtime

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// A moment is a place in the program, and a point in the order of its tasks.
type moment struct {
	site   site.ID
	serial uint32 // of the task, or of the last one before; wraps around
}

func (m moment) before(n moment) bool { return int32(m.serial-n.serial) < 0 }

// An issuer says which call of which thread made a task.
type issuer struct {
	moment
	thread uint32
}

// A task is one piece of work. It is a plain value in its stream's ring, so the
// common kinds cost no allocation.
type task struct {
	sort
	arg       byte // the value of a fill, the simd.Op of a reduce, the Owner of an attach
	elem      dtype.Type
	void      bool  // it has failed or was aborted, and does nothing
	held      bool  // it could not be admitted when it was queued
	sawSignal bool  // it is a wait that found its signal set
	useCount  uint8 // of fewUses
	issuer
	step timeline.ID
	end  time.Duration // modelled; 0 if that was not known

	fewUses [2]use  // see uses
	size    int64   // the bytes that it moves
	record  *record // that it makes, or waits for
	signal  *signal // that it sets, clears or waits for
	// follows is what the thread that queued it knew, if threads have their own clocks.
	follows *vclock.Knowledge
	*extra
}

// extra holds what only the rarer tasks need.
type extra struct {
	manyUses []use // in place of fewUses
	work     *bridge.Work
	launch   *launch
	callback *callback
	device   int // that a prefetch moves to, or that work runs on
	value    uint64
	cond     Condition
	// A wait whose end was unknown when it was queued.
	promise  timeline.Mark
	deadline time.Duration // 0 if it has none
}

// queues is the state that all streams share.
type queues struct {
	depth        uint64             // tasks that a stream holds before the host stalls
	serial       uint32             // of the last task
	changes      uint64             // counts whatever may let a parked thread go on
	held         []*stream          // those with a task that cannot be admitted yet
	gated        []*stream          // on an eager back end, those with tasks it cannot have yet
	callbacks    int                // blocking callbacks that have not returned
	valueWaits   int                // value waits that have not been admitted
	timings      []timing           // on an eager back end
	kernelFaults []backend.Fault    // of kernels that the host has not waited for
	unpolled     int64              // the weight of the tasks issued since the last poll
	lingers      int                // waits that first let other threads run
	retired      map[Stream]*stream // destroyed streams whose tasks some thread may not follow
	spare        []*record
	marks        []timeline.Mark // scratch
}

// wake tells parked threads to look again.
func (s *System) wake() {
	s.changes++
	s.sched.Progress()
}

// tasksThatName is how many of a stream's first tasks look for its variable, to
// label its lane. The first alone may come from a helper's parameter.
const tasksThatName = 4

// nameLane tells a recording which variable holds st.
func (s *System) nameLane(st *stream) {
	if st.named < tasksThatName && !st.isDefault && s.model.Recording() != nil {
		st.named++
		if name := s.variable(uint64(st.handle)); name != "" {
			s.model.NameStream(st.lane, name)
		}
	}
}

// newTask returns the next slot of st, to be filled in and passed to submit.
func (s *System) newTask(st *stream, op opcode) (*task, timeline.Call) {
	c := s.call(op.kind().call)
	st.tasks.reserve(st.issued, st.queued)
	s.nameLane(st)
	s.serial++
	t := st.tasks.at(st.queued)
	t.op, t.issuer = op, issuer{moment{c.Site, s.serial}, uint32(s.self().id)}
	if s.order.Several() {
		t.follows = s.sched.Publish()
	}
	return t, c
}

// submitWork is submit for a task of classWork.
func (s *System) submitWork(st *stream, t *task, c timeline.Call) error {
	return s.submit(st, t, t.op.kind().cost(s.model, c, st.lane, t))
}

// submit queues the task from newTask, which the timing model says ends at end.
func (s *System) submit(st *stream, t *task, end timeline.Mark) error {
	t.step = end.Step()
	t.end, _ = end.Time()
	st.queued++
	s.wake()
	works := t.op.works()
	if works {
		st.workSite, st.workSort = t.site, t.sort
	}
	if st.admitted+1 == st.queued {
		if err := s.admit(st); err != nil {
			return err
		}
		if st.admitted < st.queued {
			s.held = append(s.held, st)
		}
	}
	if t.held = st.admitted < st.queued; t.held {
		for _, u := range t.uses() {
			u.block.heldUses++
		}
	}
	if works {
		st.work = newestTask(st)
	}
	if len(s.held) > 0 && (t.signal != nil || t.record != nil || s.valueWaits > 0) {
		if err := s.admitHeld(); err != nil {
			return err
		}
	}
	if s.eager {
		return s.issueEagerly(st)
	}
	return s.makeRoom(st)
}

// makeRoom stalls the host while a stream is over its depth, which orders
// nothing. A stream that cannot move grows instead: whether a card would stall
// the host for good is not known.
func (s *System) makeRoom(st *stream) error {
	for st.queued-st.issued > s.depth {
		end := st.tasks.at(st.issued).end
		if ran, err := s.issue(st, st.issued+1); !ran || err != nil {
			return err
		}
		s.model.Stall(end)
	}
	return nil
}
