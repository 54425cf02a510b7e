package picture

import (
	"image"
	"math"
)

// A BorderKind says what a border is made of. Its value is the vendor's
// acldvppBorderType, and its meaning is OpenCV's.
type BorderKind int

// The kinds, each with what it puts before the row abcd.
const (
	Constant   BorderKind = iota // a given colour
	Replicate                    // aaa
	Reflect                      // cba
	Reflect101                   // dcb
)

// A Border is a frame inside the edges of a picture.
type Border struct {
	Kind                     BorderKind
	Top, Bottom, Left, Right int
	Colour                   [4]float64 // Y, U and V, or R, G, B and A
}

// Inside returns what the border leaves of a picture. It is empty if that is nothing.
func (b Border) Inside(l Layout) image.Rectangle {
	return image.Rectangle{image.Pt(b.Left, b.Top), image.Pt(l.Width-b.Right, l.Height-b.Bottom)}
}

// Draw fills the border of p, whose inside is already there.
func (b Border) Draw(p Picture) {
	for i, c := range p.channels(p.Bounds()) {
		inside := p.Format.Sampling().of(i).region(b.Inside(p.Layout))
		value := byte(min(max(int(math.Round(b.Colour[i])), 0), 255))
		for y := range c.height {
			row, like := c.row(y), c.row(b.Kind.mirror(y, inside.Min.Y, inside.Max.Y))
			for x := range c.width {
				switch {
				case image.Pt(x, y).In(inside):
				case b.Kind == Constant:
					row[x*c.step] = value
				default:
					row[x*c.step] = like[b.Kind.mirror(x, inside.Min.X, inside.Max.X)*c.step]
				}
			}
		}
	}
}

// mirror returns the index from start up to end whose sample stands at i.
func (k BorderKind) mirror(i, start, end int) int {
	n := end - start
	if k <= Replicate || n == 1 {
		return min(max(i, start), end-1)
	}
	period, turn := 2*n, 2*n-1
	if k == Reflect101 {
		period, turn = 2*n-2, 2*n-2
	}
	i = ((i-start)%period + period) % period
	return start + min(i, turn-i)
}

// PyramidDown blurs a grey picture and keeps every other pixel, as OpenCV's
// pyrDown does. The sides of dst are half those of src, rounded either way.
func PyramidDown(dst, src Picture) {
	weights := [...]int{1, 4, 6, 4, 1}
	to, from := dst.planes(dst.Bounds())[0], src.planes(src.Bounds())[0]
	column := make([]int, from.width)
	for y := range to.height {
		clear(column)
		for k, w := range weights {
			for x, v := range from.row(Reflect101.mirror(2*y+k-2, 0, from.height))[:from.width] {
				column[x] += w * int(v)
			}
		}
		for x := range to.width {
			sum := 128
			for k, w := range weights {
				sum += w * column[Reflect101.mirror(2*x+k-2, 0, from.width)]
			}
			to.row(y)[x] = byte(sum >> 8)
		}
	}
}
