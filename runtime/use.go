package runtime

// A use is a range of memory, and what a task does with it. A task's list of uses
// is all that the checker knows of it: races, unwritten bytes, owners and the
// lifetime of blocks all follow from that list.
type use struct {
	address
	length int64 // of the range, or of one row; above 0
	rows   *rows // nil if the range is in one piece
	mode   useMode
	param  uint16 // of a kernel, that names the range
}

// rows is the shape of a use with gaps.
type rows struct{ pitch, count int64 }

// A useMode is a set of things that a task does with a range. With none of them,
// the range only has to be there when the task runs.
type useMode uint16

const (
	reads     useMode = 1 << iota // it races with writes
	writes                        // it races with reads and writes
	needsAll                      // every byte must have been written
	needsSome                     // at least one byte must have been written
	defines                       // afterwards the bytes count as written
	inherits                      // afterwards they are as written as those of the use before
	outlives                      // it races with nothing, but must not be freed first
	computes                      // the device computes on it, and so must own it if it is managed
)

// The modes of the usual operands.
const (
	copySource    = reads
	copyTarget    = writes | inherits
	fillTarget    = writes | defines
	inputOperand  = reads | needsAll | computes
	outputOperand = writes | defines | computes
)

func (u *use) is(mode useMode) bool { return u.mode&mode != 0 }

func (u *use) height() int64 {
	if u.rows == nil {
		return 1
	}
	return u.rows.count
}

func (u *use) pitch() int64 {
	if u.rows == nil {
		return u.length
	}
	return u.rows.pitch
}

// extent returns the bytes from the start of the first row to the end of the last.
func (u *use) extent() int64 { return (u.height()-1)*u.pitch() + u.length }

// hasGaps reports whether some bytes within the extent are not used.
func (u *use) hasGaps() bool { return u.rows != nil && u.rows.pitch > u.length }

// maxSeparateRows bounds the memory that one use costs the checker. A taller one
// still races by its rows, but counts as writing its gaps and as needing nothing.
const maxSeparateRows = 1 << 14

func (u *use) isTall() bool { return u.hasGaps() && u.rows.count > maxSeparateRows }

// pieces yields the ranges of u's block that it uses.
func (u *use) pieces(yield func(lo, hi int64) bool) {
	lo := u.start()
	if !u.hasGaps() {
		yield(lo, lo+u.extent())
		return
	}
	for range u.rows.count {
		if !yield(lo, lo+u.length) {
			return
		}
		lo += u.rows.pitch
	}
}

// firstShared returns the first bytes of its block that u shares with a range.
// They are empty if there are none.
func (u *use) firstShared(lo, hi int64) (from, to int64) {
	start, length := u.start(), u.extent()
	if u.hasGaps() {
		if length = u.length; lo >= start+length {
			start += min((lo-start-length)/u.rows.pitch+1, u.rows.count-1) * u.rows.pitch
		}
	}
	return max(lo, start), min(hi, start+length)
}

// uses returns all the memory that t uses.
func (t *task) uses() []use {
	if t.extra != nil && t.manyUses != nil {
		return t.manyUses
	}
	return t.fewUses[:t.useCount]
}

// add appends one of the two uses that fit in the task itself.
func (t *task) add(a address, length int64, mode useMode) *use {
	u := &t.fewUses[t.useCount]
	u.address, u.length, u.mode = a, length, mode
	t.useCount++
	return u
}

// src and dst return the first and the last of the uses that were added.
func (t *task) src() *use { return &t.fewUses[0] }
func (t *task) dst() *use { return &t.fewUses[t.useCount-1] }

// freedRegion returns a region that t uses and that has ended, or nil.
func (t *task) freedRegion() *region {
	uses := t.uses()
	for i := range uses {
		if uses[i].state != live {
			return uses[i].region
		}
	}
	return nil
}
