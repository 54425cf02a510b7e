package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
)

func decodeJPEG(file []byte, f Format) (Picture, error) {
	j, err := ScanJPEG(file)
	if err != nil {
		return Picture{}, err
	}
	p := New(f, j.Width, j.Height)
	return p, j.Decode(p)
}

func TestDecoderAgainstACard(t *testing.T) {
	file, err := os.ReadFile("../../../shared/models/dog1_1024_683.jpg")
	want, wantErr := os.ReadFile("../../../shared/models/dvpp_output.yuv")
	if errors.Join(err, wantErr) != nil {
		t.Skip("the card's output is not in ../shared/models")
	}
	j, err := ScanJPEG(file)
	if err != nil {
		t.Fatal(err)
	}
	p := noise(Picture{Layout{NV12, j.Width, j.Height, 1024, 688}, make([]byte, len(want))})
	p.ClearPadding()
	if err := j.Decode(p); err != nil {
		t.Fatal(err)
	}
	count := map[int]int{}
	for _, s := range p.Spans(p.Bounds()) {
		for i := s.Offset; i < s.End(); i++ {
			count[distance(p.Data[i], want[i])]++
		}
	}
	if count[0]+count[1] != 1024*(683+342) {
		t.Errorf("bytes by distance: %v", count)
	}
	t.Logf("bytes by distance: %v", count)
}

// corners returns a 48x32 JPEG whose quarters have luma 40, 90, 140 and 190, and chroma to match.
func corners(t testing.TB) []byte {
	p := New(NV12, 48, 32)
	for i := range 4 {
		at := image.Pt(i%2*24, i/2*16)
		for _, c := range p.channels(image.Rect(0, 0, 24, 16).Add(at)) {
			fillChannel(c, byte(40+50*i))
		}
	}
	file, err := EncodeJPEG(p, 100)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func withSegment(file []byte, marker byte, body string) []byte {
	return slices.Concat(file[:2], []byte{0xFF, marker, 0, byte(len(body) + 2)}, []byte(body), file[2:])
}

func TestOrientationIsApplied(t *testing.T) {
	// The stored quarters that end up at the top left and the top right.
	for orientation, want := range [][2]byte{1: {0, 1}, {1, 0}, {3, 2}, {2, 3}, {0, 2}, {2, 0}, {3, 1}, {1, 3}} {
		if orientation == 0 {
			continue
		}
		o := string(rune(orientation))
		for _, tiff := range []string{"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + o + "\x00\x00", "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + o + "\x00\x00\x00"} {
			p, err := decodeJPEG(withSegment(corners(t), exifSegment, "Exif\x00\x00"+tiff), NV21)
			if err != nil || (p.Width == 32) != (orientation >= 5) {
				t.Fatalf("orientation %d: %+v, %v", orientation, p.Layout, err)
			}
			for _, c := range p.channels(p.Bounds()) {
				if left, right := c.data[0], c.data[(c.width-1)*c.step]; distance(left, 40+50*want[0]) > 2 || distance(right, 40+50*want[1]) > 2 {
					t.Errorf("orientation %d: the top corners are %d and %d", orientation, left, right)
				}
			}
		}
	}
}

func TestGreyGetsNeutralChroma(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 33, 35)), nil); err != nil {
		t.Fatal(err)
	}
	p, err := decodeJPEG(file.Bytes(), NV12)
	if want := slices.Concat(make([]byte, 34*36), bytes.Repeat([]byte{0x80}, 34*18)); err != nil || !bytes.Equal(p.Data, want) {
		t.Errorf("got % x, %v", p.Data[34*36:][:4], err)
	}
}

func TestBadJPEGsGetTheirCause(t *testing.T) {
	good := corners(t)
	frame := bytes.Index(good, []byte{0xFF, baselineFrame})
	patched := func(at int, with string) []byte {
		return slices.Concat(good[:frame+at], []byte(with), good[frame+at+len(with):])
	}
	cmyk := slices.Concat(good[:frame], []byte("\xFF\xC0\x00\x14\x08\x00\x20\x00\x30\x04C\x11\x00M\x11\x00Y\x11\x00K\x11\x00"), good[frame+19:])
	for want, file := range map[string][]byte{
		"is progressive":                 patched(1, "\xC2"),
		"uses arithmetic coding":         patched(1, "\xC9"),
		"is lossless":                    patched(1, "\xC3"),
		"has 12 bits":                    patched(4, "\x0C"),
		"is CMYK":                        cmyk,
		"holds RGB":                      withSegment(good, adobeSegment, "Adobe\x00\x64\x00\x00\x00\x00\x00"),
		"chroma that is not":             patched(11, "\x41"),
		"gives no size":                  patched(5, "\x00\x00"),
		"frame header is damaged":        patched(9, "\x02"),
		"end before the picture starts":  good[:100],
		"end before the 48x32 picture":   good[:len(good)-40],
		"end before the 2000x2000 pictu": patched(5, "\x07\xD0\x07\xD0"),
		"is a PNG, not a JPEG":           []byte(pngMagic),
		"it starts with []":              nil,
	} {
		if _, err := decodeJPEG(file, NV12); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, file := range [][]byte{good[:len(good)-2], append(slices.Clone(good), 1, 2, 3), slices.Concat(good[:frame], []byte{0xFF, 0xFF}, good[frame:])} {
		if _, err := decodeJPEG(file, NV12); err != nil {
			t.Errorf("a whole picture with an untidy file: %v", err)
		}
	}
}

func encodePNG(t testing.TB, m image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPNG(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	for _, c := range []struct {
		m          image.Image
		components int
		want       string
	}{
		{&image.NRGBA{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: r}, 4, "\x03\x02\x01\x04"},
		{&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: r}, 3, "\x03\x02\x01\xFF"},
		{&image.NRGBA64{Pix: []byte{1, 9, 2, 9, 3, 9, 4, 9}, Stride: 8, Rect: r}, 4, "\x03\x02\x01\x04"},
		{&image.Gray{Pix: []byte{7}, Stride: 1, Rect: r}, 1, "\x07\x07\x07\xFF"},
	} {
		file, bgra := encodePNG(t, c.m), New(17, 1, 1)
		p, err := ScanPNG(file)
		if err != nil || p.Components != c.components || p.Decode(bgra) != nil || string(bgra.Data) != c.want {
			t.Errorf("%T: got %v from %+v, %v", c.m, bgra.Data, p, err)
		}
		if p, _ = ScanPNG(file[:len(file)-20]); !strings.Contains(p.Decode(bgra).Error(), "cut short") {
			t.Errorf("%T: a short file is not called so", c.m)
		}
	}
	if _, err := ScanPNG(encodePNG(t, image.NewPaletted(r, color.Palette{color.Black}))); !errors.Is(err, ErrPalette) {
		t.Errorf("a palette gave %v", err)
	}
}

func FuzzCodecs(f *testing.F) {
	f.Add(withSegment(corners(f), exifSegment, "Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"))
	f.Add(encodePNG(f, image.NewGray(image.Rect(0, 0, 3, 2))))
	f.Fuzz(func(_ *testing.T, file []byte) {
		if j, err := ScanJPEG(file); err == nil && max(j.Width, j.Height) < 200 {
			_ = j.Decode(New(NV12, j.Width, j.Height))
		}
		if p, err := ScanPNG(file); err == nil && max(p.Width, p.Height) < 200 && min(p.Width, p.Height) > 0 {
			_ = p.Decode(New(RGB, p.Width, p.Height))
		}
	})
}
