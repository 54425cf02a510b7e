package object

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// This file holds what a bytearray has beyond a bytes.

func init() {
	Define(ByteArrayType, func() Spec[Value] {
		spec := commonBytesSpec(ByteArrayType)
		spec.InPlace = func(v Value, m *Machine, op Op, other Value) (Value, error) { return v.(*Bytes).inPlace(m, op, other) }
		spec.SetItem = func(v Value, m *Machine, key, value Value) error { return v.(*Bytes).setItem(m, key, value) }
		spec.DelItem = func(v Value, m *Machine, key Value) error { return v.(*Bytes).delItem(m, key) }
		spec.Methods = append(spec.Methods, []Method[Value]{
			{"append(item, /)", bytesFunc(func(b *Bytes, m *Machine, args Tuple) (Value, error) {
				return b.insert(m, Tuple{MakeInt(math.MaxInt), args[0]})
			})},
			{"clear()", bytesFunc(func(b *Bytes, m *Machine, _ Tuple) (Value, error) { return noResult(b.splice(m, 0, b.len(), nil)) })},
			{"copy()", bytesFunc(func(b *Bytes, m *Machine, _ Tuple) (Value, error) { return b.like(m.copyBuffer(b)) })},
			{"extend(iterable, /)", bytesFunc((*Bytes).extend)},
			{"insert(index, item, /)", bytesFunc((*Bytes).insert)},
			{"pop(index=-1, /)", bytesFunc((*Bytes).pop)},
			{"remove(value, /)", bytesFunc((*Bytes).remove)},
			getter("reverse", func(v Value) Value {
				all := v.(*Bytes).Buffer()
				all.ReadFor(bridge.ToCopy)
				slices.Reverse(all.Write())
				return None
			}),
		}...)
		return spec
	})
}

// splice replaces n bytes at start with data. A change of length moves the
// storage but never lowers its capacity, so a stale view stays within bounds.
func (b *Bytes) splice(m *Machine, start, n int, data []byte) error {
	if n == len(data) {
		copy(b.Storage.Write(start, n), data)
		return nil
	}
	if err := reserveGrowth(m, b.Storage.Data, len(data)-n); err != nil {
		return err
	}
	b.Storage.Replace(b.Storage.Data) // the watcher must hear before the bytes shift
	b.Storage.Data = slices.Replace(b.Storage.Data, start, start+n, data...)
	return nil
}

func (b *Bytes) inPlace(m *Machine, op Op, other Value) (Value, error) {
	if view, err := AsView(other); err == nil && op == parse.Add {
		defer b.inherit(b.len(), other)
		return result(b, b.splice(m, b.len(), 0, view.ReadFor(bridge.ToCopy)))
	}
	if op != parse.Mult || !isCount(other) {
		return NotImplemented, nil
	}
	data, err := repeat(m, b.Buffer().ReadFor(bridge.ToCopy), other)
	if err != nil {
		return nil, err
	}
	return result(b, b.splice(m, 0, b.len(), data))
}

func (b *Bytes) setItem(m *Machine, key, value Value) error {
	if s, ok := key.(*Slice); ok {
		return b.setSlice(m, s, value)
	}
	c, byteErr := m.asByte(value)
	i, err := b.locate(m, key)
	if err = cmp.Or(byteErr, err); err == nil {
		b.Storage.Write(i, 1)[0] = c
	}
	return err
}

func (b *Bytes) setSlice(m *Machine, s *Slice, value Value) error {
	if IsInstance(value, StrType) || isReal(value) && !Iterable(value) {
		return TypeError.Errorf("can assign only bytes, buffers, or iterables of ints in range(0, 256)")
	}
	data, err := m.copyBytes(value, ByteArrayType)
	if err != nil {
		return err
	}
	span, err := s.spanOf(m, b.len)
	switch {
	case err != nil:
		return err
	case span.Step == 1:
		defer b.inherit(span.Start, value)
		return b.splice(m, span.Start, span.Len, data)
	case len(data) == 0:
		return b.delItem(m, s)
	case len(data) == span.Len:
		b.touch(span, true)
	}
	_, err = assignSpan(m, b.Storage.Data, span, data, "bytes")
	return err
}

func (b *Bytes) delItem(m *Machine, key Value) error {
	s, ok := key.(*Slice)
	if !ok {
		i, err := b.locate(m, key)
		if err != nil {
			return err
		}
		return b.splice(m, i, 1, nil)
	}
	span, err := s.spanOf(m, b.len)
	if err == nil && span.Len > 0 {
		b.Storage.Replace(b.Storage.Data)
		b.Storage.Data = deleteSpan(b.Storage.Data, span)
	}
	return err
}

func (b *Bytes) extend(m *Machine, args Tuple) (Value, error) {
	source := args[0]
	if !Iterable(source) {
		return nil, TypeError.Errorf("can't extend bytearray with %s", TypeName(source))
	}
	if s, ok := Unwrap(source).(Str); ok && s != "" {
		source = Tuple{s} // fails as its first character would
	} else if ok {
		return None, nil
	}
	data, err := m.copyBytes(source, ByteArrayType)
	if err != nil {
		return nil, err
	}
	defer b.inherit(b.len(), source)
	return noResult(b.splice(m, b.len(), 0, data))
}

func (b *Bytes) insert(m *Machine, args Tuple) (Value, error) {
	i, indexErr := m.Index(args[0])
	c, byteErr := m.asByte(args[1])
	if err := cmp.Or(indexErr, byteErr); err != nil {
		return nil, err
	}
	return noResult(b.splice(m, clampIndex(i, b.len(), 0), 0, []byte{c}))
}

func (b *Bytes) pop(m *Machine, args Tuple) (Value, error) {
	i, err := m.indexOr(args[0], -1)
	switch i, ok := position(i, b.len()); {
	case err != nil:
		return nil, err
	case ok:
		c := b.Storage.Read(i, 1)[0]
		return result(MakeInt(c), b.splice(m, i, 1, nil))
	case b.len() == 0:
		return nil, IndexError.Errorf("pop from empty bytearray")
	}
	return nil, IndexError.Errorf("pop index out of range")
}

func (b *Bytes) remove(m *Machine, args Tuple) (Value, error) {
	c, err := m.asByte(args[0])
	if err != nil {
		return nil, err
	}
	i := strings.IndexByte(b.read(), c)
	if i < 0 {
		return nil, ValueError.Errorf("value not found in bytearray")
	}
	return noResult(b.splice(m, i, 1, nil))
}
