package picture

import "math"

// A Matrix is a standard for converting between YUV and RGB. Its value is the
// vendor's acldvppCscMatrix: BT.601, BT.709 and BT.2020, each with a wide range
// and then a narrow one.
type Matrix int

// JFIF is BT.601 with the wide range, which JPEG uses.
const JFIF Matrix = 0

// LastMatrix is the highest value.
const LastMatrix Matrix = 5

// An affine is a conversion of three channels, in 16-bit fixed point.
type affine struct {
	rows          [3][3]int32
	before, after [3]int32 // taken from the input, and added to the result
}

func (m Matrix) affine(toRGB bool) *affine {
	k := [...][2]float64{{0.299, 0.114}, {0.2126, 0.0722}, {0.2627, 0.0593}}[m/2]
	r, g, b := k[0], 1-k[0]-k[1], k[1] // each colour's share of luma
	luma, chroma, bias := 1.0, 1.0, [3]int32{0, 128, 128}
	if m%2 == 1 {
		luma, chroma, bias[0] = 219.0/255, 224.0/255, 16
	}
	u, v := chroma/(2*(1-b)), chroma/(2*(1-r)) // U is u*(B-Y), and V is v*(R-Y)
	a := &affine{after: bias}
	rows := [3][3]float64{{luma * r, luma * g, luma * b}, {-u * r, -u * g, u * (1 - b)}, {v * (1 - r), -v * g, -v * b}}
	if toRGB {
		a = &affine{before: bias}
		rows = [3][3]float64{{1 / luma, 0, 1 / v}, {1 / luma, -b / g / u, -r / g / v}, {1 / luma, 1 / u, 0}}
	}
	for i, row := range rows {
		for j, x := range row {
			a.rows[i][j] = int32(math.Round(x * (1 << 16)))
		}
	}
	return a
}

// apply converts three planes from newPlane in place.
func (a *affine) apply(p []plane) {
	for i := range p[0].data {
		x, y, z := int32(p[0].data[i])-a.before[0], int32(p[1].data[i])-a.before[1], int32(p[2].data[i])-a.before[2]
		for c := range a.rows {
			row := &a.rows[c]
			p[c].data[i] = byte(min(max((row[0]*x+row[1]*y+row[2]*z+1<<15)>>16+a.after[c], 0), 255))
		}
	}
}

// A source is a picture's channels on their way into another picture.
type source struct {
	channels []plane // one for grey
	sampling Sampling
	rgb      bool
}

// of returns the sampling of channel i when chroma has s.
func (s Sampling) of(i int) Sampling {
	if i == 0 {
		return Sampling444
	}
	return s
}

// store writes s to the channels of a picture in format f, which has as many pixels.
func (s source) store(dst []plane, f Format, m Matrix) {
	if s.rgb != f.IsRGB() {
		full := make([]plane, 3)
		for i := range full {
			full[i] = newPlane(dst[0].width, dst[0].height)
		}
		s.fill(full, Sampling444)
		m.affine(f.IsRGB()).apply(full)
		s = source{channels: full}
	}
	s.fill(dst, f.Sampling())
}

// fill is store within one colour space. Missing chroma is grey, and missing alpha opaque.
func (s source) fill(dst []plane, to Sampling) {
	for i, c := range dst {
		switch {
		case i < len(s.channels):
			resample(c, to.of(i), s.channels[i], s.sampling.of(i))
		case i == 3:
			fillChannel(c, 0xFF)
		default:
			fillChannel(c, 0x80)
		}
	}
}
