// Package picture does the arithmetic of the media engines on pictures that lie
// in plain bytes. It knows no product, stream or call.
//
// format.go lists the pixel formats, and layout.go says where a picture's bytes
// are. plane.go sees those bytes as grids of samples, which resize.go scales
// (with resize_amd64.s) and colour.go converts. transform.go puts these together
// as crop, resize and paste, and border.go adds borders and the pyramid step.
// jpeg_scan.go reads a JPEG's markers; jpeg.go and png.go are the codecs.
//
// Package dvpp below says what each product allows, and package aipp is the
// step with which a model converts its input.
package picture

import "fmt"

// A Format is a way of storing pixels. Its value is the vendor's acldvppPixelFormat.
type Format int

// The formats that the code names.
const (
	Grey     Format = 0
	NV12     Format = 1
	NV21     Format = 2
	yvu422SP Format = 4
	yvu444SP Format = 6
	YUYV     Format = 7
	UYVY     Format = 8
	YVYU     Format = 9
	VYUY     Format = 10
	RGB      Format = 12
	RGBA     Format = 16
	bgra     Format = 17
	yuv440SP Format = 1000
	yvu440SP Format = 1001
	Unknown  Format = 10000 // asks a decoder for the source's own format
)

// A Sampling says how many times a chroma plane is halved, across and down.
type Sampling struct{ Across, Down int }

// The samplings.
var (
	Sampling444 = Sampling{0, 0}
	Sampling422 = Sampling{1, 0}
	Sampling420 = Sampling{1, 1}
	Sampling440 = Sampling{0, 1}
	Sampling411 = Sampling{2, 0}
)

func (s Sampling) String() string {
	if s.Across < 0 {
		return "other"
	}
	across := 4 >> s.Across
	return fmt.Sprintf("4:%d:%d", across, across*(1-s.Down))
}

// A storage is how a format arranges its samples.
type storage struct {
	name string
	// order spells the samples of one pixel, or of two for packed 4:2:2. A slash
	// parts the two planes of a semi-planar format.
	order    string
	sampling Sampling
}

func (f Format) storage() storage {
	if f >= 0 && int(f) < len(storages) {
		return storages[f]
	}
	switch f {
	case yuv440SP:
		return storage{"YUV440SP", "Y/UV", Sampling440}
	case yvu440SP:
		return storage{"YVU440SP", "Y/VU", Sampling440}
	}
	return storage{}
}

var storages = [...]storage{
	{"YUV400", "Y", Sampling{}},
	{"YUV420SP", "Y/UV", Sampling{1, 1}},
	{"YVU420SP", "Y/VU", Sampling{1, 1}},
	{"YUV422SP", "Y/UV", Sampling{1, 0}},
	{"YVU422SP", "Y/VU", Sampling{1, 0}},
	{"YUV444SP", "Y/UV", Sampling{}},
	{"YVU444SP", "Y/VU", Sampling{}},
	{"YUYV", "YUYV", Sampling{1, 0}},
	{"UYVY", "UYVY", Sampling{1, 0}},
	{"YVYU", "YVYU", Sampling{1, 0}},
	{"VYUY", "VYUY", Sampling{1, 0}},
	{"packed YUV444", "YUV", Sampling{}},
	{"RGB888", "RGB", Sampling{}},
	{"BGR888", "BGR", Sampling{}},
	{"ARGB8888", "ARGB", Sampling{}},
	{"ABGR8888", "ABGR", Sampling{}},
	{"RGBA8888", "RGBA", Sampling{}},
	{"BGRA8888", "BGRA", Sampling{}},
}

// Supported reports whether this package can read and write f. The other
// methods, but for String, need a format that is.
func (f Format) Supported() bool { return f.storage().name != "" }

// String returns the value with its name, as in "1 (YUV420SP)".
func (f Format) String() string {
	if !f.Supported() {
		return fmt.Sprint(int(f))
	}
	return fmt.Sprintf("%d (%s)", int(f), f.storage().name)
}

// Sampling returns how f thins its chroma.
func (f Format) Sampling() Sampling { return f.storage().sampling }

// SemiPlanar reports whether f keeps its chroma in a second plane.
func (f Format) SemiPlanar() bool {
	return f >= NV12 && f <= yvu444SP || f == yuv440SP || f == yvu440SP
}

// paired reports whether f packs two pixels into four bytes.
func (f Format) paired() bool { return f >= YUYV && f <= VYUY }

// IsRGB reports whether f holds red, green and blue rather than luma.
func (f Format) IsRGB() bool { return f >= RGB && f <= bgra }

// PixelBytes returns the bytes that a pixel takes in the first plane.
func (f Format) PixelBytes() int {
	switch {
	case f.SemiPlanar():
		return 1
	case f.paired():
		return 2
	}
	return len(f.storage().order)
}

// SemiPlanarVU returns the semi-planar format with that sampling and V first.
func SemiPlanarVU(s Sampling) Format {
	switch s {
	case Sampling444:
		return yvu444SP
	case Sampling422:
		return yvu422SP
	case Sampling440:
		return yvu440SP
	}
	return NV21
}
