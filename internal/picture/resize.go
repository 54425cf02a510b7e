package picture

import "math"

// A Filter is a way of scaling.
type Filter uint8

// The filters.
const (
	Bilinear       Filter = iota // OpenCV's INTER_LINEAR, which lines up the centres of pixels
	Nearest                      // OpenCV's INTER_NEAREST
	CornerBilinear               // TensorFlow's first bilinear, which lines up their top left corners
)

// Bilinear weights are fractions of this, as in OpenCV, so that results round alike.
const weightOne = 1 << 11

// resize scales src onto dst. Both have the same channels side by side.
func resize(dst, src plane, filter Filter) {
	switch {
	case dst.width == src.width && dst.height == src.height:
		for y := range dst.height {
			copy(dst.row(y)[:dst.width*dst.step], src.row(y))
		}
	case filter == Nearest:
		resizeNearest(dst, src)
	default:
		resizeBilinear(dst, src, filter)
	}
}

// ratio returns source samples for each of the result's, rounded as OpenCV rounds it.
func ratio(to, from int) float64 { return 1 / (float64(to) / float64(from)) }

func resizeNearest(dst, src plane) {
	across, down := ratio(dst.width, src.width), ratio(dst.height, src.height)
	offsets := make([]int32, dst.width*dst.step)
	for i := range offsets {
		offsets[i] = int32(min(int(float64(i/dst.step)*across), src.width-1)*src.step + i%dst.step)
	}
	for y := range dst.height {
		out, in := dst.row(y)[:len(offsets)], src.row(min(int(float64(y)*down), src.height-1))
		for i, at := range offsets {
			out[i] = in[at]
		}
	}
}

// locate returns the source sample at or before sample i of the result, which is
// -1 near the start, and the weight of the sample after it.
func locate(i int, ratio float64, filter Filter) (before int, weight int32) {
	at := float32(float64((float64(i)+0.5)*ratio) - 0.5) // the inner conversion forbids a fused multiply-add
	if filter == CornerBilinear {
		at = float32(float64(i) * ratio)
	}
	whole := float32(math.Floor(float64(at)))
	return int(whole), int32(math.RoundToEven(float64((at - whole) * weightOne)))
}

// taps say how each byte of a scaled row is mixed from two bytes of a source row.
type taps struct {
	offsets []int32 // of the first byte, in rising order of pixel
	weights []int32 // the first byte's in the low half, the second's in the high half
	gap     int     // from the first byte to the second
	rowSize int     // the bytes of a source row
}

func newTaps(dst, src plane, filter Filter) *taps {
	n := dst.width * dst.step
	t := &taps{offsets: make([]int32, n), weights: make([]int32, n), gap: src.step, rowSize: src.width * src.step}
	if src.width == 1 {
		t.gap = 0
	}
	across := ratio(dst.width, src.width)
	for x := range dst.width {
		left, weight := locate(x, across, filter)
		if left < 0 || src.width == 1 {
			left, weight = 0, 0
		} else if left >= src.width-1 {
			left, weight = src.width-2, weightOne
		}
		for c := range dst.step {
			t.offsets[x*dst.step+c], t.weights[x*dst.step+c] = int32(left*src.step+c), weight<<16|(weightOne-weight)
		}
	}
	return t
}

// resizeBilinear scales each source row that it needs across, once, and then
// mixes two such rows into each row of the result.
func resizeBilinear(dst, src plane, filter Filter) {
	t := newTaps(dst, src, filter)
	n := len(t.offsets)
	upper, lower := make([]int16, n), make([]int16, n)
	upperRow, lowerRow := -1, -1
	down := ratio(dst.height, src.height)
	for y := range dst.height {
		before, weight := locate(y, down, filter)
		top, bottom := max(before, 0), min(before+1, src.height-1)
		if top == lowerRow && top != upperRow {
			upper, lower, upperRow, lowerRow = lower, upper, lowerRow, upperRow
		}
		if top != upperRow {
			t.scaleRow(upper, src.row(top))
			upperRow = top
		}
		if bottom != lowerRow {
			t.scaleRow(lower, src.row(bottom))
			lowerRow = bottom
		}
		mixRows(dst.row(y)[:n], upper, lower, weight)
	}
}

// scaleRow leaves samples times 128 in out.
func (t *taps) scaleRow(out []int16, in []byte) {
	for i := t.scaleRowVector(out, in); i < len(out); i++ {
		at, w := int(t.offsets[i]), t.weights[i]
		out[i] = int16((int32(in[at])*(w&0xFFFF) + int32(in[at+t.gap])*(w>>16)) >> 4)
	}
}

func mixRows(out []byte, upper, lower []int16, weight int32) {
	for i := mixRowsVector(out, upper, lower, weight); i < len(out); i++ {
		out[i] = byte((int32(upper[i])*(weightOne-weight)>>16 + int32(lower[i])*weight>>16 + 2) >> 2)
	}
}
