// Package race remembers who last used each byte of a block, and finds the uses
// that have no order between them. It knows nothing of streams or ACL.
package race

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A Shadow remembers the accesses to one block that some thread may not
// follow, each with a note of type T. The zero Shadow has none.
//
// Each chain has a history of its own, with its last read and last write of every
// byte. Whoever follows the history's latest access skips the history unread, so
// ordered programs never search it. And since no chain overwrites another's
// history, one race hides no other.
type Shadow[T any] struct {
	histories []history[T] // spare storage lies beyond the length
	// With many histories, byChain finds one, and the settled ones are dropped only
	// after untilSweep more accesses.
	byChain    map[int]int
	untilSweep int
	writers    []int // with byChain, the histories that a read can conflict with
}

type history[T any] struct {
	last          vclock.Stamp
	reads, writes spans.Map[T]
	grids         []grid[T]
	wrote         bool
	pruneAt       int // the size at which to drop what is settled
}

const (
	minPrune = 1024
	// maxKept bounds a history while an idle thread keeps it from being settled.
	// Beyond it, accesses that are over are forgotten, and a race with one is missed.
	maxKept = 1 << 16
)

// An Access is a use of the bytes from Lo up to Hi.
type Access[T any] struct {
	Lo, Hi int64
	Write  bool
	Note   T
	By     vclock.Stamp
}

// Conflicts appends to found, for each chain, one earlier access that races with
// a use of the given bytes by c's latest task, cut down to the bytes they share.
// A nil c is the floor.
func (sh *Shadow[T]) Conflicts(found []Access[T], o *vclock.Order, c *vclock.Clock, lo, hi int64, write bool) []Access[T] {
	return sh.conflicts(found, len(sh.histories), o, c, lo, hi, write)
}

// maxRaces is how many races of one access Races finds. More would tell nobody
// anything, and a thousand streams that all race would cost a million reports.
const maxRaces = 16

// Races is Conflicts, up to a small number.
func (sh *Shadow[T]) Races(found []Access[T], o *vclock.Order, c *vclock.Clock, lo, hi int64, write bool) []Access[T] {
	return sh.conflicts(found, maxRaces, o, c, lo, hi, write)
}

func (sh *Shadow[T]) conflicts(found []Access[T], most int, o *vclock.Order, c *vclock.Clock, lo, hi int64, write bool) []Access[T] {
	count, onlyWriters := len(sh.histories), !write && sh.byChain != nil
	if onlyWriters {
		count = len(sh.writers)
	}
	for i := 0; i < count && most > 0; i++ {
		h := &sh.histories[i]
		if onlyWriters {
			h = &sh.histories[sh.writers[i]]
		}
		if c != nil && h.last.Chain() == c.Last().Chain() && h.last <= c.Last() {
			continue
		}
		if !write && !h.wrote {
			continue
		}
		seen := o.Seen(c, h.last.Chain())
		if h.last <= seen {
			continue
		}
		if a, ok := h.conflict(seen, lo, hi, write); ok {
			a.Lo, a.Hi = max(lo, a.Lo), min(hi, a.Hi)
			found, most = append(found, a), most-1
		}
	}
	return found
}

// conflict returns an access after seen that overlaps a range, and that writes
// unless the new access does.
func (h *history[T]) conflict(seen vclock.Stamp, lo, hi int64, write bool) (Access[T], bool) {
	if s := h.writes.First(lo, hi, uint64(seen)+1); s != nil {
		return Access[T]{s.Lo, s.Hi, true, s.Value, vclock.Stamp(s.Rank)}, true
	}
	for _, g := range h.grids {
		if row, ok := g.firstRow(lo, hi); ok && g.By > seen && (write || g.Write) {
			return row, true
		}
	}
	if write {
		if s := h.reads.First(lo, hi, uint64(seen)+1); s != nil {
			return Access[T]{s.Lo, s.Hi, false, s.Value, vclock.Stamp(s.Rank)}, true
		}
	}
	return Access[T]{}, false
}

// A grid is an access to many rows, kept whole.
type grid[T any] struct {
	Access[T]     // the first row
	pitch, height int64
}

// firstRow returns the first row that overlaps a range.
func (g grid[T]) firstRow(lo, hi int64) (Access[T], bool) {
	var n int64
	if lo >= g.Hi {
		n = (lo-g.Hi)/g.pitch + 1
	}
	row := Access[T]{g.Lo + n*g.pitch, g.Hi + n*g.pitch, g.Write, g.Note, g.By}
	return row, n < g.height && row.Lo < hi
}

// AddRows is Add for each of some rows that are a pitch apart, in constant space.
// Grids are searched one by one, so it is only for very many rows.
func (sh *Shadow[T]) AddRows(o *vclock.Order, first Access[T], pitch, height int64) {
	h := sh.history(o, first.By, first.Write)
	h.last = first.By
	h.grids = slices.DeleteFunc(h.grids, func(g grid[T]) bool {
		same := g.Lo == first.Lo && g.Hi == first.Hi && g.Write == first.Write && g.pitch == pitch && g.height == height
		return same || o.Settled(g.By)
	})
	h.grids = append(h.grids, grid[T]{first, pitch, height})
}

// Repeat is Conflicts and Add for the loop that uses a whole buffer on one chain
// again and again. It reports false, and does nothing, in any other case.
func (sh *Shadow[T]) Repeat(by vclock.Stamp, lo, hi int64, write bool, note *T) bool {
	if len(sh.histories) != 1 || sh.histories[0].last.Chain() != by.Chain() {
		return false
	}
	h := &sh.histories[0]
	s := h.uses(write).Only(lo, hi, uint64(by))
	if s != nil {
		s.Value, h.last = *note, by
	}
	return s != nil
}

func (h *history[T]) uses(write bool) *spans.Map[T] {
	if write {
		return &h.writes
	}
	return &h.reads
}

// Add remembers a non-empty access.
func (sh *Shadow[T]) Add(o *vclock.Order, a Access[T]) {
	h := sh.history(o, a.By, a.Write)
	h.last = a.By
	m := h.uses(a.Write)
	m.Set(spans.Span[T]{Lo: a.Lo, Hi: a.Hi, Rank: uint64(a.By), Value: a.Note})
	if m.Len() > minPrune+h.pruneAt {
		forget := o.Seen(nil, a.By.Chain())
		if m.Len() > maxKept {
			forget = o.LastDone(a.By.Chain())
		}
		h.reads.Prune(uint64(forget))
		h.writes.Prune(uint64(forget))
		h.pruneAt = 4 * (h.reads.Len() + h.writes.Len())
	}
}

// fewHistories is how many histories are searched one by one.
const fewHistories = 16

// history returns the history of a stamp's chain, which it starts if there is none.
func (sh *Shadow[T]) history(o *vclock.Order, by vclock.Stamp, write bool) *history[T] {
	own := -1
	if sh.untilSweep--; sh.byChain == nil || sh.untilSweep < 0 {
		own = sh.sweep(o, by.Chain())
	} else if i, ok := sh.byChain[by.Chain()]; ok {
		own = i
	}
	if own < 0 {
		if own = len(sh.histories); own < cap(sh.histories) {
			sh.histories = sh.histories[:own+1]
		} else {
			sh.histories = append(sh.histories, history[T]{})
		}
		if sh.byChain != nil {
			sh.byChain[by.Chain()] = own
		}
	}
	h := &sh.histories[own]
	if write && !h.wrote {
		if h.wrote = true; sh.byChain != nil {
			sh.writers = append(sh.writers, own)
		}
	}
	return h
}

// sweep drops the histories that are settled, but for that of one chain, whose
// index it returns. That is -1 if the chain has none.
func (sh *Shadow[T]) sweep(o *vclock.Order, chain int) (own int) {
	own = -1
	for i := 0; i < len(sh.histories); i++ {
		switch h := &sh.histories[i]; {
		case h.last.Chain() == chain:
			own = i
		case o.Settled(h.last):
			h.reads.Clear()
			h.writes.Clear()
			h.grids, h.pruneAt, h.wrote = nil, 0, false
			end := len(sh.histories) - 1
			*h, sh.histories[end] = sh.histories[end], *h
			sh.histories = sh.histories[:end]
			i--
		}
	}
	if sh.byChain, sh.writers = nil, sh.writers[:0]; len(sh.histories) > fewHistories {
		sh.byChain, sh.untilSweep = make(map[int]int, len(sh.histories)), 4*len(sh.histories)
		for i := range sh.histories {
			if sh.byChain[sh.histories[i].last.Chain()] = i; sh.histories[i].wrote {
				sh.writers = append(sh.writers, i)
			}
		}
	}
	return own
}
