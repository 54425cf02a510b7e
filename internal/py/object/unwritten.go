package object

import "github.com/aclsh/aclsh/internal/machine/bridge"

// A Tracker is a Watcher that knows which bytes nothing has written. To copy such
// bytes is no mistake, so code that only moves bytes says so.
type Tracker interface {
	// ReadFor says why the running thread reads memory until it calls done.
	ReadFor(bridge.Purpose) (done func())
	// PassOn notes that the bytes of to have been made from those of from, which
	// is the Tracker's. They are in the same order unless from is Strided.
	PassOn(from, to View)
}

// ReadFor says why the running thread reads s until it calls done.
func (s *Storage) ReadFor(purpose bridge.Purpose) (done func()) {
	if t, ok := s.Watcher.(Tracker); ok {
		return t.ReadFor(purpose)
	}
	return func() {}
}

// ReadFor is Read for a purpose other than to use the bytes.
func (v View) ReadFor(purpose bridge.Purpose) []byte {
	defer v.Storage.ReadFor(purpose)()
	return v.Read()
}

// unpacking checks v as a whole, since only its pattern shows what is padding. The
// running thread may then read it piece by piece until it calls done.
func (v View) unpacking() (done func()) {
	if v.Storage.Watcher != nil {
		v.ReadFor(bridge.ToUnpack)
	}
	return v.Storage.ReadFor(bridge.ToCopy)
}

// PassOn notes that the bytes of to have been made from those of v.
func (v View) PassOn(to View) {
	if t, ok := v.Storage.Watcher.(Tracker); ok && v.Len > 0 && to.Len > 0 {
		t.PassOn(v, to)
	}
}

// joined returns a bytes or a bytearray that holds a copy of one view after another.
func (m *Machine) joined(t *Type, first, second View) (Value, error) {
	var rest []byte
	if second.Storage != nil {
		rest = second.ReadFor(bridge.ToCopy)
	}
	data, err := concat(m, first.ReadFor(bridge.ToCopy), rest)
	if err != nil {
		return nil, err
	}
	b := bytesOfType(t, data)
	first.PassOn(View{Storage: &b.Storage, Len: first.Len})
	if second.Storage != nil {
		second.PassOn(View{Storage: &b.Storage, Offset: first.Len, Len: second.Len})
	}
	return b, nil
}

// inherit notes that source, if it is a buffer, has been copied into b at an offset.
func (b *Bytes) inherit(offset int, source Value) {
	if buffer, ok := source.(Buffer); ok {
		if from := buffer.Buffer(); !from.Strided && from.Storage != &b.Storage && offset+from.Len <= b.len() {
			from.PassOn(View{Storage: &b.Storage, Offset: offset, Len: from.Len})
		}
	}
}
