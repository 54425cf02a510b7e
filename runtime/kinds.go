package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// An opcode names a kind of task. New work needs none: see work.go.
type opcode uint8

const (
	opCopy opcode = iota
	opCopy2D
	opFill
	opReduce
	opLaunch
	opWork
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
	opHost // the program's own load or store; never queued
	numOpcodes
)

// A taskClass says what part a task plays in its stream.
type taskClass uint8

const (
	classWork   taskClass = iota + 1 // it acts on memory
	classRecord                      // others can wait for it
	classReset                       // it clears a signal
	classWait                        // it holds its stream back
)

// A taskKind is all that differs between kinds of task, apart from their uses.
type taskKind struct {
	call  string // that queues it
	noun  string // what a message calls it
	class taskClass

	// The rest is for classWork alone.

	// In a message, these come between the task and bytes that it reads or writes.
	reading, writing string
	fault            Code // what the wait for it returns if it fails
	// cost tells the timing model. A nil lane means that the host does the task.
	cost func(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark
	run  func(s *System, q backend.Queue, t *task) error
}

var taskKinds [numOpcodes]taskKind

// The table is filled here because its functions lead back to it.
func init() {
	taskKinds = [numOpcodes]taskKind{
		opCopy:       {"memcpy_async", "copy", classWork, "from", "into", ErrTransferFault, costCopy, runCopy},
		opCopy2D:     {"memcpy2d_async", "2D copy", classWork, "from", "into", ErrTransferFault, costCopy, runCopy2D},
		opFill:       {"memset_async", "memset", classWork, "that reads", "of", ErrTransferFault, costFill, runFill},
		opReduce:     {"reduce_async", "reduce", classWork, "that reads", "into", ErrTransferFault, costReduce, runReduce},
		opLaunch:     {"launch", "kernel", classWork, "that reads", "that writes", ErrKernelFault, costLaunch, runLaunch},
		opWork:       {"work", "task", classWork, "that reads", "that writes", ErrKernelFault, costWork, runWork},
		opPrefetch:   {"prefetch_async", "prefetch", classWork, "that reads", "into", ErrTransferFault, costPrefetch, runPrefetch},
		opAttach:     {"attach_async", "attach", classWork, "that reads", "into", ErrTransferFault, costAttach, runAttach},
		opWriteValue: {"value_write", "value write", classWork, "that reads", "of", ErrTransferFault, costFill, runWriteValue},

		opWaitValue:    {call: "value_wait", noun: "value wait", class: classWait, fault: ErrTransferFault},
		opRecordEvent:  {call: "record_event", noun: "record", class: classRecord},
		opWaitEvent:    {call: "stream_wait_event", noun: "wait", class: classWait},
		opResetEvent:   {call: "reset_event", noun: "reset", class: classReset},
		opRecordNotify: {call: "record_notify", noun: "record", class: classRecord},
		opWaitNotify:   {call: "wait_and_reset_notify", noun: "wait", class: classWait},
		opCallback:     {call: "launch_callback", noun: "callback", class: classRecord},
		opHost:         {call: "host access", noun: "host", reading: "that reads", writing: "that writes"},
	}
}

func (op opcode) kind() *taskKind { return &taskKinds[op] }
func (op opcode) noun() string    { return taskKinds[op].noun }
func (op opcode) waits() bool     { return taskKinds[op].class == classWait }

// works reports whether a program would miss the task if it never ran.
func (op opcode) works() bool { return taskKinds[op].class == classWork || op == opCallback }

func costCopy(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	return m.Copy(c, lane, t.dst().place(), t.src().place(), t.size)
}

func runCopy(s *System, q backend.Queue, t *task) error {
	if src := t.src(); src.maker == byStaging {
		defer s.backend.Free(src.bytes.Memory)
	}
	return q.Copy(t.dst().ref(), t.src().ref(), t.size)
}

func runCopy2D(_ *System, q backend.Queue, t *task) error {
	dst, src := t.dst(), t.src()
	return q.Copy2D(dst.ref(), src.ref(), backend.Rect{DstPitch: dst.pitch(), SrcPitch: src.pitch(), Width: dst.length, Height: dst.height()})
}

func costFill(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	return m.Memset(c, lane, t.dst().place(), t.size)
}

func runFill(_ *System, q backend.Queue, t *task) error { return q.Fill(t.dst().ref(), t.arg, t.size) }

func costReduce(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	return m.Reduce(c, lane, t.dst().place(), t.src().place(), t.size)
}

func runReduce(_ *System, q backend.Queue, t *task) error {
	return q.Reduce(t.dst().ref(), t.src().ref(), t.size, simd.Op(t.arg), t.elem)
}

func costPrefetch(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	return m.Prefetch(c, lane, t.dst().place(), t.size, t.device)
}

func runPrefetch(_ *System, q backend.Queue, t *task) error {
	return q.Prefetch(t.dst().ref(), t.size, t.device)
}

func costAttach(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	return m.Attach(c, lane, t.dst().block.pages, Owner(t.arg) == OwnerHost)
}

func runAttach(_ *System, q backend.Queue, t *task) error {
	return q.Attach(t.dst().ref().Memory, Owner(t.arg) == OwnerHost)
}

func runWriteValue(_ *System, q backend.Queue, t *task) error {
	for i := range t.size {
		if err := q.Fill(t.dst().ref().Add(i), byte(t.value>>(8*i)), 1); err != nil {
			return err
		}
	}
	return nil
}
