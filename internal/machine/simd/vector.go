//go:build (amd64 || arm64) && !purego

package simd

import "github.com/aclsh/aclsh/internal/machine/dtype"

// vectorBytes is the unit in which the assembly works.
const vectorBytes = 32

// reduce is Reduce on one core, for slices of equal length.
func reduce(op Op, t dtype.Type, dst, src []byte) {
	n := 0
	if hasVectors() && len(dst) >= vectorBytes {
		n = len(dst) &^ (vectorBytes - 1)
		vectorReduce[t][op](&dst[0], &src[0], n)
	}
	if n < len(dst) {
		reduceGeneric(op, t, dst[n:], src[n:])
	}
}
