package acl

import (
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var (
	dstParam  = Param{"dst", addressType, "where the bytes go"}
	srcParam  = Param{"src", sourceType, "where they come from"}
	kindParam = Param{"kind", enum("aclrtMemcpyKind"), "the direction: 0 host to host, 1 host to device, 2 device to host, 3 device to device, 4 any; 5 is 1, but a queued copy takes its source at the call"}

	// A blocking call takes the parameters of its queued twin, less the stream.
	copyParams = [...]Param{
		dstParam, {"dest_max", sizeType, "bytes of room at dst"},
		srcParam, {"count", sizeType, "bytes to copy, at most dest_max"},
		kindParam, streamParam,
	}
	copy2DParams = [...]Param{
		dstParam, {"dpitch", sizeType, "bytes from the start of one row of dst to the next"},
		srcParam, {"spitch", sizeType, "the same for src"},
		{"width", sizeType, "bytes to copy from each row, at most either pitch"}, {"height", sizeType, "the number of rows"},
		kindParam, streamParam,
	}
	fillParams = [...]Param{
		{"ptr", addressType, "host or device memory"}, {"max_count", sizeType, "bytes of room at ptr"},
		{"value", int32Type, "its low byte is written"}, {"count", sizeType, "bytes to fill, at most max_count"},
		streamParam,
	}
)

func withLocalCopy(p *product.Profile) string {
	if p.LocalCopy {
		return yes
	}
	return "not within a device"
}

var transferFunctions = []Func{{
	Name: "acl.rt.memcpy", CName: "aclrtMemcpy",
	Params:  copyParams[:5],
	Doc:     "Copies bytes and returns when they have arrived. It waits for no stream, not even the default one.",
	support: withLocalCopy,
	run: func(c *Call) (Value, error) {
		return done(c.sys.Memcpy(c.ptr(0), c.int(1), c.ptr(2), c.int(3), runtime.CopyKind(c.int(4))))
	},
}, {
	Name: "acl.rt.memcpy_async", CName: "aclrtMemcpyAsync",
	Params:  copyParams[:],
	Doc:     "Queues a copy. If one end is pageable host memory, it waits for the stream and copies at once instead.",
	support: withLocalCopy,
	run:     memcpyAsync,
}, {
	Name: "acl.rt.memcpy_async_with_condition", CName: "aclrtMemcpyAsyncWithCondition",
	Params:  copyParams[:],
	Doc:     "The same as memcpy_async.",
	support: withLocalCopy,
	run:     memcpyAsync,
}, {
	Name: "acl.rt.memcpy2d", CName: "aclrtMemcpy2d",
	Params: copy2DParams[:7],
	Doc:    "Copies a rectangle of bytes between the host and a device, row by row. It waits for no stream.",
	run: func(c *Call) (Value, error) {
		return done(c.sys.Memcpy2D(c.ptr(0), c.ptr(2), c.rect(), runtime.CopyKind(c.int(6))))
	},
}, {
	Name: "acl.rt.memcpy2d_async", CName: "aclrtMemcpy2dAsync",
	Params: copy2DParams[:],
	Doc:    "Queues a copy of a rectangle of bytes.",
	support: func(p *product.Profile) string {
		if p.NoLocalCopy2D || !p.LocalCopy {
			return "not from device to device"
		}
		return yes
	},
	run: func(c *Call) (Value, error) {
		return done(c.sys.Memcpy2DAsync(c.ptr(0), c.ptr(2), c.rect(), runtime.CopyKind(c.int(6)), c.stream(7)))
	},
}, {
	Name: "acl.rt.memset", CName: "aclrtMemset",
	Params: fillParams[:4],
	Doc:    "Fills memory with one byte. It waits for no stream.",
	run: func(c *Call) (Value, error) {
		return done(c.sys.Memset(c.ptr(0), c.int(1), byte(c.word(2)), c.int(3)))
	},
}, {
	Name: "acl.rt.memset_async", CName: "aclrtMemsetAsync",
	Params: fillParams[:],
	Doc:    "Queues a fill.",
	run: func(c *Call) (Value, error) {
		return done(c.sys.MemsetAsync(c.ptr(0), c.int(1), byte(c.word(2)), c.int(3), c.stream(4)))
	},
}, {
	Name: "acl.rt.reduce_async", CName: "aclrtReduceAsync",
	Params: []Param{
		{"dst", addressType, "the first operand and the result, on the stream's device"},
		{"src", sourceType, "the second operand, on the same device; it is not changed"},
		{"count", sizeType, "bytes, not elements"},
		{"kind", enum("aclrtReduceKind"), "ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM (10), _MAX (11) or _MIN (12)"},
		{"type", dataTypeType, "the aclDataType of the elements, such as ACL_FLOAT (0)"},
		streamParam,
		{"reserve", reservedType, "must be 0"},
	},
	Doc: "Queues dst[i] = op(dst[i], src[i]) for each element. Integers wrap, floats round to nearest even and NaN " +
		"propagates; the vendor leaves these three open.",
	support: reduceSupport,
	run: func(c *Call) (Value, error) {
		if err := c.within(6, 0, 0, runtime.ErrInvalidParam); err != nil {
			return done(err)
		}
		return done(c.sys.ReduceAsync(c.ptr(0), c.ptr(1), c.int(2), runtime.ReduceOp(c.int(3)), runtime.DataType(c.int(4)), c.stream(5)))
	},
}}

func memcpyAsync(c *Call) (Value, error) {
	return done(c.sys.MemcpyAsync(c.ptr(0), c.int(1), c.ptr(2), c.int(3), runtime.CopyKind(c.int(4)), c.stream(5)))
}

func (c *Call) rect() runtime.Rect {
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
