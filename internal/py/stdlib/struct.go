package stdlib

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

var (
	structError = object.NewType("struct.error", object.ExceptionType)
	layoutType  = object.NewType("_struct.Struct")
)

// A layout is a parsed format of the struct module: a struct.Struct.
type layout struct {
	object.Base
	format    string
	runs      []run
	size      int
	items     int
	native    bool // sizes and alignment are those of C on 64-bit Linux
	bigEndian bool
}

// A run is items of one code, side by side. A string is one item.
type run struct {
	code                byte
	offset, size, count int
}

func (*layout) Class() *object.Type { return layoutType }

// layoutMethods are methods of Struct, and with a format first, functions of the module.
func layoutMethods() []object.Method[*layout] {
	return []object.Method[*layout]{
		method("iter_unpack(buffer, /)", (*layout).iterUnpack),
		method("pack(*values)", func(l *layout, m *machine, args tuple) (value, error) {
			data, err := l.pack(m, "pack", args[0].(tuple))
			return result(object.NewBytes(data), err)
		}),
		method("pack_into(buffer, offset, /, *values)", (*layout).packInto),
		method("unpack(buffer, /)", (*layout).unpackAll),
		method("unpack_from(buffer, offset=0)", (*layout).unpackFrom),
	}
}

func init() {
	object.Define(layoutType, func() object.Spec[*layout] {
		return object.Spec[*layout]{
			New: object.Constructor("Struct(format)", func(_ *machine, args tuple, _ kwargs) (value, error) {
				return result(parseLayout(args[0]))
			}),
			Methods: layoutMethods(),
			Fields: []object.Field[*layout]{
				field("format", func(l *layout) value { return str(l.format) }),
				field("size", func(l *layout) value { return object.MakeInt(l.size) }),
			},
		}
	})
}

func newStructModule(*machine) *object.Module {
	module := object.NewModule("struct", def("calcsize(format, /)", func(_ *machine, args tuple) (value, error) {
		l, err := parseLayout(args[0])
		return result(object.MakeInt(l.size), err)
	}))
	for _, method := range layoutMethods() {
		f := def(strings.Replace(method.Signature, "(", "(format, ", 1), func(m *machine, args tuple) (value, error) {
			l, err := parseLayout(args[0])
			if err != nil {
				return nil, err
			}
			return method.Func(l, m, args[1:], nil)
		})
		module.Set(f.Name(), f)
	}
	module.Set("Struct", layoutType)
	module.Set("error", structError)
	return module
}

func parseLayout(format value) (*layout, error) {
	l := &layout{native: true}
	if s, ok := object.Unwrap(format).(str); ok {
		l.format = string(s)
	} else if data, err := readBuffer(format); err == nil {
		l.format = string(data)
	} else {
		return l, object.TypeError.Errorf("Struct() argument 1 must be a str or bytes object, not %s", object.TypeName(format))
	}
	rest := l.format
	if rest != "" && strings.IndexByte("@=<>!", rest[0]) >= 0 {
		l.native, l.bigEndian, rest = rest[0] == '@', rest[0] == '>' || rest[0] == '!', rest[1:]
	}
	for {
		if rest = text.Bytes.Strip(rest, text.Left, text.Bytes.IsSpace); rest == "" {
			return l, nil
		}
		code := strings.TrimLeft(rest, "0123456789")
		if code == "" {
			return l, structError.Errorf("repeat count given without format specifier")
		}
		count, _ := strconv.Atoi(cmp.Or(rest[:len(rest)-len(code)], "1")) // out of range, it is the largest int
		if err := l.add(code[0], count); err != nil {
			return l, err
		}
		rest = code[1:]
	}
}

func (l *layout) add(code byte, count int) error {
	codes, sizes := "xcbB?sphHeiIflLqQd", "111111122244444888"
	if l.native {
		codes, sizes = codes+"nNP", "111111122244488888888"
	}
	i := strings.IndexByte(codes, code)
	if i < 0 {
		return structError.Errorf("bad char in struct format")
	}
	r := run{code: code, offset: l.size, size: int(sizes[i] - '0'), count: count}
	if l.native {
		r.offset += -r.offset & (r.size - 1)
	}
	if r.offset < 0 || count > (math.MaxInt-1-r.offset)/r.size {
		return structError.Errorf("total struct size too long")
	}
	l.size = r.offset + count*r.size
	if code == 's' || code == 'p' {
		r.size, r.count = count, 1
	}
	if code != 'x' {
		l.runs, l.items = append(l.runs, r), l.items+r.count
	}
	return nil
}

// slots yields the code and the bytes of each item.
func (l *layout) slots(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for _, r := range l.runs {
			for i := range r.count {
				if !yield(r.code, data[r.offset+i*r.size:][:r.size]) {
					return
				}
			}
		}
	}
}

func (l *layout) pack(m *machine, function string, values tuple) ([]byte, error) {
	if len(values) != l.items {
		return nil, structError.Errorf("%s expected %d items for packing (got %d)", function, l.items, len(values))
	}
	if err := m.Reserve(l.size); err != nil {
		return nil, err
	}
	data := make([]byte, l.size)
	for code, slot := range l.slots(data) {
		if err := cmp.Or(l.packItem(m, code, slot, values[0]), m.Tick()); err != nil {
			return nil, err
		}
		values = values[1:]
	}
	return data, nil
}

func (l *layout) packItem(m *machine, code byte, slot []byte, v value) (err error) {
	var word uint64
	switch code {
	case 'c', 's', 'p':
		return packString(code, slot, v)
	case '?':
		var truth bool
		if truth, err = m.Truth(v); truth {
			word = 1
		}
	case 'e', 'f', 'd':
		word, err = l.floatBits(m, code, v)
	default:
		word, err = l.intBits(m, code, len(slot), v)
	}
	for i := range slot {
		slot[i] = byte(word >> (8 * i))
	}
	if l.bigEndian {
		slices.Reverse(slot)
	}
	return err
}

func packString(code byte, slot []byte, v value) error {
	var data []byte
	b, isBytes := v.(*object.Bytes)
	if isBytes {
		data = b.Buffer().ReadFor(bridge.ToCopy)
	}
	switch {
	case code == 'c' && (!isBytes || len(data) != 1):
		return structError.Errorf("char format requires a bytes object of length 1")
	case !isBytes:
		return structError.Errorf("argument for '%c' must be a bytes object", code)
	case code == 'p' && len(slot) > 0:
		slot[0] = byte(min(copy(slot[1:], data), math.MaxUint8))
	default:
		copy(slot, data)
	}
	return nil
}

func (l *layout) floatBits(m *machine, code byte, v value) (uint64, error) {
	x, err := m.AsFloat(v)
	if object.AsException(err) != nil {
		err = structError.Errorf("required argument is not a float")
	}
	word, stored := math.Float64bits(x), x
	switch code {
	case 'e':
		word = uint64(dtype.Float16Bits(x))
		if math.IsNaN(x) {
			word = math.Float64bits(x)>>48&0x8000 | 0x7E00
		}
		stored = float64(dtype.Float16Value(uint16(word)))
	case 'f':
		word, stored = uint64(math.Float32bits(float32(x))), float64(float32(x))
	}
	if finite(x) && !finite(stored) && (code == 'e' || !l.native) {
		err = object.OverflowError.Errorf("float too large to pack with %c format", code)
	}
	return word, err
}

func isSigned(code byte) bool { return code >= 'a' }

func (l *layout) intBits(m *machine, code byte, size int, v value) (uint64, error) {
	if !object.IsIndex(v) {
		return 0, structError.Errorf("required argument is not an integer")
	}
	n, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	word, fits := n.Uint64()
	signed, fitsSigned := n.Int64()
	if isSigned(code) {
		word, fits = uint64(signed), fitsSigned
	}
	if unused := 64 - 8*size; fits && (isSigned(code) && signed<<unused>>unused == signed || !isSigned(code) && word<<unused>>unused == word) {
		return word, nil
	}
	return 0, l.rangeError(code, size, fits, fitsSigned)
}

// rangeError has CPython's wording, which depends on the C function that packs the code.
func (l *layout) rangeError(code byte, size int, fitsWord, fitsLong bool) error {
	byHand := l.bigEndian && size > 1
	switch {
	case size == 8 && l.bigEndian:
		return structError.Errorf("int too large to convert")
	case size == 8 || !fitsWord && (size == 4 || byHand || !fitsLong):
		return structError.Errorf("argument out of range")
	}
	name, lowest, highest := fmt.Sprintf("'%c'", code), int64(0), int64(1)<<(8*size)-1
	if isSigned(code) {
		lowest, highest = -(highest+1)/2, highest/2
	}
	if size <= 2 && !l.bigEndian {
		name = map[byte]string{'b': "byte", 'B': "ubyte", 'h': "short", 'H': "ushort"}[code]
	}
	return structError.Errorf("%s format requires %d <= number <= %d", name, lowest, highest)
}

func (l *layout) unpack(m *machine, view object.View, offset int) (value, error) {
	if err := m.ReserveValues(l.items); err != nil {
		return nil, err
	}
	items := make(tuple, 0, l.items)
	for code, slot := range l.slots(l.read(view.Storage, view.Offset+offset)) {
		items = append(items, l.unpackItem(code, slot))
		if err := m.Tick(); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// read returns the bytes of one record. It uses only those of numbers: nothing
// need have written the padding, and a field of bytes is just copied.
func (l *layout) read(s *object.Storage, offset int) []byte {
	if s.Watcher == nil {
		return s.Read(offset, l.size)
	}
	for _, r := range l.runs {
		purpose := bridge.ToUnpack
		if r.code == 's' || r.code == 'c' {
			purpose = bridge.ToCopy
		}
		object.View{Storage: s, Offset: offset + r.offset, Len: r.count * r.size}.ReadFor(purpose)
	}
	return s.Data[offset:][:l.size]
}

func (l *layout) unpackItem(code byte, slot []byte) value {
	if code == 'p' && len(slot) > 0 {
		slot = slot[1:min(1+int(slot[0]), len(slot))]
	}
	if code == 'c' || code == 's' || code == 'p' {
		return object.NewBytes(slices.Clone(slot))
	}
	var word uint64
	for i, b := range slot {
		if l.bigEndian {
			i = len(slot) - 1 - i
		}
		word |= uint64(b) << (8 * i)
	}
	switch unused := 64 - 8*len(slot); {
	case code == '?':
		return object.Bool(word != 0)
	case code == 'e':
		return object.Float(dtype.Float16Value(uint16(word)))
	case code == 'f':
		return object.Float(math.Float32frombits(uint32(word)))
	case code == 'd':
		return object.Float(math.Float64frombits(word))
	case isSigned(code):
		return object.MakeInt(int64(word) << unused >> unused)
	}
	return starlark.MakeUint64(word)
}

func (l *layout) unpackAll(m *machine, args tuple) (value, error) {
	view, err := object.AsView(args[0])
	if err != nil || view.Len != l.size {
		return nil, cmp.Or(err, structError.Errorf("unpack requires a buffer of %d bytes", l.size))
	}
	return l.unpack(m, view, 0)
}

// place resolves the buffer and offset arguments of unpack_from and pack_into.
func (l *layout) place(m *machine, function, shortage string, args tuple) (object.View, int, error) {
	verb, _, _ := strings.Cut(function, "_")
	offset, offsetErr := indexOr(m, args[1], 0)
	view, err := object.AsView(args[0])
	switch err = cmp.Or(err, offsetErr); {
	case err != nil:
	case offset < 0 && offset+l.size > 0:
		err = structError.Errorf("%s to %s %d bytes at offset %d", shortage, verb, l.size, offset)
	case offset < -view.Len:
		err = structError.Errorf("offset %d out of range for %d-byte buffer", offset, view.Len)
	case offset < 0:
		offset += view.Len
	case view.Len-offset < l.size:
		err = structError.Errorf("%s requires a buffer of at least %d bytes for %sing %d bytes at offset %d (actual buffer size is %d)",
			function, uint(offset+l.size), verb, l.size, offset, view.Len)
	}
	return view, offset, err
}

func (l *layout) unpackFrom(m *machine, args tuple) (value, error) {
	view, offset, err := l.place(m, "unpack_from", "not enough data", args)
	if err != nil {
		return nil, err
	}
	return l.unpack(m, view, offset)
}

func (l *layout) packInto(m *machine, args tuple) (value, error) {
	data, packErr := l.pack(m, "pack_into", args[2].(tuple))
	view, offset, err := l.place(m, "pack_into", "no space", args)
	if view.ReadOnly || view.Storage == nil {
		err = object.TypeError.Errorf("argument must be read-write bytes-like object, not %s", object.TypeName(args[0]))
	}
	if err = cmp.Or(err, packErr); err == nil {
		copy(view.Storage.Write(view.Offset+offset, l.size), data)
	}
	return noResult(err)
}

var unpackIteratorType = object.NewIteratorType("unpack_iterator")

func (l *layout) iterUnpack(_ *machine, args tuple) (value, error) {
	view, err := object.AsView(args[0])
	switch {
	case l.size == 0:
		return nil, structError.Errorf("cannot iteratively unpack with a struct of length 0")
	case view.Len%l.size != 0:
		return nil, structError.Errorf("iterative unpacking requires a buffer of a multiple of %d bytes", l.size)
	}
	offset := -l.size
	return result(object.NewIterator(unpackIteratorType, func(m *machine) (value, error) {
		if offset += l.size; offset == view.Len {
			return nil, nil
		}
		return l.unpack(m, view, offset)
	}), err)
}
