package bridge

// Unwritten is the door by which the interpreter follows bytes that nothing has
// written out of the runtime's blocks and into its own buffers. Copying them is
// then no finding, and using the copy is one.
type Unwritten interface {
	// At returns the Blanks of the live block around ptr, counted from ptr, or nil.
	At(ptr uint64) Blanks
	// New returns the Blanks of a buffer that has no address, and that the present
	// call has made. It returns nil if the checker is off.
	New(size int, unwritten bool) Blanks
	// ReadFor says why the current thread reads memory until it calls done.
	ReadFor(Purpose) (done func())
	// CopyOut is HostMemory.ReadHost for a copy that can be followed. It reports
	// unwritten bytes only if the range has no others, as then they are no padding.
	CopyOut(ptr uint64, size int) (Copy, error)
}

// A Copy is the bytes of a range of host memory.
type Copy struct {
	Data []byte
	// Shared means that other copies have the same Data, which must not be changed.
	Shared bool
	// Source is what the copy inherits, or nil if it counts as written.
	Source Blanks
}

// Blanks says which bytes of a buffer nothing has written.
type Blanks interface {
	// Read raises a finding if some of the bytes are unwritten, and that matters.
	Read(offset, n int)
	// Write notes that bytes have a value, and reports whether any are left that have none.
	Write(offset, n int) (anyLeft bool)
	// Within reports whether some, and whether all, of a range is unwritten.
	Within(offset, n int) (some, all bool)
	// Inherit notes that n bytes are a copy of those at an offset in another buffer.
	Inherit(at, n int, from Blanks, offset int)
	// Adopt takes over the Blanks of the buffer that has just been given this address.
	Adopt(Blanks)
	// Spread notes that n bytes were all made from one unwritten byte of another buffer.
	Spread(at, n int, from Blanks, offset int)
}

// A Purpose says why the host reads bytes, and so whether they must have been written.
type Purpose uint8

// The purposes.
const (
	// ToUse needs every byte.
	ToUse Purpose = iota
	// ToUnpack makes values that cannot be followed any further. It lets the
	// padding between rows pass.
	ToUnpack
	// ToSave also lets the padding at the end of an aligned buffer pass.
	ToSave
	// ToCopy needs none.
	ToCopy
)
