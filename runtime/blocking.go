package runtime

import "github.com/aclsh/aclsh/internal/machine/timeline"

// This file has the tasks that the host does itself, before the call returns.

// blockingTask returns an empty task for runNow or runAfter.
func (s *System) blockingTask(op opcode) *task {
	t := &s.self().blocking
	*t = task{}
	t.op = op
	return t
}

// runAfter is what becomes of a task with pageable memory: the host waits for the
// stream, and then does the work itself.
func (s *System) runAfter(st *stream, t *task) error {
	s.warnOfHeldGIL(st)
	if err := s.await([]goal{goalOf(st)}, never); err != nil {
		return err
	}
	if gone := t.freedRegion(); gone != nil { // by another thread, during the wait
		return s.usedAfterEnd(gone, "this "+t.op.noun()+" uses")
	}
	return s.runNow(t, s.briefCall(t.callOf()), st.device(), st)
}

// runNow does t as the host's own work, in the lane of a stream or of none.
func (s *System) runNow(t *task, c timeline.Call, d *device, st *stream) error {
	kind := t.op.kind()
	s.dropSharedCopy()
	if err := kind.run(s, s.backend.Host(d.id), t); err != nil {
		return err
	}
	var lane *timeline.Stream
	if st != nil {
		lane = st.lane
		s.nameLane(st)
	}
	t.step = kind.cost(s.model, c, lane, t).Step()
	if s.check(nil, st, t); st != nil { // whatever another thread queues there comes later
		s.order.Hear(&st.clock, s.sched.Publish())
	}
	return s.wrote()
}
