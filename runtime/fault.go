package runtime

import "slices"

// A fault is the failure of a queued task.
type fault struct {
	issuer
	err *Error
}

// maxFaults bounds what a stream keeps between two synchronizes.
const maxFaults = 64

// fault leaves an error for the next wait on st.
func (s *System) fault(st *stream, by issuer, err *Error) {
	known := slices.ContainsFunc(st.faults, func(f fault) bool { return f.serial == by.serial })
	if !known && len(st.faults) < maxFaults {
		st.faults = append(st.faults, fault{by, err})
	}
	if st.stopOnFailure && st.context.stopped == nil {
		st.context.stopped = err
	}
}

func (s *System) faultOnFreed(st *stream, task access, r *region) {
	if len(st.faults) < maxFaults {
		s.fault(st, task.issuer, s.lostOperand(task, r))
	}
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
