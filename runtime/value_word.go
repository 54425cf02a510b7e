package runtime

import (
	"encoding/binary"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A value wait is the one place where order depends on bytes. It follows the
// first write that makes its condition true, and none if that is true already.
// So the checker keeps the values of each word that streams write or wait for.

// A watchedWord is such a word.
type watchedWord struct {
	address
	// The value before the writes, and all that it followed. While there are no
	// writes, the value is the one in memory.
	base      uint64
	baseKnown bool
	baseClock vclock.Clock
	writes    []*wordWrite
}

// A wordWrite is a task that writes a watched word.
type wordWrite struct {
	taskRef
	word  *watchedWord
	clock vclock.Clock
	value uint64 // that it left, once it has been issued
}

// maxWordWrites is how many writes of a word are told apart. A wait that an older
// one would satisfy follows them all.
const maxWordWrites = 1 << 12

func (s *System) readWord(a address) (uint64, error) {
	var word [wordSize]byte
	err := s.backend.Read(word[:], a.ref())
	return binary.LittleEndian.Uint64(word[:]), err
}

// watchWord returns the history of the word at a, and starts one if there is none.
func (s *System) watchWord(a address) (*watchedWord, error) {
	b, lo := a.block, a.start()
	if b.words == nil {
		b.words = new(spans.Map[*watchedWord])
	}
	if known := b.words.First(lo, lo+wordSize, 0); known != nil && known.Value.state == live {
		return known.Value, nil
	}
	w := &watchedWord{address: a}
	b.words.Set(spans.Span[*watchedWord]{Lo: lo, Hi: lo + wordSize, Value: w})
	if s.order.Several() { // any thread may have written it
		w.baseClock = s.order.AllWaited()
	}
	pending := b.shadow.Conflicts(nil, s.order, nil, lo, lo+wordSize, false)
	if len(pending) == 1 && !s.order.Several() {
		if only, ok := s.onlyQueuedWrite(w); ok && only.stream.tasks.at(only.number).serial == pending[0].Note.serial {
			only.stamp = pending[0].By
			s.addWordWrite(w, only)
			return w, nil
		}
	}
	// What the word held before these writes can no longer be told, so every wait follows them.
	for _, c := range pending {
		st := s.streams[Stream(c.Note.stream)]
		if st == nil {
			continue // it was waited for before it was destroyed
		}
		s.order.Join(&w.baseClock, &st.clock)
		if err := s.runAdmitted(st); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// runAdmitted finishes all the tasks of st that can run.
func (s *System) runAdmitted(st *stream) error {
	if _, err := s.issue(st, st.admitted); err != nil {
		return err
	}
	return st.queue.Sync()
}

// onlyQueuedWrite returns the admitted task that has yet to write w, if there is just one.
func (s *System) onlyQueuedWrite(w *watchedWord) (only taskRef, ok bool) {
	count := 0
	for _, st := range s.streams {
		for n := st.issued; n < st.admitted; n++ {
			for _, u := range st.tasks.at(n).uses() {
				if lo, hi := u.firstShared(w.start(), w.start()+wordSize); u.block == w.block && u.is(writes) && lo < hi {
					only, count = taskRef{stream: st, number: n}, count+1
				}
			}
		}
	}
	return only, count == 1
}

// noteWordWrites adds a write of some bytes to the watched words among them.
func (s *System) noteWordWrites(by *actor, b *block, lo, hi int64) {
	for span := range b.words.Within(lo, hi) {
		switch w, st := span.Value, by.stream; {
		case w.state != live:
		case st == nil:
			w.writes = nil
			s.order.Hear(&w.baseClock, s.sched.Publish())
		default:
			s.addWordWrite(w, taskRef{st, st.admitted - 1, st.clock.Last()})
		}
	}
}

func (s *System) addWordWrite(w *watchedWord, by taskRef) {
	if s.forgetWordWrites(w); len(w.writes) == 0 {
		var err error
		w.base, err = s.readWord(w.address)
		w.baseKnown = err == nil && !s.awaitsWrite(w)
	}
	write := &wordWrite{taskRef: by, word: w}
	write.clock.Set(&by.stream.clock)
	w.writes = append(w.writes, write)
	pending := &by.stream.wordWrites
	at, _ := slices.BinarySearchFunc(*pending, by.number+1, func(w *wordWrite, n uint64) int { return int(int64(w.number - n)) })
	*pending = slices.Insert(*pending, at, write)
}

// awaitsWrite reports whether a write from before w was watched may not have run.
// Only a blocking callback can keep watchWord from running it.
func (s *System) awaitsWrite(w *watchedWord) bool {
	return s.callbacks > 0 && !s.order.Covers(nil, &w.baseClock)
}

// forgetWordWrites folds into the base the writes that every later wait follows.
func (s *System) forgetWordWrites(w *watchedWord) {
	for len(w.writes) > 0 {
		first := w.writes[0]
		if !first.issued() || !s.order.Follows(nil, first.stamp) && len(w.writes) < maxWordWrites {
			return
		}
		s.order.Join(&w.baseClock, &first.clock)
		w.base, w.baseKnown, w.writes = first.value, true, w.writes[1:]
	}
}

func (w *wordWrite) issued() bool { return w.number < w.stream.issued }

// keepWordValues notes what t, which has just been issued, leaves in watched words.
func (s *System) keepWordValues(st *stream, t *task) (err error) {
	for len(st.wordWrites) > 0 && st.wordWrites[0].number == st.issued && err == nil {
		w := st.wordWrites[0]
		st.wordWrites = st.wordWrites[1:]
		switch {
		case w.word.state != live:
		case t.op == opWriteValue && !t.void && st.context.stopped == nil:
			w.value = t.value
		default:
			if err = st.queue.Sync(); err == nil {
				w.value, err = s.readWord(w.word.address)
			}
		}
	}
	return err
}

// awaitWord reports whether the value wait t is met, and if so orders st after the
// writes that it needs. It returns the stream of the last of them, if there is one.
func (s *System) awaitWord(st *stream, t *task) (met bool, after *stream, err error) {
	w, err := s.watchWord(t.src().address)
	if err != nil {
		return false, nil, err
	}
	s.forgetWordWrites(w)
	followed := len(w.writes) - 1
	for followed >= 0 && !s.order.Follows(&st.clock, w.writes[followed].stamp) {
		followed--
	}
	needed := 0
	met = followed < 0 && len(w.writes) > 0 && w.baseKnown && t.cond.holds(w.base, t.value)
	for i := max(followed, 0); i < len(w.writes) && !met; i++ {
		write := w.writes[i]
		if ran, err := s.issue(write.stream, write.number+1); !ran || err != nil {
			return false, nil, err
		}
		met, needed = t.cond.holds(write.value, t.value), i+1
	}
	if !met { // by a write that the checker did not see
		value, err := s.readWord(w.address)
		if err != nil || !t.cond.holds(value, t.value) {
			return false, nil, err
		}
	}
	if followed < 0 {
		s.order.Join(&st.clock, &w.baseClock)
	}
	for _, write := range w.writes[followed+1 : needed] {
		s.order.Join(&st.clock, &write.clock)
		if after = write.stream; s.streams[after.handle] != nil {
			if err := after.queue.Sync(); err != nil {
				return false, nil, err
			}
		}
	}
	return true, after, nil
}
