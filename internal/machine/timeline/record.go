package timeline

import (
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// An ID names a recorded step: they count from 1. Zero is no step.
type ID uint32

// Never is the start and end of a task that was still held when the run ended.
const Never time.Duration = -1

const (
	maxSteps   = 1 << 21 // keeps a recording under half a GiB
	maxRepeats = 100     // of one race, so that a loop leaves room for the others
	chunkSteps = 1 << 9
)

// A Kind is a kind of step.
type Kind uint8

// The kinds of step. The first three occupy only the host.
const (
	HostCall Kind = iota
	HostAccess
	Sync
	Record
	Wait
	Copy
	Memset
	Reduce
	Kernel
	Prefetch
	Attach
)

func (k Kind) String() string {
	return [...]string{
		"call", "host access", "synchronize", "record", "wait",
		"copy", "memset", "reduce", "kernel", "prefetch", "attach",
	}[k]
}

// A Step is one host call, together with the task it made, if any.
type Step struct {
	Call string // the name of the call
	Name string // the name of a kernel

	Called, Returned time.Duration // the call, on the host
	Start, End       time.Duration // the task
	Bytes            int64

	Cost     Cost          // always modelled
	Remedied time.Duration // what Cost.Task would be after the Remedy

	Site   site.ID
	Stream int32 // counts from 1; 0 for a blocking call
	Thread int32 // an index of Recording.Threads
	awaits span  // in Recording.awaits
	ranges span  // in Recording.ranges

	Kind     Kind
	Route    Route
	Remedy   Remedy
	ByKernel bool // a kernel started it, not the host
	IsJob    bool // the Kernel is a Job, such as a model's execution
	Stalled  bool // the call waited for room in the stream
	// AfterHostUse says that the script used memory since the step before.
	AfterHostUse bool
}

// span is a part of one of the recording's side tables.
type span struct{ start, len uint32 }

// grow extends s over the entry at index, which follows those it has.
func (s *span) grow(index int) {
	if s.len == 0 {
		s.start = uint32(index)
	}
	s.len++
}

// HasTask reports whether the step put something on a stream or an engine.
func (s *Step) HasTask() bool {
	return (s.Stream != 0 || s.Cost.Engine.Unit != NoUnit) && s.Start != Never
}

// StreamInfo describes a recorded stream.
type StreamInfo struct {
	Name      string
	Device    int
	Variables []string // that were seen to hold it
}

// A Race joins two accesses that nothing orders.
type Race struct {
	Earlier, Later ID            // Later is 0 when the script itself makes the access
	At             time.Duration // the host's time when it was found
	Site           site.ID       // of the later access
	Message        string
	Thread         int32 // that found it
}

// A Range is the bytes from Start up to End.
type Range struct{ Start, End uint64 }

// A Recording is all that a model did, in the order of the calls.
type Recording struct {
	Product *product.Profile
	// Measured says that the steps' times come from a real device and clock.
	// Tasks that were never measured have the time Never.
	Measured bool
	Streams  []StreamInfo // Step.Stream is an index plus one
	Threads  []Thread     // in the order of their first calls; empty unless they are followed
	Races    []Race
	Dropped  int // steps left out because the recording was full

	steps  [][]Step // in chunks, so that growing copies nothing
	count  int
	awaits []ID
	ranges []Range

	threadIndex map[int]int32
	raceCounts  map[string]int // by message
}

// StartRecording makes the model keep its steps. It must come before the first
// stream is made. With a real clock the recording holds measured times: call
// the model at the end of each host call, with Call.Began set, and report each
// task with Measure.
func (m *Model) StartRecording(realTime func() time.Duration) {
	r := &Recording{Product: m.profile, Measured: realTime != nil, raceCounts: map[string]int{}}
	m.recording, m.realTime = r, realTime
	m.onRelease = func(id ID, start, end time.Duration, after Mark) {
		if id == 0 {
			return
		}
		step := r.Step(id)
		if step.awaits.len == 0 {
			r.await(step, after)
		}
		if !r.Measured {
			step.Start, step.End = start, end
		}
	}
}

// Recording returns the live recording, or nil if there is none.
func (m *Model) Recording() *Recording { return m.recording }

// Measure gives a recorded task the times that a real device took.
func (m *Model) Measure(task ID, start, end time.Duration) {
	if task != 0 {
		step := m.recording.Step(task)
		step.Start, step.End = max(start, 0), max(start, end, 0)
	}
}

// NameStream notes that the script holds s in a variable.
func (m *Model) NameStream(s *Stream, variable string) {
	if r := m.recording; r != nil && !slices.Contains(r.Streams[s.index-1].Variables, variable) {
		info := &r.Streams[s.index-1]
		info.Variables = append(info.Variables, variable)
	}
}

// Race marks a race between two recorded steps. If later is 0, the later access
// is the script's own, made now at the given site.
func (m *Model) Race(earlier, later ID, at site.ID, message string) {
	if r := m.recording; r != nil && earlier != 0 && r.raceCounts[message] < maxRepeats {
		r.raceCounts[message]++
		now := m.now
		if r.Measured {
			now = m.realTime()
		}
		r.Races = append(r.Races, Race{earlier, later, now, at, message, m.thread()})
	}
}

// keep appends a step that has been scheduled.
func (m *Model) keep(c Call, step *Step) {
	r := m.recording
	if r.nextID() == 0 {
		r.Dropped++
		return
	}
	step.Call, step.Site, step.Thread = c.Name, c.Site, m.thread()
	step.AfterHostUse, m.hostUsed = m.hostUsed, false
	if r.Measured {
		m.stamp(step, c.Began)
	}
	if r.count%chunkSteps == 0 {
		r.steps = append(r.steps, make([]Step, chunkSteps))
	}
	r.count++
	*r.Step(r.Last()) = *step
}

// stamp replaces a step's modelled times with real ones.
func (m *Model) stamp(step *Step, began time.Duration) {
	if r := m.recording; r.count > 0 {
		began = max(began, r.Step(r.Last()).Returned) // threads take turns
	}
	step.Called, step.Returned = began, max(began, m.realTime())
	step.Start, step.End = Never, Never
	if step.Stream == 0 || step.Cost.Blocks {
		step.Start, step.End = step.Called, step.Returned
	}
}

// touch notes that step uses n bytes at p.
func (m *Model) touch(step *Step, p Place, n int64) {
	if r := m.recording; r != nil && r.nextID() != 0 {
		step.ranges.grow(len(r.ranges))
		r.ranges = append(r.ranges, Range{p.Addr, p.Addr + uint64(n)})
	}
}

// await notes that step waits for k.
func (r *Recording) await(step *Step, k Mark) {
	if id := k.Step(); id != 0 && r.nextID() != 0 {
		step.awaits.grow(len(r.awaits))
		r.awaits = append(r.awaits, id)
	}
}

// nextID returns the ID of the step being made, or 0 if there is no room for it.
func (r *Recording) nextID() ID {
	if r.count == maxSteps {
		return 0
	}
	return r.Last() + 1
}

// Step returns the step called id, which is not 0.
func (r *Recording) Step(id ID) *Step { return &r.steps[(id-1)/chunkSteps][(id-1)%chunkSteps] }

// Last returns the ID of the latest step, which is also the number of steps.
func (r *Recording) Last() ID { return ID(r.count) }

// Steps yields the steps in the order of their calls.
func (r *Recording) Steps(yield func(ID, *Step) bool) {
	for id := ID(1); id <= r.Last(); id++ {
		if !yield(id, r.Step(id)) {
			return
		}
	}
}

// Awaits returns the steps whose ends a Wait or Sync step waits for.
func (r *Recording) Awaits(s *Step) []ID { return r.awaits[s.awaits.start:][:s.awaits.len] }

// Ranges returns the memory that a step's task uses.
func (r *Recording) Ranges(s *Step) []Range { return r.ranges[s.ranges.start:][:s.ranges.len] }

// End returns the time at which the last call or task ends.
func (r *Recording) End() time.Duration {
	var end time.Duration
	for _, s := range r.Steps {
		end = max(end, s.Returned, s.End)
	}
	return end
}
