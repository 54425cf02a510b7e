package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
)

// process is what a System keeps for the real process that has adopted it.
type process struct {
	space bridge.AddressSpace
	page  int64
	guards
	borrowings
	handedBack map[*thread][]runningCallback
	overdue    bool // at the last Nudge, the program could have been watching memory
}

// processDoor is bridge.Process, which documents the methods.
type processDoor struct{ s *System }

func (in processDoor) Adopt(space bridge.AddressSpace) {
	s := in.s
	s.process = &process{space: space, page: space.PageSize(), handedBack: make(map[*thread][]runningCallback)}
	s.process.pending = make(map[pendingKey]*pending)
	base, size := space.Range()
	s.space.confine(int64(base), int64(base)+size, s.process.page)
	s.implicit = false
}

func (in processDoor) Settle()  { in.s.settleGuards() }
func (in processDoor) Reguard() { in.s.reguard() }

func (in processDoor) Fault(ptr uint64, size int, write bool) bridge.Verdict {
	s, p := in.s, Ptr(ptr)
	s.findings.episode++
	r := s.space.find(p)
	if r == nil || r.state != live || !r.isMapped() || uint64(p-r.base) >= uint64(s.process.wholePages(r.size)) {
		_, _ = s.hostAddress(p, size) // its finding is all that is wanted
		s.openStray(r, p)
		return bridge.Unreachable
	}
	// The rest of a block's last page is guarded with its last byte.
	a := address{r, min(r.offsetOf(p), r.size-1)}
	length := min(int64(size), r.size-a.offset)
	if !r.block.guard.refuses(a.offset, a.offset+length, write) {
		if int64(size) > length && r.holds(p) { // a system call has run off the end
			_, _ = s.hostAddress(p, size)
			s.openStray(nil, r.base+Ptr(s.process.wholePages(r.size)))
			return bridge.Unreachable
		}
		return bridge.Unguarded
	}
	// An error here is a limit, which the program meets again at its next call.
	_ = s.touch(a, length, write)
	for _, st := range s.writersOf(address{r, 0}, r.size) { // or a loop on a flag would never end
		_, _ = s.issue(st, st.admitted)
	}
	s.openBlock(r.block.guard)
	return bridge.Raced
}

func (in processDoor) CheckReach(ptr uint64, size int) (err error) {
	defer in.s.leave(&err)
	_, err = in.s.hostAddress(Ptr(ptr), size)
	return err
}

func (in processDoor) Nudge() error {
	s, p := in.s, in.s.process
	wasOverdue := p.overdue
	p.overdue = p.unguardedWrites > 0 || len(p.opened) > 0 || p.gatedWrites || s.config.NoCheck
	if wasOverdue && p.overdue {
		p.gatedWrites = s.callbacks > 0
		for _, st := range s.liveStreams() {
			if _, err := s.issue(st, st.admitted); err != nil {
				return err
			}
		}
	}
	return s.wrote()
}

func (in processDoor) EndCallback() error {
	s, self := in.s, in.s.self()
	running := s.process.handedBack[self]
	last := running[len(running)-1]
	s.process.handedBack[self] = running[:len(running)-1]
	return s.endCallback(self, last)
}

func (in processDoor) EndThread() {
	s, self := in.s, in.s.self()
	delete(s.process.handedBack, self)
	if len(self.serves) == 0 { // else its streams still name it
		delete(s.threads, self.id)
		s.lastThread = nil
	}
	s.sched.Dismiss(s.sched.Current())
}

func (in processDoor) DescribeStall() string {
	s := in.s
	if len(s.self().awaits) == 0 || slices.ContainsFunc(s.liveStreams(), func(st *stream) bool { return st.gate != nil && st.gate.running != nil }) {
		return ""
	}
	at := s.here()
	links, _ := s.explainWaiter(sched.Waiter{Thread: s.sched.Current(), Wait: sched.Wait{Site: at}}, at)
	return joinLinks(links)
}

func (in processDoor) ReportLeaks() {
	s := in.s
	s.compareAllSnapshots()
	for _, st := range s.held {
		s.reportOvertakings(st)
	}
	s.reportLeaksAtExit()
}
