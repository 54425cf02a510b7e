package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// Bytes count as written once the task that writes them is admitted. If that
// task is then dropped, they are unwritten after all.

// A firstWrite is a range that a task which has yet to be issued is the first to write.
type firstWrite struct {
	number uint64 // of the task
	block  *block
	was    spans.Span[blank]
}

// noteFirstWrites keeps what the task that st has just admitted is about to make written.
func (st *stream) noteFirstWrites(u *use) {
	if over := slices.IndexFunc(st.firstWrites, func(w firstWrite) bool { return w.number >= st.issued }); over < 0 {
		st.firstWrites = st.firstWrites[:0]
	} else {
		st.firstWrites = st.firstWrites[over:]
	}
	if u.isTall() {
		return
	}
	for lo, hi := range u.pieces {
		for span := range u.block.unwritten.Within(lo, hi) {
			st.firstWrites = append(st.firstWrites, firstWrite{st.admitted - 1, u.block, span})
		}
	}
}

// unwrite undoes the first writes of the tasks of st from a number up to another,
// which will never run. Bytes that another stream writes too are left alone.
func (s *System) unwrite(st *stream, from, upTo uint64) {
	at, _ := slices.BinarySearchFunc(st.firstWrites, from, func(w firstWrite, n uint64) int { return int(int64(w.number - n)) })
	for _, w := range st.firstWrites[at:] {
		if w.number >= upTo {
			break
		}
		if w.block.root.state != live {
			continue
		}
		writers := w.block.shadow.Conflicts(nil, s.order, nil, w.was.Lo, w.was.Hi, false)
		if !slices.ContainsFunc(writers, func(c conflict) bool { return Stream(c.Note.stream) != st.handle }) {
			w.was.Value.dropped = st.tasks.at(w.number).site
			w.block.unwritten.Set(w.was)
		}
	}
}
