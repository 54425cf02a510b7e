package numpy

// This file has the functions that sort, search and select.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func searchFunctions() []function {
	const (
		sorting    = "(a, axis=-1, kind=None, order=?, *, stable=None)"
		partitions = "(a, kth, axis=-1, kind=None, order=?)" // a sorted lane is partitioned at every place
	)
	argsort := func(c *call) value {
		a, axis := c.alongDefault(atLeast(c.input(), 1), -1)
		return c.wrap(a.ArgSort(axis))
	}
	sort := func(c *call) value {
		a, axis := c.alongDefault(c.input(), -1)
		a = a.Cast(a.Type)
		a.Sort(axis)
		return c.wrap(a)
	}
	return []function{
		{"sort" + sorting, sort},
		{"argsort" + sorting, argsort},
		{"partition" + partitions, sort},
		{"argpartition" + partitions, argsort},
		{"searchsorted(a, v, side='left', sorter=?)", func(c *call) value {
			return c.result(vector(c.input()).SearchSorted(c.array("v"), c.choice("side", "left", "left", "right") == "right"))
		}},
		{"unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=?, *, equal_nan=?, sorted=True)", unique},
		{"isin(element, test_elements, assume_unique=False, invert=False)", isIn},
		{"bincount(x, /, weights=None, minlength=0)", bincount},
		{"nonzero(a)", nonzero},
		{"flatnonzero(a)", func(c *call) value { return c.wrap(c.input().FlatNonzero()) }},
		{"argwhere(a)", func(c *call) value { return c.wrap(c.toArray(nonzero(c)).T()) }},
		{"where(condition, x=None, y=None, /)", where},
		{"take(a, indices, axis=None, out=None, mode=?)", func(c *call) value {
			a, axis := c.alongAxis(c.input())
			positions := c.toIndices(c.arg("indices"))
			return c.result(a.Take(positions.To(ndarray.Promote(positions.Type, ndarray.Int8)), axis))
		}},
		{"take_along_axis(arr, indices, axis=-1)", func(c *call) value {
			a, axis := c.alongDefault(c.input(), -1)
			return c.wrap(a.Get(c.alongEach(a, axis)...))
		}},
		{"put_along_axis(arr, indices, values, axis)", func(c *call) value {
			a, axis := c.alongAxis(c.target("arr"))
			a.Set(c.array("values"), c.alongEach(a, axis)...)
			return object.None
		}},
		{"put(a, ind, v, mode=?)", func(c *call) value {
			a := c.target("a")
			putFlat(a, c.array("ind"), c.toArrayOf(c.arg("v"), a.Type))
			return object.None
		}},
		{"unravel_index(indices, shape, order=?)", unravelIndex},
		{"ndindex(*shape)", func(c *call) value {
			shape := c.spread("shape")
			return counting(ndarray.ByteCount(ndarray.Uint8, shape), func(i int) value { return intTuple(unravel(i, shape)) })
		}},
		{"ndenumerate(arr)", func(c *call) value {
			a := c.input()
			return counting(a.Size(), func(i int) value { return tuple{intTuple(unravel(i, a.Shape)), plain(a.Flat(i))} })
		}},
	}
}

func vector(a *array) *array {
	if a.Dims() != 1 {
		raise(object.ValueError, "object too deep for desired array")
	}
	return a
}

func unique(c *call) value {
	a := c.input()
	order := a.Ravel().ArgSort(0)
	sorted := a.Ravel().Get(order)
	first := sorted.Changes()
	results := []*array{sorted.Get(first)}
	if c.flag("return_index", false) {
		results = append(results, order.Get(first))
	}
	if c.flag("return_inverse", false) {
		results = append(results, results[0].SearchSorted(a, false))
	}
	if c.flag("return_counts", false) {
		results = append(results, ndarray.Subtract.Apply(sorted.SearchSorted(results[0], true), first.FlatNonzero()))
	}
	if len(results) == 1 {
		return c.wrap(results[0])
	}
	return c.wrapAll(results)
}

func isIn(c *call) value {
	a, set := c.input(), c.array("test_elements").Copy().Ravel()
	set.Sort(0)
	found := ndarray.Less.Apply(set.SearchSorted(a, false), set.SearchSorted(a, true))
	found = ndarray.LogicalAnd.Apply(found, ndarray.Equal.Apply(a, a)) // NaN is in no set
	if c.flag("invert", false) {
		found = ndarray.Invert.Apply(found)
	}
	return c.wrap(found)
}

func bincount(c *call) value {
	bins, n, t := ints(vector(c.input())), c.int("minlength", 0), ndarray.Int64
	weights := slices.Repeat([]float64{1}, len(bins))
	if c.has("weights") {
		if weights, t = floats(c.array("weights")), ndarray.Float64; len(weights) != len(bins) {
			raise(object.ValueError, "The weights and list don't have the same length.")
		}
	}
	for _, bin := range bins {
		if n = max(n, bin+1); bin+1 <= 0 {
			raise(object.ValueError, "'list' argument must have no negative elements")
		}
	}
	c.Reserve(ndarray.ByteCount(t, []int{n}))
	totals := make([]float64, n)
	for i, bin := range bins {
		totals[bin] += weights[i]
	}
	return c.wrap(ndarray.Generate(c.host, t, []int{n}, func(i int) ndarray.Scalar { return ndarray.FloatOf(totals[i]) }))
}

func nonzero(c *call) value {
	a := c.input()
	if a.Dims() == 0 {
		raise(object.ValueError, "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.")
	}
	return c.coordinates(a.FlatNonzero(), a.Shape)
}

// coordinates turns positions in C order into one array for each axis.
func (h host) coordinates(positions *array, shape []int) tuple {
	result := make(tuple, len(shape))
	for axis, length := range slices.Backward(shape) {
		n := ndarray.FromScalar(h, ndarray.IntOf(length))
		result[axis], positions = plain(ndarray.Remainder.Apply(positions, n)), ndarray.FloorDivide.Apply(positions, n)
	}
	return result
}

func unravel(i int, shape []int) []int {
	index := make([]int, len(shape))
	for axis, length := range slices.Backward(shape) {
		index[axis], i = i%length, i/length
	}
	return index
}

func unravelIndex(c *call) value {
	positions, shape := c.input(), c.ints("shape")
	size := ndarray.ByteCount(ndarray.Uint8, shape)
	for _, i := range ints(positions) {
		if i < 0 || i >= size {
			raise(object.ValueError, "index %d is out of bounds for array with size %d", i, size)
		}
	}
	return c.coordinates(positions.To(ndarray.Int64), shape)
}

func where(c *call) value {
	if c.args[1] == nil {
		return nonzero(c)
	}
	if c.args[2] == nil {
		raise(object.ValueError, "either both or neither of x and y should be given")
	}
	// Unlike the operators, where lets a Python integer wrap.
	t := resultType(c.args[1:], func(v value) ndarray.DType { return c.toArray(v).Type })
	x, y := c.array("x").To(t), c.array("y").To(t)
	defer readFor(x, bridge.ToCopy)() // the elements that are not chosen may be padding
	defer readFor(y, bridge.ToCopy)()
	return c.wrap(ndarray.Where(c.input(), x, y))
}

// alongEach returns the subscript that applies the argument indices lane by lane.
func (c *call) alongEach(a *array, axis int) []ndarray.Index {
	positions := c.array("indices")
	if positions.Dims() != a.Dims() {
		raise(object.ValueError, "`indices` and `arr` must have the same number of dimensions")
	}
	index := make([]ndarray.Index, a.Dims())
	for i, length := range a.Shape {
		index[i] = atLeast(c.count(length), a.Dims()).MoveAxis(-1, i)
	}
	index[axis] = positions
	return index
}
