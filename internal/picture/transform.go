package picture

import "image"

// Transform scales the region crop of src onto the region paste of dst, and
// converts it to dst's format. It changes no other pixel of dst, but for those
// that share their chroma with the region. Each region lies within its picture.
func Transform(dst Picture, paste image.Rectangle, src Picture, crop image.Rectangle, filter Filter, m Matrix) {
	if dst.Format == src.Format && !dst.Format.paired() {
		from := src.planes(crop)
		for i, to := range dst.planes(paste) {
			resize(to, from[i], filter)
		}
		return
	}
	s := source{src.channels(crop), src.Format.Sampling(), src.Format.IsRGB()}
	if crop.Size() != paste.Size() {
		for i, c := range s.channels {
			size := s.sampling.of(i).region(paste.Sub(paste.Min)).Size()
			s.channels[i] = newPlane(size.X, size.Y)
			resize(s.channels[i], dense(c), filter)
		}
	}
	s.store(dst.channels(paste), dst.Format, m)
}

// ClearPadding zeroes the bytes of p's buffer that hold no pixel.
func (p Picture) ClearPadding() {
	done := 0
	for _, s := range p.Spans(p.Bounds()) {
		for y := range s.Rows {
			start := s.Offset + y*s.Stride
			clear(p.Data[done:start])
			done = start + s.Bytes
		}
	}
	clear(p.Data[done:])
}
