//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasF16C }

func streamCopy(dst, src *byte, n int)
func streamFill(dst *byte, value byte, n int)
func storeFence()

// copyUncached is copy for slices of equal length, with stores that bypass the cache.
func copyUncached(dst, src []byte) {
	lo, hi := streamable(dst)
	copy(dst[:lo], src)
	if lo < hi {
		streamCopy(&dst[lo], &src[lo], hi-lo)
		storeFence()
	}
	copy(dst[hi:], src[hi:])
}

// fillUncached is Fill on one core, with stores that bypass the cache.
func fillUncached(dst []byte, value byte) {
	lo, hi := streamable(dst)
	fillGeneric(dst[:lo], value)
	if lo < hi {
		streamFill(&dst[lo], value, hi-lo)
		storeFence()
	}
	fillGeneric(dst[hi:], value)
}

// streamable returns the range of whole cache lines in b, or an empty one without AVX2.
func streamable(b []byte) (lo, hi int) {
	const line = 64
	if !hasVectors() {
		return 0, 0
	}
	lo = min(int(-address(b)%line), len(b))
	return lo, lo + (len(b)-lo)&^(line-1)
}
