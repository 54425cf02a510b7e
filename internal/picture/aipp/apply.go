package aipp

import "github.com/aclsh/aclsh/internal/machine/dtype"

// Apply returns the tensor for a batch of pictures that lie one after another
// in src. Check must have passed, and src must hold PictureBytes for each.
func (p *Params) Apply(src []byte, model Shape) []float32 {
	tensor := make([]float32, model.Elements())
	pictureBytes, elements := p.PictureBytes(model), len(tensor)/max(model.Batch, 1)
	for i := range model.Batch {
		p.apply(tensor[i*elements:][:elements], src[i*pictureBytes:][:pictureBytes], &p.Steps[min(i, len(p.Steps)-1)], model)
	}
	return tensor
}

func half(v float64) float64 { return float64(dtype.Float16Value(dtype.Float16Bits(v))) }

// normalised returns what each value of each channel becomes. Every step rounds to float16.
func (s *Steps) normalised() (table [4][256]float32) {
	for c := range table {
		for v := range table[c] {
			table[c][v] = float32(half(half(half(float64(v-s.Mean[c]))-half(s.Min[c])) * half(s.Scale[c])))
		}
	}
	return table
}

func (p *Params) apply(tensor []float32, src []byte, s *Steps, model Shape) {
	var fromX, fromY, toX, toY int
	if s.Crop {
		fromX, fromY = s.CropX, s.CropY
	}
	if s.Pad {
		toX, toY = s.Left, s.Top
		fill := float32(half(p.PadValue))
		for i := range tensor {
			tensor[i] = fill
		}
	}
	pixelStep, channelStep := 1, model.Width*model.Height
	if model.ChannelsLast {
		pixelStep, channelStep = model.Channels, 1
	}
	table := s.normalised()
	sourceWidth, sourceHeight := p.Source(model)
	width, height := s.inside(model)
	for y := range height {
		for x := range width {
			pixel := p.pixel(src, fromX+x, fromY+y, sourceWidth, sourceHeight)
			if p.Convert {
				p.convert(&pixel)
			}
			at := ((toY+y)*model.Width + toX + x) * pixelStep
			for c := range model.Channels {
				tensor[at+c*channelStep] = table[c][pixel[c]]
			}
		}
	}
}

// pixel reads one pixel and does the swaps. Chroma is repeated, not interpolated.
func (p *Params) pixel(src []byte, x, y, width, height int) (pixel [4]byte) {
	at, first := y*width+x, 0
	switch p.Format {
	case YUV400:
		return [4]byte{src[at]}
	case YUV420SP:
		chroma := src[(height+y/2)*width+x&^1:]
		pixel, first = [4]byte{src[at], chroma[0], chroma[1]}, 1
	case RGB888:
		pixel = [4]byte{src[3*at], src[3*at+1], src[3*at+2]}
	case XRGB8888:
		if pixel = [4]byte(src[4*at:]); p.XFirst {
			pixel = [4]byte{pixel[1], pixel[2], pixel[3], pixel[0]}
		}
	}
	if p.SwapRB {
		pixel[first], pixel[2] = pixel[2], pixel[first]
	}
	return pixel
}

func (p *Params) convert(pixel *[4]byte) {
	in, bias := [3]int{int(pixel[0]), int(pixel[1]), int(pixel[2])}, p.OutputBias
	if p.Format == YUV420SP || p.Format == YUV400 {
		in, bias = [3]int{in[0] - p.InputBias[0], in[1] - p.InputBias[1], in[2] - p.InputBias[2]}, [3]int{}
	}
	for c := range p.Matrix {
		row := &p.Matrix[c]
		pixel[c] = byte(min(max((row[0]*in[0]+row[1]*in[1]+row[2]*in[2])>>8+bias[c], 0), 255))
	}
}
