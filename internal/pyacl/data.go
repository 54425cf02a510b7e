package pyacl

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/runtime"
)

var bufferParam = param{"data_buffer", handle, "a handle from create_data_buffer"}

var dataFunctions = []function{{
	name: "acl.data_type_size", returns: "size",
	params: []param{{"data_type", enum, "an aclDataType, such as ACL_FLOAT16"}},
	doc:    "Returns the bytes in one element.",
	run:    func(c call) (Value, error) { return number(elementSize(c.int(0)), nil) },
}, {
	name: "acl.float16_to_float", returns: "value",
	params: []param{{"bits", word, "the 16 bits of an fp16 number"}},
	doc:    "Decodes an fp16 number. As in pyACL, the patterns of Inf and NaN decode as large numbers.",
	run:    func(c call) (Value, error) { return Float(decodeHalf(uint16(c.words[0]))), nil },
}, {
	name: "acl.float_to_float16", returns: "bits",
	params: []param{{"value", anything, "a number"}},
	doc:    "Encodes an fp16 number, rounding to nearest even. As in pyACL, overflow, Inf and NaN become 65504 with their sign.",
	run: func(c call) (Value, error) {
		value, ok := c.real(c.args[0])
		if !ok {
			return nil, c.wrongType(0, "a number")
		}
		return number(int(encodeHalf(float32(value))), nil)
	},
}, {
	name: "acl.create_data_buffer", returns: "data_buffer",
	params: []param{{"ptr", pointer, "the start of the data"}, {"size", word, "its length in bytes"}},
	doc:    "Pairs an address with a size. It checks neither, and does not own the memory.",
	run: func(c call) (Value, error) {
		return number(c.buffers.add(dataBuffer{c.words[0], c.words[1]}), nil)
	},
}, {
	name: "acl.destroy_data_buffer", returns: "ret",
	params: []param{bufferParam},
	doc:    "Releases the pair, and leaves the memory allocated.",
	run: func(c call) (Value, error) {
		err := c.checkBuffer()
		delete(c.buffers.live, c.words[0])
		return nil, err
	},
}, {
	name: "acl.update_data_buffer", returns: "ret",
	params: []param{bufferParam, {"ptr", pointer, "the new address"}, {"size", word, "the new length in bytes"}},
	doc:    "Replaces the address and the size.",
	run: func(c call) (Value, error) {
		err := c.checkBuffer()
		if err == nil {
			c.buffers.live[c.words[0]] = dataBuffer{c.words[1], c.words[2]}
		}
		return nil, err
	},
}, {
	name: "acl.get_data_buffer_addr", returns: "ptr",
	params: []param{bufferParam},
	doc:    "Returns the address, or 0 for a null handle.",
	run: func(c call) (Value, error) {
		buffer, err := c.dataBuffer()
		return number(buffer.ptr, err)
	},
}, {
	name: "acl.get_data_buffer_size", returns: "size",
	params: []param{bufferParam},
	doc:    "Returns the low 32 bits of the size. Prefer get_data_buffer_size_v2.",
	run: func(c call) (Value, error) {
		buffer, err := c.dataBuffer()
		return number(buffer.size&math.MaxUint32, err)
	},
}, {
	name: "acl.get_data_buffer_size_v2", returns: "size",
	params: []param{bufferParam},
	doc:    "Returns the size, or 0 for a null handle.",
	run: func(c call) (Value, error) {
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

// A registry gives handles to objects that the runtime does not know. They lie
// above the runtime's handles and below its addresses, and are never reused.
type registry[T any] struct {
	last uint64
	live map[uint64]T
}

const firstBuffer, firstException = 0x7000_0000, 0x7C00_0000

func newRegistry[T any](first uint64) registry[T] { return registry[T]{first, map[uint64]T{}} }

func (r *registry[T]) add(value T) uint64 {
	r.last++
	r.live[r.last] = value
	return r.last
}

func (c *call) checkBuffer() error {
	if _, ok := c.buffers.live[c.words[0]]; !ok {
		return failure(runtime.ErrInvalidParam, "%#x is not a live data buffer", c.words[0])
	}
	return nil
}

// dataBuffer serves the getters, which have no return code and accept a null handle.
func (c *call) dataBuffer() (dataBuffer, error) {
	if c.words[0] == 0 {
		return dataBuffer{}, nil
	}
	return c.buffers.live[c.words[0]], c.checkBuffer()
}
