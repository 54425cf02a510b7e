package acl

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/runtime"
)

// A channelDesc is also the handle of its channel, while it has one.
type channelDesc struct {
	tracked
	channel bridge.Object
	mode    int // the engines that it is for; 0 means all
	matrix  picture.Matrix
}

// A mediaEngine is one of the four that a channel leads to.
type mediaEngine struct {
	noun, constant string
	mode           int
	unit           timeline.Unit
	rate           product.Quantity
}

var (
	vpcEngine         = mediaEngine{"VPC task", "DVPP_CHNMODE_VPC", 1, timeline.ImageProcessor, product.TransformRate}
	jpegDecoderEngine = mediaEngine{"JPEG decode", "DVPP_CHNMODE_JPEGD", 2, timeline.JPEGDecoder, product.DecodeRate}
	jpegEncoderEngine = mediaEngine{"JPEG encode", "DVPP_CHNMODE_JPEGE", 4, timeline.JPEGEncoder, product.EncodeRate}
	pngDecoderEngine  = mediaEngine{"PNG decode", "DVPP_CHNMODE_PNGD", 8, timeline.PNGDecoder, product.PNGRate}
)

const (
	allEngines = 15
	matrixSize = 4
)

var (
	channelType      = &Type{Kind: Handle, C: "acldvppChannelDesc *", Noun: "channel descriptor"}
	channelParam     = Param{"channel_desc", channelType, "a handle from dvpp_create_channel_desc"}
	channelTypeParam = Param{"param_type", enum("acldvppChannelDescParamType"), "ACL_DVPP_CSC_MATRIX_UINT32 (0), the only one that pyACL can pass"}
	paramLengthParam = Param{"length", sizeType, "the bytes at param"}
)

func withMedia(p *product.Profile) string { return offered(p.Media.Family != product.NoMedia) }

func withLaterMedia(p *product.Profile) string {
	return offered(withMedia(p) == yes && !p.Media.FirstGeneration)
}

func channelFunctions() []Func {
	return slices.Concat(
		mediaLife[channelDesc]("channel_desc", channelParam, "Returns a descriptor from which to create a channel."),
		[]Func{
			media("malloc_with_cfg", Func{
				Params:  []Param{allocParam, policyParam, {"cfg_dict", configParam.Type, configParam.Doc}},
				Results: []Result{{"dev_ptr", addressType}}, COrder: []string{"dev_ptr", "size", "policy", "cfg_dict"},
				Doc: "Like dvpp_malloc, with a policy and a dict of attributes that change nothing here.",
				run: func(c *Call) (Value, error) { return number(c.calls.DvppMalloc(c.int(0))) },
			}),
			media("create_channel", Func{
				Params: []Param{channelParam}, support: withMedia,
				Doc: "Opens a way to the media engines, for one stream at a time. The descriptor is its handle.",
				run: method(createChannel),
			}),
			media("destroy_channel", Func{
				Params: []Param{channelParam},
				Doc:    "Closes it. It waits for no stream.",
				run: func(c *Call) (Value, error) {
					d, err := c.channel()
					if err == nil {
						c.worker.DestroyObject(d.channel)
						d.channel = 0
					}
					return done(err)
				},
			}),
			media("get_channel_desc_channel_id", Func{
				Params: []Param{readOnly(channelParam)}, Results: []Result{{"channel_id", uint64Type}}, NoCode: true,
				Doc: "Returns a number that no other channel has.",
				run: getter(Value{}, func(_ *Call, d *channelDesc) Value { return integer(d.channel) }),
			}),
			media("set_channel_desc_mode", Func{
				Params: []Param{channelParam, {"mode", uint32Type, "a sum of 1 for VPC, 2 for JPEG decode, 4 for JPEG encode and 8 for PNG decode"}},
				Doc:    "Says which engines the channel is for.", support: withLaterMedia,
				run: method(func(c *Call, d *channelDesc) (Value, error) {
					err := cmp.Or(c.needMedia(), c.within(1, 1, allEngines, runtime.ErrInvalidParam))
					if err == nil {
						d.mode = c.int(1)
					}
					return done(err)
				}),
			}),
			{
				Name:    "acl.media.dvpp_set_channel_desc_param",
				Params:  []Param{channelParam, channelTypeParam, {"value", uint32Type, "an acldvppCscMatrix, from 0 to 5"}},
				Results: []Result{{"channel_desc", channelType}}, support: withLaterMedia,
				Doc: "Chooses the matrix by which VPC converts between YUV and RGB. The default, 0, is JPEG's.",
				run: method(func(c *Call, d *channelDesc) (Value, error) { return c.In[0], d.setMatrix(c, c.int(2)) }),
			}, {
				Name:   "acl.media.dvpp_get_channel_desc_param",
				Params: []Param{channelParam, channelTypeParam}, Results: []Result{{"value_size", sizeType}, {"value", uint32Type}},
				Doc: "Returns that matrix, and its size in bytes.", support: withLaterMedia,
				run: method(func(c *Call, d *channelDesc) (Value, error) {
					return list(integer(matrixSize), integer(d.matrix)), c.needMatrixParam()
				}),
			}, {
				CName:  "acldvppSetChannelDescParam",
				Params: []Param{channelParam, channelTypeParam, paramLengthParam, {"param", sourceType, "the value's address"}},
				Doc:    "Chooses the matrix by which VPC converts between YUV and RGB.", support: withLaterMedia,
				run: method(func(c *Call, d *channelDesc) (Value, error) {
					if err := cmp.Or(c.needMatrixParam(), c.within(2, matrixSize, matrixSize, runtime.ErrInvalidParam), c.notZero(3)); err != nil {
						return done(err)
					}
					value, err := c.memory.ReadHost(c.word(3), matrixSize)
					if err != nil {
						return done(err)
					}
					return done(d.setMatrix(c, int(binary.LittleEndian.Uint32(value))))
				}),
			}, {
				CName:   "acldvppGetChannelDescParam",
				Params:  []Param{readOnly(channelParam), channelTypeParam, paramLengthParam, {"param", addressType, "where the value goes"}},
				Results: []Result{{"value_size", sizeType}}, COrder: []string{"channel_desc", "param_type", "length", "value_size", "param"},
				Doc: "Returns that matrix.", support: withLaterMedia,
				run: method(func(c *Call, d *channelDesc) (Value, error) {
					if err := cmp.Or(c.needMatrixParam(), c.within(2, matrixSize, math.MaxInt, runtime.ErrInvalidParam), c.notZero(3)); err != nil {
						return done(err)
					}
					return number(matrixSize, c.sys.Write(c.ptr(3), binary.LittleEndian.AppendUint32(nil, uint32(d.matrix))))
				}),
			},
		},
	)
}

func (c *Call) needMatrixParam() error {
	return cmp.Or(c.needMedia(), c.within(1, 0, 0, runtime.ErrInvalidParam))
}

func (d *channelDesc) setMatrix(c *Call, value int) error {
	if err := c.needMatrixParam(); err != nil {
		return err
	}
	if value > int(picture.LastMatrix) {
		return failure(runtime.ErrInvalidParam, "the matrix is %d, but must be from 0 to %d", value, picture.LastMatrix)
	}
	d.matrix = picture.Matrix(value)
	return nil
}

// needMedia fails on a product that lacks acl.media, or this call of it.
func (c *Call) needMedia() error {
	switch support := c.Func.support; {
	case withMedia(c.profile) == no:
		return advise(failure(errNoSuchFeature, "product %s has no acl.media", c.profile.Name), "choose another with --product")
	case support != nil && support(c.profile) == no:
		return failure(errNoSuchFeature, "the media engines of product %s do not have this call", c.profile.Name)
	}
	return nil
}

func createChannel(c *Call, d *channelDesc) (Value, error) {
	if _, err := c.sys.CurrentContext(); cmp.Or(c.needMedia(), err) != nil {
		return done(cmp.Or(c.needMedia(), err))
	}
	// A second channel takes the place of the first, which then leaks.
	d.channel = c.worker.NewObject(bridge.ObjectInfo{
		Noun: "channel", Handle: c.word(0), Destroy: "dvpp_destroy_channel",
		Rule: "a channel serves one stream at a time, so give each stream its own",
	})
	return done(nil)
}

// end closes a channel that was left open, which nothing else could do any more.
func (d *channelDesc) end(c *Call) error {
	if d.channel != 0 {
		c.worker.DestroyObject(d.channel)
		c.Report(runtime.KindLeak, "this descriptor's channel is still open, and now cannot be destroyed",
			"call "+c.mediaName("destroy_channel")+" first")
	}
	return nil
}

// channel returns the open channel behind the first argument.
func (c *Call) channel() (*channelDesc, error) {
	d, err := object[*channelDesc](c, 0)
	if err = cmp.Or(c.needMedia(), err); err == nil && d.channel == 0 {
		err = advise(failure(runtime.ErrInvalidParam, "the channel descriptor has no open channel"),
			"call "+c.mediaName("create_channel")+" first")
	}
	return d, err
}
