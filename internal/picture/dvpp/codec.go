package dvpp

import (
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/picture"
)

// The codecs' limits that no product changes.
const (
	leastSide = 32
	pngSide   = 4096
)

// wideAlign is the PNG decoder's alignment in pixels, and the one that the
// vendor's prediction of a JPEG's size uses on every product.
var wideAlign = product.Sides{Width: 128, Height: 16}

func (c *Check) codecSides(role string, width, height int, most product.Rule[int]) {
	c.sides(role, width, height, product.Sides{Width: leastSide, Height: leastSide},
		product.Rule[product.Sides]{Value: product.Sides{Width: most.Value, Height: most.Value}, Basis: most.Basis})
}

// DecodeFormat tests the format asked of the JPEG decoder.
func (c *Check) DecodeFormat(f picture.Format) { c.format("a decoded JPEG", f, c.Rules.DecodeFormats) }

// PNGFormat tests the format asked of the PNG decoder.
func (c *Check) PNGFormat(f picture.Format) {
	c.format("a decoded PNG", f, only(picture.RGB, picture.RGBA, picture.Unknown))
}

// EncodeFormat tests the format given to the JPEG encoder.
func (c *Check) EncodeFormat(f picture.Format) {
	c.format("a picture to encode", f, only(picture.NV12, picture.NV21, picture.YUYV, picture.UYVY, picture.YVYU, picture.VYUY))
}

// aligned returns a layout with the least strides that an alignment in pixels allows.
func aligned(f picture.Format, width, height int, align product.Sides) picture.Layout {
	return picture.Layout{
		Format: f, Width: width, Height: height,
		WidthStride: picture.AlignUp(width, align.Width) * f.PixelBytes(), HeightStride: picture.AlignUp(height, align.Height),
	}
}

// jpegFormat tests a JPEG's sides, and returns the format in which it comes out.
func (c *Check) jpegFormat(j *picture.JPEG, f picture.Format) picture.Format {
	c.codecSides("the JPEG", j.Width, j.Height, c.Rules.DecodeSide)
	own, source := picture.SemiPlanarVU(j.Sampling), j.Sampling.String()
	if j.Components == 1 {
		own, source = picture.Grey, "grey"
		if c.Rules.FirstGeneration {
			own = picture.NV21
		}
	}
	switch {
	case f == picture.Unknown:
		return own
	case f == picture.NV12, f == picture.NV21, f == own, j.Refusal != nil:
	case !f.SemiPlanar() && f != picture.Grey:
		c.fails("the JPEG decoder makes no format %v; use 1, and convert it with VPC or AIPP", f)
	case f == picture.Grey || j.Components == 1 || f.Sampling() != j.Sampling:
		c.fails("a %s JPEG cannot be decoded to format %v, only to 4:2:0 or to its own sampling; use 1 or %d", source, f, own)
	}
	return f
}

// PredictJPEG returns the bytes to allocate for a decoded JPEG.
func (c *Check) PredictJPEG(j *picture.JPEG, f picture.Format) int {
	if f = c.jpegFormat(j, f); c.Fault != nil {
		return 0
	}
	return c.Size(aligned(f, j.Width, j.Height, wideAlign))
}

// DecodeJPEG returns where the decoder puts a JPEG's pixels. Of out it takes the
// format, the room, and the strides that are not zero.
func (c *Check) DecodeJPEG(j *picture.JPEG, out Desc) picture.Layout {
	if j.Refusal != nil {
		c.fails("%v", j.Refusal)
	}
	out.Format = c.jpegFormat(j, out.Format)
	return c.decoded(j.Width, j.Height, out, c.Rules.DecodeAlign.Value)
}

// Reported returns the layout that the JPEG decoder writes into the descriptor.
func (c *Check) Reported(l picture.Layout) picture.Layout {
	if c.Rules.DecodeRoundsDown && l.Format.Sampling() == picture.Sampling420 {
		l.Width, l.Height = l.Width&^1, l.Height&^1
	}
	return l
}

// PredictPNG returns the bytes to allocate for a decoded PNG.
func (c *Check) PredictPNG(p *picture.PNG, f picture.Format) int {
	if c.codecSides("the PNG", p.Width, p.Height, known(pngSide)); c.Fault != nil {
		return 0
	}
	if f == picture.Unknown {
		f = picture.RGBA
	}
	return aligned(f, p.Width, p.Height, wideAlign).Size()
}

// DecodePNG is DecodeJPEG for a PNG.
func (c *Check) DecodePNG(p *picture.PNG, out Desc) picture.Layout {
	c.codecSides("the PNG", p.Width, p.Height, known(pngSide))
	if out.Format == picture.Unknown {
		out.Format = picture.RGB
		if p.Components%2 == 0 {
			out.Format = picture.RGBA
		}
	}
	return c.decoded(p.Width, p.Height, out, wideAlign)
}

func (c *Check) decoded(width, height int, out Desc, align product.Sides) picture.Layout {
	if c.Fault != nil {
		return picture.Layout{}
	}
	const role = "the output"
	own := aligned(out.Format, width, height, align)
	out.Width, out.Height = width, height
	if out.WidthStride == 0 {
		out.WidthStride = own.WidthStride
	}
	if out.HeightStride == 0 {
		out.HeightStride = own.HeightStride
	}
	step := align.Width * out.Format.PixelBytes()
	c.covers(role, out.Layout, step, align.Height)
	c.multiple(product.Sourced, role, "width stride", out.WidthStride, step)
	c.multiple(product.Sourced, role, "height stride", out.HeightStride, align.Height)
	// The vendor's Python helpers state wider strides than they allocate for, and
	// then read the picture at the product's own. That works only if a card ignores them.
	if c.Fault == nil && out.Room < c.Size(out.Layout) && out.Room >= c.Size(own) {
		c.breaks(product.Assumed, "in %s, a size of %d is too small for the stated strides of %d and %d, so the decoder used %d and %d; state those",
			role, out.Room, out.WidthStride, out.HeightStride, own.WidthStride, own.HeightStride)
		out.Layout = own
	}
	c.room(role, out)
	return out.Layout
}

// PredictEncoded returns the bytes to allocate for a picture's JPEG.
func (c *Check) PredictEncoded(in picture.Layout) int {
	const role, header, unit = "the input", 768, 2 << 20
	c.codecSides(role, in.Width, in.Height, c.Rules.EncodeSide)
	c.covers(role, in, 16, 1)
	c.multiple(product.Sourced, role, "width stride", in.WidthStride, 16)
	if in.HeightStride != in.Height && in.HeightStride%16 != 0 {
		c.fails("in %s, a height stride of %d is neither the height nor a multiple of 16; use %d or %d",
			role, in.HeightStride, in.Height, picture.AlignUp(in.HeightStride, 16))
	}
	if c.Fault != nil {
		return 0
	}
	return picture.AlignUp(in.Size()+header, unit)
}

// Encode tests a picture for the JPEG encoder.
func (c *Check) Encode(in Desc) {
	c.PredictEncoded(in.Layout)
	c.room("the input", in)
}
