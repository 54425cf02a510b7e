// Package aipp is the step with which a model turns a picture into its input
// tensor: swap, crop, convert colours, normalise and pad.
//
// aipp.go holds the parameters and their rules, and apply.go the arithmetic.
// keys.go names the parameters as config files and .om files do, parse.go reads
// config files, and dynamic.go is the form that they take in device memory.
package aipp

import (
	"cmp"
	"errors"
	"fmt"
)

// A Format is the kind of picture that goes in. Its value is the vendor's aclAippInputFormat.
type Format int

// The formats that can be run.
const (
	YUV420SP Format = 1 + iota
	XRGB8888
	RGB888
	YUV400
)

var formatNames = [...]string{
	"", "YUV420SP_U8", "XRGB8888_U8", "RGB888_U8", "YUV400_U8", "NC1HWC0DI_FP16", "NC1HWC0DI_S8",
	"ARGB8888_U8", "YUYV_U8", "YUV422SP_U8", "AYUV444_U8", "RAW10", "RAW12", "RAW16", "RAW24",
}

// Known reports whether the vendor has such a format.
func (f Format) Known() bool { return f > 0 && int(f) < len(formatNames) }

func (f Format) String() string {
	if !f.Known() {
		return fmt.Sprint(int(f))
	}
	return formatNames[f]
}

// MaxChannels is the most channels that a picture has.
const MaxChannels = 4

// Channels returns how many channels a picture has.
func (f Format) Channels() int {
	switch f {
	case XRGB8888:
		return 4
	case YUV400:
		return 1
	}
	return 3
}

// A Mode says when the parameters are given. Its value is the one in .om files.
type Mode int

// The modes.
const (
	Static  Mode = 1 // when the model is converted
	Dynamic Mode = 2 // before each execution
)

// A Config is one aipp_op block: what one input of a model does.
type Config struct {
	Mode      Mode
	Input     int    // which input
	InputName string // which input, if it is not empty
	MaxBytes  int    // of one picture, in dynamic mode
	Params           // in static mode
	Line      int    // where the block starts, if it is from a config file
}

// Params are what is done to a batch of pictures.
type Params struct {
	Format        Format
	Width, Height int  // of the source, padding included; 0 means the model's
	SwapRB        bool // or U and V
	XFirst        bool // in XRGB8888, which is otherwise read as RGBX
	Convert       bool
	Matrix        [3][3]int
	InputBias     [3]int // taken from YUV on its way to RGB
	OutputBias    [3]int // added to YUV that was RGB
	PadValue      float64
	Steps         []Steps // one for each picture of the batch, or one for all
}

// Steps are the parameters that may differ from picture to picture.
type Steps struct {
	Crop                  bool
	CropX, CropY          int
	CropWidth, CropHeight int // 0 means what padding leaves of the model's
	Resize                bool
	Pad                   bool
	Top, Bottom           int
	Left, Right           int
	Mean                  [4]int
	Min, Scale            [4]float64
}

// NewParams returns parameters that leave the values of a batch as they are.
func NewParams(batch int) Params {
	p := Params{Steps: make([]Steps, batch)}
	for i := range p.Steps {
		p.Steps[i].Scale = [4]float64{1, 1, 1, 1}
	}
	return p
}

// A Shape is the tensor that the model itself takes.
type Shape struct {
	Batch, Channels, Height, Width int
	ChannelsLast                   bool // NHWC rather than NCHW
}

// Elements returns how many numbers the tensor holds.
func (s Shape) Elements() int { return s.Batch * s.Channels * s.Height * s.Width }

// Dims returns the tensor's dimensions in their order.
func (s Shape) Dims() []int64 {
	if s.ChannelsLast {
		return []int64{int64(s.Batch), int64(s.Height), int64(s.Width), int64(s.Channels)}
	}
	return []int64{int64(s.Batch), int64(s.Channels), int64(s.Height), int64(s.Width)}
}

// The vendor's limits.
const (
	maxSide    = 4096
	maxPadding = 32
)

// Source returns the sides of the pictures that go in.
func (p *Params) Source(model Shape) (width, height int) {
	width, height = p.Steps[0].inside(model)
	return cmp.Or(p.Width, width), cmp.Or(p.Height, height)
}

// Result returns the sides that p gives the first picture, as far as p alone tells.
func (p *Params) Result() (width, height int) {
	s := &p.Steps[0]
	if width, height = p.Width, p.Height; s.Crop {
		width, height = cmp.Or(s.CropWidth, width-s.CropX), cmp.Or(s.CropHeight, height-s.CropY)
	}
	if s.Pad {
		return width + s.Left + s.Right, height + s.Top + s.Bottom
	}
	return width, height
}

// PictureBytes returns the size of one picture that goes in.
func (p *Params) PictureBytes(model Shape) int {
	width, height := p.Source(model)
	if p.Format == YUV420SP {
		return width * height * 3 / 2
	}
	return width * height * p.Format.Channels()
}

// inside returns the sides that padding leaves of the model's.
func (s *Steps) inside(model Shape) (width, height int) {
	if !s.Pad {
		return model.Width, model.Height
	}
	return model.Width - s.Left - s.Right, model.Height - s.Top - s.Bottom
}

// Check says why p cannot make a tensor of that shape, in the words of config files.
func (p *Params) Check(model Shape) error {
	width, height := p.Source(model)
	switch {
	case p.Format == 0:
		return errors.New("input_format is not set")
	case p.Format < 0 || p.Format > YUV400:
		return fmt.Errorf("input_format %v is not supported; use YUV420SP_U8, XRGB8888_U8, RGB888_U8 or YUV400_U8", p.Format)
	case width < 1 || height < 1 || width > maxSide || height > maxSide:
		return fmt.Errorf("src_image_size is %dx%d, and each side must be from 1 to %d", width, height, maxSide)
	case p.Format == YUV420SP && (width|height)&1 != 0:
		return fmt.Errorf("src_image_size is %dx%d, but YUV420SP_U8 needs even sides", width, height)
	case model.Channels < 1 || model.Channels > p.Format.Channels():
		return fmt.Errorf("the model takes %d channels, and %v has %d; check the order of its dimensions", model.Channels, p.Format, p.Format.Channels())
	case len(p.Steps) > 1 && len(p.Steps) < model.Batch:
		return fmt.Errorf("there are parameters for %d pictures, and the model takes %d", len(p.Steps), model.Batch)
	}
	for i := range min(len(p.Steps), model.Batch) {
		if err := p.checkSteps(&p.Steps[i], width, height, model); err != nil {
			if len(p.Steps) > 1 {
				return fmt.Errorf("picture %d: %w", i, err)
			}
			return err
		}
	}
	return nil
}

func (p *Params) checkSteps(s *Steps, sourceWidth, sourceHeight int, model Shape) error {
	if s.Resize {
		return errors.New("the vendor reserves AIPP's resize; resize with VPC first")
	}
	if s.Pad && (min(s.Top, s.Bottom, s.Left, s.Right) < 0 || max(s.Top, s.Bottom, s.Left, s.Right) > maxPadding) {
		return fmt.Errorf("the padding is %d top, %d bottom, %d left and %d right, and each must be from 0 to %d", s.Top, s.Bottom, s.Left, s.Right, maxPadding)
	}
	wantWidth, wantHeight := s.inside(model)
	width, height, what := sourceWidth, sourceHeight, "src_image_size"
	if s.Crop {
		width, height, what = cmp.Or(s.CropWidth, wantWidth), cmp.Or(s.CropHeight, wantHeight), "crop_size"
		if min(s.CropX, s.CropY) < 0 || min(width, height) < 1 || s.CropX+width > sourceWidth || s.CropY+height > sourceHeight {
			return fmt.Errorf("a crop of %dx%d from (%d, %d) does not lie within the %dx%d source", width, height, s.CropX, s.CropY, sourceWidth, sourceHeight)
		}
		if p.Format == YUV420SP && (s.CropX|s.CropY)&1 != 0 {
			return fmt.Errorf("load_start_pos is (%d, %d), but YUV420SP_U8 needs even numbers; use (%d, %d)", s.CropX, s.CropY, s.CropX&^1, s.CropY&^1)
		}
	}
	if width != wantWidth || height != wantHeight {
		return fmt.Errorf("%s is %dx%d, which gives %dx%d where the model takes %dx%d; crop to %dx%d", what, width, height,
			width+model.Width-wantWidth, height+model.Height-wantHeight, model.Width, model.Height, wantWidth, wantHeight)
	}
	return nil
}
