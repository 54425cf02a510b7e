package picture

import "image"

// A Layout says where a picture's pixels lie in its buffer.
type Layout struct {
	Format        Format
	Width, Height int
	WidthStride   int // bytes from one row of the first plane to the next
	HeightStride  int // rows before the chroma plane starts
}

// A Picture is a layout and its buffer, which holds at least Size bytes.
type Picture struct {
	Layout
	Data []byte
}

// AlignUp returns the least multiple of step that is n or more.
func AlignUp(n, step int) int { return (n + step - 1) / step * step }

// shrink returns how many samples n pixels have after halvings.
func shrink(n, halvings int) int { return (n + 1<<halvings - 1) >> halvings }

// New returns a picture of zeros with no more padding than its format needs.
func New(f Format, width, height int) Picture {
	l := Layout{Format: f, Width: width, Height: height, HeightStride: AlignUp(height, 1<<f.Sampling().Down)}
	l.WidthStride = l.RowBytes()
	return Picture{l, make([]byte, l.Size())}
}

// Bounds returns the region that is the whole picture.
func (l Layout) Bounds() image.Rectangle { return image.Rect(0, 0, l.Width, l.Height) }

// RowBytes returns the least width stride.
func (l Layout) RowBytes() int {
	return AlignUp(l.Width, 1<<l.Format.Sampling().Across) * l.Format.PixelBytes()
}

// Size returns the bytes that the picture takes, padding included.
func (l Layout) Size() int {
	first := l.WidthStride * l.HeightStride
	if !l.Format.SemiPlanar() {
		return first
	}
	s := l.Format.Sampling()
	// With an odd height stride, the last row of chroma ends past the usual formula.
	return max(first+2*first>>(s.Across+s.Down), l.Spans(l.Bounds())[1].End())
}

// A Span is rows of bytes in a picture's buffer.
type Span struct{ Offset, Bytes, Rows, Stride int }

// End returns the offset just past the span's last byte.
func (s Span) End() int { return s.Offset + (s.Rows-1)*s.Stride + s.Bytes }

// Spans returns the bytes that hold a region's pixels, one span for each plane.
func (l Layout) Spans(r image.Rectangle) []Span {
	s := l.Format.Sampling()
	chroma := s.region(r)
	if l.Format.paired() {
		return []Span{{r.Min.Y*l.WidthStride + 4*chroma.Min.X, 4 * chroma.Dx(), r.Dy(), l.WidthStride}}
	}
	n := l.Format.PixelBytes()
	spans := []Span{{r.Min.Y*l.WidthStride + r.Min.X*n, r.Dx() * n, r.Dy(), l.WidthStride}}
	if l.Format.SemiPlanar() {
		stride := 2 * l.WidthStride >> s.Across
		start := l.WidthStride * l.HeightStride
		spans = append(spans, Span{start + chroma.Min.Y*stride + 2*chroma.Min.X, 2 * chroma.Dx(), chroma.Dy(), stride})
	}
	return spans
}

// region returns the chroma samples that a region of pixels touches.
func (s Sampling) region(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X>>s.Across, r.Min.Y>>s.Down, shrink(r.Max.X, s.Across), shrink(r.Max.Y, s.Down))
}
