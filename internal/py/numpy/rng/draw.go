package rng

import (
	"math"
	"math/bits"

	"github.com/aclsh/aclsh/internal/py/libm"
)

// Float32 returns a number from 0 up to 1.
func Float32(s Source) float32 { return float32(s.Uint32()>>8) * 0x1p-24 }

// Integers returns a function that draws from 0 to most inclusive, for a type
// of the given width in bits. Numpy's older interface rejects values under a
// mask; the newer one scales them, by Lemire's method.
func Integers(s Source, most uint64, width int, masked bool) func() uint64 {
	if most <= math.MaxUint32 {
		width = min(width, 32)
	}
	next, all := pieces(s, width), uint64(math.MaxUint64)>>(64-width)
	switch {
	case most == 0:
		return func() uint64 { return 0 }
	case most == all:
		return next
	case masked:
		mask := uint64(math.MaxUint64) >> bits.LeadingZeros64(most)
		return func() uint64 {
			for {
				if v := next() & mask; v <= most {
					return v
				}
			}
		}
	}
	threshold := (all - most) % (most + 1)
	return func() uint64 {
		for {
			if v, fraction := bits.Mul64(next()<<(64-width), most+1); fraction>>(64-width) >= threshold {
				return v
			}
		}
	}
}

// pieces cuts 32-bit draws into narrower ones, low bits first.
func pieces(s Source, width int) func() uint64 {
	if width == 64 {
		return s.Uint64
	}
	var buffer uint64
	left := 0
	return func() uint64 {
		if left == 0 {
			buffer, left = uint64(s.Uint32()), 32
		}
		v := buffer & (1<<width - 1)
		buffer, left = buffer>>width, left-width
		return v
	}
}

// Polar returns a function that draws normal deviates as the older interface
// does, two at a time.
func Polar(s Source) func() float64 {
	var spare float64
	hasSpare := false
	return func() float64 {
		if hasSpare = !hasSpare; !hasSpare {
			return spare
		}
		for {
			x, y := 2*s.Float64()-1, 2*s.Float64()-1
			if r := float64(x*x) + float64(y*y); r < 1 && r != 0 {
				f := math.Sqrt(-2 * libm.Log(r) / r)
				spare = f * x
				return f * y
			}
		}
	}
}
