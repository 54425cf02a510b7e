package acl

import (
	"math"
	"slices"

	"github.com/aclsh/aclsh/runtime"
)

// A tensorDesc describes a tensor, for a single operator or a dynamic-shape model.
type tensorDesc struct {
	tracked
	dataType, format int
	dims             []int64
	name             string
	ranges           [][2]int64

	// constant is the content that set_tensor_const copied.
	constant []byte
	onHost   bool
	// inDataset says that a dataset owns the descriptor.
	inDataset bool
}

// unknownRank is the only dimension of a tensor whose rank is unknown.
const unknownRank = -2

// count returns the number of elements, which is 0 if a dimension is unknown.
func (d *tensorDesc) count() int64 {
	n := int64(1)
	for _, dim := range d.dims {
		if dim <= 0 || n > math.MaxInt64/16/dim {
			return 0
		}
		n *= dim
	}
	return n
}

// size returns the tensor's bytes.
func (d *tensorDesc) size() int64 { return d.count() * int64(elementSize(d.dataType)) }

var (
	tensorDescType     = &Type{Kind: Handle, C: "aclTensorDesc *", Noun: "tensor descriptor"}
	readTensorDescType = &Type{Kind: Handle, C: "const aclTensorDesc *", Noun: "tensor descriptor"}
	formatType         = enum("aclFormat")
	dimsType           = &Type{Kind: List, C: "const int64_t *", Elem: int64Type, Parsed: true, Count: intType}
	endpointsType      = array(int64Type, 2)

	tensorDescParam     = Param{"desc", tensorDescType, "a handle from create_tensor_desc"}
	readTensorDescParam = Param{"desc", readTensorDescType, "a tensor descriptor"}
	formatParam         = Param{"format", formatType, "an aclFormat, such as ACL_FORMAT_ND (2)"}
	dimsParam           = Param{"dims", dimsType, "a list of sizes, in which -1 is unknown"}
	axisParam           = Param{"index", sizeType, "a dimension, counted from 0"}
	rangesParam         = Param{"ranges", &Type{Kind: List, C: "int64_t (*)[2]", Elem: endpointsType, Parsed: true}, "a list of [min, max] lists"}

	descThenDims   = []string{"desc", "#dims", "dims"}
	descThenRanges = []string{"desc", "#ranges", "ranges"}
)

var tensorFunctions = []Func{{
	Name: "acl.create_tensor_desc", CName: "aclCreateTensorDesc", COrder: []string{"data_type", "#dims", "dims", "format"},
	Results: []Result{{"desc", tensorDescType}}, NoCode: true,
	Params: []Param{{"data_type", dataTypeType, "an aclDataType, such as ACL_FLOAT (0)"}, dimsParam, formatParam},
	Doc:    "Describes a tensor by its element type, dims and format.",
	run: func(c *Call) (Value, error) {
		desc := &tensorDesc{dataType: c.int(0), dims: int64s(c.In[1]), format: c.int(2)}
		return integer(c.track(desc, tensorDescType, "destroy_tensor_desc")), nil
	},
}, {
	Name: "acl.destroy_tensor_desc", CName: "aclDestroyTensorDesc", NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Releases a descriptor. Queued work does not need it.",
	run: func(c *Call) (Value, error) {
		desc, err := object[*tensorDesc](c, 0)
		switch {
		case c.word(0) == 0:
			return done(nil)
		case err == nil && desc.inDataset:
			c.Report(runtime.KindInvalidFree, "this tensor descriptor belongs to a dataset, which will free it again",
				"do not destroy what get_dataset_tensor_desc returns")
		case err == nil:
			c.untrack(c.word(0))
		}
		return done(err)
	},
}, {
	Name: "acl.get_tensor_desc_type", CName: "aclGetTensorDescType",
	Results: []Result{{"data_type", dataTypeType}}, NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Returns the element type, or -1 for a null descriptor.",
	run:    getter(integer(-1), func(_ *Call, d *tensorDesc) Value { return integer(d.dataType) }),
}, {
	Name: "acl.get_tensor_desc_format", CName: "aclGetTensorDescFormat",
	Results: []Result{{"format", formatType}}, NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Returns the format, or -1 for a null descriptor.",
	run:    getter(integer(-1), func(_ *Call, d *tensorDesc) Value { return integer(d.format) }),
}, {
	Name: "acl.get_tensor_desc_size", CName: "aclGetTensorDescSize",
	Results: []Result{{"size", sizeType}}, NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Returns the tensor's bytes, or 0 if a dimension is unknown.",
	run:    getter(Value{}, func(_ *Call, d *tensorDesc) Value { return integer(d.size()) }),
}, {
	Name: "acl.get_tensor_desc_element_count", CName: "aclGetTensorDescElementCount",
	Results: []Result{{"count", sizeType}}, NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Returns the number of elements, or 0 if a dimension is unknown.",
	run:    getter(Value{}, func(_ *Call, d *tensorDesc) Value { return integer(d.count()) }),
}, {
	Name: "acl.get_tensor_desc_num_dims", CName: "aclGetTensorDescNumDims",
	Results: []Result{{"num_dims", sizeType}}, NoCode: true,
	Params: []Param{readTensorDescParam},
	Doc:    "Returns the number of dimensions, or 2**64 - 2 if the dims are [-2].",
	run: getter(Value{}, func(_ *Call, d *tensorDesc) Value {
		if len(d.dims) > 0 && d.dims[0] == unknownRank {
			return integer(unknownRank)
		}
		return integer(len(d.dims))
	}),
}, {
	Name: "acl.get_tensor_desc_dim", CName: "aclGetTensorDescDim",
	Results: []Result{{"dim", int64Type}}, NoCode: true,
	Params: []Param{readTensorDescParam, axisParam},
	Doc:    "Returns one dimension, or -1 for a bad index. Prefer get_tensor_desc_dim_v2.",
	run: getter(integer(-1), func(c *Call, d *tensorDesc) Value {
		if c.word(1) >= uint64(len(d.dims)) {
			return integer(-1)
		}
		return integer(d.dims[c.word(1)])
	}),
}, {
	Name: "acl.get_tensor_desc_dim_v2", CName: "aclGetTensorDescDimV2",
	Results: []Result{{"dim", int64Type}},
	Params:  []Param{readTensorDescParam, axisParam},
	Doc:     "Returns one dimension.",
	run: method(func(c *Call, d *tensorDesc) (Value, error) {
		i, err := c.index(1, len(d.dims), "the tensor", "dimension")
		if err != nil {
			return done(err)
		}
		return integer(d.dims[i]), nil
	}),
}, {
	Name: "acl.get_tensor_desc_dim_range", CName: "aclGetTensorDescDimRange",
	Results: []Result{{"range_list", &Type{Kind: List, C: "int64_t *", Elem: int64Type}}},
	Params:  []Param{readTensorDescParam, axisParam, {"dim_range_num", sizeType, "room for the result: 2 or more"}},
	Doc:     "Returns the least and greatest size of one dimension.",
	failed:  Null,
	run: method(func(c *Call, d *tensorDesc) (Value, error) {
		i, err := c.index(1, len(d.dims), "the tensor", "dimension")
		switch {
		case err != nil:
			return done(err)
		case c.word(2) < 2:
			return done(failure(runtime.ErrInvalidParam, "dim_range_num is %d, but must be 2 or more", c.word(2)))
		case i < len(d.ranges):
			return integerList(d.ranges[i][:]), nil
		case d.dims[i] < 0:
			return done(failure(runtime.ErrInvalidParam, "dimension %d is unknown, and has been given no range", i))
		}
		return integerList([]int64{d.dims[i], d.dims[i]}), nil
	}),
}, {
	Name: "acl.get_tensor_desc_name", CName: "aclGetTensorDescName",
	Results: []Result{{"name", textType}}, NoCode: true,
	Params: []Param{tensorDescParam},
	Doc:    "Returns the tensor's name, which starts empty.",
	run:    getter(Value{}, func(_ *Call, d *tensorDesc) Value { return text(d.name) }),
}, {
	Name: "acl.set_tensor_desc_name", CName: "aclSetTensorDescName", NoCode: true,
	Params: []Param{tensorDescParam, {"name", textType, "the new name"}},
	Doc:    "Names the tensor.",
	run:    getter(Value{}, func(c *Call, d *tensorDesc) Value { d.name = c.text(1); return Value{} }),
}, {
	Name: "acl.set_tensor_format", CName: "aclSetTensorFormat",
	Params: []Param{tensorDescParam, formatParam},
	Doc:    "Sets the format on the device. As on a card, the getters go on reporting the original one.",
	run:    setNothing,
}, {
	Name: "acl.set_tensor_shape", CName: "aclSetTensorShape", COrder: descThenDims,
	Params: []Param{tensorDescParam, dimsParam},
	Doc:    "Sets the dims on the device. As on a card, the getters go on reporting the original ones.",
	run:    setNothing,
}, {
	Name: "acl.set_tensor_storage_format", CName: "aclSetTensorStorageFormat",
	Params: []Param{tensorDescParam, formatParam},
	Doc:    "Is the older name of set_tensor_format.",
	run:    setNothing,
}, {
	Name: "acl.set_tensor_storage_shape", CName: "aclSetTensorStorageShape", COrder: descThenDims,
	Params: []Param{tensorDescParam, dimsParam},
	Doc:    "Is the older name of set_tensor_shape.",
	run:    setNothing,
}, {
	Name: "acl.set_tensor_origin_format", CName: "aclSetTensorOriginFormat",
	Params: []Param{tensorDescParam, formatParam},
	Doc:    "Replaces the format that the descriptor was created with.",
	run:    setter(func(c *Call, d *tensorDesc) { d.format = c.int(1) }),
}, {
	Name: "acl.set_tensor_origin_shape", CName: "aclSetTensorOriginShape", COrder: descThenDims,
	Params: []Param{tensorDescParam, dimsParam},
	Doc:    "Replaces the dims that the descriptor was created with.",
	run:    setter(func(c *Call, d *tensorDesc) { d.dims = int64s(c.In[1]) }),
}, {
	Name: "acl.set_tensor_shape_range", CName: "aclSetTensorShapeRange", COrder: descThenRanges,
	Params: []Param{tensorDescParam, rangesParam},
	Doc:    "Gives each dimension a range.",
	run: method(func(c *Call, d *tensorDesc) (Value, error) {
		ranges, err := c.ranges(1)
		if err == nil && len(ranges) != len(d.dims) && !slices.Equal(d.dims, []int64{unknownRank}) {
			err = failure(runtime.ErrInvalidParam, "the tensor's rank is %d, but the length of ranges is %d", len(d.dims), len(ranges))
		}
		if err == nil {
			d.ranges = ranges
		}
		return done(err)
	}),
}, {
	Name: "acl.set_tensor_value_range", CName: "aclSetTensorValueRange", COrder: descThenRanges,
	Params: []Param{tensorDescParam, rangesParam},
	Doc:    "Tells the operator compiler the range of each element. It has no effect here.",
	run: method(func(c *Call, _ *tensorDesc) (Value, error) {
		_, err := c.ranges(1)
		return done(err)
	}),
}, {
	Name: "acl.set_tensor_dynamic_input", CName: "aclSetTensorDynamicInput",
	Params: []Param{tensorDescParam, {"name", textType, "the operator's name for its repeated input"}},
	Doc:    "Tells the operator compiler that the tensor is one of a repeated input. It has no effect here.",
	run:    setNothing,
}, {
	Name: "acl.set_tensor_const", CName: "aclSetTensorConst",
	Params: []Param{tensorDescParam, {"ptr", addressType, "host memory"}, {"size", sizeType, "its length in bytes"}},
	Doc:    "Makes the tensor a constant, and copies its content.",
	run: method(func(c *Call, d *tensorDesc) (Value, error) {
		if c.word(1) == 0 || c.int(2) <= 0 {
			return done(failure(runtime.ErrInvalidParam, "the constant has no address or no size"))
		}
		content, err := c.memory.ReadHost(c.word(1), c.int(2))
		if err == nil {
			d.constant = content
		}
		return done(err)
	}),
}, {
	Name: "acl.set_tensor_place_ment", CName: "aclSetTensorPlaceMent",
	Params: []Param{tensorDescParam, {"mem_type", enum("aclMemType"), "0 for device memory, 1 or 2 for the host's"}},
	Doc:    "Says where an operator will find the tensor's content.",
	run:    setter(func(c *Call, d *tensorDesc) { d.onHost = c.int(1) != 0 }),
}}

// setNothing serves the settings that no getter reports, and that only the vendor's compiler reads.
var setNothing = setter(func(*Call, *tensorDesc) {})

// ranges returns argument i, a list of [min, max] lists.
func (c *Call) ranges(i int) (ranges [][2]int64, err error) {
	for _, item := range c.In[i].Items {
		if len(item.Items) != 2 {
			return nil, c.ParseError("each item of %s must be a list of 2 ints", c.Func.Params[i].Name)
		}
		ranges = append(ranges, [2]int64(int64s(item)))
	}
	return ranges, nil
}
