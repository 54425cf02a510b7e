package object

import (
	"encoding/binary"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// An itemFormat is the struct code of a memoryview's items, with the sizes of 64-bit Linux.
type itemFormat byte

const itemCodes, itemSizes = "cbB?hHeiIflLqQnNPd", "111122244488888888"

func parseItemFormat(code Value) (itemFormat, bool) {
	s, _ := Unwrap(code).(Str)
	name := strings.TrimPrefix(string(s), "@")
	if len(name) != 1 || !strings.Contains(itemCodes, name) {
		return 0, false
	}
	return itemFormat(name[0]), true
}

func (f itemFormat) size() int { return int(itemSizes[strings.IndexByte(itemCodes, byte(f))] - '0') }

func (f itemFormat) unpack(data []byte) Value {
	var word [8]byte
	copy(word[:], data)
	raw, unused := binary.LittleEndian.Uint64(word[:]), 64-8*len(data)
	switch {
	case f == 'c':
		return NewBytes([]byte{data[0]})
	case f == '?':
		return Bool(raw != 0)
	case f == 'e':
		return Float(dtype.Float16Value(uint16(raw)))
	case f == 'f':
		return Float(math.Float32frombits(uint32(raw)))
	case f == 'd':
		return Float(math.Float64frombits(raw))
	case f >= 'a': // signed
		return MakeInt(int64(raw) << unused >> unused)
	}
	return starlark.MakeUint64(raw)
}

func (f itemFormat) pack(m *Machine, v Value) ([]byte, error) {
	raw, err := f.bits(m, v)
	data := binary.LittleEndian.AppendUint64(nil, raw)[:f.size()]
	switch {
	case Raised(err, TypeError):
		return nil, TypeError.Errorf("memoryview: invalid type for format '%c'", f)
	case Raised(err, ValueError):
		return nil, ValueError.Errorf("memoryview: invalid value for format '%c'", f)
	}
	return data, err
}

func (f itemFormat) bits(m *Machine, v Value) (uint64, error) {
	switch f {
	case 'c':
		if TypeOf(v) != BytesType {
			return 0, TypeError.With()
		} else if s := v.(*Bytes).read(); len(s) == 1 {
			return uint64(s[0]), nil
		}
		return 0, ValueError.With()
	case '?':
		truth, err := m.Truth(v)
		return uint64(mustInt(Bool(truth)).Sign()), err
	case 'e':
		x, err := m.AsFloat(v)
		return uint64(dtype.Float16Bits(x)), err
	case 'f':
		x, err := m.AsFloat(v)
		return uint64(math.Float32bits(float32(x))), err
	case 'd':
		x, err := m.AsFloat(v)
		return math.Float64bits(x), err
	}
	i, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	raw, _ := i.And(starlark.MakeUint64(math.MaxUint64)).Uint64()
	if !Is(f.unpack(binary.LittleEndian.AppendUint64(nil, raw)[:f.size()]), i) {
		return 0, ValueError.With()
	}
	return raw, nil
}
