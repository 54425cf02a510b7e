package pyacl

import (
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var (
	dstParam  = param{"dst", pointer, "where the bytes go"}
	srcParam  = param{"src", pointer, "where they come from"}
	kindParam = param{"kind", enum, "the direction: 0 host to host, 1 host to device, 2 device to host, 3 device to device, 4 any"}

	// A blocking call takes the parameters of its queued twin, less the stream.
	copyParams = [...]param{
		dstParam, {"dest_max", word, "bytes of room at dst"},
		srcParam, {"count", word, "bytes to copy, at most dest_max"},
		kindParam, streamParam,
	}
	copy2DParams = [...]param{
		dstParam, {"dpitch", word, "bytes from the start of one row of dst to the next"},
		srcParam, {"spitch", word, "the same for src"},
		{"width", word, "bytes to copy from each row, at most either pitch"}, {"height", word, "the number of rows"},
		kindParam, streamParam,
	}
	fillParams = [...]param{
		{"ptr", pointer, "host or device memory"}, {"max_count", word, "bytes of room at ptr"},
		{"value", enum, "its low byte is written"}, {"count", word, "bytes to fill, at most max_count"},
		streamParam,
	}
)

func withLocalCopy(p *product.Profile) string {
	if p.LocalCopy {
		return yes
	}
	return "not within a device"
}

var transferFunctions = []function{{
	name: "acl.rt.memcpy", returns: "ret",
	params:  copyParams[:5],
	doc:     "Copies bytes and returns when they have arrived. It waits for no stream, not even the default one.",
	support: withLocalCopy,
	run: func(c call) (Value, error) {
		return nil, c.sys.Memcpy(c.ptr(0), c.int(1), c.ptr(2), c.int(3), runtime.CopyKind(c.int(4)))
	},
}, {
	name: "acl.rt.memcpy_async", returns: "ret",
	params:  copyParams[:],
	doc:     "Queues a copy. If one end is pageable host memory, it waits for the stream and copies at once instead.",
	support: withLocalCopy,
	run:     memcpyAsync,
}, {
	name: "acl.rt.memcpy_async_with_condition", returns: "ret",
	params:  copyParams[:],
	doc:     "The same as memcpy_async.",
	support: withLocalCopy,
	run:     memcpyAsync,
}, {
	name: "acl.rt.memcpy2d", returns: "ret",
	params: copy2DParams[:7],
	doc:    "Copies a rectangle of bytes, row by row. It waits for no stream.",
	run: func(c call) (Value, error) {
		return nil, c.sys.Memcpy2D(c.ptr(0), c.ptr(2), c.rect(), runtime.CopyKind(c.int(6)))
	},
}, {
	name: "acl.rt.memcpy2d_async", returns: "ret",
	params: copy2DParams[:],
	doc:    "Queues a copy of a rectangle of bytes.",
	support: func(p *product.Profile) string {
		if p.NoLocalCopy2D || !p.LocalCopy {
			return "not from device to device"
		}
		return yes
	},
	run: func(c call) (Value, error) {
		return nil, c.sys.Memcpy2DAsync(c.ptr(0), c.ptr(2), c.rect(), runtime.CopyKind(c.int(6)), c.stream(7))
	},
}, {
	name: "acl.rt.memset", returns: "ret",
	params: fillParams[:4],
	doc:    "Fills memory with one byte. It waits for no stream.",
	run: func(c call) (Value, error) {
		return nil, c.sys.Memset(c.ptr(0), c.int(1), byte(c.words[2]), c.int(3))
	},
}, {
	name: "acl.rt.memset_async", returns: "ret",
	params: fillParams[:],
	doc:    "Queues a fill.",
	run: func(c call) (Value, error) {
		return nil, c.sys.MemsetAsync(c.ptr(0), c.int(1), byte(c.words[2]), c.int(3), c.stream(4))
	},
}, {
	name: "acl.rt.reduce_async", returns: "ret",
	params: []param{
		{"dst", pointer, "the first operand and the result, on the stream's device"},
		{"src", pointer, "the second operand, on the same device; it is not changed"},
		{"count", word, "bytes, not elements"},
		{"kind", enum, "ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM (10), _MAX (11) or _MIN (12)"},
		{"type", enum, "the aclDataType of the elements, such as ACL_FLOAT (0)"},
		streamParam,
		{"reserve", reserved, "must be 0"},
	},
	doc: "Queues dst[i] = op(dst[i], src[i]) for each element. Integers wrap, floats round to nearest even and NaN " +
		"propagates; the vendor leaves these three open.",
	support: reduceSupport,
	run: func(c call) (Value, error) {
		if err := c.within(6, 0, 0, runtime.ErrInvalidParam); err != nil {
			return nil, err
		}
		return nil, c.sys.ReduceAsync(c.ptr(0), c.ptr(1), c.int(2), runtime.ReduceOp(c.int(3)), runtime.DataType(c.int(4)), c.stream(5))
	},
}}

func memcpyAsync(c call) (Value, error) {
	return nil, c.sys.MemcpyAsync(c.ptr(0), c.int(1), c.ptr(2), c.int(3), runtime.CopyKind(c.int(4)), c.stream(5))
}

func (c *call) rect() runtime.Rect {
	return runtime.Rect{DstPitch: c.int(1), SrcPitch: c.int(3), Width: c.int(4), Height: c.int(5)}
}

func reduceSupport(p *product.Profile) string {
	names := make([]string, len(p.ReduceTypes))
	for i, t := range p.ReduceTypes {
		names[i] = t.String()
	}
	if p.SumOnly {
		return strings.Join(names, " ") + " (MAX and MIN warn)"
	}
	return strings.Join(names, " ")
}
