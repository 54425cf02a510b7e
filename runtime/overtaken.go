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
		for n := st.admitted; st.heldBy == nil && n < min(st.queued, st.admitted+maxHeldScan); n++ {
			t := st.tasks.at(n)
			for _, u := range t.uses() {
				shared := conflict{Write: u.is(writes), Note: t.access(st)}
				shared.Lo, shared.Hi = u.firstShared(lo, hi)
				conflicts := u.is(writes) || write && u.is(reads)
				if u.block == r.block && shared.Lo < shared.Hi && conflicts && len(s.overtakings) < maxOvertakings {
					s.overtakings = append(s.overtakings, overtaking{taskRef{stream: st, number: n}, s.sideOf(by, write), r, shared})
				}
			}
		}
	}
}

// reportOvertakings reports the races with the tasks that st still holds.
func (s *System) reportOvertakings(st *stream) {
	s.overtakings = slices.DeleteFunc(s.overtakings, func(o overtaking) bool {
		if o.task.stream == st && o.task.number >= st.admitted {
			s.findings.episode++
			s.reportTaskRace(o.host, o.region, o.shared)
		}
		return o.task.stream == st
	})
}
