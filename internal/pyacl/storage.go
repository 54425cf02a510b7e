package pyacl

import (
	goruntime "runtime"
	"slices"
	"weak"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// addresses is what the bindings know about bytes that both the script and the runtime can see.
type addresses struct {
	lent     []loan                              // the script's storage that has an address, oldest first
	borrowed map[uint64]map[span]*object.Storage // the runtime's memory behind arrays, by block
	copies   map[stockBytes]runtime.Ptr
	crops    []crop

	settled    int // how many of lent were there at the last sweep
	sinceSweep int // weight lent since then
	kept       int // weight that the last sweep left
}

// A loan is storage that was given an address. Like pyACL, it keeps nothing alive
// but the bytes themselves.
type loan struct {
	storage weak.Pointer[object.Storage]
	watcher *watcher
	weight  int
}

type span struct {
	ptr  uint64
	size int
}

// A watcher passes the script's accesses to the checker.
type watcher struct {
	*Bindings
	ptr      uint64
	borrowed bool // the bytes are the runtime's
	ended    bool
	lasting  bool // the bytes are a constant, or so few that CPython may share them
}

func (w *watcher) Access(offset, n int, write bool) {
	w.rt.HostMemory.Touch(w.ptr+uint64(offset), n, write)
}

func (w *watcher) Moved() {
	if !w.borrowed && !w.ended {
		w.ended = true
		_ = w.sys.Unwrap(runtime.Ptr(w.ptr)) // fails only after Close
	}
}

func (w *watcher) Died() {
	if !w.borrowed && !w.ended && !w.lasting {
		w.rt.HostMemory.Abandon(w.ptr)
	}
}

// collected is the machine's hook OnCollect.
func (a *addresses) collected() {
	for _, l := range a.lent {
		if storage := l.storage.Value(); storage == nil || storage.Collected() {
			l.watcher.Died()
		}
	}
}

// addressOf returns the address of storage, which it keeps for life.
func (c *call) addressOf(storage *object.Storage) *watcher {
	b := c.Bindings
	if w, ok := storage.Watcher.(*watcher); ok && w.Bindings == b {
		return w
	}
	const overhead = 2 << 10
	a, sweepAfter := &b.addresses, 64<<20
	if limit := c.m.Limits.Memory; limit > 0 {
		sweepAfter = min(sweepAfter, int(limit/16))
	}
	if a.sinceSweep > max(sweepAfter, a.kept/2) {
		a.sweep()
	}
	w := &watcher{Bindings: b, ptr: b.wrap(storage), lasting: storage.Lasting || storage.Len() <= 1}
	storage.Watcher, c.m.OnCollect = w, a.collected
	weight := storage.Len() + overhead
	a.lent = append(a.lent, loan{weak.Make(storage), w, weight})
	a.sinceSweep += weight
	return w
}

// sweep frees the bytes of objects that the script has dropped, or a loop over
// frames would keep them all. It collects garbage itself, and spares the loans
// since the last sweep, so that it does not matter when Go's collector last ran
// and a dangling pointer stays readable for a long while.
func (a *addresses) sweep() {
	if a.settled > 0 {
		goruntime.GC()
	}
	kept := a.lent[:0]
	a.kept = 0
	for i, l := range a.lent {
		if i < a.settled && l.storage.Value() == nil {
			l.watcher.Moved()
			continue
		}
		if kept = append(kept, l); i < a.settled {
			a.kept += l.weight
		}
	}
	clear(a.lent[len(kept):])
	a.lent, a.settled, a.sinceSweep = kept, len(kept), 0
}

// borrow returns storage that is the very bytes of a host range.
func (b *Bindings) borrow(ptr uint64, size int) (*object.Storage, error) {
	block, base, err := b.rt.HostMemory.Expose(ptr, size)
	if err != nil {
		return nil, err
	}
	a := &b.addresses
	if a.borrowed == nil {
		a.borrowed = map[uint64]map[span]*object.Storage{}
	}
	if a.borrowed[base] == nil {
		a.borrowed[base] = map[span]*object.Storage{}
	}
	storage := a.borrowed[base][span{ptr, size}]
	if storage == nil {
		storage = &object.Storage{Data: block[ptr-base:][:size:size], Watcher: &watcher{Bindings: b, ptr: ptr, borrowed: true}}
		a.borrowed[base][span{ptr, size}] = storage
	}
	return storage, nil
}

// releasing is the runtime's hook Releasing. Arrays over the block keep a copy
// of its bytes, so that using one is a finding and not a crash.
func (b *Bindings) releasing(base uint64) {
	for _, storage := range b.addresses.borrowed[base] {
		storage.Data = slices.Clone(storage.Data)
	}
	delete(b.addresses.borrowed, base)
}

// Addresses reports whether v is a bytes object, an array or a view whose memory
// starts at ptr. It lets findings name such memory when no variable holds the number.
func Addresses(v Value, ptr uint64) bool {
	switch v := v.(type) {
	case *view:
		return v.arg.Ptr == ptr
	case object.Buffer:
		buffer := v.Buffer()
		w, ok := buffer.Storage.Watcher.(*watcher)
		return ok && w.ptr+uint64(buffer.Offset) == ptr
	}
	return false
}
