package picture

import (
	"image"
	"strings"
)

// A plane is a grid of samples in some buffer. Each sample is step bytes after
// the last. Where a plane holds several channels side by side, a sample is all
// of those bytes; a plane from channels has one byte to a sample.
type plane struct {
	data          []byte
	width, height int
	step, stride  int
}

func newPlane(width, height int) plane {
	return plane{make([]byte, width*height), width, height, 1, width}
}

// row returns the buffer from the start of row y on.
func (p plane) row(y int) []byte { return p.data[y*p.stride:] }

// planes returns a region as it is stored. It is not for paired formats.
func (p Picture) planes(r image.Rectangle) []plane {
	var planes []plane
	step := p.Format.PixelBytes()
	for _, s := range p.Spans(r) {
		planes = append(planes, plane{p.Data[s.Offset:s.End()], s.Bytes / step, s.Rows, step, s.Stride})
		step = 2
	}
	return planes
}

// channels returns a region's Y, U and V, or R, G, B and A, as far as the format has them.
func (p Picture) channels(r image.Rectangle) []plane {
	names := "YUV"
	if p.Format.IsRGB() {
		names = "RGBA"
	}
	first, second, _ := strings.Cut(p.Format.storage().order, "/")
	spans := p.Spans(r)
	var channels []plane
	for _, name := range names {
		order, s := first, spans[0]
		if strings.ContainsRune(second, name) {
			order, s = second, spans[1]
		}
		at := strings.IndexRune(order, name)
		if at < 0 {
			break
		}
		c := plane{p.Data[s.Offset+at : s.End()], s.Bytes / len(order), s.Rows, len(order), s.Stride}
		if name == 'Y' && p.Format.paired() {
			c.data, c.width, c.step = c.data[r.Min.X%2*2:], r.Dx(), 2
		}
		channels = append(channels, c)
	}
	return channels
}

// copyChannel copies between two channels of one size.
func copyChannel(dst, src plane) {
	for y := range dst.height {
		to, from := dst.row(y), src.row(y)
		if dst.step == 1 && src.step == 1 {
			copy(to[:dst.width], from)
			continue
		}
		for x := range dst.width {
			to[x*dst.step] = from[x*src.step]
		}
	}
}

func fillChannel(dst plane, value byte) {
	for y := range dst.height {
		row := dst.row(y)
		for x := range dst.width {
			row[x*dst.step] = value
		}
	}
}

// dense returns a channel whose samples are adjacent: c itself, or a copy.
func dense(c plane) plane {
	if c.step == 1 {
		return c
	}
	d := newPlane(c.width, c.height)
	copyChannel(d, c)
	return d
}

// resample moves a channel between samplings. It averages where dst has fewer
// samples, and repeats where it has more.
func resample(dst plane, to Sampling, src plane, from Sampling) {
	if to == from && dst.width <= src.width && dst.height <= src.height {
		copyChannel(dst, src)
		return
	}
	// ends returns the first and last samples of src under sample i of dst.
	ends := func(i, to, from, n int) (int, int) {
		return min(i<<to>>from, n-1), min(((i+1)<<to-1)>>from, n-1)
	}
	lefts, rights := make([]int, dst.width), make([]int, dst.width)
	for x := range lefts {
		left, right := ends(x, to.Across, from.Across, src.width)
		lefts[x], rights[x] = left*src.step, right*src.step
	}
	for y := range dst.height {
		top, bottom := ends(y, to.Down, from.Down, src.height)
		out, upper, lower := dst.row(y), src.row(top), src.row(bottom)
		for x, left := range lefts {
			right := rights[x]
			out[x*dst.step] = byte((int(upper[left]) + int(upper[right]) + int(lower[left]) + int(lower[right]) + 2) >> 2)
		}
	}
}
