package bridge

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Process is the door for a real process, written in C or run by CPython. Its
// threads are the system's, and its loads and stores go straight to memory. The
// caller keeps one lock round every use of the System.
type Process interface {
	// Adopt makes the System take its addresses from space. It comes before any other call.
	Adopt(space AddressSpace)

	// Settle brings the protection of pages up to date. It must come before the
	// program runs again, and so after each call and before each wait.
	Settle()
	// Reguard closes what Fault has opened, at the next Settle.
	Reguard()
	// Fault explains a load or a store that the system refused.
	Fault(ptr uint64, size int, write bool) Verdict
	// CheckReach refuses a range that the host cannot load from, and touches nothing.
	CheckReach(ptr uint64, size int) error
	// Nudge is called a few times a second. It runs the tasks that the program may
	// be waiting for by watching memory, and looks at the words that streams wait for.
	Nudge() error

	// EndCallback ends the calling thread's callback, whose function returned ErrHandedBack.
	EndCallback() error
	// EndThread forgets the calling thread, which is ending.
	EndThread()
	// DescribeStall says what holds up the wait that the calling thread is in, or
	// returns "" if that is only a callback's work.
	DescribeStall() string
	// ReportLeaks reports what Close would. Nothing is released, as other threads may still run.
	ReportLeaks()
}

// ErrHandedBack is what a callback's function returns if its caller will do the work
// once ProcessReport has returned. The callback counts as running until EndCallback.
var ErrHandedBack = errors.New("the callback was handed back")

// A Verdict says what a refused load or store was.
type Verdict uint8

// The verdicts.
const (
	// Raced means that it met a guard. That has been reported, and the block is open.
	Raced Verdict = iota
	// Unguarded means that no guard is there now. Another thread may just have lifted it.
	Unguarded
	// Unreachable means that the host has no memory there, which has been reported.
	// It meets zeros until the next call.
	Unreachable
)

// An AddressSpace is a range of real addresses in which nothing can be reached at first.
type AddressSpace interface {
	Range() (base uint64, size int64)
	PageSize() int64
	// CanProtect reports whether Protect leaves the bytes from Map open.
	CanProtect() bool
	// Map opens the pages of a block, which hold zeros, and returns its bytes as the runtime sees them.
	Map(base uint64, size int64) ([]byte, error)
	Unmap(base uint64, size int64)
	// Protect sets what the program may do with whole pages, and reports whether it could.
	Protect(start uint64, size int64, may Permission) bool
	// Borrow returns the program's own memory at ptr, outside the range.
	// That is the whole of an object if its bounds are known, and else size bytes.
	Borrow(ptr uint64, size int) (memory Borrowed, ok bool)
}

// A Permission is what the program may do with a page.
type Permission uint8

// The permissions.
const (
	MayWrite Permission = iota
	MayRead
	MayNot
)

// Borrowed is some of the program's own memory.
type Borrowed struct {
	Base  uint64
	Bytes []byte
	// The rest is known only for an object of a front end's.
	Taken     site.ID // where its address was taken
	Dropped   bool    // the program has let go of it
	Temporary bool    // and did so at Taken
}
