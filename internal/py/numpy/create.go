package numpy

// This file has the functions that make arrays.

import (
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func createFunctions() []function {
	const (
		fresh = "dtype=None, order='C', *, device=?, like=?)"
		like  = "dtype=None, order='K', subok=True, shape=None, *, device=?)"
	)
	zeros := func(c *call) value { return c.wrap(c.zeros(c.dtype(ndarray.Float64))) }
	zerosLike := func(c *call) value { return c.wrap(c.zerosLike()) }
	return []function{
		{"array(object, dtype=None, *, copy=True, order='K', subok=False, ndmin=0, like=?)", func(c *call) value {
			return c.wrap(atLeast(c.adopt(c.arg("copy") == nil, "K"), c.int("ndmin", 0)))
		}},
		{"asarray(a, dtype=None, order=None, *, device=?, copy=None, like=?)", func(c *call) value { return c.wrap(c.adopt(false, "K")) }},
		{"ascontiguousarray(a, dtype=None)", func(c *call) value { return c.wrap(atLeast(c.adopt(false, "C"), 1)) }},
		{"asfortranarray(a, dtype=None)", func(c *call) value { return c.wrap(atLeast(c.adopt(false, "F"), 1)) }},
		{"copy(a, order='K', subok=False)", func(c *call) value { return c.wrap(c.adopt(true, "K")) }},
		{"astype(x, dtype, /, *, copy=True)", astype},
		{"zeros(shape, " + fresh, zeros},
		{"empty(shape, " + fresh, unwritten(zeros)},
		{"ones(shape, " + fresh, func(c *call) value { return c.filled(c.zeros(c.dtype(ndarray.Float64)), object.True) }},
		{"full(shape, fill_value, " + fresh, func(c *call) value {
			if !c.has("dtype") {
				return c.filled(c.zeros(c.array("fill_value").Type), c.arg("fill_value"))
			}
			return c.filled(c.zeros(c.dtype(inferred)), c.arg("fill_value"))
		}},
		{"zeros_like(a, " + like, zerosLike},
		{"empty_like(prototype, " + like, unwritten(zerosLike)},
		{"ones_like(a, " + like, func(c *call) value { return c.filled(c.zerosLike(), object.True) }},
		{"full_like(a, fill_value, " + like, func(c *call) value { return c.filled(c.zerosLike(), c.arg("fill_value")) }},
		{"arange(start=None, stop=None, step=None, dtype=None, *, device=?, like=?)", arange},
		{"linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=?)", linspace},
		{"eye(N, M=None, k=0, dtype=float, order=?)", eye},
		{"identity(N, dtype=None)", eye},
		{"frombuffer(buffer, dtype=float, count=-1, offset=0, *, like=?)", fromBuffer},
		{"fromiter(iter, dtype, count=-1)", fromIter},
		{"meshgrid(*xi, copy=True, sparse=False, indexing='xy')", meshgrid},
	}
}

func (c *call) order(fallback string) string { return c.choice("order", fallback, "C", "F", "A", "K") }

func hasOrder(a *array, order string) bool {
	return order == "K" || order != "F" && a.Contiguous() || order != "C" && a.Fortran()
}

// layout returns zeros of a's shape, in the order that the call asks for.
func (c *call) layout(a *array, t ndarray.DType, fallback string) *array {
	switch order := c.order(fallback); {
	case order == "K":
		return a.Like(t)
	case order == "F", order == "A" && a.Fortran():
		return ndarray.New(c.host, t, a.T().Shape...).T()
	}
	return ndarray.New(c.host, t, a.Shape...)
}

func (c *call) copyInOrder(a *array, t ndarray.DType, fallback string) *array {
	return c.layout(a, t, fallback).Assign(a)
}

// adopt converts the first argument, with a copy if that is wanted or needed.
func (c *call) adopt(copying bool, order string) *array {
	a := c.existingArray(c.args[0])
	forbidden := !c.flag("copy", true)
	if a == nil {
		if a = c.toArrayOf(c.args[0], c.dtype(inferred)); !forbidden && hasOrder(a, c.order(order)) {
			return a
		}
	} else if !c.flag("copy", copying) && c.dtype(a.Type) == a.Type && hasOrder(a, c.order(order)) {
		return a
	}
	if forbidden {
		raise(object.ValueError, "Unable to avoid copy while creating an array as requested.")
	}
	return c.copyInOrder(a, c.dtype(a.Type), order)
}

// atLeast adds leading axes until a has n.
func atLeast(a *array, n int) *array {
	for a.Dims() < n {
		a = a.Expand(0)
	}
	return a
}

func (c *call) zeros(t ndarray.DType) *array {
	if _, fraction := c.arg("shape").(object.Float); fraction {
		raise(object.TypeError, "expected a sequence of integers or a single integer, got '%s'", must(c.m.Repr(c.arg("shape"))))
	}
	shape := c.ints("shape")
	if c.order("C") == "F" {
		slices.Reverse(shape)
		return ndarray.New(c.host, t, shape...).T()
	}
	return ndarray.New(c.host, t, shape...)
}

func (c *call) zerosLike() *array {
	a := c.input()
	if c.has("shape") {
		return c.zeros(c.dtype(a.Type))
	}
	return c.layout(a, c.dtype(a.Type), "K")
}

func (c *call) filled(a *array, v value) value {
	if _, isInt := v.(object.Int); isInt {
		return c.wrap(a.Assign(c.toArrayOf(v, a.Type)))
	}
	return c.wrap(a.Assign(c.toArray(v)))
}

// count returns arange(n).
func (h host) count(n int) *array { return ndarray.Generate(h, ndarray.Int64, []int{n}, ndarray.IntOf) }

func arange(c *call) value {
	bounds := []value{object.MakeInt(0), c.arg("start"), object.MakeInt(1)}
	switch {
	case !c.has("start") && !c.has("stop"):
		raise(object.TypeError, "arange() requires stop to be specified.")
	case c.has("stop") && c.has("start"):
		bounds[0] = c.arg("start")
		fallthrough
	case c.has("stop"):
		bounds[1] = c.arg("stop")
	}
	if c.has("step") {
		bounds[2] = c.arg("step")
	}
	t := ndarray.Int64
	for i, v := range bounds {
		a := c.toArray(v)
		t, bounds[i] = ndarray.Promote(t, a.Type), onlyItem(a)
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	length := math.Ceil(must(c.m.AsFloat(must(c.m.Binary(parse.Div, must(c.m.Binary(parse.Sub, stop, start)), step)))))
	if math.IsNaN(length) || length >= math.MaxInt64 {
		raise(object.ValueError, "Maximum allowed size exceeded")
	}
	t, n := c.dtype(t), int(max(length, 0))
	if n < 2 {
		return c.wrap(c.toArrayOf(tuple{start}[:n], t))
	}
	return c.wrap(c.progression(c.toScalar(start, t), c.toScalar(must(c.m.Binary(parse.Add, start, step)), t), n))
}

// progression continues two elements as numpy does: from their difference, in their own precision.
func (h host) progression(first, second ndarray.Scalar, n int) *array {
	return ndarray.Generate(h, first.Type, []int{n}, func(i int) ndarray.Scalar {
		x, y := first.Float(), second.Float()
		switch {
		case i == 1:
			return second
		case first.Type == ndarray.Float64:
			return ndarray.FloatOf(x + float64(float64(i)*(y-x)))
		case first.Type.IsFloat():
			return ndarray.FloatOf(float64(float32(x) + float32(float32(i)*float32(y-x))))
		}
		return ndarray.IntOf(first.Int() + int64(i)*(second.Int()-first.Int()))
	})
}

func linspace(c *call) value {
	n, endpoint := c.int("num", 50), c.flag("endpoint", true)
	if n < 0 {
		raise(object.ValueError, "Number of samples, %d, must be non-negative.", n)
	}
	ends := c.alike(c.args[0], c.args[1])
	t, intervals := ndarray.Promote(ends[0].Type, ends[1].Type).MeanType(), n
	if endpoint {
		intervals--
	}
	start, stop := ends[0].To(t), ends[1].To(t)
	step := ndarray.Divide.Apply(ndarray.Subtract.Apply(stop, start), c.constant(float64(max(intervals, 1)), t))
	a := ndarray.Add.Apply(outer(ndarray.Multiply, c.count(n).To(t), step), start)
	if endpoint && n > 1 {
		a.Row(n - 1).Assign(stop)
	}
	if c.dtype(t).IsInteger() {
		a = ndarray.FloorDivide.Apply(a, c.constant(1, t))
	}
	if intervals <= 0 {
		step = c.constant(quietNaN(), t)
	}
	if a = a.To(c.dtype(t)); c.flag("retstep", false) {
		return tuple{c.wrap(a), plain(step)}
	}
	return c.wrap(a)
}

func eye(c *call) value {
	n := c.int("N", 0)
	a := ndarray.New(c.host, c.dtype(ndarray.Float64), n, c.int("M", n))
	diagonal(a, c.int("k", 0)).Assign(c.constant(1, a.Type))
	return c.wrap(a)
}

// bufferFrom returns the bytes of the argument buffer from the argument offset on.
func (c *call) bufferFrom() object.View {
	view, offset := must(object.AsView(c.arg("buffer"))), c.int("offset", 0)
	if offset < 0 || offset > view.Len {
		raise(object.ValueError, "offset must be non-negative and no greater than buffer length (%d)", view.Len)
	}
	view.Offset, view.Len = view.Offset+offset, view.Len-offset
	return view
}

func fromBuffer(c *call) value {
	view, t, count := c.bufferFrom(), c.dtype(ndarray.Float64), c.int("count", -1)
	switch {
	case count < 0 && view.Len%t.Size() != 0:
		raise(object.ValueError, "buffer size must be a multiple of element size")
	case count > view.Len/t.Size():
		raise(object.ValueError, "buffer is smaller than requested size")
	case count >= 0:
		view.Len = count * t.Size()
	}
	return &Array{nd: c.overBuffer(view, t), base: c.args[0]}
}

// newArray is numpy.ndarray(...).
func newArray(c *call) value {
	t := c.dtype(ndarray.Float64)
	if !c.has("buffer") {
		return c.wrap(c.zeros(t))
	}
	view, shape := c.bufferFrom(), c.ints("shape")
	size := ndarray.ByteCount(t, shape)
	if size > view.Len {
		raise(object.TypeError, "buffer is too small for requested array")
	}
	view.Len = size
	return &Array{nd: c.reshape(c.overBuffer(view, t), shape), base: c.arg("buffer")}
}

func fromIter(c *call) value {
	count := c.int("count", -1)
	var items tuple
	if count != 0 {
		for item, err := range c.m.All(c.args[0]) {
			if items = append(items, must(item, err)); len(items) == count {
				break
			}
		}
	}
	if len(items) < count {
		raise(object.ValueError, "iterator too short: Expected %d but iterator had only %d items.", count, len(items))
	}
	return c.wrap(c.toArrayOf(items, c.dtype(ndarray.Float64)))
}

func meshgrid(c *call) value {
	grids := c.toArrays(c.arg("xi"))
	for i, grid := range grids {
		shape := slices.Repeat([]int{1}, len(grids))
		shape[i] = -1
		if c.choice("indexing", "xy", "xy", "ij") == "xy" && len(shape) > 1 {
			shape[0], shape[1] = shape[1], shape[0]
		}
		grids[i] = grid.Reshape(shape...)
	}
	if !c.flag("sparse", false) {
		grids = ndarray.Broadcast(grids...)
	}
	if c.flag("copy", true) {
		grids = mapped(grids, (*array).Copy)
	}
	return c.wrapAll(grids)
}
