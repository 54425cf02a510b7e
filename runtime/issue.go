package runtime

import (
	"cmp"
	"errors"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// A long run of short tasks must be interruptible too. Weights are in bytes.
const (
	taskWeight = 16 << 10
	pollWeight = 64 << 20
)

// issue hands the back end the tasks of st below a number, and those of other
// streams that they wait for, and no more. It reports whether it got that far.
// An error is a limit or an interrupt; a task that was running is dropped.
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
		if s.unpolled += t.size + taskWeight; s.unpolled > pollWeight {
			s.unpolled = 0
			if err := s.poll(0); err != nil {
				return false, err
			}
		}
		err := s.executeTimed(st, t)
		if err != nil {
			err = s.taskFailed(st, t, err)
		}
		if len(st.wordWrites) > 0 {
			err = cmp.Or(err, s.keepWordValues(st, t))
		}
		if t.record != nil {
			s.assignRecord(&t.record, nil)
		}
		*t = task{}
		st.issued++
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

// taskFailed leaves a failure on the device with the stream, and returns any other error.
func (s *System) taskFailed(st *stream, t *task, err error) error {
	if e, ok := errors.AsType[*backend.Error](err); ok {
		s.fault(st, t.issuer, s.taskFailure(t.access(st), Code(e.Code), e.Text))
		return nil
	}
	if e, ok := errors.AsType[*bridge.Fault](err); ok {
		s.fault(st, t.issuer, s.taskFailure(t.access(st), s.faultCode(t.sort), e.Message))
		return nil
	}
	return err
}

// execute gives the back end one task.
func (s *System) execute(st *stream, t *task) (err error) {
	kind, skipped := t.op.kind(), t.void || st.context.stopped != nil
	switch kind.class {
	case classRecord:
		t.record.mark, err = st.queue.Mark(t.record.timed)
		if t.op == opCallback && t.callback.blocks && !t.void {
			st.gate = t.callback
		}
	case classWait:
		if t.record != nil && !skipped {
			err = st.queue.Wait(t.record.mark)
		}
	case classWork:
		if skipped {
			if !t.void { // else abort has done it
				s.unwrite(st, st.issued, st.issued+1)
			}
			break
		}
		s.dropSharedCopy()
		if gone := t.freedRegion(); gone != nil {
			s.faultOnFreed(st, t.access(st), gone)
			break
		}
		err = kind.run(s, st.queue, t)
	case classReset: // signals change as tasks are admitted
	}
	return err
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
		s.unwrite(st, st.issued, st.queued)
		if st.gate != nil {
			s.openGate(st.gate)
		}
		for _, cb := range st.callbacks {
			s.openGate(cb)
			s.assignRecord(&cb.record, nil)
		}
		st.callbacks, st.faults = nil, nil
		st.aborts++
	}
	s.wake()
	if err := s.admitHeld(); err != nil {
		return err
	}
	for _, st := range streams {
		if _, err := s.issue(st, st.queued); err != nil {
			return err
		}
		if err := st.queue.Sync(); err != nil {
			return err
		}
		s.order.Wait(s.threadClock(), &st.clock)
		if end, known := st.lane.Tail().Time(); !known || end > s.Now() {
			s.newLane(st) // the model has no way to take work back
		}
	}
	s.model.Call(c)
	return nil
}
