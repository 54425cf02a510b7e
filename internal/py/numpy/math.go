package numpy

// This file has the element-wise functions that are not ufuncs.

import (
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func mathFunctions() []function {
	const tolerances = "(a, b, rtol=1e-05, atol=1e-08, equal_nan=False)"
	isClose := func(c *call) *array {
		return c.close(c.arg("a"), c.arg("b"), c.float("rtol", 1e-5), c.float("atol", 1e-8), c.flag("equal_nan", false))
	}
	return []function{
		{"isclose" + tolerances, func(c *call) value { return c.result(isClose(c)) }},
		{"allclose" + tolerances, func(c *call) value { return object.Bool(allOf(isClose(c))) }},
		{"array_equal(a1, a2, equal_nan=False)", func(c *call) value {
			if c.args[0] == object.None || c.args[1] == object.None {
				return object.Bool(!c.has("a1") && !c.has("a2"))
			}
			x, y := c.array("a1"), c.array("a2")
			return object.Bool(slices.Equal(x.Shape, y.Shape) && allOf(same(x, y, c.flag("equal_nan", false))))
		}},
		{"array_equiv(a1, a2)", func(c *call) value {
			x, y := c.array("a1"), c.array("a2")
			_, fit := ndarray.CommonShape(x.Shape, y.Shape)
			return object.Bool(fit && allOf(same(x, y, false)))
		}},
		{"clip(a, a_min=None, a_max=None, out=None, *, min=None, max=None)", clip},
		{"round(a, decimals=0, out=None)", func(c *call) value { return c.result(c.round(c.input(), c.int("decimals", 0))) }},
		{"divmod(x1, x2, /)", func(c *call) value { return c.divmod(c.args[0], c.args[1]) }},
		{"outer(a, b, out=None)", func(c *call) value { return c.result(outer(ndarray.Multiply, c.input().Ravel(), c.array("b").Ravel())) }},
		{"diff(a, n=1, axis=-1, prepend=?, append=?)", diff},
		{"nan_to_num(x, copy=True, nan=0.0, posinf=None, neginf=None)", nanToNum},
		{"isposinf(x)", func(c *call) value { return c.result(c.apply(ndarray.Equal, c.args[0], object.Float(math.Inf(1)))) }},
		{"isneginf(x)", func(c *call) value { return c.result(c.apply(ndarray.Equal, c.args[0], object.Float(math.Inf(-1)))) }},
		{"copyto(dst, src, casting='same_kind', where=True)", func(c *call) value {
			dst, rule := c.target("dst"), c.casting("same_kind")
			src := c.alike(c.args[0], c.args[1])[1]
			if !canCast(src.Type, dst.Type, rule) {
				raise(object.TypeError, "Cannot cast array data from dtype('%s') to dtype('%s') according to the rule '%s'", src.Type, dst.Type, rule)
			}
			assignWhere(dst, src, c.mask())
			return object.None
		}},
	}
}

// target returns an argument that is changed in place.
func (c *call) target(name string) *array {
	a, ok := c.arg(name).(*Array)
	if !ok {
		raise(object.TypeError, "%s() argument '%s' must be a numpy.ndarray, not %s", c.function, name, object.TypeName(c.arg(name)))
	}
	return a.nd
}

func foldAll(f ndarray.Ufunc, a *array, t ndarray.DType) ndarray.Scalar {
	return f.Reduce(a, ndarray.AllAxes(a.Dims()), t, nil).Item()
}

func allOf(a *array) bool { return foldAll(ndarray.LogicalAnd, a, ndarray.Bool).Bool() }

func anyOf(a *array) bool { return foldAll(ndarray.LogicalOr, a, ndarray.Bool).Bool() }

func same(x, y *array, equalNaN bool) *array {
	equal := ndarray.Equal.Apply(x, y)
	if !equalNaN {
		return equal
	}
	return ndarray.LogicalOr.Apply(equal, ndarray.LogicalAnd.Apply(ndarray.IsNaN.Apply(x), ndarray.IsNaN.Apply(y)))
}

// close is numpy.isclose: |a - b| <= atol + rtol * |b|.
func (h host) close(a, b value, rtol, atol float64, equalNaN bool) *array {
	if _, weak := weakType(b); weak {
		b = object.Float(must(h.m.AsFloat(b)))
	} else {
		y := h.toArray(b)
		b = &Array{nd: y.To(y.Type.MeanType())}
	}
	pair := h.alike(a, b)
	x, y := pair[0], pair[1]
	limit := ndarray.Add.Apply(h.constant(atol, y.Type), ndarray.Multiply.Apply(h.constant(rtol, y.Type), ndarray.Absolute.Apply(y)))
	near := ndarray.LessEqual.Apply(ndarray.Absolute.Apply(ndarray.Subtract.Apply(x, y)), limit)
	return ndarray.LogicalOr.Apply(ndarray.LogicalAnd.Apply(near, ndarray.IsFinite.Apply(y)), same(x, y, equalNaN))
}

func clip(c *call) value {
	a := c.input()
	values, steps := []value{&Array{nd: a}}, []ndarray.Ufunc(nil)
	for _, bound := range []struct {
		name  string
		f     ndarray.Ufunc
		loose int // the sign of an integer too far out to matter
	}{{"a_min", ndarray.Maximum, -1}, {"min", ndarray.Maximum, -1}, {"a_max", ndarray.Minimum, 1}, {"max", ndarray.Minimum, 1}} {
		i, isInt := c.arg(bound.name).(object.Int)
		if c.has(bound.name) && !(isInt && a.Type.IsInteger() && !fits(i, a.Type) && i.Sign() == bound.loose) {
			values, steps = append(values, c.arg(bound.name)), append(steps, bound.f)
		}
	}
	if steps == nil {
		return c.result(a.Cast(a.Type))
	}
	operands := c.alike(values...)
	a = a.To(commonType(operands))
	for i, bound := range operands[1:] {
		a = steps[i].Apply(bound, a)
	}
	return c.result(a)
}

// round scales, rounds to even and scales back, in the array's own precision.
func (h host) round(a *array, decimals int) *array {
	if a.Type.IsInteger() && decimals >= 0 {
		return a.Cast(a.Type)
	}
	if decimals == 0 {
		return ndarray.Rint.Apply(a)
	}
	if a.Type == ndarray.Bool {
		raise(object.TypeError, "cannot round booleans to %d decimals", decimals)
	}
	up, down := ndarray.Multiply, ndarray.Divide
	if decimals < 0 {
		up, down = down, up
	}
	scale := h.constant(math.Pow10(max(decimals, -decimals)), a.Type.MeanType())
	return down.Apply(ndarray.Rint.Apply(up.Apply(a, scale)), scale).To(a.Type)
}

func diff(c *call) value {
	a, axis := c.alongDefault(c.input(), -1)
	f, n := ndarray.Subtract, c.int("n", 1)
	if a.Type == ndarray.Bool {
		f = ndarray.NotEqual
	}
	if n < 0 {
		raise(object.ValueError, "order must be non-negative but got %d", n)
	}
	for range min(n, a.Shape[axis]) {
		a = f.Apply(a.Slice(axis, 1, 1, a.Shape[axis]-1), a.Slice(axis, 0, 1, a.Shape[axis]-1))
	}
	return c.result(a)
}

func nanToNum(c *call) value {
	a := c.input()
	if c.flag("copy", true) {
		a = a.Cast(a.Type)
	}
	if a.Type.IsFloat() {
		largest := scalarOf(must(typeInfo{t: a.Type}.attribute(c.m, "max"))).Float()
		above, below := ndarray.Equal.Apply(a, c.constant(math.Inf(1), a.Type)), ndarray.Equal.Apply(a, c.constant(math.Inf(-1), a.Type))
		assignWhere(a, c.constant(c.float("nan", 0), a.Type), ndarray.IsNaN.Apply(a))
		assignWhere(a, c.constant(c.float("posinf", largest), a.Type), above)
		assignWhere(a, c.constant(c.float("neginf", -largest), a.Type), below)
	}
	return c.result(a)
}
