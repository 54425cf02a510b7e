package race

import (
	"slices"

	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A Shadow remembers the queued accesses to one block that the host has not
// waited for, each with a note of type T. The zero Shadow has none.
//
// Each chain has a lane of its own, with its last read and last write of every
// byte. Whoever follows the lane's latest access skips the lane unread, so
// ordered programs never search it. And since no chain overwrites another's
// history, one race hides no other.
type Shadow[T any] struct {
	lanes []lane[T] // spare storage lies beyond the length
}

type lane[T any] struct {
	last          Stamp
	reads, writes spans.Map[T]
	grids         []grid[T]
	pruneAt       int // the size at which to drop what the host has passed
}

const minPrune = 1024

// An Access is a use of the bytes from Lo up to Hi.
type Access[T any] struct {
	Lo, Hi int64
	Write  bool
	Note   T
}

// Conflicts appends to found, for each chain, one earlier access that races with
// a use of the given bytes by c's latest task, cut down to the bytes they share.
// A nil c is the host.
func (sh *Shadow[T]) Conflicts(found []Access[T], o *Order, c *Clock, lo, hi int64, write bool) []Access[T] {
	for i := range sh.lanes {
		l := &sh.lanes[i]
		if c != nil && l.last.chain() == c.last.chain() {
			continue
		}
		if !write && l.writes.Len() == 0 && len(l.grids) == 0 {
			continue
		}
		seen := o.seen(c, l.last.chain())
		if l.last <= seen {
			continue
		}
		if a, ok := l.conflict(seen, lo, hi, write); ok {
			a.Lo, a.Hi = max(lo, a.Lo), min(hi, a.Hi)
			found = append(found, a)
		}
	}
	return found
}

// conflict returns an access after seen that overlaps a range, and that writes
// unless the new access does.
func (l *lane[T]) conflict(seen Stamp, lo, hi int64, write bool) (Access[T], bool) {
	if s := l.writes.First(lo, hi, uint64(seen)+1); s != nil {
		return Access[T]{s.Lo, s.Hi, true, s.Value}, true
	}
	for _, g := range l.grids {
		if row, ok := g.firstRow(lo, hi); ok && g.by > seen && (write || g.Write) {
			return row, true
		}
	}
	if write {
		if s := l.reads.First(lo, hi, uint64(seen)+1); s != nil {
			return Access[T]{s.Lo, s.Hi, false, s.Value}, true
		}
	}
	return Access[T]{}, false
}

// A grid is an access to many rows, kept whole.
type grid[T any] struct {
	Access[T]     // the first row
	pitch, height int64
	by            Stamp
}

// firstRow returns the first row that overlaps a range.
func (g grid[T]) firstRow(lo, hi int64) (Access[T], bool) {
	var n int64
	if lo >= g.Hi {
		n = (lo-g.Hi)/g.pitch + 1
	}
	row := Access[T]{g.Lo + n*g.pitch, g.Hi + n*g.pitch, g.Write, g.Note}
	return row, n < g.height && row.Lo < hi
}

// AddRows is Add for each of some rows that are a pitch apart, in constant space.
// Grids are searched one by one, so it is only for very many rows.
func (sh *Shadow[T]) AddRows(o *Order, by Stamp, first Access[T], pitch, height int64) {
	l := sh.lane(o, by)
	l.last = by
	l.grids = slices.DeleteFunc(l.grids, func(g grid[T]) bool {
		same := g.Lo == first.Lo && g.Hi == first.Hi && g.Write == first.Write && g.pitch == pitch && g.height == height
		return same || o.Done(g.by)
	})
	l.grids = append(l.grids, grid[T]{first, pitch, height, by})
}

// Repeat is Conflicts and Add for the loop that uses a whole buffer on one chain
// again and again. It reports false, and does nothing, in any other case.
func (sh *Shadow[T]) Repeat(by Stamp, lo, hi int64, write bool, note *T) bool {
	if len(sh.lanes) != 1 || sh.lanes[0].last.chain() != by.chain() {
		return false
	}
	l := &sh.lanes[0]
	s := l.uses(write).Only(lo, hi, uint64(by))
	if s != nil {
		s.Value, l.last = *note, by
	}
	return s != nil
}

func (l *lane[T]) uses(write bool) *spans.Map[T] {
	if write {
		return &l.writes
	}
	return &l.reads
}

// Add remembers a non-empty access by the task with the given stamp.
func (sh *Shadow[T]) Add(o *Order, by Stamp, a Access[T]) {
	l := sh.lane(o, by)
	l.last = by
	m := l.uses(a.Write)
	m.Set(spans.Span[T]{Lo: a.Lo, Hi: a.Hi, Rank: uint64(by), Value: a.Note})
	if m.Len() > minPrune+l.pruneAt {
		passed := uint64(o.chains[by.chain()].host)
		l.reads.Prune(passed)
		l.writes.Prune(passed)
		l.pruneAt = 4 * (l.reads.Len() + l.writes.Len())
	}
}

// lane returns the lane of a stamp's chain. On the way it drops the other lanes
// that the host has passed.
func (sh *Shadow[T]) lane(o *Order, by Stamp) *lane[T] {
	own := -1
	for i := 0; i < len(sh.lanes); i++ {
		switch l := &sh.lanes[i]; {
		case l.last.chain() == by.chain():
			own = i
		case o.Done(l.last):
			l.reads.Clear()
			l.writes.Clear()
			l.grids, l.pruneAt = nil, 0
			end := len(sh.lanes) - 1
			*l, sh.lanes[end] = sh.lanes[end], *l
			sh.lanes = sh.lanes[:end]
			i--
		}
	}
	if own < 0 {
		if own = len(sh.lanes); own < cap(sh.lanes) {
			sh.lanes = sh.lanes[:own+1]
		} else {
			sh.lanes = append(sh.lanes, lane[T]{})
		}
	}
	return &sh.lanes[own]
}
