package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// Some reads take bytes where the checker cannot follow them: into a list, a
// file, or another interpreter. It must then judge at once whether the unwritten
// ones are a mistake, or padding that the program is about to crop.

// hostReads reports the unwritten bytes that the calling thread reads, if they
// matter for its purpose.
func (s *System) hostReads(by *actor, r *region, lo, hi int64) {
	b := r.block
	if b.unwritten.Len() == 0 {
		return
	}
	switch purpose := s.self().purpose; {
	case purpose == bridge.ToCopy:
	case purpose >= bridge.ToUnpack && b.onlyRowPadding(lo, hi):
	case purpose == bridge.ToSave && b.onlyEndPadding(lo, hi):
	default:
		s.needWritten(by, r, lo, hi)
	}
}

// markPadding notes that the gaps of a use which has just been written are padding.
func (s *System) markPadding(u *use) {
	s.blanks = s.blanks[:0]
	for _, hi := range u.pieces {
		for span := range u.block.unwritten.Within(hi, hi+u.pitch()-u.length) {
			span.Value.padding = true
			s.blanks = append(s.blanks, span)
		}
	}
	for _, span := range s.blanks {
		u.block.unwritten.Set(span)
	}
}

// gaps yields the unwritten parts of a range, with neighbours joined. Each has the
// value of its first byte.
func (b *block) gaps(lo, hi int64) func(yield func(spans.Span[blank]) bool) {
	return func(yield func(spans.Span[blank]) bool) {
		var gap spans.Span[blank]
		for span := range b.unwritten.Within(lo, hi) {
			if gap.Lo < gap.Hi && gap.Hi == span.Lo {
				gap.Hi = span.Hi
				continue
			}
			if gap.Lo < gap.Hi && !yield(gap) {
				return
			}
			gap = span
		}
		if gap.Lo < gap.Hi {
			yield(gap)
		}
	}
}

// onlyRowPadding reports whether all that is unwritten in a range lies between
// rows: those of a 2D copy, or several of one length that were written one by one.
// A row must be longer than a word, or a wrong stride would pass for padding.
func (b *block) onlyRowPadding(lo, hi int64) bool {
	marked, regular, count, rowLength := true, true, 0, int64(0)
	for gap := range b.gaps(lo, hi) {
		if count++; count == 1 {
			rowLength = gap.Lo - lo
		}
		marked = marked && gap.Value.padding
		regular = regular && gap.Lo-lo == rowLength
		lo = gap.Hi
	}
	return marked || regular && count > 1 && rowLength > wordSize
}

// onlyEndPadding reports whether a range is unwritten just where it was rounded up.
func (b *block) onlyEndPadding(lo, hi int64) bool {
	const leastAlignment = 16
	for gap := range b.gaps(lo, hi) {
		size := hi - lo
		alignment := size & -size
		return gap.Hi == hi && alignment >= leastAlignment && hi-gap.Lo < min(alignment, gap.Lo-lo)
	}
	return true
}
