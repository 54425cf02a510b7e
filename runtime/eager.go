package runtime

import (
	"cmp"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// This file has what only a back end that works in real time needs: measured
// times for the timeline, and waits that give up.

// A timing is a task between two marks whose times have not been read.
type timing struct {
	step       timeline.ID
	start, end backend.Mark // the same, for a task that moves nothing
}

// timingsPerRead spaces out the reading of times, which would slow every wait.
const timingsPerRead = 1024

// executeTimed is execute, between marks if a timeline is being recorded.
func (s *System) executeTimed(st *stream, t *task) (err error) {
	if s.process != nil && len(s.process.pending) > 0 {
		return s.executeWatched(st, t)
	}
	if !s.eager || t.step == 0 {
		return s.execute(st, t)
	}
	marks := timing{step: t.step}
	if t.op.kind().class == classWork {
		if marks.start, err = st.queue.Mark(true); err != nil {
			return err
		}
	}
	if err = s.execute(st, t); err == nil {
		marks.end, err = st.queue.Mark(true)
	}
	if err != nil {
		s.backend.ReleaseMark(marks.start)
		return err
	}
	marks.start = cmp.Or(marks.start, marks.end)
	if s.timings = append(s.timings, marks); len(s.timings)%timingsPerRead == 0 {
		s.readTimings()
	}
	return nil
}

// readTimings gives the timeline the times of the tasks that have finished.
func (s *System) readTimings() {
	s.timings = slices.DeleteFunc(s.timings, func(t timing) bool {
		if passed, _ := s.backend.Passed(t.end); !passed {
			return false // or the device is broken, which the next wait reports
		}
		start, startErr := s.backend.SyncMark(t.start)
		end, endErr := s.backend.SyncMark(t.end)
		if startErr == nil && endErr == nil {
			s.model.Measure(t.step, start, end)
		}
		if s.backend.ReleaseMark(t.end); t.start != t.end {
			s.backend.ReleaseMark(t.start)
		}
		return true
	})
}

// awaitInTime returns sched.ErrTimeout unless the back end finishes the goals,
// all of which it has been given, by the deadline.
func (s *System) awaitInTime(goals []goal, deadline time.Duration) error {
	if !s.eager || deadline == never {
		return nil
	}
	for _, g := range goals {
		if err := s.awaitGoalInTime(g, deadline); err != nil {
			return err
		}
	}
	return nil
}

func (s *System) awaitGoalInTime(g goal, deadline time.Duration) (err error) {
	var mark backend.Mark
	if g.record != nil {
		mark = g.record.mark
	} else {
		if mark, err = g.stream.queue.Mark(false); err != nil {
			return err
		}
		defer s.backend.ReleaseMark(mark)
	}
	for {
		late := s.Now() >= deadline // read first, so that a stall of the host is no timeout
		if passed, err := s.backend.Passed(mark); passed || err != nil {
			return err
		}
		if late {
			return sched.ErrTimeout
		}
		if err := s.poll(0); err != nil {
			return err
		}
	}
}
