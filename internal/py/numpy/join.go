package numpy

// This file has the functions that join, cut and extend arrays.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func joinFunctions() []function {
	const options = "*, dtype=None, casting='same_kind')"
	// stacking joins along an axis after giving each part enough dimensions.
	stacking := func(axis int, widen func(*array) *array) func(*call) value {
		return func(c *call) value {
			parts := mapped(c.parts("concatenate"), widen)
			return c.join(parts, min(axis, parts[0].Dims()-1))
		}
	}
	splitting := func(axis int, even bool) func(*call) value {
		return func(c *call) value {
			a := c.input()
			if c.function == "hsplit" {
				return c.split(a, ndarray.Axis(min(1, a.Dims()-1), a.Dims()), even)
			}
			return c.split(a, ndarray.Axis(c.int("axis", axis), a.Dims()), even)
		}
	}
	return []function{
		{"concatenate(arrays, /, axis=0, out=None, " + options, func(c *call) value {
			if c.arg("axis") == object.None {
				return c.join(mapped(c.parts("concatenate"), (*array).Ravel), 0)
			}
			return c.join(c.parts("concatenate"), c.int("axis", 0))
		}},
		{"stack(arrays, axis=0, out=None, " + options, stack},
		{"vstack(tup, " + options, stacking(0, func(a *array) *array { return atLeast(a, 2) })},
		{"hstack(tup, " + options, stacking(1, func(a *array) *array { return atLeast(a, 1) })},
		{"dstack(tup)", stacking(2, withDepth)},
		{"column_stack(tup)", stacking(1, func(a *array) *array {
			if a.Dims() < 2 {
				return a.Reshape(-1, 1)
			}
			return a
		})},
		{"append(arr, values, axis=None)", func(c *call) value {
			a, axis := c.alongAxis(c.input())
			more, _ := c.alongAxis(c.array("values"))
			return c.join([]*array{a, more}, axis)
		}},
		{"split(ary, indices_or_sections, axis=0)", splitting(0, true)},
		{"array_split(ary, indices_or_sections, axis=0)", splitting(0, false)},
		{"vsplit(ary, indices_or_sections)", splitting(0, true)},
		{"hsplit(ary, indices_or_sections)", splitting(1, true)},
		{"delete(arr, obj, axis=None)", func(c *call) value {
			a, axis := c.alongAxis(c.input())
			dropped := ndarray.New(c.host, ndarray.Bool, a.Shape[axis])
			dropped.Set(c.constant(1, ndarray.Bool), c.indexItem(c.arg("obj")))
			return c.wrap(a.Take(ndarray.Invert.Apply(dropped), axis))
		}},
		{"insert(arr, obj, values, axis=None)", insert},
		{"pad(array, pad_width, mode='constant', *, constant_values=0)", pad},
	}
}

func (c *call) parts(verb string) []*array {
	if !isSequence(c.args[0]) {
		raise(object.TypeError, `arrays to %s must be passed as a "sequence" type such as list or tuple.`, verb)
	}
	parts := c.toArrays(c.args[0])
	if len(parts) == 0 {
		raise(object.ValueError, "need at least one array to %s", verb)
	}
	return parts
}

func (c *call) join(parts []*array, axis int) value {
	common := commonType(parts)
	t, rule := c.dtype(common), c.casting("same_kind")
	if !canCast(common, t, rule) {
		raise(object.TypeError, "Cannot cast array data from dtype('%s') to dtype('%s') according to the rule '%s'", common, t, rule)
	}
	return c.result(ndarray.Concatenate(parts, axis, t))
}

func stack(c *call) value {
	parts, axis := c.parts("stack"), c.int("axis", 0)
	return c.join(mapped(parts, func(a *array) *array {
		if !slices.Equal(a.Shape, parts[0].Shape) {
			raise(object.ValueError, "all input arrays must have the same shape")
		}
		return a.Expand(axis)
	}), axis)
}

func (c *call) split(a *array, axis int, even bool) value {
	length, cuts := a.Shape[axis], []int{0}
	if how := c.array("indices_or_sections"); how.Dims() > 0 {
		for _, cut := range ints(how) {
			if cut < 0 {
				cut += length
			}
			cuts = append(cuts, min(max(cut, 0), length))
		}
		cuts = append(cuts, length)
	} else {
		n := int(how.Item().Int())
		if n <= 0 {
			raise(object.ValueError, "number sections must be larger than 0.")
		} else if even && length%n != 0 {
			raise(object.ValueError, "array split does not result in an equal division")
		}
		check(c.m.ReserveItems(n, 256))
		for i := 1; i <= n; i++ {
			cuts = append(cuts, i*(length/n)+min(i, length%n))
		}
	}
	parts := make([]value, len(cuts)-1)
	for i := range parts {
		parts[i] = c.wrap(a.Slice(axis, cuts[i], 1, max(cuts[i+1]-cuts[i], 0)))
	}
	return object.NewList(parts)
}

func insert(c *call) value {
	a, axis := c.alongAxis(c.input())
	if _, isArray := c.arg("obj").(*Array); isArray || !object.IsIndex(c.arg("obj")) {
		unsupported("numpy.insert at more than one position")
	}
	at, length := c.int("obj", 0), a.Shape[axis]
	if at < -length || at > length {
		raise(object.IndexError, "index %d is out of bounds for axis %d with size %d", at, axis, length)
	} else if at < 0 {
		at += length
	}
	values := atLeast(c.toArrayOf(c.arg("values"), a.Type), a.Dims()).MoveAxis(0, axis)
	shape := slices.Clone(a.Shape)
	shape[axis] = values.Shape[axis]
	middle := ndarray.New(c.host, a.Type, shape...).Assign(values)
	return c.join([]*array{a.Slice(axis, 0, 1, at), middle, a.Slice(axis, at, 1, length-at)}, axis)
}

func pad(c *call) value {
	a, mode := c.input(), c.only("mode", "constant", "edge", "wrap", "reflect", "symmetric")
	pairs := ndarray.New(c.host, a.Type, a.Dims(), 2)
	widths := ints(pairs.Like(ndarray.Int64).Assign(c.array("pad_width")))
	if slices.ContainsFunc(widths, func(n int) bool { return n < 0 }) {
		raise(object.ValueError, "index can't contain negative values")
	}
	if c.has("constant_values") {
		pairs.Assign(c.array("constant_values"))
	}
	for axis, length := range a.Shape {
		before, after := widths[2*axis], widths[2*axis+1]
		if mode == "constant" {
			margin := func(side, width int) *array {
				return pairs.Flat(2*axis + side).Stretch(slices.Replace(slices.Clone(a.Shape), axis, axis+1, width))
			}
			a = ndarray.Concatenate([]*array{margin(0, before), a, margin(1, after)}, axis, a.Type)
			continue
		}
		if length == 0 {
			raise(object.ValueError, "can't extend empty axis %d using modes other than 'constant' or 'empty'", axis)
		}
		a = a.Take(ndarray.Generate(c.host, ndarray.Int64, []int{before + length + after}, func(i int) ndarray.Scalar {
			return ndarray.IntOf(padSource(mode, i-before, length))
		}), axis)
	}
	return c.wrap(a.Copy())
}

// padSource returns the position within an axis whose element stands at i, which may lie outside.
func padSource(mode string, i, length int) int {
	within := func(period int) int { return (i%period + period) % period }
	switch {
	case mode == "edge" || length == 1:
		return min(max(i, 0), length-1)
	case mode == "reflect":
		return min(within(2*length-2), 2*length-2-within(2*length-2))
	case mode == "symmetric":
		return min(within(2*length), 2*length-1-within(2*length))
	}
	return within(length)
}
