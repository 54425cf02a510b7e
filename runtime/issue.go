package runtime

import (
	"errors"
	"slices"

	"github.com/aclsh/aclsh/internal/backend"
	"github.com/aclsh/aclsh/internal/kernel"
	"github.com/aclsh/aclsh/internal/timeline"
)

// issue hands the back end the tasks of st below a number, and those of other
// streams that they wait for, and no more. It reports whether it got that far.
// An error is a limit or an interrupt; the task that met it is dropped.
func (s *System) issue(st *stream, upTo uint64) (reached bool, err error) {
	for st.issued < upTo {
		if st.issued == st.admitted || st.gate != nil {
			return false, nil
		}
		t := st.tasks.at(st.issued)
		if r := t.record; r != nil && t.op.waits() && !r.issued() {
			// Admitted waits have no cycle, so this visits a stream at most once.
			if reached, err := s.issue(r.stream, r.number+1); err != nil || !reached && !t.void {
				return false, err
			}
		}
		err := s.executeTimed(st, t)
		if e, ok := errors.AsType[*Error](fromBackend(err)); ok {
			s.fault(st, t.origin, errorf(e.Code, "the %s queued at %s failed: %s", t.op.noun(), s.line(t.site, s.here()), e.Cause))
			err = nil
		}
		if t.record != nil {
			s.point(&t.record, nil)
		}
		*t = task{}
		st.issued++
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *System) execute(st *stream, t *task) (err error) {
	switch t.op {
	case opRecordEvent, opRecordNotify, opCallback:
		t.record.mark, err = st.queue.Mark(t.record.timed)
		if t.op == opCallback && t.callback.blocks && !t.void {
			st.gate = t.callback
		}
		return err
	case opResetEvent, opWaitValue:
		return nil
	}
	if t.void || st.context.stopped != nil {
		return nil
	}
	if t.op.waits() {
		return st.queue.Wait(t.record.mark)
	}
	if gone := t.freedRegion(); gone != nil {
		s.faultOnFreed(st, t.op, t.origin, gone)
		return nil
	}
	if t.op == opLaunch {
		return s.executeLaunch(st, t)
	}
	return t.run(st.queue)
}

func (t *task) freedRegion() (gone *region) {
	t.addresses(func(a address) {
		if a.state != live {
			gone = a.region
		}
	})
	return gone
}

// run gives a queue one of the tasks that only move bytes.
func (t *task) run(q backend.Queue) error {
	dst := t.dst.ref()
	switch t.op {
	case opCopy:
		return q.Copy(dst, t.src.ref(), t.size)
	case opCopy2D:
		return q.Copy2D(dst, t.src.ref(), t.shape)
	case opFill:
		return q.Fill(dst, t.arg, t.size)
	case opReduce:
		return q.Reduce(dst, t.src.ref(), t.size, kernel.Op(t.arg), t.elem)
	case opPrefetch:
		return q.Prefetch(dst, t.size, t.device)
	case opAttach:
		return q.Attach(dst.Memory, Owner(t.arg) == OwnerHost)
	}
	for i := range t.size { // opWriteValue
		if err := q.Fill(dst.Add(i), byte(t.value>>(8*i)), 1); err != nil {
			return err
		}
	}
	return nil
}

// issueEagerly gives a background back end all of st that it can have.
func (s *System) issueEagerly(st *stream) error {
	reached, err := s.issue(st, st.admitted)
	if !reached {
		s.noteGated(st)
	}
	return err
}

func (s *System) noteGated(st *stream) {
	if s.eager && !slices.Contains(s.gated, st) {
		s.gated = append(s.gated, st)
	}
}

// issueGated tries again the streams that issueEagerly could not finish.
func (s *System) issueGated() error {
	for _, st := range s.gated {
		if _, err := s.issue(st, st.admitted); err != nil {
			return err
		}
	}
	s.gated = slices.DeleteFunc(s.gated, func(st *stream) bool { return st.issued == st.admitted })
	return nil
}

// abort drops the tasks of some streams that have not been issued. Their records
// still count as reached, so that other streams are not stranded.
func (s *System) abort(c timeline.Call, streams ...*stream) error {
	for _, st := range streams {
		for n := st.issued; n < st.queued; n++ {
			st.tasks.at(n).void = true
		}
		if st.gate != nil {
			s.openGate(st.gate)
		}
		for _, cb := range st.callbacks {
			s.openGate(cb)
			s.point(&cb.record, nil)
		}
		st.callbacks, st.faults = nil, nil
		st.aborts++
	}
	s.wake()
	if err := s.release(); err != nil {
		return err
	}
	for _, st := range streams {
		if _, err := s.issue(st, st.queued); err != nil {
			return err
		}
		if err := st.queue.Sync(); err != nil {
			return err
		}
		s.order.Wait(&st.clock)
		if end, known := st.lane.Tail().Time(); !known || end > s.Now() {
			s.newLane(st) // the model has no way to take work back
		}
	}
	s.model.Call(c)
	return nil
}

// A fault is the failure of a queued task.
type fault struct {
	origin
	err *Error
}

// maxFaults bounds what a stream keeps between two synchronizes.
const maxFaults = 64

// fault leaves an error for the next wait on st.
func (s *System) fault(st *stream, by origin, err *Error) {
	known := slices.ContainsFunc(st.faults, func(f fault) bool { return f.serial == by.serial })
	if !known && len(st.faults) < maxFaults {
		st.faults = append(st.faults, fault{by, err})
	}
	if st.stopOnFailure && st.context.stopped == nil {
		st.context.stopped = err
	}
}

func (s *System) faultOnFreed(st *stream, op opcode, by origin, r *region) {
	if len(st.faults) == maxFaults {
		return
	}
	code, at := ErrTransferFault, s.here()
	if op == opLaunch {
		code = ErrKernelFault
	}
	s.fault(st, by, errorf(code, "the %s queued at %s lost its memory at %s", op.noun(), s.line(by.site, at), s.line(r.endedAt, at)))
}

// takeFaults tells the exception callback of the faults of st, and returns the first.
func (s *System) takeFaults(st *stream) error {
	faults := st.faults
	if len(faults) == 0 {
		if st.context.stopped != nil {
			return st.context.refusal()
		}
		return nil
	}
	st.faults = nil
	for _, f := range faults {
		if s.onException == nil {
			break
		}
		if err := s.onException(Exception{f.err.Code, st.device().id, st.id, int(f.serial), Thread(f.thread)}); err != nil {
			return err
		}
	}
	return faults[0].err
}

// SetExceptionCallback names a function to be told of each queued task that
// fails; nil removes it. It runs inside the wait that reports the failure, and
// an error from it is what that wait returns.
func (s *System) SetExceptionCallback(fn func(Exception) error) { s.onException = fn }
