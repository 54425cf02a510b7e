// Package dvpp judges a media task by the rules of a product, and words each
// broken rule with the number that would mend it.
//
// check.go holds the verdict and what all engines ask of a picture, codec.go the
// rules of the decoders and the encoder, and vpc.go those of the engine that
// resizes, crops and converts.
package dvpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/picture"
)

// A Desc is what a picture descriptor states.
type Desc struct {
	picture.Layout
	Room int // the descriptor's size: the bytes that the program says it has
}

// A Check gathers the verdict on one task. A task with a Fault must not be run.
type Check struct {
	Rules  *product.Media
	Fault  error    // the first broken rule that the product is known to have
	Doubts []string // the broken rules that it is only assumed to have
}

func (c *Check) breaks(basis product.Basis, format string, args ...any) {
	switch {
	case c.Fault != nil:
	case basis == product.Assumed:
		c.Doubts = append(c.Doubts, fmt.Sprintf(format, args...))
	default:
		c.Fault = fmt.Errorf(format, args...)
	}
}

// fails is breaks for a rule that holds on every product.
func (c *Check) fails(format string, args ...any) { c.breaks(product.Sourced, format, args...) }

// format tests a format against a list. One that cannot be made at all fails
// even if the list is assumed.
func (c *Check) format(role string, f picture.Format, allowed product.Rule[[]int]) {
	if slices.Contains(allowed.Value, int(f)) {
		return
	}
	if !f.Supported() {
		allowed.Basis = product.Sourced
	}
	c.breaks(allowed.Basis, "%s cannot have format %v; use one of %s", role, f, list(allowed.Value))
}

func list(formats []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(formats), "[]"), " ", ", ")
}

// sides tests a picture's size against the least, which every product shares, and the most.
func (c *Check) sides(role string, width, height int, least product.Sides, most product.Rule[product.Sides]) {
	basis := most.Basis
	switch {
	case width < least.Width || height < least.Height:
		if width == 0 || height == 0 || least.Width != least.Height {
			basis = product.Sourced
		}
	case width > farTooLong || height > farTooLong:
		basis = product.Sourced
	case width <= most.Value.Width && height <= most.Value.Height:
		return
	}
	c.breaks(basis, "%s is %dx%d, and must be from %v to %v", role, width, height, least, most.Value)
}

// farTooLong is the longest side that any product is known to take in any engine.
// It bounds what an assumed limit lets through, and so what a lying header costs.
const farTooLong = 16384

// covers tests that the strides leave room for the pixels. The steps shape the advice.
func (c *Check) covers(role string, l picture.Layout, widthStep, heightStep int) {
	if need := l.RowBytes(); l.WidthStride < need {
		c.fails("in %s, a width stride of %d is less than the %d bytes of a row of %d pixels; use %d",
			role, l.WidthStride, need, l.Width, picture.AlignUp(need, widthStep))
	}
	if l.HeightStride < l.Height {
		c.fails("in %s, a height stride of %d is less than the height of %d; use %d",
			role, l.HeightStride, l.Height, picture.AlignUp(l.Height, heightStep))
	}
	if l.WidthStride > maxStride || l.HeightStride > maxStride {
		c.fails("in %s, strides of %d and %d are far beyond what %dx%d pixels need", role, l.WidthStride, l.HeightStride, l.Width, l.Height)
	}
}

// maxStride keeps the arithmetic on sizes from overflowing.
const maxStride = 1 << 24

func (c *Check) multiple(basis product.Basis, role, what string, n, step int) {
	switch {
	case n%step == 0:
	case step == 2:
		c.breaks(basis, "in %s, a %s of %d is not even; use %d", role, what, n, n+1)
	default:
		c.breaks(basis, "in %s, a %s of %d is not a multiple of %d; use %d", role, what, n, step, picture.AlignUp(n, step))
	}
}

// Size returns the bytes that the product wants for a picture.
func (c *Check) Size(l picture.Layout) int {
	if l.Format == picture.Grey && c.Rules.FirstGeneration {
		return l.Size() * 3 / 2
	}
	return l.Size()
}

func (c *Check) room(role string, d Desc) {
	if c.Fault == nil && d.Room < c.Size(d.Layout) {
		c.fails("in %s, a size of %d is too small for format %v with strides of %d and %d; use %d",
			role, d.Room, d.Format, d.WidthStride, d.HeightStride, c.Size(d.Layout))
	}
}

// Readable tests only what it takes to find a picture's pixels.
func (c *Check) Readable(l picture.Layout) {
	const role = "the picture"
	if !l.Format.Supported() {
		c.fails("%s has format %v, which aclsh cannot read", role, l.Format)
		return
	}
	c.sides(role, l.Width, l.Height, product.Sides{Width: 1, Height: 1}, known(product.Sides{Width: farTooLong, Height: farTooLong}))
	c.covers(role, l, 1, 1)
}

// known returns a rule that holds on every product.
func known[T any](v T) product.Rule[T] { return product.Rule[T]{Value: v, Basis: product.Sourced} }

// only is known for a list of formats.
func only(formats ...picture.Format) product.Rule[[]int] {
	numbers := make([]int, len(formats))
	for i, f := range formats {
		numbers[i] = int(f)
	}
	return known(numbers)
}
