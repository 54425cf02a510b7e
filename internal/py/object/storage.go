package object

// A Storage holds the bytes of a bytes, a bytearray or an array. Whatever a
// script does with them goes through Read or Write, so that the checker can see it.
type Storage struct {
	// Data is for code that has told the watcher, or that is not a script access.
	Data []byte
	// Watcher is set once the storage has an address, and may remember it.
	Watcher Watcher
	// Lasting marks a constant, which lives as long as its code.
	Lasting bool

	tally *tally
}

// A Watcher is told what scripts do with a Storage.
type Watcher interface {
	// Access is called before n bytes at offset are read or written.
	Access(offset, n int, write bool)
	// Moved is called before Data is replaced, which ends the watch.
	Moved()
}

// An AddressWatcher is the Watcher of storage that has an address. It is told when
// the last value that holds the bytes dies.
type AddressWatcher interface{ Died() }

// NewStorage returns a storage that owns data.
func NewStorage(data []byte) *Storage { return &Storage{Data: data} }

// Len returns the number of bytes.
func (s *Storage) Len() int { return len(s.Data) }

// Watched reports whether Read and Write do more than return bytes.
func (s *Storage) Watched() bool {
	return s.Watcher != nil || s.tally != nil && s.tally.ledger != nil && s.tally.ledger.m.stamping
}

// Observe notes that the script reads the length, or that it will read Data.
func (s *Storage) Observe() { s.tally.loadAll() }

// Read returns n bytes at offset, for the script to read.
func (s *Storage) Read(offset, n int) []byte { return s.access(offset, n, false) }

// Write returns n bytes at offset, for the script to overwrite.
func (s *Storage) Write(offset, n int) []byte { return s.access(offset, n, true) }

// ReadAll returns all the bytes, for the script to read.
func (s *Storage) ReadAll() []byte { return s.access(0, len(s.Data), false) }

func (s *Storage) access(offset, n int, write bool) []byte {
	if !write {
		s.tally.loadAll()
	} else if s.tally != nil {
		if _, hasAddress := s.Watcher.(AddressWatcher); !hasAddress { // or else the checker itself follows flags in it
			s.tally.swap(nil, nil)
		}
	}
	if s.Watcher != nil && n > 0 {
		s.Watcher.Access(offset, n, write)
	}
	return s.Data[offset : offset+n : offset+n]
}

// Replace swaps in bytes of another length. The old address goes stale, as it
// may after CPython's realloc.
func (s *Storage) Replace(data []byte) {
	if w := s.Watcher; w != nil {
		s.Watcher = nil
		w.Moved()
	}
	s.tally.swap(nil, nil)
	s.Data = data
}

func (s *Storage) died() {
	if w, ok := s.Watcher.(AddressWatcher); ok {
		w.Died()
	}
}

// Collected reports whether the latest [Machine.Collect] found s out of reach.
func (s *Storage) Collected() bool {
	return s.tally != nil && s.tally.ledger != nil && s.tally.ledger != s.tally.ledger.m.ledger
}

// A Buffer is a bytes-like value.
type Buffer interface {
	Value
	Buffer() View
}

// A View is the part of a Storage that a [Buffer] exposes.
type View struct {
	Storage     *Storage
	Offset, Len int
	ReadOnly    bool
	// Strided means that the value's elements are not simply these bytes in order.
	Strided bool
}

// Read returns the bytes of v, for the script to read.
func (v View) Read() []byte { return v.Storage.Read(v.Offset, v.Len) }

// Write returns the bytes of v, for the script to overwrite.
func (v View) Write() []byte { return v.Storage.Write(v.Offset, v.Len) }

// AsView returns the bytes of a contiguous bytes-like value.
func AsView(v Value) (View, error) {
	b, ok := Unwrap(v).(Buffer)
	if encode := TypeOf(v).Encode; encode != nil {
		data := encode(v)
		return View{Storage: NewStorage(data), Len: len(data), ReadOnly: true}, nil
	} else if !ok {
		return View{}, TypeError.Errorf("a bytes-like object is required, not '%s'", TypeName(v))
	}
	view := b.Buffer()
	if view.Strided {
		return View{}, BufferError.Errorf("%s is not C-contiguous", TypeOf(v).Name)
	}
	return view, nil
}
