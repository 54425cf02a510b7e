// Package dtype describes the element types that live in device memory.
//
// This file names the types and moves single elements between bytes and Go
// numbers; half.go converts the two 16-bit float formats. Memory is
// little-endian and needs no alignment.
package dtype

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

// A Type is an element type. Its value is the vendor's aclDataType.
type Type uint8

// The types whose elements are one real number in whole bytes.
const (
	Float32  Type = 0
	Float16  Type = 1
	Int8     Type = 2
	Int32    Type = 3
	Uint8    Type = 4
	Int16    Type = 6
	Uint16   Type = 7
	Uint32   Type = 8
	Int64    Type = 9
	Uint64   Type = 10
	Float64  Type = 11
	Bool     Type = 12
	BFloat16 Type = 27
)

type class uint8

const (
	unsigned class = iota
	signed
	floating
)

var types = [...]struct {
	name, constant string
	size           uint8
	class          class
}{
	Float32:  {"fp32", "ACL_FLOAT", 4, floating},
	Float16:  {"fp16", "ACL_FLOAT16", 2, floating},
	Int8:     {"int8", "ACL_INT8", 1, signed},
	Int32:    {"int32", "ACL_INT32", 4, signed},
	Uint8:    {"uint8", "ACL_UINT8", 1, unsigned},
	Int16:    {"int16", "ACL_INT16", 2, signed},
	Uint16:   {"uint16", "ACL_UINT16", 2, unsigned},
	Uint32:   {"uint32", "ACL_UINT32", 4, unsigned},
	Int64:    {"int64", "ACL_INT64", 8, signed},
	Uint64:   {"uint64", "ACL_UINT64", 8, unsigned},
	Float64:  {"fp64", "ACL_DOUBLE", 8, floating},
	Bool:     {"bool", "ACL_BOOL", 1, unsigned},
	BFloat16: {"bf16", "ACL_BF16", 2, floating},
}

// All returns every type, integers first.
func All() []Type {
	return []Type{Bool, Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float16, BFloat16, Float32, Float64}
}

// FromACL returns the type with the given aclDataType value, if there is one.
func FromACL(value int64) (Type, bool) {
	if value < 0 || value >= int64(len(types)) || types[value].size == 0 {
		return 0, false
	}
	return Type(value), true
}

// Named returns the type whose String is name, if there is one.
func Named(name string) (Type, bool) {
	for _, t := range All() {
		if types[t].name == name {
			return t, true
		}
	}
	return 0, false
}

// Spelled is Named for a name that a person has typed, perhaps as numpy spells it.
func Spelled(name string) (Type, bool) {
	return Named(strings.NewReplacer("bfloat", "bf", "float", "fp").Replace(name))
}

// Valid reports whether t is one of the constants. Only Valid and String
// accept other values.
func (t Type) Valid() bool { return int(t) < len(types) && types[t].size != 0 }

// String returns a short name such as "fp16" or "int8".
func (t Type) String() string {
	if !t.Valid() {
		return "type " + strconv.Itoa(int(t))
	}
	return types[t].name
}

// Constant returns the vendor's name for t, such as "ACL_FLOAT16".
func (t Type) Constant() string { return types[t].constant }

// Size returns the bytes in one element.
func (t Type) Size() int { return int(types[t].size) }

// IsFloat reports whether t is a floating-point type.
func (t Type) IsFloat() bool { return types[t].class == floating }

// IsSigned reports whether t is a signed integer type.
func (t Type) IsSigned() bool { return types[t].class == signed }

// Range returns the least and greatest values of an integer type or Bool.
func (t Type) Range() (least int64, greatest uint64) {
	unused := 64 - 8*t.Size()
	switch {
	case t == Bool:
		return 0, 1
	case t.IsSigned():
		return math.MinInt64 >> unused, math.MaxInt64 >> unused
	}
	return 0, math.MaxUint64 >> unused
}

// Int reads the integer or Bool at the start of b. For Uint64, convert the
// result with uint64().
func (t Type) Int(b []byte) int64 {
	bits := t.bits(b)
	switch {
	case t == Bool:
		return int64(min(bits, 1))
	case t.IsSigned():
		unused := 64 - 8*t.Size()
		return int64(bits) << unused >> unused
	}
	return int64(bits)
}

// PutInt writes the low bits of v as the integer at the start of b. A Bool
// becomes 1 unless v is 0.
func (t Type) PutInt(b []byte, v int64) {
	if t == Bool && v != 0 {
		v = 1
	}
	t.putBits(b, uint64(v))
}

// Float reads the element of a floating-point type at the start of b.
func (t Type) Float(b []byte) float64 {
	bits := t.bits(b)
	switch t {
	case Float16:
		return float64(Float16Value(uint16(bits)))
	case BFloat16:
		return float64(BFloat16Value(uint16(bits)))
	case Float32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// PutFloat writes v, rounded to nearest even, as the element of a
// floating-point type at the start of b.
func (t Type) PutFloat(b []byte, v float64) {
	switch t {
	case Float16:
		t.putBits(b, uint64(Float16Bits(v)))
	case BFloat16:
		t.putBits(b, uint64(BFloat16Bits(v)))
	case Float32:
		t.putBits(b, uint64(math.Float32bits(float32(v))))
	default:
		t.putBits(b, math.Float64bits(v))
	}
}

func (t Type) bits(b []byte) uint64 {
	switch t.Size() {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(b))
	case 4:
		return uint64(binary.LittleEndian.Uint32(b))
	}
	return binary.LittleEndian.Uint64(b)
}

func (t Type) putBits(b []byte, bits uint64) {
	switch t.Size() {
	case 1:
		b[0] = byte(bits)
	case 2:
		binary.LittleEndian.PutUint16(b, uint16(bits))
	case 4:
		binary.LittleEndian.PutUint32(b, uint32(bits))
	default:
		binary.LittleEndian.PutUint64(b, bits)
	}
}
