package runtime

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

type opcode uint8

const (
	opCopy opcode = iota
	opCopy2D
	opFill
	opReduce
	opLaunch
	opPrefetch
	opAttach
	opWriteValue
	opWaitValue
	opRecordEvent
	opWaitEvent
	opResetEvent
	opRecordNotify
	opWaitNotify
	opCallback
	opHost // the program's own access to memory; never queued
)

// opNames gives each task's call, and what a message calls the task.
var opNames = [...]struct{ call, noun string }{
	opCopy:         {"memcpy_async", "copy"},
	opCopy2D:       {"memcpy2d_async", "2D copy"},
	opFill:         {"memset_async", "memset"},
	opReduce:       {"reduce_async", "reduce"},
	opLaunch:       {"launch", "kernel"},
	opPrefetch:     {"prefetch_async", "prefetch"},
	opAttach:       {"attach_async", "attach"},
	opWriteValue:   {"value_write", "value write"},
	opWaitValue:    {"value_wait", "value wait"},
	opRecordEvent:  {"record_event", "record"},
	opWaitEvent:    {"stream_wait_event", "wait"},
	opResetEvent:   {"reset_event", "reset"},
	opRecordNotify: {"record_notify", "record"},
	opWaitNotify:   {"wait_and_reset_notify", "wait"},
	opCallback:     {"launch_callback", "callback"},
	opHost:         {"host access", "host"},
}

func (op opcode) noun() string { return opNames[op].noun }

func (op opcode) waits() bool { return op == opWaitEvent || op == opWaitNotify || op == opWaitValue }

// works reports whether a program would miss the task if it never ran.
func (op opcode) works() bool { return op <= opWriteValue || op == opCallback }

// A moment is a place in the program, and a point in the order of its tasks.
type moment struct {
	site   site.ID
	serial uint32 // of the task, or of the last one before; wraps around
}

func (m moment) before(n moment) bool { return int32(m.serial-n.serial) < 0 }

// An origin says who queued a task.
type origin struct {
	moment
	thread uint32
}

// A task is one piece of work. It is a plain value in its stream's ring, so the
// common kinds cost no allocation.
type task struct {
	op   opcode
	arg  byte // the value of a fill, the kernel.Op of a reduce, the Owner of an attach
	elem dtype.Type
	void bool // it has failed or was aborted, and does nothing
	origin
	step timeline.ID
	end  time.Duration // modelled; 0 if that was not known

	dst, src address
	size     int64
	record   *record // that it makes, or waits for
	signal   *signal // that it sets, clears or waits for
	*extra
}

// extra holds what only the rarer tasks need.
type extra struct {
	shape    backend.Rect
	launch   *launch
	callback *callback
	device   int // of a prefetch
	value    uint64
	cond     Condition
	// A wait whose end was unknown when it was queued.
	promise  timeline.Mark
	deadline time.Duration // 0 if it has none
}

// addresses calls visit for each address that t uses.
func (t *task) addresses(visit func(address)) {
	if t.op == opLaunch {
		for _, v := range t.launch.views {
			if v.region != nil {
				visit(v.address)
			}
		}
	}
	if t.dst.region != nil {
		visit(t.dst)
	}
	if t.src.region != nil {
		visit(t.src)
	}
}

// queues is the state that all streams share.
type queues struct {
	depth        uint64          // tasks that a stream holds before the host stalls
	serial       uint32          // of the last task
	changes      uint64          // counts whatever may let a parked thread go on
	held         []*stream       // those with a task that cannot be admitted yet
	gated        []*stream       // on an eager back end, those with tasks it cannot have yet
	callbacks    int             // blocking callbacks that have not returned
	valueWaits   int             // value waits that have not been admitted
	timings      []timing        // on an eager back end
	kernelFaults []backend.Fault // of kernels that the host has not waited for
	unpolled     int64           // the weight of the tasks issued since the last poll
	lingers      int             // waits that first let other threads run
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

// newTask returns the next slot of st, to be filled in and passed to submit.
func (s *System) newTask(st *stream, op opcode) (*task, timeline.Call) {
	c := s.call(opNames[op].call)
	st.tasks.reserve(st.issued, st.queued)
	if st.queued < tasksThatName && !st.isDefault && s.model.Recording() != nil {
		if name := s.variable(uint64(st.handle)); name != "" {
			s.model.NameStream(st.lane, name)
		}
	}
	s.serial++
	t := st.tasks.at(st.queued)
	t.op, t.origin = op, origin{moment{c.Site, s.serial}, uint32(s.self().id)}
	return t, c
}

// submit queues the task from newTask, which the timing model says ends at end.
func (s *System) submit(st *stream, t *task, end timeline.Mark) error {
	t.step = end.Step()
	t.end, _ = end.Time()
	st.queued++
	s.wake()
	works := t.op.works()
	if works {
		st.workSite, st.workOp = t.site, t.op
	}
	if st.admitted+1 == st.queued {
		if err := s.admit(st); err != nil {
			return err
		}
		if st.admitted < st.queued {
			s.held = append(s.held, st)
		}
	}
	if st.admitted < st.queued {
		t.addresses(func(a address) { a.block.wasHeld = true })
	}
	if works {
		st.work = newestTask(st)
	}
	if len(s.held) > 0 && (t.signal != nil || t.record != nil || s.valueWaits > 0) {
		if err := s.release(); err != nil {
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
