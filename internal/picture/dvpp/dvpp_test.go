package dvpp

import (
	"image"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/picture"
)

// chips are products with the rules of the 310, 310P, 310B and 910B.
var chips = [4]string{"310", "inference", "200i", "a2"}

func checkFor(name string) *Check {
	p, _ := product.Builtin(name)
	return &Check{Rules: &p.Media}
}

// desc returns a picture with the strides and the room that every product takes.
func desc(f picture.Format, width, height int) Desc {
	return strided(f, width, height, picture.AlignUp(max(width, 32), 16)*f.PixelBytes(), picture.AlignUp(height, 2))
}

func strided(f picture.Format, width, height, widthStride, heightStride int) Desc {
	return Desc{picture.Layout{Format: f, Width: width, Height: height, WidthStride: widthStride, HeightStride: heightStride}, 1 << 40}
}

func withRoom(d Desc, room int) Desc { d.Room = room; return d }

func jpeg(width, height int, s picture.Sampling) *picture.JPEG {
	return &picture.JPEG{Width: width, Height: height, Sampling: s, Components: 3}
}

func TestEachRuleOnEachChip(t *testing.T) {
	const nv12, yuv422, yuv444, yuyv = picture.NV12, 3, 5, 7
	usual := desc(nv12, 256, 256)
	job := func(j Job) func(*Check) { return func(c *Check) { c.Transform(j) } }
	from := func(in Desc) func(*Check) { return job(Job{In: in, Out: usual}) }
	to := func(out Desc) func(*Check) { return job(Job{In: usual, Out: out}) }
	region := func(left, right, top, bottom int) *image.Rectangle {
		return &image.Rectangle{image.Pt(left, top), image.Pt(right+1, bottom+1)}
	}
	crop := func(r *image.Rectangle) func(*Check) { return job(Job{In: usual, Out: desc(nv12, 64, 64), Crop: r}) }
	paste := func(r *image.Rectangle) func(*Check) { return job(Job{In: usual, Out: usual, Paste: r}) }
	decode := func(j *picture.JPEG, out Desc) func(*Check) { return func(c *Check) { c.DecodeJPEG(j, out) } }
	encode := func(in Desc) func(*Check) { return func(c *Check) { c.Encode(in) } }
	decodePNG := func(side int, out Desc) func(*Check) {
		return func(c *Check) { c.DecodePNG(&picture.PNG{Width: side, Height: side}, out) }
	}
	plain, unstated := jpeg(50, 40, picture.Sampling420), strided(nv12, 0, 0, 0, 0)
	for _, c := range []struct {
		verdicts string // for each of chips: . passes, ? warns, X fails
		saying   string
		run      func(*Check)
	}{
		{"....", "", decode(plain, strided(nv12, 0, 0, 256, 64))},
		{"X...", "a width stride of 64 is not a multiple of 128; use 128", decode(plain, strided(nv12, 0, 0, 64, 48))},
		{"XXXX", "a width stride of 80 is not a multiple of", decode(plain, strided(nv12, 0, 0, 80, 48))},
		{"XXXX", "a height stride of 40 is not a multiple of 16; use 48", decode(plain, strided(nv12, 0, 0, 128, 40))},
		{"....", "", decode(jpeg(8192, 32, picture.Sampling420), unstated)},
		{"XX??", "is 8193x32, and must be from 32x32 to 8192x8192", decode(jpeg(8193, 32, picture.Sampling420), unstated)},
		{"XX??", "is 32x31", decode(jpeg(32, 31, picture.Sampling420), unstated)},
		{"XXXX", "is 60000x60000", decode(jpeg(60000, 60000, picture.Sampling420), unstated)},
		{"....", "", func(c *Check) { c.DecodeFormat(1001); c.DecodeFormat(picture.Unknown) }},
		{"X...", "cannot have format 3 (YUV422SP); use one of 1, 2, 4, 6, 1001, 10000", func(c *Check) { c.DecodeFormat(yuv422) }},
		{"XX??", "cannot have format 12", func(c *Check) { c.DecodeFormat(picture.RGB) }},
		{"XXXX", "cannot have format 77", func(c *Check) { c.DecodeFormat(77) }},
		{"....", "", decode(jpeg(50, 40, picture.Sampling444), unstated)},
		{"....", "", decode(jpeg(50, 40, picture.Sampling444), strided(6, 0, 0, 0, 0))},
		{"XXXX", "a 4:2:2 JPEG cannot be decoded to format 6 (YVU444SP), only to 4:2:0 or to its own sampling; use 1 or 4", decode(jpeg(50, 40, picture.Sampling422), strided(6, 0, 0, 0, 0))},

		{"....", "", encode(strided(nv12, 8192, 34, 8192, 34))},
		{"XX.X", "is 16384x32", encode(desc(nv12, 16384, 32))},
		{"XXXX", "is 30x32", encode(desc(nv12, 30, 32))},
		{"XXXX", "a width stride of 40 is not a multiple of 16; use 48", encode(strided(nv12, 40, 34, 40, 48))},
		{"XXXX", "a height stride of 36 is neither the height nor a multiple of 16; use 34 or 48", encode(strided(nv12, 48, 34, 48, 36))},
		{"....", "", func(c *Check) { c.EncodeFormat(2); c.EncodeFormat(10) }},
		{"XXXX", "use one of 1, 2, 7, 8, 9, 10", func(c *Check) { c.EncodeFormat(yuv444) }},

		{"....", "", decodePNG(4096, strided(picture.RGBA, 0, 0, 0, 0))},
		{"XXXX", "is 4097x4097", decodePNG(4097, strided(picture.RGB, 0, 0, 0, 0))},
		{"XXXX", "is 31x31", decodePNG(31, strided(picture.RGB, 0, 0, 0, 0))},
		{"XXXX", "a width stride of 128 is not a multiple of 384; use 384", decodePNG(40, strided(picture.RGB, 0, 0, 128, 48))},
		{"XXXX", "a height stride of 40 is not a multiple of 16", decodePNG(40, strided(picture.RGB, 0, 0, 384, 40))},
		{"XXXX", "use one of 12, 16, 10000", func(c *Check) { c.PNGFormat(13) }},

		{"....", "", from(desc(nv12, 8192, 8192))},
		{"....", "", job(Job{In: desc(nv12, 10, 6), Out: desc(nv12, 10, 6)})},
		{"XXXX", "is 8194x256, and must be from 10x6 to 8192x8192", from(desc(nv12, 8194, 256))},
		{"XXXX", "is 8x256", from(desc(nv12, 8, 256))},
		{"XXXX", "is 0x0", from(Desc{})},
		{"X...", "over 4096 a side it cannot have format 7 (YUYV); use one of 1, 2", from(desc(yuyv, 4098, 256))},
		{"XX..", "over 4096 a side it cannot have format 12", from(desc(picture.RGB, 256, 4098))},
		{"X...", "the input cannot have format 1000", func(c *Check) { c.InputFormat(1000) }},
		{"....", "", to(desc(nv12, 4096, 4096))},
		{"XX..", "is 256x8192, and must be from 10x6 to 4096x4096", job(Job{In: desc(nv12, 256, 1024), Out: desc(nv12, 256, 8192)})},
		{"XXXX", "the output is 4098x256", job(Job{In: desc(nv12, 1024, 256), Out: desc(nv12, 4098, 256)})},
		{"XXXX", "the output is 256x4", to(desc(nv12, 256, 4))},
		{"X...", "the output cannot have format 12 (RGB888); use one of 1, 2", func(c *Check) { c.OutputFormat(picture.RGB) }},
		{"XX??", "the output cannot have format 5", func(c *Check) { c.OutputFormat(yuv444) }},

		{"XX?.", "a width stride of 220 is not a multiple of 16; use 224", to(strided(nv12, 220, 220, 220, 220))},
		{"XX?.", "a width stride of 16 is less than 32; use 32", to(strided(nv12, 16, 16, 16, 16))},
		{"XX?.", "a width stride of 660 is not a multiple of 48; use 672", from(strided(picture.RGB, 220, 220, 660, 220))},
		{"XXXX", "a width stride of 224 is less than the 672 bytes of a row of 224 pixels; use 672", from(strided(picture.RGB, 224, 224, 224, 224))},
		{"XXXX", "a height stride of 0 is less than the height of 224; use 224", from(strided(nv12, 224, 224, 224, 0))},
		{"XXXX", "far beyond", from(strided(nv12, 224, 224, 1<<32-16, 1<<32-2))},
		{"XX?X", "a height stride of 225 is not even; use 226", from(strided(nv12, 224, 224, 224, 225))},
		{"X...", "a height stride of 225 is not even", from(strided(picture.RGB, 224, 225, 672, 225))},
		{".XX?", "the input is 225x99, but 4:2:0 needs even sides; use 224x98", from(desc(nv12, 225, 99))},
		{"?XXX", "the output is 299x299, but 4:2:0 needs even sides", to(desc(nv12, 299, 299))},

		{"....", "", from(withRoom(desc(nv12, 32, 32), 1536))},
		{"XXXX", "a size of 1535 is too small for format 1 (YUV420SP) with strides of 32 and 32; use 1536", from(withRoom(desc(nv12, 32, 32), 1535))},
		{"XXXX", "use 2048", from(withRoom(desc(yuv422, 32, 32), 1536))},
		{"XXXX", "use 3072", from(withRoom(desc(yuv444, 32, 32), 1536))},
		{"XXXX", "use 4096", from(withRoom(desc(picture.RGBA, 32, 32), 1536))},
		{"X...", "use 1536", from(withRoom(desc(picture.Grey, 32, 32), 1024))},

		{"....", "", crop(region(2, 255, 4, 101))},
		{"X.?.", "in the crop region, a left of 3 is not even; use 2", crop(region(3, 101, 0, 101))},
		{"X.?.", "a top of 1 is not even; use 0", crop(region(0, 101, 1, 101))},
		{"X.?.", "a right of 100 is not odd; use 101", crop(region(0, 100, 0, 101))},
		{"X.?.", "in the paste region, a bottom of 100 is not odd; use 101", paste(region(0, 101, 0, 100))},
		{"XXXX", "a right of 256 is outside the 256x256 input, since both ends count; use 255 or less", crop(region(0, 256, 0, 255))},
		{"XXXX", "a bottom of 257 is outside the 256x256 output", paste(region(0, 255, 0, 257))},
		{"XXXX", "a right of 1 comes before the left of 10", crop(region(10, 1, 100, 101))},
		{"????", "is 8x102, which is less than the smallest picture", crop(region(0, 7, 0, 101))},
		{"XX?.", "a left of 24 is not a multiple of 16; use 16 or 32", paste(region(24, 101, 0, 101))},
		{"XXXX", "leave nothing", job(Job{In: usual, Out: usual, Border: &picture.Border{Left: 200, Right: 100}})},
		{"XXXX", "there is no border type 4", job(Job{In: usual, Out: usual, Border: &picture.Border{Kind: 4}})},

		{"....", "", job(Job{In: desc(nv12, 320, 16), Out: desc(nv12, 10, 256)})},
		{"X???", "scaling a width of 322 to 10 shrinks it more than 32 times; go to 11 or more", job(Job{In: desc(nv12, 322, 16), Out: desc(nv12, 10, 16)})},
		{"X...", "scaling a height of 16 to 258 enlarges it more than 16 times; go to 256 or less", job(Job{In: desc(nv12, 16, 16), Out: desc(nv12, 16, 258)})},
		{"X???", "enlarges it more than", job(Job{In: desc(nv12, 16, 6), Out: desc(nv12, 16, 3074)})},

		{"....", "", func(c *Check) { c.Filter(0); c.Filter(2) }},
		{".X.?", "interpolation 4", func(c *Check) { c.Filter(4) }},
		{"XX.?", "interpolation 5", func(c *Check) { c.Filter(5) }},
	} {
		for i, name := range chips {
			check, verdict, said := checkFor(name), byte('.'), c.saying
			if c.run(check); check.Fault != nil {
				verdict, said = 'X', check.Fault.Error()
			} else if check.Doubts != nil {
				verdict, said = '?', check.Doubts[0]
			}
			if verdict != c.verdicts[i] || !strings.Contains(said, c.saying) {
				t.Errorf("%s: got %c %q, want %c %q", name, verdict, said, c.verdicts[i], c.saying)
			}
		}
	}
}

func TestWhatEachChipMakesOfAValidTask(t *testing.T) {
	const bilinear, nearest, corner = picture.Bilinear, picture.Nearest, picture.CornerBilinear
	for i, want := range [4]struct {
		stride, height int
		grey           picture.Format
		filters        []picture.Filter
	}{
		{256, 41, picture.NV21, []picture.Filter{bilinear, bilinear, nearest, corner, nearest}},
		{192, 40, picture.Grey, []picture.Filter{bilinear, bilinear, nearest}},
		{192, 40, picture.Grey, []picture.Filter{bilinear, bilinear, nearest, bilinear, nearest, bilinear}},
		{192, 41, picture.Grey, []picture.Filter{bilinear, bilinear, nearest, bilinear, nearest, bilinear}},
	} {
		c, j := checkFor(chips[i]), jpeg(130, 41, picture.Sampling440)
		if got := c.Reported(c.DecodeJPEG(j, strided(picture.NV12, 0, 0, 0, 0))); got != strided(picture.NV12, 130, want.height, want.stride, 48).Layout {
			t.Errorf("%s decodes to %+v", chips[i], got)
		}
		own := strided(picture.Unknown, 0, 0, 0, 0)
		if colour, grey := c.DecodeJPEG(j, own), c.DecodeJPEG(&picture.JPEG{Width: 32, Height: 32, Components: 1}, own); colour.Format != 1001 || grey.Format != want.grey {
			t.Errorf("%s takes the sources' own formats to be %v and %v", chips[i], colour.Format, grey.Format)
		}
		if got := c.PredictJPEG(j, picture.NV12); got != 256*48*3/2 {
			t.Errorf("%s predicts %d", chips[i], got)
		}
		if got := c.PredictEncoded(desc(picture.NV12, 1920, 1080).Layout); got != 4<<20 {
			t.Errorf("%s predicts %d for encoding", chips[i], got)
		}
		for value, filter := range want.filters {
			if got := c.Filter(value); got != filter || c.Fault != nil {
				t.Errorf("%s: interpolation %d is filter %d, %v", chips[i], value, got, c.Fault)
			}
		}
	}
	if crop, _ := checkFor("310").Transform(Job{In: desc(picture.NV12, 101, 51), Out: desc(picture.NV12, 32, 32)}); crop != image.Rect(0, 0, 100, 50) {
		t.Errorf("the 310 reads %v of an odd picture", crop)
	}
}
