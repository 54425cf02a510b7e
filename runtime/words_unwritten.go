package runtime

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// reportUnwritten reports a read of some bytes of r's block, of which b is the first that nothing wrote.
func (s *System) reportUnwritten(by *actor, r *region, lo, hi int64, b spans.Span[blank]) {
	at, source := s.siteOf(by), b.Value
	s.report(subject{kind: KindUninitialized, at: at, other: source.from.site}, func(f *Finding) {
		who := "the host"
		if f.Role = "read here"; by.stream != nil {
			who, f.Role = english.Article(s.noun(by.sort)), "queued here"
		} else if by.op == opWork {
			who = english.Article(s.noun(by.sort))
		}
		f.Message = fmt.Sprintf("%s reads %s, which nothing has written", who, s.bytesOf(r, max(lo, b.Lo), min(hi, b.Hi)))
		if source.via != 0 {
			f.Message = fmt.Sprintf("%s reads %s, a copy of bytes of %s that nothing has written",
				who, s.bytesOf(r, max(lo, b.Lo), min(hi, b.Hi)), s.regionName(source.from))
		}
		f.Related = append(s.places(source.via, "copied here"), s.history(source.from)...)
		if source.left != source.via {
			f.Related = append(s.places(source.left, "first copied here"), f.Related...)
		}
		f.Hint = fmt.Sprintf("write or memset %s before %s: new memory is not zeroed", s.regionName(source.from), s.line(cmp.Or(source.left, at), at))
		if source.from.base == 0 {
			f.Hint = fmt.Sprintf("make the array at %s with np.zeros, or fill it before %s: np.empty does not", s.line(source.from.site, at), s.line(at, at))
		}
		if source.dropped != 0 {
			f.Related = append(s.places(source.dropped, "queued here, and dropped"), f.Related...)
			f.Hint = fmt.Sprintf("the task from %s would have written them, but it was dropped before it ran: wait for it first, or queue it again", s.line(source.dropped, at))
		} else if source.padding {
			f.Hint = "these bytes are padding between rows: crop each row to its width before it is used"
		} else if unit := max(likelyElementSize(b.Lo-lo, hi-lo), likelyElementSize(b.Lo, r.block.root.size)); unit != 0 {
			f.Hint += fmt.Sprintf("; just 1/%d of it was written, so a count may be in elements where bytes were meant", unit)
		} else if by.op == opReduce {
			f.Hint += ", and a reduce reads its destination too"
		}
	})
}
