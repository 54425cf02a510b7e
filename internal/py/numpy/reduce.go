package numpy

// This file has sums, extremes and statistics.

import (
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A reduction folds some axes of an array, and leaves each with length one.
type reduction func(a *array, axes []int) *array

func reduceFunctions() []function {
	const (
		sums     = "(a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=?)"
		extremes = "(a, axis=None, out=None, keepdims=False, initial=None, where=?)"
		truths   = "(a, axis=None, out=None, keepdims=False, *, where=?)"
		means    = "(a, axis=None, dtype=None, out=None, keepdims=False, *, where=?)"
		spreads  = "(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=?, mean=?, correction=?)"
		running  = "(a, axis=None, dtype=None, out=None)"
		places   = "(a, axis=None, out=None, *, keepdims=False)"
		ranks    = "(a, q, axis=None, out=None, overwrite_input=False, method='linear', keepdims=False)"
	)
	folding := func(f ndarray.Ufunc) func(*call) value {
		return func(c *call) value { return c.reduced(c.input(), c.folding(f)) }
	}
	using := func(f func(c *call, a *array, axes []int) *array) func(*call) value {
		return func(c *call) value {
			return c.reduced(c.input(), func(a *array, axes []int) *array { return f(c, a, axes) })
		}
	}
	accumulating := func(f ndarray.Ufunc) func(*call) value {
		return func(c *call) value {
			a, axis := c.alongAxis(c.input())
			return c.result(f.Accumulate(a, axis, c.foldType(f, a.Type)))
		}
	}
	return []function{
		{"sum" + sums, folding(ndarray.Add)},
		{"prod" + sums, folding(ndarray.Multiply)},
		{"max" + extremes, folding(ndarray.Maximum)},
		{"min" + extremes, folding(ndarray.Minimum)},
		{"nanmax" + extremes, folding(ndarray.FMax)},
		{"nanmin" + extremes, folding(ndarray.FMin)},
		{"all" + truths, folding(ndarray.LogicalAnd)},
		{"any" + truths, folding(ndarray.LogicalOr)},
		{"cumsum" + running, accumulating(ndarray.Add)},
		{"cumprod" + running, accumulating(ndarray.Multiply)},
		{"argmax" + places, using((*call).argExtreme)},
		{"argmin" + places, using((*call).argExtreme)},
		{"mean" + means, using((*call).mean)},
		{"var" + spreads, using((*call).variance)},
		{"std" + spreads, using(func(c *call, a *array, axes []int) *array { return ndarray.Sqrt.Apply(c.variance(a, axes)) })},
		{"nansum" + sums, using(func(c *call, a *array, axes []int) *array { return c.folding(ndarray.Add)(c.withoutNaN(a), axes) })},
		{"nanmean" + means, using(func(c *call, a *array, axes []int) *array {
			t := c.dtype(a.Type.MeanType())
			return ndarray.Divide.Apply(sum(c.withoutNaN(a), axes, t), sum(ndarray.Equal.Apply(a, a), axes, ndarray.Int64)).To(t)
		})},
		{"ptp" + truths, using(func(c *call, a *array, axes []int) *array {
			return ndarray.Subtract.Apply(c.folding(ndarray.Maximum)(a, axes), c.folding(ndarray.Minimum)(a, axes))
		})},
		{"count_nonzero(a, axis=None, *, keepdims=False)", using(func(_ *call, a *array, axes []int) *array {
			return sum(a.To(ndarray.Bool), axes, ndarray.Int64)
		})},
		{"average(a, axis=None, weights=None, returned=?, *, keepdims=False)", using((*call).average)},
		{"median(a, axis=None, out=None, overwrite_input=False, keepdims=False)", using((*call).median)},
		{"percentile" + ranks, func(c *call) value { return c.quantiles(100, "Percentiles") }},
		{"quantile" + ranks, func(c *call) value { return c.quantiles(1, "Quantiles") }},
		{"trace(a, offset=0)", func(c *call) value {
			d := diagonal(c.input(), c.int("offset", 0))
			return c.result(sum(d, []int{d.Dims() - 1}, d.Type.SumType()).Reshape(d.Shape[:d.Dims()-1]...))
		}},
	}
}

// reduce applies fold as the arguments axis and keepdims say.
func (c *call) reduce(a *array, fold reduction) *array {
	axes := c.axes(a)
	folded := fold(a, axes)
	if c.flag("keepdims", false) {
		return folded
	}
	return folded.Reshape(lengths(a, otherAxes(a, axes))...)
}

func (c *call) reduced(a *array, fold reduction) value { return c.result(c.reduce(a, fold)) }

func (c *call) folding(f ndarray.Ufunc) reduction {
	return func(a *array, axes []int) *array {
		t := c.foldType(f, a.Type)
		if c.has("initial") {
			return f.Reduce(a, axes, t, new(c.toScalar(c.arg("initial"), t)))
		}
		return f.Reduce(a, axes, t, nil)
	}
}

func sum(a *array, axes []int, t ndarray.DType) *array { return ndarray.Add.Reduce(a, axes, t, nil) }

func (h host) withoutNaN(a *array) *array {
	return ndarray.Where(ndarray.IsNaN.Apply(a), h.constant(0, a.Type), a)
}

// over divides by a count, and keeps a's type.
func (h host) over(a *array, count float64) *array {
	return ndarray.Divide.Apply(a, h.constant(count, ndarray.Float64)).To(a.Type)
}

func (c *call) mean(a *array, axes []int) *array {
	n := float64(countAlong(a, axes))
	if a.Type == ndarray.Float16 && !c.has("dtype") {
		return c.over(sum(a, axes, ndarray.Float32), n).To(a.Type)
	}
	return c.over(sum(a, axes, c.dtype(a.Type.MeanType())), n)
}

func (c *call) variance(a *array, axes []int) *array {
	t, n := c.dtype(a.Type.MeanType()), float64(countAlong(a, axes))
	squares := ndarray.Square.Apply(ndarray.Subtract.Apply(a, c.over(sum(a, axes, t), n)))
	return c.over(sum(squares, axes, t), max(n-c.float("ddof", 0), 0))
}

func (c *call) average(a *array, axes []int) *array {
	if !c.has("weights") {
		return c.mean(a, axes)
	}
	weights := c.array("weights")
	if !slices.Equal(weights.Shape, a.Shape) {
		if len(axes) != 1 || !slices.Equal(weights.Shape, lengths(a, axes)) {
			raise(object.ValueError, "Shape of weights must be consistent with shape of a along specified axis.")
		}
		weights = atLeast(weights, a.Dims()).MoveAxis(-1, axes[0])
	}
	t := ndarray.Promote(a.Type.MeanType(), weights.Type)
	total := sum(weights, axes, t)
	if !allOf(total) {
		raise(object.ZeroDivisionError, "Weights sum to zero, can't be normalized")
	}
	return ndarray.Divide.Apply(sum(ndarray.Multiply.Apply(a.To(t), weights), axes, t), total)
}

// lanes returns a with the axes merged into one more at the end, and length one in their places.
func lanes(a *array, axes []int) *array {
	shape := append(slices.Clone(a.Shape), countAlong(a, axes))
	for _, axis := range axes {
		shape[axis] = 1
	}
	return a.Transpose(append(otherAxes(a, axes), axes...)).Reshape(shape...)
}

func (c *call) argExtreme(a *array, axes []int) *array {
	c.int("axis", 0) // a tuple is an error here
	if countAlong(a, axes) == 0 {
		raise(object.ValueError, "attempt to get %s of an empty sequence", c.function)
	}
	return lanes(a, axes).ArgExtreme(a.Dims(), c.function == "argmax")
}

// ranked sorts the lanes, and returns their length and a function that gives
// the element of one rank from each. A lane with a NaN gives NaN.
func (h host) ranked(a *array, axes []int) (int, func(rank int) *array) {
	sorted := lanes(a, axes).Copy()
	sorted.Sort(a.Dims())
	byRank := sorted.MoveAxis(-1, 0)
	n := byRank.Shape[0]
	return n, func(rank int) *array {
		if n == 0 {
			return h.constant(quietNaN(), a.Type.MeanType()).Stretch(byRank.Shape[1:])
		}
		last := byRank.Row(n - 1)
		return ndarray.Where(ndarray.IsNaN.Apply(last), last, byRank.Row(rank))
	}
}

func (c *call) median(a *array, axes []int) *array {
	n, at := c.ranked(a, axes)
	middle := at(n / 2).To(a.Type.MeanType())
	if n%2 == 1 {
		return middle
	}
	pair := ndarray.Concatenate([]*array{at(n/2 - 1).Expand(0), middle.Expand(0)}, 0, middle.Type)
	return c.mean(pair, []int{0}).Row(0)
}

func (c *call) quantiles(scale float64, what string) value {
	c.only("method", "linear")
	a, wanted := c.input(), c.array("q")
	t := ndarray.Promote(a.Type.MeanType(), wanted.Type.MeanType())
	if _, weak := weakType(c.arg("q")); weak {
		t = a.Type.MeanType()
	}
	n, at := c.ranked(a, c.axes(a))
	var rows tuple
	for _, q := range floats(wanted) {
		if !(q >= 0 && q <= scale) {
			raise(object.ValueError, "%s must be in the range [0, %g]", what, scale)
		}
		rank, weight := math.Modf(float64(max(n-1, 0)) * (q / scale))
		from, to := at(int(rank)), at(min(int(rank)+1, n-1))
		gap := ndarray.Subtract.Apply(to, from)
		if weight >= 0.5 { // measuring from the nearer end keeps the result monotonic
			from, weight = to, weight-1
		}
		between := ndarray.Add.Apply(from, ndarray.Multiply.Apply(gap, c.constant(weight, t)))
		rows = append(rows, &Array{nd: c.reduce(a, func(*array, []int) *array { return between })})
	}
	all := c.toArray(rows)
	return c.result(all.Reshape(slices.Concat(wanted.Shape, all.Shape[1:])...))
}
