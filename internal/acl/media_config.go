package acl

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/runtime"
)

// This file holds the configs of media tasks. A task copies them at the call.

type resizeConfig struct {
	tracked
	interpolation int
}

type encodeConfig struct {
	tracked
	level int
}

type roiConfig struct {
	tracked
	ends [4]int // left, right, top and bottom, all of which count
}

func (r *roiConfig) region() *image.Rectangle {
	return &image.Rectangle{Min: image.Pt(r.ends[0], r.ends[2]), Max: image.Pt(r.ends[1]+1, r.ends[3]+1)}
}

type borderConfig struct {
	tracked
	picture.Border
}

var (
	roiType    = &Type{Kind: Handle, C: "acldvppRoiConfig *", Noun: "region config"}
	borderType = &Type{Kind: Handle, C: "acldvppBorderConfig *", Noun: "border config"}

	resizeParam    = Param{"resize_config", &Type{Kind: Handle, C: "acldvppResizeConfig *", Noun: "resize config"}, "a handle from dvpp_create_resize_config"}
	encodeParam    = Param{"jpege_config", &Type{Kind: Handle, C: "acldvppJpegeConfig *", Noun: "JPEG config"}, "a handle from dvpp_create_jpege_config"}
	roiParam       = Param{"roi", roiType, "a handle from dvpp_create_roi_config"}
	borderParam    = Param{"border_config", borderType, "a handle from dvpp_create_border_config"}
	componentParam = Param{"index", uint32Type, "0 to 3, for Y, U and V or for R, G, B and A"}

	roiEndParams = []Param{
		{"left", uint32Type, "the first column"}, {"right", uint32Type, "the last column, not the one after"},
		{"top", uint32Type, "the first row"}, {"bottom", uint32Type, "the last row, not the one after"},
	}
)

func mediaConfigFunctions() []Func {
	return slices.Concat(
		mediaLife[resizeConfig]("resize_config", resizeParam, "Returns a resize config, whose interpolation is 0."),
		mediaField("resize_config", resizeParam, Param{"interpolation", uint32Type, "the filter: 0 is the product's default, 1 bilinear and 2 nearest"},
			func(c *Call, r *resizeConfig) error {
				err := cmp.Or(c.needMedia(), c.within(1, 0, len(c.profile.Media.Filters)-1, runtime.ErrInvalidParam))
				if err == nil {
					r.interpolation = c.int(1)
				}
				return err
			},
			func(_ *Call, r *resizeConfig) int { return r.interpolation }),

		mediaLife[encodeConfig]("jpege_config", encodeParam, "Returns a config for the JPEG encoder, whose level is 0."),
		mediaField("jpege_config", encodeParam, Param{"level", uint32Type, "the quality, from 1 to 100; 0 is like 100"},
			func(c *Call, e *encodeConfig) error { e.level = c.int(1); return nil },
			func(_ *Call, e *encodeConfig) int { return e.level }),

		[]Func{
			media("create_roi_config", Func{
				Params: roiEndParams, Results: []Result{{"roi", roiType}}, NoCode: true,
				Doc: "Returns a region to crop or to paste, or 0 if an end is over 65535.",
				run: func(c *Call) (Value, error) {
					r := new(roiConfig)
					if err := c.setEnds(0, r.ends[:]); err != nil {
						return c.nullHandle(err), nil
					}
					return number(c.track(r, roiType, "dvpp_destroy_roi_config"), nil)
				},
			}),
			mediaDestroy[*roiConfig]("roi_config", roiParam),
			media("set_roi_config", Func{
				Params: append([]Param{roiParam}, roiEndParams...), Doc: "Sets all four ends.",
				run: method(func(c *Call, r *roiConfig) (Value, error) { return done(c.setEnds(1, r.ends[:])) }),
			}),
			roiEnd(0), roiEnd(1), roiEnd(2), roiEnd(3),
		},

		mediaLife[borderConfig]("border_config", borderParam, "Returns a border config: constant, zero and of no width."),
		borderField(Param{"border_type", enum("acldvppBorderType"), "the kind of border, such as BORDER_CONSTANT (0)"}, func(b *picture.Border) *int { return (*int)(&b.Kind) }),
		borderField(Param{"left", uint32Type, "the columns of the left border"}, func(b *picture.Border) *int { return &b.Left }),
		borderField(Param{"right", uint32Type, "the columns of the right border"}, func(b *picture.Border) *int { return &b.Right }),
		borderField(Param{"top", uint32Type, "the rows of the top border"}, func(b *picture.Border) *int { return &b.Top }),
		borderField(Param{"bottom", uint32Type, "the rows of the bottom border"}, func(b *picture.Border) *int { return &b.Bottom }),
		[]Func{
			media("set_border_config_value", Func{
				Params: []Param{borderParam, componentParam, {"value", doubleType, "from 0 to 255"}},
				Doc:    "Sets one component of a constant border's colour, in the output's colour space.",
				run: method(func(c *Call, b *borderConfig) (Value, error) {
					i, err := c.index(1, len(b.Colour), "a colour", "component")
					if err == nil {
						b.Colour[i] = c.In[2].Float()
					}
					return done(err)
				}),
			}),
			media("get_border_config_value", Func{
				Params: []Param{readOnly(borderParam), componentParam}, Results: []Result{{"value", doubleType}}, NoCode: true,
				Doc: "Returns it, or -1 for a bad index.",
				run: getter(FloatValue(-1), func(c *Call, b *borderConfig) Value {
					if c.int(1) >= len(b.Colour) {
						return FloatValue(-1)
					}
					return FloatValue(b.Colour[c.int(1)])
				}),
			}),
		},
	)
}

// setEnds copies the arguments from first on into ends, unless one is too large.
func (c *Call) setEnds(first int, ends []int) error {
	for i := range ends {
		if err := c.within(first+i, 0, math.MaxUint16, runtime.ErrInvalidParam); err != nil {
			return err
		}
	}
	for i := range ends {
		ends[i] = c.int(first + i)
	}
	return nil
}

func roiEnd(i int) Func {
	end := roiEndParams[i]
	return media("set_roi_config_"+end.Name, Func{
		Params: []Param{roiParam, end}, Doc: "Sets " + end.Doc + ".",
		run: method(func(c *Call, r *roiConfig) (Value, error) { return done(c.setEnds(1, r.ends[i:i+1])) }),
	})
}

func borderField(value Param, field func(*picture.Border) *int) []Func {
	return mediaField("border_config", borderParam, value,
		func(c *Call, b *borderConfig) error { *field(&b.Border) = c.int(1); return nil },
		func(_ *Call, b *borderConfig) int { return *field(&b.Border) })
}
