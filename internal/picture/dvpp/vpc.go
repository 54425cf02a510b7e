package dvpp

import (
	"image"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/picture"
)

// VPC's limits that no product changes.
const (
	inputSide   = 8192
	largeSide   = 4096
	mostShrink  = 32 // times
	strideAlign = 16
	leastStride = 32
)

var leastSides = product.Sides{Width: 10, Height: 6}

// A Job is one picture's way through VPC.
type Job struct {
	In, Out Desc
	// Crop and Paste are nil for the whole picture. Their ends may be in any order.
	Crop, Paste *image.Rectangle
	Border      *picture.Border
}

// InputFormat tests the format of a picture that VPC reads.
func (c *Check) InputFormat(f picture.Format) { c.format("the input", f, c.Rules.InputFormats) }

// OutputFormat tests the format of a picture that VPC writes.
func (c *Check) OutputFormat(f picture.Format) { c.format("the output", f, c.Rules.OutputFormats) }

// Filter returns the filter for an interpolation value. The product's own is approximated.
func (c *Check) Filter(interpolation int) picture.Filter {
	if interpolation >= len(c.Rules.Filters) {
		c.fails("there is no interpolation %d; use 0 to %d", interpolation, len(c.Rules.Filters)-1)
		return picture.Bilinear
	}
	rule := c.Rules.Filters[interpolation]
	if rule.Basis == product.Assumed {
		c.breaks(rule.Basis, "interpolation %d is taken to be %s; use 1 for bilinear or 2 for nearest", interpolation, rule.Value)
	}
	switch rule.Value {
	case product.Nearest:
		return picture.Nearest
	case product.CornerBilinear:
		return picture.CornerBilinear
	}
	return picture.Bilinear
}

// Transform tests a job whose formats have passed, and returns the regions that it reads and scales to.
func (c *Check) Transform(j Job) (crop, paste image.Rectangle) {
	if !j.In.Format.Supported() {
		c.fails("the input has format %v, which aclsh cannot read", j.In.Format)
		return crop, paste
	}
	crop, paste = c.input(j.In), c.output(j.Out)
	if j.Crop != nil {
		crop = *j.Crop
		c.region("the crop region", crop, "input", j.In.Layout)
	}
	if j.Paste != nil {
		paste = *j.Paste
		c.region("the paste region", paste, "output", j.Out.Layout)
		if rule := c.Rules.AlignedPaste; rule.Value && paste.Min.X%strideAlign != 0 {
			c.breaks(rule.Basis, "in the paste region, a left of %d is not a multiple of %d; use %d or %d",
				paste.Min.X, strideAlign, paste.Min.X&^(strideAlign-1), picture.AlignUp(paste.Min.X, strideAlign))
		}
	}
	if b := j.Border; b != nil {
		if b.Kind < picture.Constant || b.Kind > picture.Reflect101 {
			c.fails("there is no border type %d; use 0 to %d", b.Kind, picture.Reflect101)
		}
		if paste = b.Inside(j.Out.Layout); paste.Empty() {
			c.fails("borders of %d left, %d right, %d top and %d bottom leave nothing of the %dx%d output",
				b.Left, b.Right, b.Top, b.Bottom, j.Out.Width, j.Out.Height)
		}
	}
	if c.Fault == nil {
		c.scale("width", crop.Dx(), paste.Dx())
		c.scale("height", crop.Dy(), paste.Dy())
	}
	return crop, paste
}

// Keeps tests that a job which does not scale has one size on both sides.
func (c *Check) Keeps(j Job, crop, paste image.Rectangle) {
	if crop.Size() != paste.Size() {
		c.fails("this call does not scale, so for a %dx%d input the output must be %dx%d, not %dx%d", j.In.Width, j.In.Height,
			j.Out.Width+crop.Dx()-paste.Dx(), j.Out.Height+crop.Dy()-paste.Dy(), j.Out.Width, j.Out.Height)
	}
}

// Halves tests that a job is a step of a pyramid.
func (c *Check) Halves(j Job) {
	half := func(out, in int) bool { return out == in/2 || out == (in+1)/2 }
	if !half(j.Out.Width, j.In.Width) || !half(j.Out.Height, j.In.Height) {
		c.fails("the output is %dx%d, which is not half the %dx%d input; use %dx%d",
			j.Out.Width, j.Out.Height, j.In.Width, j.In.Height, (j.In.Width+1)/2, (j.In.Height+1)/2)
	}
}

func (c *Check) input(d Desc) image.Rectangle {
	const role = "the input"
	c.sides(role, d.Width, d.Height, leastSides, known(product.Sides{Width: inputSide, Height: inputSide}))
	if rule := c.Rules.LargeFormats; max(d.Width, d.Height) > largeSide && !slices.Contains(rule.Value, int(d.Format)) {
		c.breaks(rule.Basis, "%s is %dx%d, and over %d a side it cannot have format %v; use one of %s", role, d.Width, d.Height, largeSide, d.Format, list(rule.Value))
	}
	whole := d.Bounds()
	if d.Format.Sampling() == picture.Sampling420 {
		if rule := c.Rules.EvenInput; rule.Value {
			c.evenSides(rule.Basis, role, d.Layout)
		}
		whole = image.Rect(0, 0, d.Width&^1, d.Height&^1)
	}
	c.strides(role, d)
	return whole
}

func (c *Check) output(d Desc) image.Rectangle {
	const role = "the output"
	c.sides(role, d.Width, d.Height, leastSides, c.Rules.OutputSides)
	if d.Format.Sampling() == picture.Sampling420 {
		basis := product.Sourced
		if c.Rules.FirstGeneration { // the manual asks for them, but a sample tested on the 310 resizes to 513x513
			basis = product.Assumed
		}
		c.evenSides(basis, role, d.Layout)
	}
	c.strides(role, d)
	return d.Bounds()
}

func (c *Check) evenSides(basis product.Basis, role string, l picture.Layout) {
	if (l.Width|l.Height)&1 != 0 {
		c.breaks(basis, "%s is %dx%d, but 4:2:0 needs even sides; use %dx%d", role, l.Width, l.Height, l.Width&^1, l.Height&^1)
	}
}

func (c *Check) strides(role string, d Desc) {
	across, down := c.Rules.AlignedWidth, c.Rules.EvenHeightStride
	widthStep, heightStep := 1, 1
	if across.Value {
		widthStep = strideAlign * d.Format.PixelBytes()
	}
	if down.Value || d.Format.Sampling() == picture.Sampling420 {
		heightStep = 2
	}
	c.covers(role, d.Layout, widthStep, heightStep)
	if across.Value && d.WidthStride < leastStride {
		c.breaks(across.Basis, "in %s, a width stride of %d is less than %d; use %d", role, d.WidthStride, leastStride, picture.AlignUp(leastStride, widthStep))
	} else {
		c.multiple(across.Basis, role, "width stride", d.WidthStride, widthStep)
	}
	c.multiple(down.Basis, role, "height stride", d.HeightStride, heightStep)
	c.room(role, d)
}

// region words its findings with inclusive ends, as the program gave them.
func (c *Check) region(role string, r image.Rectangle, of string, l picture.Layout) {
	for _, axis := range [...]struct {
		start, end        string
		first, last, side int
	}{{"left", "right", r.Min.X, r.Max.X - 1, l.Width}, {"top", "bottom", r.Min.Y, r.Max.Y - 1, l.Height}} {
		rule := c.Rules.EvenRegion
		last := axis.side - 1
		if rule.Value {
			last = axis.side&^1 - 1
		}
		switch {
		case axis.last < axis.first:
			c.fails("in %s, a %s of %d comes before the %s of %d; the order is left, right, top, bottom", role, axis.end, axis.last, axis.start, axis.first)
		case axis.last >= axis.side:
			c.fails("in %s, a %s of %d is outside the %dx%d %s, since both ends count; use %d or less", role, axis.end, axis.last, l.Width, l.Height, of, last)
		case rule.Value && axis.first%2 != 0:
			c.breaks(rule.Basis, "in %s, a %s of %d is not even; use %d", role, axis.start, axis.first, axis.first-1)
		case rule.Value && axis.last%2 == 0:
			c.breaks(rule.Basis, "in %s, a %s of %d is not odd; use %d", role, axis.end, axis.last, min(axis.last+1, last))
		}
	}
	if r.Dx() < leastSides.Width || r.Dy() < leastSides.Height {
		c.breaks(product.Assumed, "%s is %dx%d, which is less than the smallest picture; use %v or more", role, r.Dx(), r.Dy(), leastSides)
	}
}

func (c *Check) scale(side string, from, to int) {
	rule := c.Rules.Enlargement
	switch {
	case to*mostShrink < from:
		c.breaks(rule.Basis, "scaling a %s of %d to %d shrinks it more than %d times; go to %d or more, or take two steps",
			side, from, to, mostShrink, (from+mostShrink-1)/mostShrink)
	case to > from*rule.Value:
		c.breaks(rule.Basis, "scaling a %s of %d to %d enlarges it more than %d times; go to %d or less, or take two steps",
			side, from, to, rule.Value, from*rule.Value)
	}
}
