package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/picture/aipp"
)

// An input with AIPP has the dims of its pictures: batch, height, width, channels.
// aclsh's own files keep those of the tensor that they become, among the parameters.
const (
	TensorDimsAttr   = "aclsh_tensor_dims"
	TensorFormatAttr = "aclsh_tensor_format"
)

// AIPPConfig returns the parameters that a file holds for an input with AIPP.
func AIPPConfig(t *om.Tensor) (*aipp.Config, error) {
	numbers := map[string]float64{}
	for key, a := range t.AIPP.Attrs {
		if len(a.Floats) > 0 {
			numbers[key] = float64(a.Floats[0])
		} else if len(a.Ints) > 0 {
			numbers[key] = float64(a.Int())
		}
	}
	config, err := aipp.FromNumbers(numbers)
	if err == nil && len(t.Dims) == 4 && config.Mode != aipp.Dynamic && config.Width == 0 && config.Height == 0 {
		config.Height, config.Width = int(max(t.Dims[1], 0)), int(max(t.Dims[2], 0))
	}
	return config, err
}

// ParamsInput returns the input that holds the parameters of an input with dynamic AIPP, or else -1.
func (m *Model) ParamsInput(t *om.Tensor) int {
	if t.AIPP == nil || t.AIPP.Mode != om.DynamicAIPP {
		return -1
	}
	if i := m.InputIndex(t.AIPP.ParamsName); i >= 0 {
		return i
	}
	return m.InputIndex(om.AIPPInput)
}

// PictureDims returns an input's dims under each gear, or else its only ones.
func (m *Model) PictureDims(input int) (all [][]int64) {
	for _, gear := range m.Gears.List {
		all = append(all, m.GearInputs(gear.Values)[input])
	}
	if all == nil {
		all = append(all, m.Inputs[input].Dims)
	}
	return all
}

// pictureSize returns the bytes of an input with AIPP, when it has these dims.
// Its Size is that of the largest gear.
func (m *Model) pictureSize(t *om.Tensor, dims []int64) (int64, bool) {
	if t.Added() || om.Fixed(t.Dims) || len(dims) == 0 {
		return t.Size, true
	}
	// The size goes with the batch, and for static AIPP with the sides too.
	share := func(dims []int64) float64 {
		if t.AIPP.Mode == om.StaticAIPP && len(dims) == 4 {
			return float64(max(dims[0], 1)) * float64(max(dims[1], 1)) * float64(max(dims[2], 1))
		}
		return float64(max(dims[0], 1))
	}
	largest := share(dims)
	for _, gear := range m.PictureDims(m.InputIndex(t.Name)) {
		largest = max(largest, share(gear))
	}
	return int64(math.Round(float64(t.Size) / largest * share(dims))), true
}

// TensorShape returns the tensor that p must make of an input's pictures, when it has
// these dims. Where neither the file nor the source says, it is the one that p does make.
func (m *Model) TensorShape(input int, p *aipp.Params, dims []int64) aipp.Shape {
	t := &m.Inputs[input]
	own, last := t.AIPP.Attrs[TensorDimsAttr].Ints, om.Format(t.AIPP.Attrs[TensorFormatAttr].Int()) == om.NHWC
	if i := slices.IndexFunc(m.feeds, func(f feed) bool { return f.input == input }); own == nil && i >= 0 {
		own = m.feeds[i].Sizes()
		last = len(own) == 4 && own[3] > 0 && own[3] <= aipp.MaxChannels && (own[1] < 0 || own[1] > aipp.MaxChannels)
	}
	if len(own) != 4 {
		own = []int64{-1, -1, -1, -1}
	}
	if last {
		own = []int64{own[0], own[3], own[1], own[2]}
	}
	width, height := p.Result()
	if len(dims) == 4 && m.Gears.Kind == om.SizeGears && dims[1] > 0 && dims[2] > 0 {
		width, height = int(dims[2]), int(dims[1])
	}
	known := func(dim int64, otherwise int) int {
		if dim <= 0 {
			return otherwise
		}
		return int(dim)
	}
	shape := aipp.Shape{
		Batch: len(p.Steps), Channels: known(own[1], min(p.Format.Channels(), 3)),
		Height: known(own[2], height), Width: known(own[3], width), ChannelsLast: last,
	}
	if len(dims) > 0 {
		shape.Batch = known(dims[0], shape.Batch)
	}
	return shape
}

// CheckAIPP says why dynamic parameters suit an input under none of its gears.
func (m *Model) CheckAIPP(input int, p *aipp.Params) (err error) {
	for _, dims := range m.PictureDims(input) {
		if _, err = m.checkDynamic(input, p, dims); err == nil {
			break
		}
	}
	return err
}

func (m *Model) checkDynamic(input int, p *aipp.Params, dims []int64) (aipp.Shape, error) {
	shape := m.TensorShape(input, p, dims)
	room, _ := m.pictureSize(&m.Inputs[input], dims)
	switch err := p.Check(shape); {
	case p.Format != 0 && (p.Width == 0 || p.Height == 0):
		return shape, errors.New("src_image_size is not set")
	case err != nil:
		return shape, err
	case len(p.Steps) < shape.Batch:
		return shape, fmt.Errorf("there are parameters for a batch of %d, and the model takes %d", len(p.Steps), shape.Batch)
	case int64(p.PictureBytes(shape)) > room/int64(shape.Batch):
		return shape, fmt.Errorf("a %dx%d picture in %v takes %d bytes, and max_src_image_size is %d",
			p.Width, p.Height, p.Format, p.PictureBytes(shape), room/int64(shape.Batch))
	}
	return shape, nil
}

// PictureLayout returns how AIPP reads an input's first picture, given the bytes of
// all inputs. It reports false if there is no AIPP, or if a gear decides the size.
func (m *Model) PictureLayout(input int, inputs [][]byte) (picture.Layout, bool) {
	var p *aipp.Params
	if t := &m.Inputs[input]; m.ParamsInput(t) >= 0 {
		p, _ = aipp.Decode(inputs[m.ParamsInput(t)])
	} else if t.AIPP != nil && t.AIPP.Mode == om.StaticAIPP {
		if config, err := AIPPConfig(t); err == nil {
			p = &config.Params
		}
	}
	if p == nil {
		return picture.Layout{}, false
	}
	f, known := map[aipp.Format]picture.Format{
		aipp.YUV420SP: picture.NV12, aipp.XRGB8888: picture.RGBA, aipp.RGB888: picture.RGB, aipp.YUV400: picture.Grey,
	}[p.Format]
	return picture.Layout{Format: f, Width: p.Width, Height: p.Height, WidthStride: p.Width * f.PixelBytes(), HeightStride: p.Height},
		known && p.Width > 0 && p.Height > 0
}

// preprocess turns the pictures in inputs[f.input] into the source's input.
func (m *Model) preprocess(f feed, inputs []Tensor) (Tensor, dtype.Type, error) {
	in := inputs[f.input]
	p, shape, err := m.paramsOf(f.input, inputs)
	if err != nil {
		return Tensor{}, 0, err
	}
	if need := shape.Batch * p.PictureBytes(shape); len(in.Data) < need {
		return Tensor{}, 0, fmt.Errorf("AIPP reads %d bytes, and the buffer has %d", need, len(in.Data))
	}
	data := make([]byte, 4*shape.Elements())
	for i, v := range p.Apply(in.Data, shape) {
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(v))
	}
	return Tensor{shape.Dims(), data}, dtype.Float32, nil
}

// paramsOf returns an input's parameters in one execution, and the tensor that they make.
func (m *Model) paramsOf(input int, inputs []Tensor) (*aipp.Params, aipp.Shape, error) {
	t, dims := &m.Inputs[input], inputs[input].Dims
	if i := m.ParamsInput(t); i >= 0 {
		p, err := aipp.Decode(inputs[i].Data)
		if err != nil {
			return nil, aipp.Shape{}, err
		}
		shape, err := m.checkDynamic(input, p, dims)
		return p, shape, err
	}
	config, err := AIPPConfig(t)
	if err != nil {
		return nil, aipp.Shape{}, err
	}
	shape := m.TensorShape(input, &config.Params, dims)
	return &config.Params, shape, config.Check(shape)
}
