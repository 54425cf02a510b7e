package acl

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

var dataBufferType = &Type{Kind: Handle, C: "aclDataBuffer *", Noun: "data buffer"}

var bufferParam = Param{"data_buffer", dataBufferType, "a handle from create_data_buffer"}

var dataFunctions = []Func{{
	Name: "acl.data_type_size", CName: "aclDataTypeSize",
	Results: []Result{{"size", sizeType}}, NoCode: true,
	Params: []Param{{"data_type", dataTypeType, "an aclDataType, such as ACL_FLOAT16"}},
	Doc:    "Returns the bytes in one element.",
	run:    func(c *Call) (Value, error) { return number(elementSize(c.int(0)), nil) },
}, {
	Name: "acl.float16_to_float", CName: "aclFloat16ToFloat",
	Results: []Result{{"value", floatType}}, NoCode: true,
	Params: []Param{{"bits", halfType, "the 16 bits of an fp16 number"}},
	Doc:    "Decodes an fp16 number. As in pyACL, the patterns of Inf and NaN decode as large numbers.",
	run:    func(c *Call) (Value, error) { return FloatValue(float64(decodeHalf(uint16(c.word(0))))), nil },
}, {
	Name: "acl.float_to_float16", CName: "aclFloatToFloat16",
	Results: []Result{{"bits", halfType}}, NoCode: true,
	Params: []Param{{"value", floatType, "a number"}},
	Doc:    "Encodes an fp16 number, rounding to nearest even. As in pyACL, overflow, Inf and NaN become 65504 with their sign.",
	run:    func(c *Call) (Value, error) { return number(int(encodeHalf(float32(c.In[0].Float()))), nil) },
}, {
	Name: "acl.create_data_buffer", CName: "aclCreateDataBuffer",
	Results: []Result{{"data_buffer", dataBufferType}}, NoCode: true,
	Params: []Param{{"ptr", addressType, "the start of the data"}, {"size", sizeType, "its length in bytes"}},
	Doc:    "Pairs an address with a size. It checks neither, and does not own the memory.",
	run: func(c *Call) (Value, error) {
		return number(c.handles.add(&dataBuffer{c.word(0), c.word(1)}), nil)
	},
}, {
	Name: "acl.destroy_data_buffer", CName: "aclDestroyDataBuffer",
	Params: []Param{readOnly(bufferParam)},
	Doc:    "Releases the pair, and leaves the memory allocated.",
	run: func(c *Call) (Value, error) {
		_, err := take[*dataBuffer](c, 0)
		return done(err)
	},
}, {
	Name: "acl.update_data_buffer", CName: "aclUpdateDataBuffer",
	Params: []Param{bufferParam, {"ptr", addressType, "the new address"}, {"size", sizeType, "the new length in bytes"}},
	Doc:    "Replaces the address and the size.",
	run: func(c *Call) (Value, error) {
		buffer, err := object[*dataBuffer](c, 0)
		if err == nil {
			*buffer = dataBuffer{c.word(1), c.word(2)}
		}
		return done(err)
	},
}, {
	Name: "acl.get_data_buffer_addr", CName: "aclGetDataBufferAddr",
	Results: []Result{{"ptr", addressType}}, NoCode: true,
	Params: []Param{readOnly(bufferParam)},
	Doc:    "Returns the address, or 0 for a null handle.",
	run: func(c *Call) (Value, error) {
		buffer, err := c.dataBuffer()
		return number(buffer.ptr, err)
	},
}, {
	Name: "acl.get_data_buffer_size", CName: "aclGetDataBufferSize",
	Results: []Result{{"size", uint32Type}}, NoCode: true,
	Params: []Param{readOnly(bufferParam)},
	Doc:    "Returns the low 32 bits of the size. Prefer get_data_buffer_size_v2.",
	run: func(c *Call) (Value, error) {
		buffer, err := c.dataBuffer()
		return number(buffer.size&math.MaxUint32, err)
	},
}, {
	Name: "acl.get_data_buffer_size_v2", CName: "aclGetDataBufferSizeV2",
	Results: []Result{{"size", sizeType}}, NoCode: true,
	Params: []Param{readOnly(bufferParam)},
	Doc:    "Returns the size, or 0 for a null handle.",
	run: func(c *Call) (Value, error) {
		buffer, err := c.dataBuffer()
		return number(buffer.size, err)
	},
}}

// elementSize is the vendor's answer, which is the size of a pointer for any type that it does not list.
func elementSize(dataType int) int {
	if t, ok := dtype.FromACL(int64(dataType)); ok {
		return t.Size()
	}
	const undefined, str, complex128, int4, uint1, complex32, firstNarrowFloat, lastNarrowFloat = -1, 13, 17, 29, 30, 33, 34, 41
	switch t := dataType; {
	case t == undefined, t == str:
		return 0
	case t == int4, t == uint1, firstNarrowFloat <= t && t <= lastNarrowFloat:
		return 1
	case t == complex32:
		return 4
	case t == complex128:
		return 16
	}
	return 8
}

const halfSign, halfExponent, halfMax = 0x8000, 0x7C00, 0x7BFF

// decodeHalf treats the top exponent like any other.
func decodeHalf(bits uint16) float32 {
	if bits&halfExponent == halfExponent {
		return 2 * dtype.Float16Value(bits-1<<10)
	}
	return dtype.Float16Value(bits)
}

func encodeHalf(value float32) uint16 {
	bits := dtype.Float16Bits(float64(value))
	return bits&halfSign | min(bits&^halfSign, halfMax)
}

type dataBuffer struct{ ptr, size uint64 }

// dataBuffer serves the getters, which have no return code and accept a null handle.
func (c *Call) dataBuffer() (dataBuffer, error) {
	buffer, err := object[*dataBuffer](c, 0)
	switch {
	case err == nil:
		return *buffer, nil
	case c.word(0) == 0:
		return dataBuffer{}, nil
	}
	return dataBuffer{}, err
}
