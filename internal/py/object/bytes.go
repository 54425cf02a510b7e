package object

import (
	"cmp"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// A Bytes is Python's bytes or bytearray. Even a bytes may change, since pyACL
// programs copy into one through its address.
type Bytes struct {
	Base
	Storage Storage
	mutable bool
}

// The types of [Bytes].
var (
	BytesType     = NewType("bytes")
	ByteArrayType = NewType("bytearray")
)

var (
	bytesIteratorType     = NewIteratorType("bytes_iterator")
	byteArrayIteratorType = NewIteratorType("bytearray_iterator")
)

// NewBytes returns a bytes that owns data.
func NewBytes(data []byte) *Bytes { return bytesOfType(BytesType, data) }

// NewByteArray returns a bytearray that owns data.
func NewByteArray(data []byte) *Bytes { return bytesOfType(ByteArrayType, data) }

func bytesOfType(t *Type, data []byte) *Bytes {
	return &Bytes{Storage: Storage{Data: data}, mutable: t == ByteArrayType}
}

func (b *Bytes) Class() *Type {
	if b.mutable {
		return ByteArrayType
	}
	return BytesType
}

// Buffer returns all of b.
func (b *Bytes) Buffer() View {
	return View{Storage: &b.Storage, Len: b.Storage.Len(), ReadOnly: !b.mutable}
}

func (b *Bytes) len() int {
	b.Storage.Observe()
	return b.Storage.Len()
}

func (b *Bytes) read() string { return borrowString(b.Storage.ReadAll()) }

// like returns a value of b's type, for the result of a call that may have failed.
func (b *Bytes) like(data []byte, err error) (Value, error) {
	return result(bytesOfType(b.Class(), data), err)
}

// shareable reports whether CPython gives b itself for a whole copy of it, which
// shows once a script has its address.
func (b *Bytes) shareable() bool { return b.Class() == BytesType }

// bytesFunc adapts a method of *Bytes to the table that it shares with str.
func bytesFunc(f func(*Bytes, *Machine, Tuple) (Value, error)) textFunc {
	return func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) { return f(self.(*Bytes), m, args) }
}

func init() {
	Define(BytesType, func() Spec[Value] {
		spec := commonBytesSpec(BytesType)
		spec.Hash = func(v Value, m *Machine) (int64, error) { return hashText(m, text.Bytes, v.(*Bytes).read()) }
		spec.Methods = append(spec.Methods, getter("__bytes__", func(v Value) Value { return v }))
		return spec
	})
}

func commonBytesSpec(t *Type) Spec[Value] {
	return Spec[Value]{
		New: Constructor(t.Name+"(source=, encoding=, errors=)", func(m *Machine, args Tuple, _ Kwargs) (Value, error) {
			if b, ok := args[0].(*Bytes); ok && t == BytesType && b.shareable() && args[1] == nil && args[2] == nil {
				return b, nil
			}
			if t == BytesType && args[0] != nil && args[1] == nil && args[2] == nil {
				if own, err := m.ownBytes(args[0]); own != nil || err != nil {
					return own, err
				}
			}
			if source, ok := args[0].(Buffer); ok && args[1] == nil && args[2] == nil {
				if view := source.Buffer(); view.Storage.Watcher != nil && !view.Strided && !IsIndex(source) {
					return m.joined(t, view, View{})
				}
			}
			data, err := m.newBytes(t, args[0], args[1], args[2])
			return result(bytesOfType(t, data), err)
		}),
		Repr:     reprBytes,
		Compare:  compareBytes,
		Binary:   bytesBinary,
		Ops:      []Op{parse.Add, parse.Mult, parse.Mod},
		Len:      func(v Value, _ *Machine) (int, error) { return v.(*Bytes).len(), nil },
		Contains: bytesContains,
		GetItem:  bytesItem,
		Iter:     iterateBytes,
		Methods: append(textMethods(t), []Method[Value]{
			{"decode(encoding='utf-8', errors='strict')", bytesFunc(func(b *Bytes, m *Machine, args Tuple) (Value, error) {
				return m.decode("decode", b.Storage.ReadAll(), args[0], args[1])
			})},
			{"hex(sep=, bytes_per_sep=1)", bytesFunc(func(b *Bytes, m *Machine, args Tuple) (Value, error) { return m.hex(b.Storage.ReadAll(), args) })},
			{"translate(table, /, delete=b'')", bytesFunc((*Bytes).translate)},
		}...),
		ClassMethods: []Method[*Type]{{"fromhex(string, /)", bytesFromHex}, {"maketrans(frm, to, /)", makeBytesTable}},
	}
}

func (m *Machine) newBytes(t *Type, source, encoding, handler Value) ([]byte, error) {
	s, isStr := Unwrap(source).(Str)
	switch {
	case isStr && encoding == nil:
		return nil, TypeError.Errorf("string argument without an encoding")
	case isStr:
		return m.encode(t.Name, string(s), encoding, handler)
	case encoding != nil:
		return nil, TypeError.Errorf("encoding without a string argument")
	case handler != nil:
		return nil, TypeError.Errorf("errors without a string argument")
	case source == nil:
		return nil, nil
	case !IsIndex(source) || TypeOf(source).Lookup("__bytes__") != nil:
		return m.copyBytes(source, t)
	}
	n, err := m.sized(source, OverflowError)
	if Raised(err, TypeError) { // such as an array that is not one integer
		return m.copyBytes(source, t)
	} else if n < 0 {
		return nil, ValueError.Errorf("negative count")
	}
	if err := cmp.Or(err, m.Reserve(n)); err != nil {
		return nil, err
	}
	return make([]byte, n), nil
}

// ownBytes returns the result of a script's __bytes__ method, or nil if source has none.
func (m *Machine) ownBytes(source Value) (Value, error) {
	if TypeOf(source).class == nil {
		return nil, nil
	}
	v, found, err := m.CallSpecial(source, "__bytes__")
	if err != nil || !found {
		return nil, err
	} else if TypeOf(v) != BytesType {
		return nil, TypeError.Errorf("__bytes__ returned non-bytes (type %s)", TypeName(v))
	}
	return v, nil
}

// copyBytes returns the contents of t(source), for a source that is not a count.
func (m *Machine) copyBytes(source Value, t *Type) ([]byte, error) {
	if t == BytesType {
		own, err := m.ownBytes(source)
		if err != nil {
			return nil, err
		} else if own != nil {
			source = own
		}
	}
	if buffer, ok := source.(Buffer); ok {
		return m.copyBuffer(buffer)
	} else if encode := TypeOf(source).Encode; encode != nil {
		return encode(source), nil
	}
	if !Iterable(source) || IsInstance(source, StrType) {
		return nil, TypeError.Errorf("cannot convert '%s' object to %s", TypeName(source), t.Name)
	}
	if r, ok := source.(*Range); ok {
		if n, err := m.clampedIndex(r.length); err == nil && m.Reserve(n) != nil {
			return nil, m.Reserve(n)
		}
	}
	var data []byte
	err := m.each(source, func(x Value) error {
		b, err := m.asByte(x)
		if t == BytesType && Raised(err, ValueError) {
			return ValueError.Errorf("bytes must be in range(0, 256)")
		}
		data = append(data, b)
		return err
	})
	return data, err
}

// copyBuffer returns a copy of a buffer's elements in order.
func (m *Machine) copyBuffer(buffer Buffer) ([]byte, error) {
	view := buffer.Buffer()
	if !view.Strided {
		return concat(m, view.ReadFor(bridge.ToCopy), nil)
	}
	packed, err := m.CallMethod(buffer, "tobytes")
	if err != nil {
		return nil, err
	}
	return packed.(*Bytes).Storage.Data, nil
}

func (m *Machine) asByte(v Value) (byte, error) {
	n, err := m.clampedIndex(v)
	if n < 0 || n > math.MaxUint8 {
		return 0, ValueError.Errorf("byte must be in range(0, 256)")
	}
	return byte(n), err
}

func reprBytes(v Value, m *Machine) (string, error) {
	b := v.(*Bytes)
	if err := m.ReserveItems(b.len(), len(`\x00`)); err != nil {
		return "", err
	}
	if b.mutable {
		return text.ReprByteArray(b.read()), nil
	}
	return text.ReprBytes(b.read()), nil
}

func compareBytes(v Value, _ *Machine, op Op, other Value) (Value, error) {
	b := v.(*Bytes)
	switch c, ok := other.(*Bytes); {
	case !ok:
		return NotImplemented, nil
	case isEquality(op) && b.len() != c.len():
		return Bool(op == parse.NotEq), nil
	default:
		return Ordered(op, strings.Compare(b.read(), c.read())), nil
	}
}

func bytesBinary(v Value, m *Machine, op Op, other Value, reflected bool) (Value, error) {
	b := v.(*Bytes)
	switch {
	case op == parse.Add && !reflected:
		switch view, err := AsView(other); {
		case err != nil:
		case b.shareable() && b.len() == 0 && TypeOf(other) == BytesType:
			return other, nil
		case b.shareable() && view.Len == 0:
			return b, nil
		default:
			return m.joined(b.Class(), b.Buffer(), view)
		}
	case op == parse.Mult && isCount(other):
		data, err := repeat(m, b.Buffer().ReadFor(bridge.ToCopy), other)
		if err == nil && b.shareable() && len(data) == b.len() {
			return b, nil
		}
		return b.like(data, err)
	case op == parse.Mod && !reflected:
		s, err := m.percentFormat(text.Bytes, strings.Clone(b.read()), other)
		return b.like([]byte(s), err)
	}
	return NotImplemented, nil
}

func bytesContains(v Value, m *Machine, x Value) (bool, error) {
	if _, err := AsView(x); err != nil && !IsIndex(x) {
		return false, err
	} else if _, isBuffer := x.(Buffer); !isBuffer && err == nil && IsIndex(x) { // a numpy integer counts as a number
		if x, err = m.AsInt(x); err != nil {
			return false, err
		}
	}
	w, sub, err := textKind{BytesType, text.Bytes}.searchArgs(v, m, Tuple{x, nil, nil})
	return err == nil && w.find(sub, text.Left) >= 0, err
}

// locate resolves a key that is not a slice.
func (b *Bytes) locate(m *Machine, key Value) (int, error) {
	complaint, outOfRange := "byte indices must be integers or slices, not %s", "index out of range"
	if b.mutable {
		complaint, outOfRange = "bytearray indices must be integers or slices, not %s", "bytearray index out of range"
	}
	i, err := m.subscript(key, complaint)
	i, ok := position(i, b.len())
	if !ok && err == nil {
		err = IndexError.With(Str(outOfRange))
	}
	return i, err
}

func bytesItem(v Value, m *Machine, key Value) (Value, error) {
	b := v.(*Bytes)
	if s, ok := key.(*Slice); ok {
		span, err := s.spanOf(m, b.len)
		if err != nil {
			return nil, err
		}
		if b.shareable() && span.Step == 1 && span.Len == b.len() {
			return b, nil
		}
		if span.Step == 1 && b.Storage.Watcher != nil {
			return m.joined(b.Class(), View{Storage: &b.Storage, Offset: span.Start, Len: span.Len}, View{})
		}
		defer b.Storage.ReadFor(bridge.ToCopy)()
		b.touch(span, false)
		return b.like(pick(m, b.Storage.Data, span))
	}
	i, err := b.locate(m, key)
	if err != nil {
		return nil, err
	}
	return MakeInt(b.Storage.Read(i, 1)[0]), nil
}

// touch tells the watcher of an access to the bytes in span, and to no others.
func (b *Bytes) touch(span Span, write bool) {
	if span = span.ascending(); span.Step == 1 {
		b.Storage.access(span.Start, span.Len, write)
		return
	}
	for i := 0; i < span.Len && b.Storage.Watched(); i++ {
		b.Storage.access(span.At(i), 1, write)
	}
}

func iterateBytes(v Value, _ *Machine) (Iterator, error) {
	b, t, i := v.(*Bytes), bytesIteratorType, -1
	if b.mutable {
		t = byteArrayIteratorType
	}
	return NewIterator(t, func(*Machine) (Value, error) {
		if i++; i >= b.len() {
			return nil, nil
		}
		return MakeInt(b.Storage.Read(i, 1)[0]), nil
	}), nil
}

// hex is data.hex(sep, bytes_per_sep).
func (m *Machine) hex(data []byte, args Tuple) (Value, error) {
	group, err := m.indexOr(args[1], 1)
	if err := cmp.Or(err, m.ReserveItems(len(data), 3)); err != nil {
		return nil, err
	}
	if args[0] == nil || group == 0 {
		return Str(hex.EncodeToString(data)), nil
	}
	switch n, err := m.Len(args[0]); {
	case err != nil:
		return nil, err
	case n != 1:
		return nil, ValueError.Errorf("sep must be length 1.")
	}
	sep, _, ok := TextOf(args[0])
	if !ok {
		return nil, TypeError.Errorf("sep must be str or bytes.")
	} else if !text.IsASCII(sep) {
		return nil, ValueError.Errorf("sep must be ASCII.")
	}
	out := make([]byte, 0, 3*len(data))
	for i := range data {
		if err := m.Tick(); err != nil {
			return nil, err
		}
		// A positive group is counted from the right.
		if i > 0 && (group > 0 && (len(data)-i)%group == 0 || group < 0 && i%group == 0) {
			out = append(out, sep...)
		}
		out = hex.AppendEncode(out, data[i:i+1])
	}
	return Str(out), nil
}

func bytesFromHex(t *Type, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
	s, err := AsString(args[0], "fromhex() argument")
	var data []byte
	for i := 0; i < len(s); i++ {
		if text.Bytes.IsSpace(rune(s[i])) {
			continue
		}
		if text.DigitValue(s[i]) < 16 {
			if i++; i < len(s) && text.DigitValue(s[i]) < 16 {
				data = append(data, byte(text.DigitValue(s[i-1])<<4|text.DigitValue(s[i])))
				continue
			}
		}
		return nil, ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", i)
	}
	return result(bytesOfType(t, data), err)
}

func identityTable() []byte {
	table := make([]byte, 256)
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func makeBytesTable(_ *Type, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
	from, fromErr := AsView(args[0])
	to, toErr := AsView(args[1])
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, err
	}
	if from.Len != to.Len {
		return nil, ValueError.Errorf("maketrans arguments must have same length")
	}
	table, images := identityTable(), to.Read()
	for i, b := range from.Read() {
		table[b] = images[i]
	}
	return NewBytes(table), nil
}

func (b *Bytes) translate(m *Machine, args Tuple) (Value, error) {
	if args[0] == None {
		args = Tuple{NewBytes(identityTable()), args[1]}
	}
	table, tableErr := AsView(args[0])
	if tableErr == nil && table.Len != 256 {
		return nil, ValueError.Errorf("translation table must be 256 characters long")
	}
	deleted, deletedErr := AsView(cmp.Or(args[1], Value(NewBytes(nil))))
	if err := cmp.Or(tableErr, deletedErr, m.Reserve(b.len())); err != nil {
		return nil, err
	}
	images, unwanted, out := table.Read(), deleted.Read(), make([]byte, 0, b.len())
	for _, c := range b.Storage.ReadAll() {
		if !slices.Contains(unwanted, c) {
			out = append(out, images[c])
		}
	}
	if b.shareable() && slices.Equal(out, b.Storage.Data) {
		return b, nil
	}
	return b.like(out, nil)
}
