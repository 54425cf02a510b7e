package picture

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

func allFormats() []Format {
	all := []Format{1000, 1001}
	for f := range storages {
		all = append(all, Format(f))
	}
	return all
}

func TestEachFormatsBytesAndSize(t *testing.T) {
	// Two red pixels side by side, in two rows: Y 76, U 85, V 255.
	red := Picture{Layout{RGB, 2, 2, 6, 2}, bytes.Repeat([]byte{255, 0, 0}, 4)}
	samples := map[rune]byte{'Y': 76, 'U': 85, 'V': 255, 'R': 255, 'A': 255}
	for f, spelling := range map[Format]string{
		0: "YYYY", 1: "YYYYUV", 2: "YYYYVU", 3: "YYYYUVUV", 4: "YYYYVUVU", 5: "YYYYUVUVUVUV", 6: "YYYYVUVUVUVU",
		7: "YUYVYUYV", 8: "UYVYUYVY", 9: "YVYUYVYU", 10: "VYUYVYUY", 11: "YUVYUVYUVYUV", 12: "RGBRGBRGBRGB", 13: "BGRBGRBGRBGR",
		14: "ARGBARGBARGBARGB", 15: "ABGRABGRABGRABGR", 16: "RGBARGBARGBARGBA", 17: "BGRABGRABGRABGRA", 1000: "YYYYUVUV", 1001: "YYYYVUVU",
	} {
		var want []byte
		for _, name := range spelling {
			want = append(want, samples[name])
		}
		p := New(f, 2, 2)
		if Transform(p, p.Bounds(), red, red.Bounds(), Bilinear, JFIF); !bytes.Equal(p.Data, want) {
			t.Errorf("%v: got %v, want %v", f, p.Data, want)
		}
	}
}

func TestEachMatrixKeepsItsRangeAndComesBack(t *testing.T) {
	rgb := Picture{Layout{RGB, 3, 1, 9, 1}, []byte{0, 0, 0, 255, 255, 255, 255, 0, 0}}
	for m, redLuma := range []byte{76, 81, 54, 63, 67, 74} {
		yuv, back := New(11, 3, 1), New(RGB, 3, 1)
		Transform(yuv, yuv.Bounds(), rgb, rgb.Bounds(), Nearest, Matrix(m))
		Transform(back, back.Bounds(), yuv, yuv.Bounds(), Nearest, Matrix(m))
		narrow := byte(m % 2)
		if want := []byte{16 * narrow, 128, 128, 255 - 20*narrow, 128, 128, redLuma}; !bytes.HasPrefix(yuv.Data, want) {
			t.Errorf("matrix %d: got %v, want %v", m, yuv.Data, want)
		}
		for i, v := range back.Data {
			if distance(v, rgb.Data[i]) > 1 {
				t.Errorf("matrix %d: came back as %v", m, back.Data)
			}
		}
	}
}

func TestCornerBilinear(t *testing.T) {
	src, dst := Picture{Layout{Grey, 2, 1, 2, 1}, []byte{0, 100}}, New(Grey, 4, 1)
	if Transform(dst, dst.Bounds(), src, src.Bounds(), CornerBilinear, JFIF); !bytes.Equal(dst.Data, []byte{0, 50, 100, 100}) {
		t.Errorf("got %v", dst.Data)
	}
}

// The checker is told of the spans alone, so no other byte may matter or change.
func TestTransformKeepsToItsSpans(t *testing.T) {
	random, formats := rand.New(rand.NewPCG(15, 1)), allFormats()
	draw := func() (Picture, image.Rectangle, []bool) {
		l := Layout{Format: formats[random.IntN(len(formats))], Width: 1 + random.IntN(70), Height: 1 + random.IntN(12)}
		l.WidthStride, l.HeightStride = l.RowBytes()+random.IntN(5), l.Height+random.IntN(3)
		x, y := random.IntN(l.Width), random.IntN(l.Height)
		r := image.Rect(x, y, x+1+random.IntN(l.Width-x), y+1+random.IntN(l.Height-y))
		inside := make([]bool, l.Size())
		for _, s := range l.Spans(r) {
			for i := range s.Rows * s.Bytes {
				inside[s.Offset+i/s.Bytes*s.Stride+i%s.Bytes] = true
			}
		}
		return noise(Picture{l, make([]byte, l.Size())}), r, inside
	}
	for range 3000 {
		src, crop, read := draw()
		dst, paste, written := draw()
		filter, before, again := Filter(random.IntN(3)), bytes.Clone(dst.Data), Picture{dst.Layout, bytes.Clone(dst.Data)}
		Transform(dst, paste, src, crop, filter, JFIF)
		for i := range src.Data {
			if !read[i] {
				src.Data[i] ^= 0xFF
			}
		}
		Transform(again, paste, src, crop, filter, JFIF)
		for i, v := range dst.Data {
			if v != again.Data[i] || !written[i] && v != before[i] {
				t.Fatalf("%v of %+v to %v of %+v: byte %d", crop, src.Layout, paste, dst.Layout, i)
			}
		}
		dst.ClearPadding()
	}
}
