package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// A record is a point in a stream that others can wait for. Records are counted
// and reused, so that a loop of records and waits allocates nothing.
type record struct {
	stream *stream
	number uint64 // of its task
	moment
	clock  vclock.Clock // set when it is admitted
	end    timeline.Mark
	mark   backend.Mark // set when it is issued
	timed  bool
	polled bool
	users  int
}

func (r *record) admitted() bool { return r.number < r.stream.admitted }
func (r *record) issued() bool   { return r.number < r.stream.issued }

// newRecord makes t, the newest task of st, a record.
func (s *System) newRecord(st *stream, t *task, c timeline.Call) *record {
	if n := len(s.spare); n > 0 {
		t.record, s.spare = s.spare[n-1], s.spare[:n-1]
	} else {
		t.record = new(record)
	}
	r := t.record
	*r = record{stream: st, number: st.queued, moment: t.moment, clock: r.clock, end: s.model.Record(c, st.lane), users: 1}
	return r
}

// assignRecord makes *slot a user of r, which may be nil, and no longer of what it held.
func (s *System) assignRecord(slot **record, r *record) {
	if r != nil {
		r.users++
	}
	if old := *slot; old != nil {
		if old.users--; old.users == 0 && !s.closed {
			s.backend.ReleaseMark(old.mark)
			old.stream = nil
			s.spare = append(s.spare, old)
		}
	}
	*slot = r
}

// finished reports whether the host has waited for r.
func (s *System) finished(r *record) bool { return r.issued() && s.order.Done(r.clock.Last()) }
