package object

// This file bounds steps, memory and recursion, and notices interrupts.

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
)

// Limits bound what scripts may use. Zero means no bound.
type Limits struct {
	// Steps bounds the VM instructions, and turns of built-in loops, of one run.
	Steps uint64
	// Memory bounds the process's Go heap, plus what Outside reports, in bytes.
	Memory  int64
	Outside func() int64
}

// A LimitError ends a run that reached a limit. Scripts cannot catch it.
type LimitError struct{ Msg string }

func (e *LimitError) Error() string { return e.Msg }

// An UnsupportedError ends a run that met valid Python which aclsh lacks.
// Scripts cannot catch it, so that they never take a path CPython would not.
type UnsupportedError struct{ Msg string }

func (e *UnsupportedError) Error() string { return e.Msg }

// Unsupported returns an [*UnsupportedError]. The text completes "aclsh does not support".
func Unsupported(format string, args ...any) error {
	return &UnsupportedError{"aclsh does not support " + fmt.Sprintf(format, args...)}
}

// An ExitError ends the program at once with a status, as os._exit does.
type ExitError int

func (e ExitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

// ErrInterrupt raises KeyboardInterrupt when it is given to the scheduler's Interrupt.
var ErrInterrupt = errors.New("interrupted")

const (
	// DefaultRecursionLimit is the initial sys.getrecursionlimit().
	DefaultRecursionLimit = 1000
	// maxNesting caps recursion in Go whatever the script asks for, well inside the Go stack.
	maxNesting = 50_000

	pollSteps   = 128     // between looks at interrupts and the step limit
	turnPolls   = 80      // between thread switches and looks at the heap
	maxOvertime = 800     // polls by which library code may prolong a turn
	turnBytes   = 4 << 20 // reserved between looks at the heap
	maxRequest  = 1 << 40 // refused even without a limit, since Go would panic
	bytesPerRef = 16
)

type budget struct {
	steps     uint64 // of this run
	ticks     int
	polls     int
	overtime  int  // polls since the turn should have ended
	reprieve  int  // polls since the run should have ended
	undoing   bool // no limit or interrupt applies
	reserved  int
	recursion int
	live      int64 // memory in use after the last forced collection
}

// ResetSteps starts the step count afresh, for a new run.
func (m *Machine) ResetSteps() { m.budget.steps, m.budget.reprieve = 0, 0 }

// Tick counts one turn of a loop in Go, and returns an error if the loop must
// stop. It is cheap, and never switches threads. m may be nil.
func (m *Machine) Tick() error {
	if m == nil {
		return nil
	}
	if m.budget.ticks++; m.budget.ticks < pollSteps {
		return nil
	}
	m.budget.ticks = 0
	return m.poll()
}

// Poll returns an error if the run has been interrupted. It suits a loop with
// few and long turns. m may be nil.
func (m *Machine) Poll() error {
	if m == nil || m.Sched.Interrupted() == nil {
		return nil
	}
	return m.Sched.Yield() // only the main thread unwinds; any other waits here
}

// AddSteps counts n steps, such as a kernel's, and returns an error at the limit.
func (m *Machine) AddSteps(n int64) error {
	if m.budget.steps += uint64(n); m.Limits.Steps > 0 && m.budget.steps > m.Limits.Steps {
		return &LimitError{fmt.Sprintf("the step limit of %d was reached", m.Limits.Steps)}
	}
	return nil
}

func (m *Machine) poll() error {
	b := &m.budget
	if b.undoing {
		return nil
	}
	err := m.AddSteps(pollSteps)
	if (err != nil || m.Sched.Interrupted() != nil) && m.mayFinishLibraryCall() {
		return nil
	} else if err != nil {
		return err
	}
	b.reprieve = 0
	if b.polls++; b.polls%turnPolls == 0 {
		if err := m.checkHeap(0); err != nil {
			return err
		}
	}
	return m.Poll()
}

// betweenSteps is the VM's periodic hook, where threads are pre-empted.
func (m *Machine) betweenSteps() error {
	registers := m.Registers
	err := m.poll()
	if err == nil && !m.budget.undoing && m.budget.reprieve == 0 && m.turnIsOver() {
		err = m.Sched.Yield()
	}
	m.Registers = registers
	return err
}

// turnIsOver lets a turn run on for a while inside a library module, because
// scripts count on much of the library being atomic, as C code is in CPython.
func (m *Machine) turnIsOver() bool {
	b := &m.budget
	if b.polls%turnPolls != 0 && b.overtime == 0 {
		return false
	}
	if b.overtime < maxOvertime && m.Sched.Live() > 1 && IsLibraryFile(m.Thread().vm.DebugFrame(0).Position().Filename()) {
		b.overtime++
		return false
	}
	b.overtime = 0
	return true
}

// Reserve is called before allocating n bytes at once, and returns an error if
// that would pass the memory limit. A negative n is a size that overflowed.
// m may be nil.
func (m *Machine) Reserve(n int) error {
	if n < 0 || int64(n) > maxRequest {
		return &LimitError{"the memory limit was reached: the result would need more than 1 TiB"}
	}
	if m == nil {
		return nil
	}
	if m.budget.reserved += n; m.budget.reserved < turnBytes {
		return nil
	}
	m.budget.reserved = 0
	if err := m.Poll(); err != nil {
		return err
	}
	return m.checkHeap(int64(n))
}

// ReserveItems is [Machine.Reserve] for count items of size bytes, safe from overflow.
func (m *Machine) ReserveItems(count, size int) error {
	if count < 0 || size > 0 && count > math.MaxInt/size {
		return m.Reserve(-1)
	}
	return m.Reserve(count * size)
}

// ReserveValues is [Machine.Reserve] for a slice of count values.
func (m *Machine) ReserveValues(count int) error { return m.ReserveItems(count, bytesPerRef) }

func (m *Machine) checkHeap(more int64) error {
	limit := m.Limits.Memory
	// Close to the limit, a collection at every look would slow the run to a crawl.
	const slackShare = 8
	if limit <= 0 || m.memoryInUse()+more <= max(limit, m.budget.live+limit/slackShare) {
		return nil
	}
	if more <= limit {
		runtime.GC() // the excess may be garbage
		if live := m.memoryInUse(); live+more <= limit {
			m.budget.live = live
			return nil
		}
	}
	return &LimitError{fmt.Sprintf("the memory limit of %d MiB was reached", (limit+1<<19)>>20)}
}

// HeapInUse returns the bytes of the process's Go heap that hold stacks or objects, dead ones included.
func HeapInUse() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() + sample[1].Value.Uint64())
}

func (m *Machine) memoryInUse() int64 {
	used := HeapInUse()
	if m.Limits.Outside != nil {
		used += m.Limits.Outside()
	}
	return used
}

// RecursionLimit returns sys.getrecursionlimit().
func (m *Machine) RecursionLimit() int {
	m.Observe(State[recursionStamp](m).Stamp)
	return m.budget.recursion
}

// A recursionStamp is that of the threads which have set the recursion limit.
type recursionStamp struct{ Stamp }

// SetRecursionLimit does sys.setrecursionlimit(n).
func (m *Machine) SetRecursionLimit(n int) {
	m.Publish(&State[recursionStamp](m).Stamp)
	m.budget.recursion = n
}

// Enter guards a Go function that recurses over script data; unless it fails,
// pair it with Leave. where completes "maximum recursion depth exceeded".
// Repr, Str, Hash, Compare and calls are guarded already.
func (m *Machine) Enter(where string) error {
	t := m.Thread()
	if t.nested >= min(m.budget.recursion, maxNesting) {
		return RecursionError.Errorf("maximum recursion depth exceeded%s", where)
	}
	if err := m.Tick(); err != nil {
		return err
	}
	t.nested++
	return nil
}

// Leave undoes a successful Enter.
func (m *Machine) Leave() { m.Thread().nested-- }

// CanCall reports whether one more script call stays within the recursion limit.
func (m *Machine) CanCall() bool {
	t := m.Thread()
	return t.vm.CallStackDepth()-t.Uncounted < m.budget.recursion
}
