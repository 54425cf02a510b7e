// Package simd moves and combines bytes on the CPU: reduce, copy and fill.
//
// generic.go defines the results in plain Go. The assembly, which the module in
// gen/ writes, must equal it bit for bit, and so must a GPU:
//
//   - Integer sums wrap.
//   - Float sums round to nearest even in the element's own format, and keep
//     subnormals.
//   - If an operand is a NaN, or a sum is invalid, the result is the format's
//     one device NaN: dtype.NaN32 or dtype.NaN16.
//   - MAX and MIN take -0 to be less than +0.
//
// vector.go chooses between them; the build tag purego leaves the assembly out.
// parallel.go splits large work across cores. No goroutine outlives a call.
package simd

//go:generate go run -C gen .

import "github.com/aclsh/aclsh/internal/machine/dtype"

// streamMin is the size from which a destination will not stay in the cache
// anyway, so that it is quicker to write past it.
const streamMin = 32 << 20

// An Op combines two elements.
type Op uint8

// The operations, in the order of aclrtReduceKind, whose values start at 10.
const (
	Sum Op = iota
	Max
	Min
)

// String returns "SUM", "MAX" or "MIN".
func (op Op) String() string { return [...]string{"SUM", "MAX", "MIN"}[op] }

// ReduceTypes returns the types that Reduce accepts.
func ReduceTypes() []dtype.Type {
	return []dtype.Type{dtype.Int8, dtype.Int16, dtype.Int32, dtype.Uint32, dtype.Float16, dtype.BFloat16, dtype.Float32}
}

// Reduce sets dst[i] = op(dst[i], src[i]) for each whole element that both
// hold; t is one of ReduceTypes. The slices need no alignment. If they overlap,
// the result is as if src had been read first.
func Reduce(op Op, t dtype.Type, dst, src []byte) {
	n := min(len(dst), len(src)) &^ (t.Size() - 1)
	dst, src = dst[:n], src[:n]
	switch {
	case partlyOverlap(dst, src):
		reduceOverlapping(op, t, dst, src)
	case n < parallelMin:
		reduce(op, t, dst, src)
	default:
		parallel(n, func(lo, hi int) { reduce(op, t, dst[lo:hi], src[lo:hi]) })
	}
}

// reduceOverlapping walks in the direction that reads each source byte before
// it is overwritten, as memmove does.
func reduceOverlapping(op Op, t dtype.Type, dst, src []byte) {
	const step = 4 << 10
	saved := make([]byte, step)
	backward := address(dst) > address(src)
	for done := 0; done < len(dst); done += step {
		lo, hi := done, min(done+step, len(dst))
		if backward {
			lo, hi = len(dst)-hi, len(dst)-lo
		}
		reduce(op, t, dst[lo:hi], saved[:copy(saved, src[lo:hi])])
	}
}

// Copy is the built-in copy, on all cores when that pays.
func Copy(dst, src []byte) {
	n := min(len(dst), len(src))
	dst, src = dst[:n], src[:n]
	switch {
	case n < parallelMin || partlyOverlap(dst, src):
		copy(dst, src)
	case n < streamMin:
		parallel(n, func(lo, hi int) { copy(dst[lo:hi], src[lo:hi]) })
	default:
		parallel(n, func(lo, hi int) { copyUncached(dst[lo:hi], src[lo:hi]) })
	}
}

// Fill sets every byte of dst to value.
func Fill(dst []byte, value byte) {
	switch n := len(dst); {
	case n < parallelMin:
		fillGeneric(dst, value)
	case n < streamMin:
		parallel(n, func(lo, hi int) { fillGeneric(dst[lo:hi], value) })
	default:
		parallel(n, func(lo, hi int) { fillUncached(dst[lo:hi], value) })
	}
}

// partlyOverlap reports whether two slices of one length share some bytes but not all.
func partlyOverlap(a, b []byte) bool {
	distance := max(address(a), address(b)) - min(address(a), address(b))
	return distance != 0 && distance < uintptr(len(a))
}
