package dtype

import "math"

// The NaN that device arithmetic produces in each format: sign clear, every
// other bit set. It is the one NVIDIA GPUs produce, so all back ends can agree.
const (
	NaN16 = 0x7FFF // Float16 and BFloat16
	NaN32 = 0x7FFF_FFFF
	NaN64 = 0x7FFF_FFFF_FFFF_FFFF
)

// Float16Value returns the number that an IEEE half holds. It is exact.
func Float16Value(h uint16) float32 {
	sign, rest := uint32(h&0x8000)<<16, uint32(h&0x7FFF)
	switch {
	case rest >= 0x7C00: // infinity or NaN
		return math.Float32frombits(sign | 0x7F80_0000 | rest<<13)
	case rest >= 0x0400:
		return math.Float32frombits(sign | (rest<<13 + (127-15)<<23))
	}
	return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
}

// BFloat16Value returns the number that a bfloat16 holds. It is exact.
func BFloat16Value(h uint16) float32 { return math.Float32frombits(uint32(h) << 16) }

// Float16Bits rounds v to the nearest IEEE half, ties to even. A value too
// large becomes infinity, and a NaN becomes the quiet NaN of the same sign.
func Float16Bits(v float64) uint16 { return narrow(v, 10, 15) }

// BFloat16Bits is Float16Bits for bfloat16.
func BFloat16Bits(v float64) uint16 { return narrow(v, 7, 127) }

// narrow rounds v to a 16-bit format in one step. Going through float32 would
// round twice, which is wrong just beside a tie.
func narrow(v float64, fractionBits uint, bias int) uint16 {
	bits := math.Float64bits(v)
	sign := uint16(bits>>48) & 0x8000
	infinity := uint64(2*bias+1) << fractionBits
	if math.IsNaN(v) {
		return sign | uint16(infinity) | 1<<(fractionBits-1)
	}
	exponent := int(bits>>52&0x7FF) - 1023 + bias
	significand := bits&(1<<52-1) | 1<<52
	drop := 52 - fractionBits
	if exponent < 1 { // subnormal
		drop = min(drop+uint(1-exponent), 63)
		exponent = 1
	}
	rounded := (significand + 1<<(drop-1) - 1 + significand>>drop&1) >> drop
	// The leading one, and any carry out of the fraction, add to the exponent.
	return sign | uint16(min(uint64(exponent-1)<<fractionBits+rounded, infinity))
}
