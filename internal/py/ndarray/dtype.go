package ndarray

import (
	"math"
	"slices"
	"strconv"
)

// A DType is an element type. All are little-endian.
type DType uint8

// The element types, in the order in which promotion tries them.
const (
	Bool DType = iota
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float16
	Float32
	Float64

	NumTypes // how many there are
)

// A Kind is a family of types, named by numpy's letter.
type Kind byte

// The kinds.
const (
	Boolean  Kind = 'b'
	Unsigned Kind = 'u'
	Signed   Kind = 'i'
	Floating Kind = 'f'
)

var dtypes = [NumTypes]struct {
	name         string
	kind         Kind
	char         byte
	size, number int
}{
	Bool:    {"bool", Boolean, '?', 1, 0},
	Int8:    {"int8", Signed, 'b', 1, 1},
	Uint8:   {"uint8", Unsigned, 'B', 1, 2},
	Int16:   {"int16", Signed, 'h', 2, 3},
	Uint16:  {"uint16", Unsigned, 'H', 2, 4},
	Int32:   {"int32", Signed, 'i', 4, 5},
	Uint32:  {"uint32", Unsigned, 'I', 4, 6},
	Int64:   {"int64", Signed, 'l', 8, 7},
	Uint64:  {"uint64", Unsigned, 'L', 8, 8},
	Float16: {"float16", Floating, 'e', 2, 23},
	Float32: {"float32", Floating, 'f', 4, 11},
	Float64: {"float64", Floating, 'd', 8, 12},
}

func (t DType) String() string { return dtypes[t].name }

// Kind returns t's family.
func (t DType) Kind() Kind { return dtypes[t].kind }

// Size returns the bytes in one element.
func (t DType) Size() int { return dtypes[t].size }

// Char returns numpy's one-letter code.
func (t DType) Char() byte { return dtypes[t].char }

// Number returns numpy's type number.
func (t DType) Number() int { return dtypes[t].number }

// IsFloat reports whether t is a floating-point type.
func (t DType) IsFloat() bool { return t >= Float16 }

// IsInteger reports whether t is a signed or unsigned integer type.
func (t DType) IsInteger() bool { return t != Bool && !t.IsFloat() }

// Descr returns the array-protocol name, such as "<f4".
func (t DType) Descr() string {
	order := "<"
	if t.Size() == 1 {
		order = "|"
	}
	return order + string(t.Kind()) + strconv.Itoa(t.Size())
}

// TypeNumbered returns the type that has numpy's type number n.
func TypeNumbered(n int) (DType, bool) {
	if n == 9 || n == 10 { // long long, which is as wide as long
		n -= 2
	}
	for t := range NumTypes {
		if t.Number() == n {
			return t, true
		}
	}
	return 0, false
}

// TypeNamed returns the type for a name such as "float32", "f", "<f4" or "single".
func TypeNamed(name string) (DType, bool) {
	code, swapped := name, false
	if len(name) > 1 && slices.Contains([]byte("<>=|"), name[0]) {
		code, swapped = name[1:], name[0] == '>'
	}
	for t := range NumTypes {
		if name == t.String() || slices.Contains(t.Aliases(), name) || code == string(t.Char()) || code == t.Descr()[1:] {
			return t, !swapped || t.Size() == 1
		}
	}
	switch code {
	case "int", "q", "p":
		return Int64, !swapped
	case "Q", "P":
		return Uint64, !swapped
	}
	return Float64, name == "float"
}

// Aliases returns t's other names in the numpy module, on 64-bit Linux.
func (t DType) Aliases() []string { return aliases[t] }

var aliases = [NumTypes][]string{
	Bool: {"bool_"}, Int8: {"byte"}, Uint8: {"ubyte"}, Int16: {"short"}, Uint16: {"ushort"},
	Int32: {"intc"}, Uint32: {"uintc"}, Float16: {"half"}, Float32: {"single"}, Float64: {"double"},
	Int64: {"int_", "intp", "long", "longlong"}, Uint64: {"uint", "uintp", "ulong", "ulonglong"},
}

// Range returns the least and greatest values of a type that is not a float.
func (t DType) Range() (least int64, greatest uint64) {
	unused := 64 - 8*t.Size()
	switch t.Kind() {
	case Boolean:
		return 0, 1
	case Signed:
		return math.MinInt64 >> unused, math.MaxInt64 >> unused
	}
	return 0, math.MaxUint64 >> unused
}

// Holds reports whether numpy counts a cast from other to t as safe.
func (t DType) Holds(other DType) bool {
	switch {
	case other == Bool, t == Float64:
		return true
	case t.Kind() == other.Kind():
		return t.Size() >= other.Size()
	}
	return t.Kind().rank() > other.Kind().rank() && t.Size() > other.Size()
}

// HoldsKind reports whether a cast from other to t follows the rule "same_kind".
func (t DType) HoldsKind(other DType) bool { return t.Kind().rank() >= other.Kind().rank() }

func (k Kind) rank() int { return slices.Index([]Kind{Boolean, Unsigned, Signed, Floating}, k) }

// Promote returns the smallest type that holds all the given ones.
func Promote(types ...DType) DType {
	t := Bool
	for slices.ContainsFunc(types, func(other DType) bool { return !t.Holds(other) }) {
		t++
	}
	return t
}

// PromoteWeak combines t with a Python number, whose own type is Bool, Int64 or
// Float64 but counts only if it is of a higher class.
func PromoteWeak(t, weak DType) DType {
	if t == Bool || weak.IsFloat() && !t.IsFloat() {
		return weak
	}
	return t
}

// SumType returns the type in which sums and products of t are computed.
func (t DType) SumType() DType {
	switch t.Kind() {
	case Floating:
		return t
	case Unsigned:
		return Uint64
	}
	return Int64
}

// MeanType returns the type of a quotient or mean of t.
func (t DType) MeanType() DType {
	if t.IsFloat() {
		return t
	}
	return Float64
}
