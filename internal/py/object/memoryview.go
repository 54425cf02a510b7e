package object

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// A memoryView is Python's memoryview.
type memoryView struct {
	Base
	owner    Buffer
	storage  *Storage
	size     int   // of the storage when the view was made
	items    Span  // the offset of each item, in bytes
	shape    []int // nil for one dimension; otherwise the items are contiguous, in C order
	format   itemFormat
	readOnly bool
	released bool
}

// MemoryViewType is the type of memoryview.
var MemoryViewType = NewType("memoryview")

var memoryIteratorType = NewIteratorType("memory_iterator")

func (*memoryView) Class() *Type { return MemoryViewType }

// Buffer returns the bytes that v spans, or none if v is no longer usable.
func (v *memoryView) Buffer() View {
	view := View{Storage: v.storage, ReadOnly: v.readOnly, Strided: !v.contiguous()}
	if up := v.items.ascending(); v.usable() == nil && up.Len > 0 {
		view.Offset, view.Len = up.Start, (up.Len-1)*up.Step+v.format.size()
	}
	return view
}

func (v *memoryView) contiguous() bool { return v.items.Len <= 1 || v.items.Step == v.format.size() }

func (v *memoryView) usable() error {
	switch {
	case v.released:
		return ValueError.Errorf("operation forbidden on released memoryview object")
	case v.storage.Len() != v.size:
		// Without reference counts, the resize could not know that v was still wanted.
		return BufferError.Errorf("Existing exports of data: object cannot be re-sized")
	}
	return nil
}

func init() { Define(MemoryViewType, memoryViewSpec) }

func memoryViewSpec() Spec[*memoryView] {
	method := func(signature string, f func(*memoryView, *Machine, Tuple) (Value, error)) Method[*memoryView] {
		return Method[*memoryView]{signature, func(v *memoryView, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			if err := v.usable(); err != nil {
				return nil, err
			}
			return f(v, m, args)
		}}
	}
	release := func(v *memoryView, _ *Machine, _ Tuple, _ Kwargs) (Value, error) { v.released = true; return None, nil }
	return Spec[*memoryView]{
		New:     Constructor("memoryview(object)", newMemoryView),
		Repr:    (*memoryView).repr,
		Hash:    (*memoryView).hash,
		Compare: (*memoryView).compare,
		Len:     func(v *memoryView, _ *Machine) (int, error) { return append(v.dimensions(), 1)[0], v.usable() },
		GetItem: (*memoryView).getItem,
		SetItem: (*memoryView).setItem,
		Iter:    (*memoryView).iterate,
		Methods: []Method[*memoryView]{
			method("__enter__()", func(v *memoryView, _ *Machine, _ Tuple) (Value, error) { return v, nil }),
			{"__exit__", release},
			method("cast(format, shape=)", (*memoryView).cast),
			method("hex(sep=, bytes_per_sep=1)", func(v *memoryView, m *Machine, args Tuple) (Value, error) { return m.hex(v.packed(), args) }),
			{"release()", release},
			method("tobytes(order='C')", func(v *memoryView, _ *Machine, _ Tuple) (Value, error) { return NewBytes(v.packed()), nil }),
			method("tolist()", func(v *memoryView, m *Machine, _ Tuple) (Value, error) {
				if view := v.Buffer(); !view.Strided {
					defer view.unpacking()()
				}
				return v.nested(m, 0, v.dimensions())
			}),
			method("toreadonly()", func(v *memoryView, _ *Machine, _ Tuple) (Value, error) {
				w := *v
				w.readOnly = true
				return &w, nil
			}),
		},
		Fields: memoryViewFields(),
	}
}

func memoryViewFields() []Field[*memoryView] {
	field := func(name string, get func(*memoryView) Value) Field[*memoryView] {
		return Field[*memoryView]{Name: name, Get: func(v *memoryView, _ *Machine) (Value, error) { return result(get(v), v.usable()) }}
	}
	contiguous := func(v *memoryView) Value { return Bool(v.contiguous()) }
	return []Field[*memoryView]{
		field("contiguous", contiguous), field("c_contiguous", contiguous),
		field("f_contiguous", func(v *memoryView) Value {
			return Bool(v.contiguous() && slices.Max(append(v.dimensions(), 1)) >= v.items.Len)
		}),
		field("format", func(v *memoryView) Value { return Str(rune(v.format)) }),
		field("itemsize", func(v *memoryView) Value { return MakeInt(v.format.size()) }),
		field("nbytes", func(v *memoryView) Value { return MakeInt(v.items.Len * v.format.size()) }),
		field("ndim", func(v *memoryView) Value { return MakeInt(len(v.dimensions())) }),
		field("obj", func(v *memoryView) Value { return v.owner }),
		field("readonly", func(v *memoryView) Value { return Bool(v.readOnly) }),
		field("shape", func(v *memoryView) Value { return intTuple(v.dimensions()) }),
		field("strides", func(v *memoryView) Value { return intTuple(v.strides()) }),
		field("suboffsets", func(*memoryView) Value { return Tuple{} }),
	}
}

func newMemoryView(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if v, ok := args[0].(*memoryView); ok {
		w := *v
		return result(&w, v.usable())
	}
	owner, ok := args[0].(Buffer)
	if !ok {
		return nil, TypeError.Errorf("memoryview: a bytes-like object is required, not '%s'", TypeName(args[0]))
	}
	format, shape, err := m.layoutOf(owner)
	if err != nil {
		return nil, err
	}
	view := owner.Buffer()
	return &memoryView{
		owner: owner, storage: view.Storage, size: view.Storage.Len(), format: format, shape: shape, readOnly: view.ReadOnly,
		items: Span{Start: view.Offset, Step: format.size(), Len: view.Len / format.size()},
	}, nil
}

func (v *memoryView) repr(m *Machine) (string, error) {
	if v.released {
		return fmt.Sprintf("<released memory at %#x>", m.ID(v)), nil
	}
	return fmt.Sprintf("<memory at %#x>", m.ID(v)), nil
}

func (v *memoryView) hash(*Machine) (int64, error) {
	if err := v.usable(); err != nil {
		return 0, err
	}
	if !v.readOnly {
		return 0, ValueError.Errorf("cannot hash writable memoryview object")
	}
	return text.Bytes.Hash(borrowString(v.packed())), nil
}

func (v *memoryView) compare(m *Machine, op Op, other Value) (Value, error) {
	if _, ok := other.(Buffer); !ok || !isEquality(op) {
		return NotImplemented, nil
	}
	w, err := newMemoryView(m, Tuple{other}, nil)
	if v.released || Raised(err, ValueError) {
		return Bool(Is(v, other) == (op == parse.Eq)), nil
	} else if err != nil {
		return nil, err
	}
	x, xErr := v.nested(m, 0, v.dimensions())
	y, yErr := w.(*memoryView).nested(m, 0, w.(*memoryView).dimensions())
	if err := cmp.Or(xErr, yErr); err != nil {
		return nil, err
	}
	return m.Compare(op, x, y)
}

// packed returns a copy of the items, side by side.
func (v *memoryView) packed() []byte {
	defer v.storage.ReadFor(bridge.ToCopy)()
	if v.contiguous() {
		return slices.Clone(v.Buffer().Read())
	}
	var data []byte
	for i := range v.items.Len {
		data = append(data, v.storage.Read(v.items.At(i), v.format.size())...)
	}
	return data
}

func (v *memoryView) item(i int) Value {
	return v.format.unpack(v.storage.Read(v.items.At(i), v.format.size()))
}

func (v *memoryView) iterate(*Machine) (Iterator, error) {
	i := -1
	return NewIterator(memoryIteratorType, func(*Machine) (Value, error) {
		if i++; i >= v.items.Len || v.usable() != nil {
			return nil, v.usable()
		}
		return v.item(i), nil
	}), v.indexable()
}

// selection returns the view of what key selects: one item, unless it is a slice.
func (v *memoryView) selection(m *Machine, key Value) (*memoryView, error) {
	span := Span{Step: 1, Len: 1}
	var err error
	if s, ok := key.(*Slice); ok {
		span, err = s.Span(m, v.items.Len)
	} else if !IsIndex(key) {
		err = TypeError.Errorf("memoryview: invalid slice key")
	} else if span.Start, err = m.sized(key, IndexError); err == nil {
		if span.Start, ok = position(span.Start, v.items.Len); !ok {
			err = IndexError.Errorf("index out of bounds on dimension 1")
		}
	}
	w := *v
	w.items = Span{Start: v.items.At(span.Start), Step: v.items.Step * span.Step, Len: span.Len}
	return &w, cmp.Or(v.indexable(), err)
}

func (v *memoryView) getItem(m *Machine, key Value) (Value, error) {
	w, err := v.selection(m, key)
	if _, isSlice := key.(*Slice); isSlice || err != nil {
		return result(w, err)
	}
	return w.item(0), nil
}

func (v *memoryView) setItem(m *Machine, key, value Value) error {
	if v.readOnly && !v.released {
		return TypeError.Errorf("cannot modify read-only memory")
	}
	w, err := v.selection(m, key)
	if err != nil {
		return err
	}
	var data []byte
	if _, isSlice := key.(*Slice); isSlice {
		data, err = w.sameShapeAs(m, value)
	} else {
		data, err = v.format.pack(m, value)
	}
	if err := cmp.Or(err, v.usable()); err != nil {
		return err
	}
	if w.contiguous() {
		copy(w.Buffer().Write(), data)
		return nil
	}
	for i, size := 0, w.format.size(); i < w.items.Len; i++ {
		copy(w.storage.Write(w.items.At(i), size), data[i*size:])
	}
	return nil
}

// sameShapeAs returns the items of a buffer that can be assigned to all of v.
func (v *memoryView) sameShapeAs(m *Machine, source Value) ([]byte, error) {
	if _, ok := source.(Buffer); !ok {
		_, err := AsView(source)
		return nil, err
	}
	view, err := newMemoryView(m, Tuple{source}, nil)
	if err != nil {
		return nil, err
	}
	if w := view.(*memoryView); w.format == v.format && slices.Equal(w.dimensions(), v.dimensions()) {
		return w.packed(), nil
	}
	return nil, ValueError.Errorf("memoryview assignment: lvalue and rvalue have different structures")
}

func (v *memoryView) cast(m *Machine, args Tuple) (Value, error) {
	if _, err := AsString(args[0], "cast() argument 'format'"); err != nil {
		return nil, err
	}
	format, ok := parseItemFormat(args[0])
	size := v.items.Len * v.format.size()
	switch {
	case !v.contiguous():
		return nil, TypeError.Errorf("memoryview: casts are restricted to C-contiguous views")
	case !ok:
		return nil, ValueError.Errorf("memoryview: destination format must be a native single character format prefixed with an optional '@'")
	case format.size() > 1 && v.format.size() > 1:
		return nil, TypeError.Errorf("memoryview: cannot cast between two non-byte formats")
	case size%format.size() != 0:
		return nil, TypeError.Errorf("memoryview: length is not a multiple of itemsize")
	}
	w := *v
	w.format, w.items.Step, w.items.Len = format, format.size(), size/format.size()
	w.shape = nil
	if args[1] == nil {
		return &w, nil
	}
	return result(&w, w.reshape(m, args[1]))
}
