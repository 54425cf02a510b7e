package object

// This file puts the library in order after a run that was cut short. A limit or a
// cancellation skips finally clauses and __exit__ methods, yet the interpreter
// can be used again, so locks must not stay held, nor output redirected.

import "slices"

// An Undoer takes back something that a thread has begun.
type Undoer interface{ Undo(m *Machine) }

type undo struct {
	Undoer
	serial uint64
}

// Begin notes that t has begun u, which is undone if t is cut short before Finish.
func (t *Thread) Begin(u Undoer) {
	t.begun++
	t.undos = append(t.undos, undo{u, t.begun})
}

// Finish withdraws a Begin. Any thread may call it.
func (t *Thread) Finish(u Undoer) {
	for i, begun := range slices.Backward(t.undos) {
		if begun.Undoer == u {
			t.undos = slices.Delete(t.undos, i, i+1)
			return
		}
	}
}

// Begun returns a mark for [Machine.UndoSince].
func (t *Thread) Begun() uint64 { return t.begun }

// UndoSince undoes, newest first, what the running thread has begun since mark
// and not finished. The error that cut it short does not stop that.
func (m *Machine) UndoSince(mark uint64) {
	t := m.Thread()
	m.budget.undoing, t.Deaf = true, 0
	for last := len(t.undos) - 1; last >= 0 && t.undos[last].serial > mark; last = len(t.undos) - 1 {
		u := t.undos[last]
		t.undos = t.undos[:last]
		u.Undo(m)
	}
	m.budget.undoing = false
}

// mayFinishLibraryCall puts off the end of a run for a while inside a library
// module, which would otherwise be left with, say, half an item in a queue.
func (m *Machine) mayFinishLibraryCall() bool {
	b := &m.budget
	if call := m.Caller(); b.reprieve < maxOvertime && call != nil && IsLibraryFile(call.File) {
		b.reprieve++
		return true
	}
	b.reprieve = 0
	return false
}
