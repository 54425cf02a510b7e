package runtime

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A blank says where some bytes that nothing wrote came from.
type blank struct {
	from *region // the allocation
	// The first and the last copy that carried them, if any.
	left, via site.ID
	dropped   site.ID // a task that would have written them, if any
	padding   bool    // they lie between the rows of a 2D copy
}

// copiedAt returns what is known of a copy of the bytes.
func (b blank) copiedAt(at site.ID) blank {
	b.left, b.via = cmp.Or(b.left, at), at
	return b
}

// unknowable reports whether a task may find bytes written that are not written
// yet: a blocking callback ahead of it has still to run. Where threads have their
// own clocks, such a task is not checked until the callback has returned.
func (s *System) unknowable(by *actor) bool {
	return by.stream != nil && s.callbacks > 0 && s.threadClock() == nil
}

// written notes that size bytes at a have a value.
func (a address) written(size int64) {
	if u := &a.block.unwritten; u.Len() > 0 {
		u.Delete(a.start(), a.start()+size)
	}
}

// checkUnwritten reports the unwritten bytes that t needs, and then notes what it writes.
func (s *System) checkUnwritten(by *actor, t *task, raced []bool) {
	uses := t.uses()
	for i := range uses {
		if u := &uses[i]; !raced[i] && s.mayNeedUnwritten(t, u) {
			for lo, hi := range u.pieces {
				s.needWritten(by, u.region, lo, hi)
			}
		}
	}
	for i := range uses {
		u := &uses[i]
		if !u.is(defines | inherits) {
			continue
		}
		if by.stream != nil {
			by.stream.noteFirstWrites(u)
		}
		switch {
		case u.isTall():
			u.written(u.extent())
		case u.is(inherits):
			s.inherit(by, u, &uses[i-1], raced[i-1])
		case t.op == opLaunch:
			s.noteStores(t.launch, u)
		default:
			for lo, hi := range u.pieces {
				u.block.unwritten.Delete(lo, hi)
			}
		}
		if u.hasGaps() && !u.isTall() {
			s.markPadding(u)
		}
	}
}

// mayNeedUnwritten reports whether it is a mistake if some byte of u is unwritten.
func (s *System) mayNeedUnwritten(t *task, u *use) bool {
	switch {
	case u.block.unwritten.Len() == 0 || u.isTall():
		return false
	case u.is(needsSome):
		return u.block.allUnwritten(u.start(), u.start()+u.extent())
	case t.op == opLaunch:
		return u.is(needsAll) && t.launch.mayLoadUnwritten(int(u.param))
	}
	return u.is(needsAll)
}

func (b *block) allUnwritten(lo, hi int64) bool {
	for span := range b.unwritten.Within(lo, hi) {
		if span.Lo != lo {
			break
		}
		lo = span.Hi
	}
	return lo == hi
}

// inherit is copyUnwritten for each row of a copy.
func (s *System) inherit(by *actor, dst, src *use, raced bool) {
	length, height := dst.length, dst.height()
	if !dst.hasGaps() && !src.hasGaps() || src.isTall() {
		length, height, raced = dst.extent(), 1, raced || src.isTall()
	}
	for row := range height {
		s.copyUnwritten(by, dst.block, src.block, dst.start()+row*dst.pitch(), src.start()+row*src.pitch(), length, raced)
	}
}

// copyUnwritten makes bytes of dst as written or unwritten as those of src that are
// copied there. After a race nothing is known, and one finding is enough.
func (s *System) copyUnwritten(by *actor, dst, src *block, to, from, size int64, raced bool) {
	s.blanks = s.blanks[:0]
	if src.unwritten.Len() > 0 && !raced && !s.unknowable(by) {
		for b := range src.unwritten.Within(from, from+size) {
			s.blanks = append(s.blanks, spans.Span[blank]{Lo: b.Lo - from + to, Hi: b.Hi - from + to, Value: b.Value.copiedAt(s.siteOf(by))})
		}
	}
	dst.unwritten.Delete(to, to+size)
	for _, b := range s.blanks {
		dst.unwritten.Set(b)
	}
}

// needWritten reports bytes that nothing wrote, where their value matters.
func (s *System) needWritten(by *actor, r *region, lo, hi int64) {
	b := r.block.unwritten.First(lo, hi, 0)
	if b == nil || s.unknowable(by) {
		return
	}
	s.reportUnwritten(by, r, lo, hi, *b)
}
