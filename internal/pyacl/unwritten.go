package pyacl

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
)

// This file follows bytes that nothing has written through the script's own buffers.

// An unaddressed watches storage that has no address yet, and so no watcher.
type unaddressed struct {
	*Bindings
	storage *object.Storage
	blanks  bridge.Blanks // nil if every byte has been written
	shared  bool          // other storage has the same bytes, until this gets an address
}

func (u *unaddressed) Access(offset, n int, write bool) {
	switch {
	case u.blanks == nil:
	case !write:
		u.blanks.Read(offset, n)
	case !u.blanks.Write(offset, n):
		u.storage.Watcher = nil
	}
}

func (*unaddressed) Moved() {}

// ReadFor is that of object.Tracker, for both kinds of watcher.
func (b *Bindings) ReadFor(purpose bridge.Purpose) (done func()) {
	return b.rt.Unwritten.ReadFor(purpose)
}

// PassOn is that of object.Tracker, for both kinds of watcher.
func (b *Bindings) PassOn(from, to object.View) {
	b.inherit(to, b.blanksOf(from.Storage), from)
}

func (b *Bindings) blanksOf(storage *object.Storage) bridge.Blanks {
	switch w := storage.Watcher.(type) {
	case *unaddressed:
		return w.blanks
	case *watcher:
		if w.Bindings == b {
			return b.rt.Unwritten.At(w.ptr)
		}
	}
	return nil
}

// inherit gives to the unwritten bytes that source has within the range of from.
// If the order or the size of the bytes has changed, that is all of them or none.
func (b *Bindings) inherit(to object.View, source bridge.Blanks, from object.View) {
	if source == nil {
		return
	}
	some, all := source.Within(from.Offset, from.Len)
	alike := !from.Strided && from.Len == to.Len
	if !some || !alike && !all {
		return
	}
	if to.Storage.Watcher == nil {
		b.startTracking(to.Storage, false)
	}
	switch target := b.blanksOf(to.Storage); {
	case target == nil:
	case alike:
		target.Inherit(to.Offset, to.Len, source, from.Offset)
	default:
		target.Spread(to.Offset, to.Len, source, from.Offset)
	}
}

func (b *Bindings) startTracking(storage *object.Storage, unwritten bool) {
	if blanks := b.rt.Unwritten.New(storage.Len(), unwritten); blanks != nil {
		storage.Watcher = &unaddressed{Bindings: b, storage: storage, blanks: blanks}
	}
}

// copyOut returns a bytes object with a copy of host memory, which is as unwritten as that is.
func (c *call) copyOut(ptr uint64, size int) (Value, error) {
	if _, follows := c.interpreter.(ownInterpreter); !follows {
		data, err := c.rt.HostMemory.ReadHost(ptr, size)
		return c.bytes(data), err
	}
	read, err := c.rt.Unwritten.CopyOut(ptr, size)
	if err != nil {
		return nil, err
	}
	copied := object.NewBytes(read.Data)
	c.inherit(copied.Buffer(), read.Source, object.View{Len: size})
	if read.Shared {
		u, ok := copied.Storage.Watcher.(*unaddressed)
		if !ok {
			u = &unaddressed{Bindings: c.Bindings, storage: &copied.Storage}
		}
		u.shared, copied.Storage.Watcher = true, u
	}
	return copied, nil
}

// wrap gives storage an address, and the block there the storage's unwritten bytes.
func (b *Bindings) wrap(storage *object.Storage) uint64 {
	u, _ := storage.Watcher.(*unaddressed)
	if u != nil && u.shared {
		storage.Data = slices.Clone(storage.Data)
	}
	ptr := uint64(b.sys.Wrap(storage.Data))
	if u != nil && u.Bindings == b && u.blanks != nil {
		if block := b.rt.Unwritten.At(ptr); block != nil {
			block.Adopt(u.blanks)
		}
	}
	return ptr
}
