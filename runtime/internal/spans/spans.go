// Package spans maps disjoint ranges of integers to values.
//
// The map is a B-tree of two levels: sorted leaves of bounded size under one
// sorted slice. The usual map has one leaf with one span, where every operation
// is a few comparisons and allocates nothing, and a million scattered spans still
// cost only a short memmove each.
package spans

import (
	"iter"
	"slices"
)

// A Span gives a value to the range from Lo up to Hi. Its Rank lets First pass
// over whole leaves of spans that are of no interest.
type Span[V any] struct {
	Lo, Hi int64
	Rank   uint64
	Value  V
}

// A Map is a set of disjoint spans. The zero Map is empty.
type Map[V any] struct {
	leaves []leaf[V] // none is empty, unless it is the only one
	len    int
}

type leaf[V any] struct {
	spans []Span[V]
	top   uint64 // no span has a higher rank
}

const maxLeaf = 96

// Len returns the number of spans.
func (m *Map[V]) Len() int { return m.len }

// seek returns the position of the first span that ends after at, or else the
// end of the last leaf. There must be a leaf.
func (m *Map[V]) seek(at int64) (leaf, index int) {
	for end := len(m.leaves) - 1; leaf < end; {
		mid := (leaf + end) / 2
		if spans := m.leaves[mid].spans; spans[len(spans)-1].Hi > at {
			end = mid
		} else {
			leaf = mid + 1
		}
	}
	spans := m.leaves[leaf].spans
	for end := len(spans); index < end; {
		if mid := (index + end) / 2; spans[mid].Hi > at {
			end = mid
		} else {
			index = mid + 1
		}
	}
	return leaf, index
}

// Only returns the map's one span if that is exactly the given range, after
// raising its rank. Otherwise it returns nil. It is Set for the commonest case.
func (m *Map[V]) Only(lo, hi int64, rank uint64) *Span[V] {
	if m.len != 1 {
		return nil
	}
	l := &m.leaves[0]
	s := &l.spans[0]
	if s.Lo != lo || s.Hi != hi {
		return nil
	}
	s.Rank, l.top = rank, max(l.top, rank)
	return s
}

// Set adds s, which must not be empty, in place of whatever it overlaps.
func (m *Map[V]) Set(s Span[V]) {
	if m.leaves == nil {
		m.leaves = make([]leaf[V], 1)
	}
	k, i := m.seek(s.Lo)
	l := &m.leaves[k]
	l.top = max(l.top, s.Rank)
	switch {
	case i == len(l.spans):
		l.spans = append(l.spans, s)
	case l.spans[i].Lo == s.Lo && l.spans[i].Hi == s.Hi:
		l.spans[i] = s
		return
	default:
		i = m.cut(k, i, s.Lo, s.Hi)
		l.spans = slices.Insert(l.spans, i, s)
	}
	m.len++
	if len(l.spans) > maxLeaf {
		m.split(k)
	}
}

// Delete empties a range, and trims the spans that reach into it.
func (m *Map[V]) Delete(lo, hi int64) {
	if m.len == 0 || lo >= hi {
		return
	}
	k, i := m.seek(lo)
	m.cut(k, i, lo, hi)
	switch n := len(m.leaves[k].spans); {
	case n > maxLeaf:
		m.split(k)
	case n == 0 && len(m.leaves) > 1:
		m.leaves = slices.Delete(m.leaves, k, k+1)
	}
}

// cut empties a range that starts at position (k, i), and returns the index of
// the hole in leaf k. That leaf stays in place, even if it is now empty or too full.
func (m *Map[V]) cut(k, i int, lo, hi int64) int {
	if l := &m.leaves[k]; i < len(l.spans) && l.spans[i].Lo < lo {
		rest := l.spans[i]
		l.spans[i].Hi = lo
		i++
		if rest.Hi > hi {
			rest.Lo = hi
			l.spans = slices.Insert(l.spans, i, rest)
			m.len++
			return i
		}
	}
	next := k
	for from := i; next < len(m.leaves) && m.cutFront(next, from, hi); from = 0 {
		next++
	}
	if next > k+1 {
		m.leaves = slices.Delete(m.leaves, k+1, next)
	}
	return i
}

// cutFront removes what lies below hi in leaf k, from an index on. It reports
// whether that reached the end of the leaf.
func (m *Map[V]) cutFront(k, from int, hi int64) bool {
	l := &m.leaves[k]
	to := from
	for to < len(l.spans) && l.spans[to].Hi <= hi {
		to++
	}
	if to < len(l.spans) {
		l.spans[to].Lo = max(l.spans[to].Lo, hi)
	}
	l.spans = slices.Delete(l.spans, from, to)
	m.len -= to - from
	return from == len(l.spans)
}

func (m *Map[V]) split(k int) {
	l := &m.leaves[k]
	half := len(l.spans) / 2
	right := leaf[V]{append(make([]Span[V], 0, maxLeaf+2), l.spans[half:]...), l.top}
	l.spans = slices.Delete(l.spans, half, len(l.spans))
	m.leaves = slices.Insert(m.leaves, k+1, right)
}

// Clear empties the map, and keeps one leaf's storage.
func (m *Map[V]) Clear() {
	if m.len == 0 {
		return
	}
	first := m.leaves[0].spans
	clear(first)
	if len(m.leaves) > 1 {
		m.leaves = make([]leaf[V], 1)
	}
	m.leaves[0], m.len = leaf[V]{spans: first[:0]}, 0
}

// Prune removes the spans whose rank is at most rank.
func (m *Map[V]) Prune(rank uint64) {
	old := m.leaves
	*m = Map[V]{}
	for _, l := range old {
		for _, s := range l.spans {
			if s.Rank > rank {
				m.Set(s)
			}
		}
	}
}

// First returns the lowest span that overlaps a range and has at least the given
// rank, or nil. The pointer is good until the map next changes.
func (m *Map[V]) First(lo, hi int64, rank uint64) *Span[V] {
	if m.len == 0 || lo >= hi {
		return nil
	}
	for k, i := m.seek(lo); k < len(m.leaves) && m.leaves[k].spans[0].Lo < hi; k, i = k+1, 0 {
		l := &m.leaves[k]
		for ; l.top >= rank && i < len(l.spans) && l.spans[i].Lo < hi; i++ {
			if l.spans[i].Rank >= rank {
				return &l.spans[i]
			}
		}
	}
	return nil
}

// Within yields, in order, the part of each span that lies in a range. The map
// must not change meanwhile.
func (m *Map[V]) Within(lo, hi int64) iter.Seq[Span[V]] {
	return func(yield func(Span[V]) bool) {
		if m.len == 0 || lo >= hi {
			return
		}
		for k, i := m.seek(lo); k < len(m.leaves); k, i = k+1, 0 {
			for _, s := range m.leaves[k].spans[i:] {
				s.Lo, s.Hi = max(s.Lo, lo), min(s.Hi, hi)
				if s.Lo >= hi || !yield(s) {
					return
				}
			}
		}
	}
}
