package ndarray

// This file moves values between memory and words, and converts them.

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// A word is an element widened to 64 bits: an int64, a uint64, or the bits of a
// float64, by its type's kind. Computing on words needs three versions of an
// operation, not twelve. It loses nothing: a float32 or float16 sum, product,
// quotient or root that is rounded through float64 is still correctly rounded.
type word = uint64

// A Scalar is one value of some type.
type Scalar struct {
	Type DType
	word word
}

// IntOf returns n as an Int64.
func IntOf[N int | int64](n N) Scalar { return Scalar{Int64, word(n)} }

// UintOf returns n as a Uint64.
func UintOf(n uint64) Scalar { return Scalar{Uint64, n} }

// FloatOf returns f as a Float64.
func FloatOf(f float64) Scalar { return Scalar{Float64, math.Float64bits(f)} }

// BoolOf returns b as a Bool.
func BoolOf(b bool) Scalar { return Scalar{Bool, boolWord(b)} }

func boolWord(b bool) word {
	if b {
		return 1
	}
	return 0
}

// Int returns s cast to Int64.
func (s Scalar) Int() int64 { return int64(convert(s.word, s.Type, Int64)) }

// Uint returns s cast to Uint64.
func (s Scalar) Uint() uint64 { return convert(s.word, s.Type, Uint64) }

// Float returns s cast to Float64.
func (s Scalar) Float() float64 { return math.Float64frombits(convert(s.word, s.Type, Float64)) }

// Bool reports whether s is not zero.
func (s Scalar) Bool() bool { return convert(s.word, s.Type, Bool) != 0 }

// Cast converts s as astype does: integers wrap and floats round.
func (s Scalar) Cast(t DType) Scalar { return Scalar{t, narrow(convert(s.word, s.Type, t), t)} }

// convert turns a word of one type into a word that narrows to the other.
func convert(w word, from, to DType) word {
	switch f := math.Float64frombits(w); {
	case to == Bool:
		return boolWord(w != 0 && (!from.IsFloat() || f != 0))
	case from.IsFloat() == to.IsFloat():
		return w
	case from.IsFloat():
		return truncate(f, to)
	case from == Uint64:
		return intToFloat(w, to)
	}
	return intToFloat(int64(w), to)
}

func intToFloat[N int64 | uint64](n N, to DType) word {
	if to == Float32 { // by way of float64 it would be rounded twice
		return math.Float64bits(float64(float32(n)))
	}
	return math.Float64bits(float64(n))
}

// truncate converts f to an integer. C leaves values out of range undefined;
// these are the results of x86-64, on every machine.
func truncate(f float64, to DType) word {
	limit := float64(1 << 63)
	switch {
	case to == Uint64 && f >= limit:
		return truncate(f-limit, Int64) ^ 1<<63
	case to <= Int32:
		limit = 1 << 31
	}
	if f > -limit && f < limit {
		return word(int64(f))
	}
	return word(int64(-limit))
}

// narrow returns the word that would be read back after storing w as a t.
func narrow(w word, t DType) word {
	switch unused := 64 - 8*t.Size(); {
	case t == Float32:
		return math.Float64bits(float64(float32(math.Float64frombits(w))))
	case t == Float16:
		return math.Float64bits(float64(dtype.Float16Value(dtype.Float16Bits(math.Float64frombits(w)))))
	case t.Kind() == Signed:
		return word(int64(w) << unused >> unused)
	default:
		return w << unused >> unused
	}
}

type number interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

func transfer[To, From number](dst []To, src []From) {
	for i, v := range src {
		dst[i] = To(v)
	}
}

// load widens the elements in src.
func load(dst []word, src []byte, t DType) {
	switch t {
	case Bool:
		for i, b := range src {
			dst[i] = word(min(b, 1))
		}
	case Int8:
		transfer(dst, as[int8](src))
	case Uint8:
		transfer(dst, src)
	case Int16:
		transfer(dst, as[int16](src))
	case Uint16:
		transfer(dst, as[uint16](src))
	case Int32:
		transfer(dst, as[int32](src))
	case Uint32:
		transfer(dst, as[uint32](src))
	case Float16:
		for i, h := range as[uint16](src) {
			dst[i] = math.Float64bits(float64(dtype.Float16Value(h)))
		}
	case Float32:
		transfer(as[float64](dst), as[float32](src))
	default:
		copy(as[byte](dst), src)
	}
}

// store narrows words into the start of dst.
func store(dst []byte, src []word, t DType) {
	switch t {
	case Bool, Int8, Uint8:
		transfer(dst, src)
	case Int16, Uint16:
		transfer(as[uint16](dst), src)
	case Int32, Uint32:
		transfer(as[uint32](dst), src)
	case Float16:
		halves := as[uint16](dst)
		for i, f := range as[float64](src) {
			halves[i] = dtype.Float16Bits(f)
		}
	case Float32:
		transfer(as[float32](dst), as[float64](src))
	default:
		copy(dst, as[byte](src))
	}
}
