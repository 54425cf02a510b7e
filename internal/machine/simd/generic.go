package simd

import (
	"encoding/binary"
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// reduceGeneric is the definition of Reduce, for slices of equal length.
func reduceGeneric(op Op, t dtype.Type, dst, src []byte) {
	le := binary.LittleEndian
	switch t {
	case dtype.Int8:
		for i := range dst {
			dst[i] = byte(combine(op, int8(dst[i]), int8(src[i])))
		}
	case dtype.Int16:
		for i := 0; i < len(dst); i += 2 {
			le.PutUint16(dst[i:], uint16(combine(op, int16(le.Uint16(dst[i:])), int16(le.Uint16(src[i:])))))
		}
	case dtype.Int32:
		for i := 0; i < len(dst); i += 4 {
			le.PutUint32(dst[i:], uint32(combine(op, int32(le.Uint32(dst[i:])), int32(le.Uint32(src[i:])))))
		}
	case dtype.Uint32:
		for i := 0; i < len(dst); i += 4 {
			le.PutUint32(dst[i:], combine(op, le.Uint32(dst[i:]), le.Uint32(src[i:])))
		}
	case dtype.Float32:
		for i := 0; i < len(dst); i += 4 {
			r := combine(op, math.Float32frombits(le.Uint32(dst[i:])), math.Float32frombits(le.Uint32(src[i:])))
			bits := math.Float32bits(r)
			if math.IsNaN(float64(r)) {
				bits = dtype.NaN32
			}
			le.PutUint32(dst[i:], bits)
		}
	case dtype.Float16:
		reduceHalves(op, dst, src, dtype.Float16Value, dtype.Float16Bits)
	case dtype.BFloat16:
		reduceHalves(op, dst, src, dtype.BFloat16Value, dtype.BFloat16Bits)
	default:
		panic("simd: no reduce for " + t.String())
	}
}

// reduceHalves adds in float32 and rounds again. That equals rounding once,
// because float32 has over twice the precision of either 16-bit format.
func reduceHalves(op Op, dst, src []byte, widen func(uint16) float32, narrow func(float64) uint16) {
	le := binary.LittleEndian
	for i := 0; i < len(dst); i += 2 {
		r := float64(combine(op, widen(le.Uint16(dst[i:])), widen(le.Uint16(src[i:]))))
		bits := uint16(dtype.NaN16)
		if !math.IsNaN(r) {
			bits = narrow(r)
		}
		le.PutUint16(dst[i:], bits)
	}
}

// combine relies on Go's min and max, which propagate NaN and order the zeros.
func combine[T int8 | int16 | int32 | uint32 | float32](op Op, a, b T) T {
	switch op {
	case Max:
		return max(a, b)
	case Min:
		return min(a, b)
	}
	return a + b
}

// fillGeneric doubles a filled prefix, but only while it fits the first-level cache.
func fillGeneric(dst []byte, value byte) {
	if value == 0 || len(dst) == 0 {
		clear(dst)
		return
	}
	dst[0] = value
	for done := 1; done < len(dst); {
		done += copy(dst[done:], dst[:min(done, 8<<10)])
	}
}
