package acl

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/picture/aipp"
	"github.com/aclsh/aclsh/runtime"
)

// This file holds the rows of AIPP.

// An aippHandle gathers parameters for dynamic AIPP. No execution reads it.
type aippHandle struct {
	tracked
	aipp.Params
}

var (
	aippType       = &Type{Kind: Handle, C: "aclmdlAIPP *", Noun: "set of AIPP parameters"}
	aippFormatType = enum("aclAippInputFormat")

	aippParam      = Param{"aipp", aippType, "a handle from create_aipp"}
	aippBatchParam = Param{"batch_size", uint64Type, "how many pictures the model takes at once"}
	switchParam    = Param{"switch", int8Type, "1 for on, 0 for off"}
	pictureParam   = Param{"batch_index", uint64Type, "a picture of the batch, counted from 0"}
	aippInputParam = Param{"index", sizeType, "an input, counted from 0"}
)

// alike returns parameters of one type and meaning.
func alike(t *Type, names, doc string) (params []Param) {
	for name := range strings.FieldsSeq(names) {
		params = append(params, Param{name, t, doc})
	}
	return params
}

// aippSetter returns a row that stores its arguments, after the handle, in the
// fields that into lists: each an *int, a *float64 or a *bool. A row whose last
// parameter is pictureParam gets that picture's steps.
func aippSetter(name, cName, doc string, params []Param, into func(*aipp.Params, *aipp.Steps) []any) Func {
	return Func{
		Name: "acl.mdl.set_aipp_" + name, CName: "aclmdlSetAIPP" + cName, Params: append([]Param{aippParam}, params...), Doc: doc,
		run: method(func(c *Call, h *aippHandle) (Value, error) {
			picture, err := 0, error(nil)
			for i := 1; i < len(c.In) && err == nil; i++ {
				switch p := c.Func.Params[i]; {
				case p == pictureParam:
					picture, err = c.index(i, len(h.Steps), "the batch", "picture")
				case p.Type == int16Type:
					err = c.within(i, math.MinInt16, math.MaxInt16, runtime.ErrInvalidParam)
				case p.Type == uint8Type:
					err = c.within(i, 0, math.MaxUint8, runtime.ErrInvalidParam)
				case p.Type == aippFormatType && !aipp.Format(c.int(i)).Known():
					err = failure(runtime.ErrInvalidParam, "%d is no aclAippInputFormat", c.int(i))
				}
			}
			if err != nil {
				return done(err)
			}
			for i, field := range into(&h.Params, &h.Steps[picture]) {
				switch field := field.(type) {
				case *int:
					*field = c.int(1 + i)
				case *float64:
					*field = c.In[1+i].Float()
				case *bool:
					*field = c.word(1+i) != 0
				}
			}
			return done(nil)
		}),
	}
}

func each[T any](values []T) (fields []any) {
	for i := range values {
		fields = append(fields, &values[i])
	}
	return fields
}

func perPicture(params ...[]Param) []Param { return append(slices.Concat(params...), pictureParam) }

const fourChannels = "chn0 chn1 chn2 chn3"

func aippFunctions() []Func {
	return []Func{
		{
			Name: "acl.mdl.create_aipp", CName: "aclmdlCreateAIPP",
			Params: []Param{aippBatchParam}, Results: []Result{{"aipp", aippType}}, NoCode: true,
			Doc: "Returns parameters for dynamic AIPP that change no value, or 0 for a bad size.",
			run: func(c *Call) (Value, error) {
				if err := c.within(0, 1, aipp.MaxBatch, runtime.ErrInvalidParam); err != nil {
					return c.nullHandle(err), nil
				}
				return number(c.track(&aippHandle{Params: aipp.NewParams(c.int(0))}, aippType, "mdl.destroy_aipp"), nil)
			},
		},
		{
			Name: "acl.mdl.destroy_aipp", CName: "aclmdlDestroyAIPP",
			Params: []Param{readOnly(aippParam)},
			Doc:    "Releases them. No execution needs them.",
			run:    setter(func(c *Call, _ *aippHandle) { c.untrack(c.word(0)) }),
		},
		aippSetter("input_format", "InputFormat", "Sets the pictures' format.",
			[]Param{{"input_format", aippFormatType, "an aclAippInputFormat, such as ACL_YUV420SP_U8 (1)"}},
			func(p *aipp.Params, _ *aipp.Steps) []any { return []any{(*int)(&p.Format)} }),
		aippSetter("src_image_size", "SrcImageSize", "Sets their size.", alike(int32Type, "width height", "in pixels, padding included"),
			func(p *aipp.Params, _ *aipp.Steps) []any { return []any{&p.Width, &p.Height} }),
		aippSetter("rbuv_swap_switch", "RbuvSwapSwitch", "Swaps R and B, or U and V.", []Param{switchParam},
			func(p *aipp.Params, _ *aipp.Steps) []any { return []any{&p.SwapRB} }),
		aippSetter("ax_swap_switch", "AxSwapSwitch", "Says that X comes first in XRGB8888.", []Param{switchParam},
			func(p *aipp.Params, _ *aipp.Steps) []any { return []any{&p.XFirst} }),
		aippSetter("csc_params", "CscParams", "Sets the conversion of colours.",
			slices.Concat([]Param{switchParam}, alike(int16Type, "r0c0 r0c1 r0c2 r1c0 r1c1 r1c2 r2c0 r2c1 r2c2", "an entry of the matrix, times 256"),
				alike(uint8Type, "output_bias0 output_bias1 output_bias2", "added to YUV that was RGB"),
				alike(uint8Type, "input_bias0 input_bias1 input_bias2", "taken from YUV on its way to RGB")),
			func(p *aipp.Params, _ *aipp.Steps) []any {
				return slices.Concat([]any{&p.Convert}, each(p.Matrix[0][:]), each(p.Matrix[1][:]), each(p.Matrix[2][:]), each(p.OutputBias[:]), each(p.InputBias[:]))
			}),
		aippSetter("crop_params", "CropParams", "Sets the region to take of one picture.",
			perPicture([]Param{switchParam}, alike(int32Type, "start_w start_h size_w size_h", "in pixels")),
			func(_ *aipp.Params, s *aipp.Steps) []any {
				return []any{&s.Crop, &s.CropX, &s.CropY, &s.CropWidth, &s.CropHeight}
			}),
		aippSetter("scf_params", "ScfParams", "Sets its scaling, which the vendor reserves, so switch must be 0.",
			perPicture([]Param{switchParam}, alike(int32Type, "in_w in_h out_w out_h", "ignored")),
			func(_ *aipp.Params, s *aipp.Steps) []any { return []any{&s.Resize} }),
		aippSetter("padding_params", "PaddingParams", "Sets its padding.",
			perPicture([]Param{switchParam}, alike(int32Type, "top bottom left right", "from 0 to 32 pixels")),
			func(_ *aipp.Params, s *aipp.Steps) []any { return []any{&s.Pad, &s.Top, &s.Bottom, &s.Left, &s.Right} }),
		aippSetter("dtc_pixel_mean", "DtcPixelMean", "Sets mean in (x - mean - min) * var_reci.", perPicture(alike(int16Type, fourChannels, "an int")),
			func(_ *aipp.Params, s *aipp.Steps) []any { return each(s.Mean[:]) }),
		aippSetter("dtc_pixel_min", "DtcPixelMin", "Sets min.", perPicture(alike(floatType, fourChannels, "kept as fp16")),
			func(_ *aipp.Params, s *aipp.Steps) []any { return each(s.Min[:]) }),
		aippSetter("pixel_var_reci", "PixelVarReci", "Sets var_reci.", perPicture(alike(floatType, fourChannels, "kept as fp16")),
			func(_ *aipp.Params, s *aipp.Steps) []any { return each(s.Scale[:]) }),
		{
			Name: "acl.mdl.set_input_aipp", CName: "aclmdlSetInputAIPP",
			Params: []Param{modelIDParam, datasetParam, {"index", sizeType, "the index of ascend_dynamic_aipp_data"}, readOnly(aippParam)},
			Doc:    "Checks the parameters, and writes them to that input's buffer at once.",
			run: onModel(func(c *Call, m *device.Model) (Value, error) {
				picture := slices.IndexFunc(m.Inputs, func(t om.Tensor) bool { return m.ParamsInput(&t) == c.int(2) && c.int(2) >= 0 })
				return done(c.setAIPP(m, picture, om.AIPPInput))
			}),
		},
		{
			Name: "acl.mdl.set_aipp_by_input_index", CName: "aclmdlSetAIPPByInputIndex",
			Params: []Param{modelIDParam, datasetParam, {"index", sizeType, "the index of the picture's input"}, readOnly(aippParam)},
			Doc:    "Is set_input_aipp, by the picture's input.",
			run: onModel(func(c *Call, m *device.Model) (Value, error) {
				return done(c.setAIPP(m, c.int(2), "the picture's input"))
			}),
		},
		{
			Name: "acl.mdl.get_aipp_data_size", CName: "aclmdlGetAippDataSize",
			Params: []Param{aippBatchParam}, Results: []Result{{"size", sizeType}},
			Doc: "Returns the bytes that the parameters take on the device.",
			run: func(c *Call) (Value, error) {
				return number(aipp.DataSize(c.int(0)), c.within(0, 1, math.MaxInt32, runtime.ErrInvalidParam))
			},
		},
		{
			Name: "acl.mdl.get_aipp_type", CName: "aclmdlGetAippType",
			Params:  []Param{modelIDParam, aippInputParam},
			Results: []Result{{"aipp_type", enum("aclmdlInputAippType")}, {"attached_index", sizeType}},
			Doc:     "Returns 0 for no AIPP, 1 for static, 2 for dynamic and 3 for parameters, and the input that holds a dynamic one's parameters.",
			run: onModel(func(c *Call, m *device.Model) (Value, error) {
				i, err := c.index(1, len(m.Inputs), "the model", "input")
				if err != nil {
					return done(err)
				}
				kind, t := 0, &m.Inputs[i]
				if t.AIPP != nil {
					kind = 1 + slices.Index([]string{om.StaticAIPP, om.DynamicAIPP, om.AIPPParams}, t.AIPP.Mode)
				}
				return list(integer(kind), integer(uint32(m.ParamsInput(t)))), nil // none is ACL_INVALID_NODE_INDEX
			}),
		},
		{
			Name: "acl.mdl.get_first_aipp_info", CName: "aclmdlGetFirstAippInfo",
			Params: []Param{modelIDParam, aippInputParam}, Results: []Result{{"info_dict", aippInfoType}},
			Doc:    "Returns an input's static AIPP parameters. Without them it gives None and 145015.",
			failed: Null, idle: []runtime.Code{errNoAIPP},
			run: onModel(aippInfo),
		},
	}
}

// setAIPP writes the parameters for the picture that is input i. An error
// says that argument 2 should have been the index of wanted.
func (c *Call) setAIPP(m *device.Model, i int, wanted string) error {
	d, datasetErr := object[*dataset](c, 1)
	h, err := object[*aippHandle](c, 3)
	if err := cmp.Or(datasetErr, err); err != nil {
		return err
	}
	if i < 0 || i >= len(m.Inputs) || m.ParamsInput(&m.Inputs[i]) < 0 {
		return advise(failure(runtime.ErrInvalidParam, "input %d of the model %s is not %s", c.int(2), m.Label, wanted),
			"get_aipp_type says which inputs have dynamic AIPP")
	}
	params := m.ParamsInput(&m.Inputs[i])
	if params >= len(d.items) {
		return failure(runtime.ErrInvalidParam, "the dataset has no buffer yet for input %d (%s)", params, m.Inputs[params].Name)
	}
	if err := m.CheckAIPP(i, &h.Params); err != nil {
		return failure(runtime.ErrInvalidParam, "%v", err)
	}
	data := h.Encode()
	switch buffer, err := c.buffer(d, "input", params); {
	case err != nil:
		return err
	case buffer.Ptr == 0:
		return failure(errAIPPAddress, "the buffer for the parameters has no address")
	case buffer.Size < uint64(len(data)):
		return advise(failure(errAIPPLength, "the buffer for the parameters has %d of the %d bytes that they need", buffer.Size, len(data)),
			"take the size from get_input_size_by_index, and pass the model's batch size to create_aipp")
	default:
		return c.sys.Write(runtime.Ptr(buffer.Ptr), data)
	}
}
