package atc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/picture/aipp"
)

// insertAIPP turns inputs of c.model into pictures, as --insert_op_conf says.
// They have their dims, ranges and sizes, and the gear input is not there yet.
func (c *conversion) insertAIPP() error {
	path := c.flags["insert_op_conf"]
	if path == "" {
		return nil
	}
	data, err := c.readFlagFile("insert_op_conf")
	if err != nil {
		return err
	}
	configs, err := aipp.Parse(path, data)
	if err != nil {
		return err
	}
	own := len(c.model.Inputs)
	for _, config := range configs {
		input := config.Input
		if config.InputName != "" {
			input, err = c.input(config.InputName)
		}
		if err == nil && input >= own {
			err = fmt.Errorf("related_input_rank is %d, but the model has %s, counted from 0", input, english.Count(own, "input"))
		}
		if err == nil {
			err = c.makePicture(input, config)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, config.Line, err)
		}
	}
	return nil
}

func (c *conversion) makePicture(input int, config *aipp.Config) error {
	m := &model.Model{Model: c.model}
	t, steps := &m.Inputs[input], &config.Steps[0]
	switch {
	case t.AIPP != nil:
		return fmt.Errorf("the input %q already has an aipp_op; set related_input_rank", t.Name)
	case len(t.Dims) != 4 || t.Format != om.NCHW && t.Format != om.NHWC:
		return fmt.Errorf("AIPP needs four dimensions in NCHW or NHWC, and the input %q is %v %s", t.Name, t.Format, om.FormatDims(t.Dims))
	case !om.Fixed(t.Dims) && m.Gears.Kind != om.BatchGears && m.Gears.Kind != om.SizeGears:
		return errors.New("an input with AIPP needs a fixed shape, --dynamic_batch_size or --dynamic_image_size")
	}
	t.AIPP = &om.AIPP{Mode: om.StaticAIPP, Attrs: om.Attrs{
		model.TensorDimsAttr: om.Ints(t.Dims...), model.TensorFormatAttr: om.Ints(int64(t.Format)),
	}}
	for _, s := range config.Settings() {
		if t.AIPP.Attrs[s.Key] = om.Ints(int64(s.Number)); s.Float {
			t.AIPP.Attrs[s.Key] = om.Floats(float32(s.Number))
		}
	}
	if t.Format == om.NCHW {
		t.Dims = []int64{t.Dims[0], t.Dims[2], t.Dims[3], t.Dims[1]}
	}

	if channels := t.Dims[3]; channels < 1 || channels > aipp.MaxChannels {
		return fmt.Errorf("as %v, the input %q has %d channels, and a picture has up to %d; check --input_format", t.Format, t.Name, channels, aipp.MaxChannels)
	}
	t.Type, t.Format, t.Size = dtype.Uint8, om.NHWC, 0
	if config.Mode == aipp.Dynamic {
		return c.addParamsInput(input, m.PictureDims(input), config.MaxBytes)
	}
	sidesVary := t.Dims[1] < 0 || t.Dims[2] < 0
	if sidesVary && (config.Width != 0 || config.Height != 0 || steps.Crop || steps.Pad) {
		return errors.New("with --dynamic_image_size, the gear is the picture's size; leave out src_image_size, crop and padding")
	}
	var width, height int
	for _, dims := range m.PictureDims(input) {
		shape := m.TensorShape(input, &config.Params, dims)
		if err := config.Check(shape); err != nil {
			return err
		}
		width, height = config.Source(shape)
		t.Size = max(t.Size, int64(shape.Batch*config.PictureBytes(shape)))
	}
	t.Dims = slices.Clone(t.Dims)
	if t.Dims[3] = int64(config.Format.Channels()); !sidesVary {
		t.Dims[1], t.Dims[2] = int64(height), int64(width)
	}
	if t.V2Dims = slices.Clone(t.Dims); config.Format == aipp.YUV420SP {
		t.V2Dims[1], t.V2Dims[3] = max(t.Dims[1]*3/2, -1), 1
	}
	return nil
}

// addParamsInput sizes an input with dynamic AIPP, and adds the one for its parameters.
func (c *conversion) addParamsInput(input int, cases [][]int64, pictureBytes int) error {
	var batch int64
	for _, dims := range cases {
		batch = max(batch, dims[0])
	}
	if batch < 1 || batch > aipp.MaxBatch {
		return fmt.Errorf("dynamic AIPP takes a batch of 1 to %d, not %d", aipp.MaxBatch, batch)
	}
	name := om.AIPPInput
	if c.model.InputIndex(name) >= 0 {
		name = fmt.Sprint(name, "_", input)
	}
	t, size := &c.model.Inputs[input], int64(aipp.DataSize(int(batch)))
	t.AIPP.Mode, t.AIPP.ParamsName, t.Size = om.DynamicAIPP, name, batch*int64(pictureBytes)
	c.model.Inputs = append(c.model.Inputs, om.Tensor{
		Name: name, Type: dtype.Uint8, Format: om.ND, Dims: []int64{size}, Size: size, AIPP: &om.AIPP{Mode: om.AIPPParams},
	})
	return nil
}
