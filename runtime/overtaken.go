package runtime

import "slices"

// The host may use bytes that a held task will use too. If it then queues the
// record that lets the task go, the two are in order. If the wait ends any other
// way, or never, nothing orders them; so such a use is kept until that is known.

// An overtaking is a host access to bytes that a held task uses.
type overtaking struct {
	task   taskRef
	host   side
	region *region
	shared conflict
}

// These bound the cost for a program that keeps much work held.
const (
	maxOvertakings = 16
	maxHeldScan    = 64
)

// noteOvertaking looks for held tasks that conflict with a host access.
func (s *System) noteOvertaking(by *actor, r *region, lo, hi int64, write bool) {
	s.overtakings = slices.DeleteFunc(s.overtakings, func(o overtaking) bool { return o.task.number < o.task.stream.admitted })
	for _, st := range s.held {
		for n := st.admitted; n < min(st.queued, st.admitted+maxHeldScan); n++ {
			t := st.tasks.at(n)
			t.ranges(func(a address, size int64, writes bool) {
				shared := conflict{Lo: max(lo, a.start()), Hi: min(hi, a.start()+size), Write: writes, Note: t.access(st)}
				if a.block == r.block && shared.Lo < shared.Hi && (write || writes) && len(s.overtakings) < maxOvertakings {
					s.siteOf(by)
					s.overtakings = append(s.overtakings, overtaking{taskRef{stream: st, number: n}, side{*by, write}, r, shared})
				}
			})
		}
	}
}

// reportOvertakings reports the races with the tasks that st still holds.
func (s *System) reportOvertakings(st *stream) {
	s.overtakings = slices.DeleteFunc(s.overtakings, func(o overtaking) bool {
		if o.task.stream == st && o.task.number >= st.admitted {
			s.findings.episode++
			s.reportRace(&o.host.actor, o.host.write, o.region, o.shared)
		}
		return o.task.stream == st
	})
}

// ranges calls visit for bytes that t is sure to read or write.
func (t *task) ranges(visit func(a address, size int64, write bool)) {
	size := t.size
	switch t.op {
	case opLaunch:
		for _, v := range t.launch.views {
			if v.region != nil && (v.reads || v.writes) {
				visit(v.address, v.size, v.writes)
			}
		}
	case opCopy2D:
		size = t.shape.Width
		fallthrough
	case opCopy, opReduce:
		visit(t.src, size, false)
		fallthrough
	case opFill, opWriteValue:
		visit(t.dst, size, true)
	}
}
