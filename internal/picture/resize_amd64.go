//go:build !purego

package picture

import "golang.org/x/sys/cpu"

// lanes is how many results the assembly makes at a time.
const lanes = 16

//go:noescape
func scaleRowAVX2(out *int16, first, second *byte, offsets, weights *int32, n int)

//go:noescape
func scaleNearRowAVX2(out *int16, in *byte, offsets, weights *int32, gap, n int)

//go:noescape
func mixRowsAVX2(out *byte, upper, lower *int16, upperWeight, lowerWeight, n int)

// scaleRowVector does the start of scaleRow, and returns how much that was.
func (t *taps) scaleRowVector(out []int16, in []byte) (done int) {
	// A load takes four bytes, and the channels of a pixel start up to three
	// apart. No load may leave the row, since another task may own what follows.
	n := len(out) &^ (lanes - 1)
	for n > 0 && int(t.offsets[n-1])+t.gap+4+3 > t.rowSize {
		n -= lanes
	}
	switch {
	case n == 0 || !cpu.X86.HasAVX2:
		return 0
	case t.gap < 4:
		scaleNearRowAVX2(&out[0], &in[:t.rowSize][0], &t.offsets[0], &t.weights[0], t.gap, n)
	default:
		scaleRowAVX2(&out[0], &in[:t.rowSize][0], &in[t.gap], &t.offsets[0], &t.weights[0], n)
	}
	return n
}

// mixRowsVector does the start of mixRows, and returns how much that was.
func mixRowsVector(out []byte, upper, lower []int16, weight int32) (done int) {
	n := len(out) &^ (lanes - 1)
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	mixRowsAVX2(&out[0], &upper[0], &lower[0], int(weightOne-weight), int(weight), n)
	return n
}
