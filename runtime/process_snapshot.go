package runtime

import (
	"bytes"
	"fmt"
	"slices"
)

// Protecting a page that a task covers only in part would break correct programs: a
// system call on the other bytes would fail, and a vector load would look like a race.
// So those bytes are copied when the task is queued, and compared when it runs and
// when the host has waited for it. That shows the host's stores, but not its loads.

// snapshotSize is the most bytes in one snapshot of a block that cannot be protected.
const snapshotSize = 64 << 10

// A snapshot is what some bytes of a pending use should still hold.
type snapshot struct {
	of     *pending
	lo     int64
	bytes  []byte
	spoilt bool // the host's store has been reported
}

func (shot *snapshot) now() []byte { return shot.of.guard.bytes[shot.lo:][:len(shot.bytes)] }

func (u *pending) takeSnapshots(lo, hi int64) {
	for g := u.guard; lo < hi; {
		page := lo / g.page
		end := min(hi, (page+1)*g.page)
		shot := &snapshot{of: u, lo: lo, bytes: bytes.Clone(g.bytes[lo:end])}
		if g.snapshots == nil {
			g.snapshots = make(map[int64][]*snapshot)
		}
		g.snapshots[page], u.snapshots = append(g.snapshots[page], shot), append(u.snapshots, shot)
		lo = end
	}
}

func (shot *snapshot) drop() {
	g := shot.of.guard
	page := shot.lo / g.page
	if g.snapshots[page] = without(g.snapshots[page], shot); len(g.snapshots[page]) == 0 {
		delete(g.snapshots, page)
	}
}

// eachSnapshot visits the snapshots that overlap a range.
func (g *blockGuard) eachSnapshot(lo, hi int64, visit func(*snapshot)) {
	for page := lo / g.page; page*g.page < hi && len(g.snapshots) > 0 && g.bytes != nil; page++ {
		for _, shot := range g.snapshots[page] {
			if shot.lo < hi && lo < shot.lo+int64(len(shot.bytes)) {
				visit(shot)
			}
		}
	}
}

// executeWatched runs a task, and keeps its writes from passing for the host's.
func (s *System) executeWatched(st *stream, t *task) error {
	uses := t.uses()
	for i := range uses {
		if u := &uses[i]; u.block.guard != nil && u.is(writes) {
			u.block.guard.eachSnapshot(u.start(), u.start()+u.extent(), s.compareSnapshot)
		}
	}
	err := s.execute(st, t)
	for i := range uses {
		if u := &uses[i]; u.block.guard != nil && u.is(writes) {
			u.block.guard.eachSnapshot(u.start(), u.start()+u.extent(), func(shot *snapshot) { copy(shot.bytes, shot.now()) })
		}
	}
	return err
}

func (s *System) compareAllSnapshots() {
	for _, q := range s.process.queues {
		for u := q.ring.next; u != &q.ring; u = u.next {
			for _, shot := range u.snapshots {
				s.compareSnapshot(shot)
			}
		}
	}
}

func (s *System) compareSnapshot(shot *snapshot) {
	u := shot.of
	if shot.spoilt || u.guard.bytes == nil || bytes.Equal(shot.bytes, shot.now()) {
		return
	}
	lo, hi, now := 0, len(shot.bytes), slices.Clone(shot.now())
	for lo < hi && now[lo] == shot.bytes[lo] {
		lo++
	}
	for lo < hi && now[hi-1] == shot.bytes[hi-1] {
		hi--
	}
	for _, other := range u.snapshots {
		other.spoilt = true
	}
	s.reportChange(u, shot.lo+int64(lo), shot.lo+int64(hi))
}

// reportChange reports a store whose own line is unknown, at the line of the task.
func (s *System) reportChange(u *pending, lo, hi int64) {
	r, at := u.guard.root, u.task.site
	s.findings.episode++
	s.report(subject{kind: KindRace, at: at, culprit: r.culprit()}, func(f *Finding) {
		verb := "read"
		if u.write {
			verb = "write"
		}
		f.Role, f.Related = "queued here", s.history(r)
		f.Message = fmt.Sprintf("the host changed %s while this %s on %s could still %s them; the store's own line is not known",
			s.bytesOf(r, lo, hi), s.noun(u.task.sort), s.streamName(u.stream), verb)
		f.Hint = fmt.Sprintf("call %s on that stream before the host writes these bytes", s.callName(at, "synchronize_stream"))
	})
}
