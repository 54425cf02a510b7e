package numpy

// This file has the functions that rearrange one array.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func shapeFunctions() []function {
	// viewing makes a function of one that returns a new arrangement of the first argument.
	viewing := func(f func(c *call, a *array) *array) func(*call) value {
		return func(c *call) value { return c.wrap(f(c, c.input())) }
	}
	// numpy passes these on to a method, which for a scalar gives a scalar.
	asMethod := func(f func(c *call, a *array) *array) func(*call) value {
		return func(c *call) value {
			if object.IsInstance(c.args[0], genericType) {
				return c.result(f(c, c.input()))
			}
			return c.wrap(f(c, c.input()))
		}
	}
	sharing := func(c *call) value { return object.Bool(sharesMemory(c.input(), c.array("b"))) }
	return []function{
		{"shape(a)", func(c *call) value { return intTuple(c.input().Shape) }},
		{"ndim(a)", func(c *call) value { return object.MakeInt(c.input().Dims()) }},
		{"size(a, axis=None)", func(c *call) value {
			a := c.input()
			return object.MakeInt(countAlong(a, c.axes(a)))
		}},
		{"shares_memory(a, b)", sharing},
		{"may_share_memory(a, b)", func(c *call) value { return object.Bool(c.input().MayOverlap(c.array("b"))) }},
		{"reshape(a, /, shape, order='C', *, copy=?)", asMethod(func(c *call, a *array) *array { return c.reshape(a, c.ints("shape")) })},
		{"ravel(a, order='C')", viewing(func(c *call, a *array) *array { return c.inReadingOrder(a).Ravel() })},
		{"resize(a, new_shape)", viewing(func(c *call, a *array) *array { return cycle(a, c.ints("new_shape")) })},
		{"transpose(a, axes=None)", asMethod(transpose)},
		{"swapaxes(a, axis1, axis2)", viewing(func(c *call, a *array) *array { return swapAxes(a, c.int("axis1", 0), c.int("axis2", 0)) })},
		{"moveaxis(a, source, destination)", viewing(moveAxes)},
		{"expand_dims(a, axis)", viewing(expandDims)},
		{"squeeze(a, axis=None)", asMethod(squeeze)},
		{"atleast_1d(a)", viewing(func(_ *call, a *array) *array { return atLeast(a, 1) })},
		{"atleast_2d(a)", viewing(func(_ *call, a *array) *array { return atLeast(a, 2) })},
		{"atleast_3d(a)", viewing(func(_ *call, a *array) *array { return withDepth(a) })},
		{"broadcast_to(array, shape, subok=False)", viewing(broadcastTo)},
		{"broadcast_arrays(*args, subok=False)", func(c *call) value { return c.wrapAll(ndarray.Broadcast(c.toArrays(c.arg("args"))...)) }},
		{"broadcast_shapes(*args)", func(c *call) value {
			shape, ok := ndarray.CommonShape(mapped(c.rest("args"), c.toInts)...)
			if !ok {
				raise(object.ValueError, "shape mismatch: objects cannot be broadcast to a single shape.")
			}
			return intTuple(shape)
		}},
		{"flip(m, axis=None)", func(c *call) value {
			a := c.input()
			for _, axis := range c.axes(a) {
				a = a.Flip(axis)
			}
			return c.result(a.Get())
		}},
		{"flipud(m)", viewing(func(_ *call, a *array) *array { return a.Flip(ndarray.Axis(0, a.Dims())) })},
		{"fliplr(m)", viewing(func(_ *call, a *array) *array { return a.Flip(ndarray.Axis(1, a.Dims())) })},
		{"rot90(m, k=1, axes=?)", viewing(func(c *call, a *array) *array {
			for range c.int("k", 1) & 3 {
				a = swapAxes(a, 0, 1).Flip(0)
			}
			return a
		})},
		{"roll(a, shift, axis=None)", viewing(roll)},
		{"tile(A, reps)", viewing(func(c *call, a *array) *array { return tile(a, c.ints("reps")) })},
		{"repeat(a, repeats, axis=None)", viewing(repeat)},
		{"diagonal(a, offset=0, axis1=?, axis2=?)", viewing(func(c *call, a *array) *array { return readOnly(diagonal(a, c.int("offset", 0))) })},
		{"diag(v, k=0)", viewing(diag)},
		{"tril(m, k=0)", viewing(func(c *call, a *array) *array { return c.triangle(a, ndarray.GreaterEqual) })},
		{"triu(m, k=0)", viewing(func(c *call, a *array) *array { return c.triangle(a, ndarray.LessEqual) })},
	}
}

func countAlong(a *array, axes []int) int {
	n := 1
	for _, axis := range axes {
		n *= a.Shape[axis]
	}
	return n
}

// sharesMemory marks a's bytes in a scratch copy of the memory and looks for them in b's.
func sharesMemory(a, b *array) bool {
	if !a.MayOverlap(b) {
		return false
	}
	x, y := *a, *b
	x.Mem, x.ReadOnly = a.Host.Alloc(len(a.Mem.Bytes())), false
	y.Mem = x.Mem
	x.Assign(ndarray.FromScalar(a.Host, ndarray.IntOf(-1)).Reshape(1).As(x.Type).Row(0))
	return anyOf(y.Copy().Ravel().As(ndarray.Uint8))
}

// inReadingOrder returns a view whose C order is the order that the call asks for.
func (c *call) inReadingOrder(a *array) *array {
	switch order := c.order("C"); {
	case order == "K":
		return a.InMemoryOrder()
	case order == "F", order == "A" && a.Fortran():
		return a.T()
	}
	return a
}

func (c *call) reshape(a *array, shape []int) *array {
	if c.only("order", "C", "F") == "C" {
		return a.Reshape(shape...)
	}
	slices.Reverse(shape)
	return a.T().Reshape(shape...).T()
}

// cycle fills a shape with a's elements, over and over.
func cycle(a *array, shape []int) *array {
	n := ndarray.ByteCount(ndarray.Uint8, shape)
	if a.Size() == 0 {
		return ndarray.New(a.Host, a.Type, shape...)
	}
	return tile(a.Ravel(), []int{(n + a.Size() - 1) / a.Size()}).Slice(0, 0, 1, n).Reshape(shape...)
}

func transpose(c *call, a *array) *array {
	if !c.has("axes") {
		return a.T()
	}
	return a.Transpose(c.ints("axes"))
}

func swapAxes(a *array, i, j int) *array {
	axes := ndarray.AllAxes(a.Dims())
	i, j = ndarray.Axis(i, a.Dims()), ndarray.Axis(j, a.Dims())
	axes[i], axes[j] = j, i
	return a.Transpose(axes)
}

func moveAxes(c *call, a *array) *array {
	from, to := ndarray.Axes(c.ints("source"), a.Dims()), ndarray.Axes(c.ints("destination"), a.Dims())
	if len(from) != len(to) {
		raise(object.ValueError, "`source` and `destination` arguments must have the same number of elements")
	}
	axes := otherAxes(a, from)
	for _, place := range slices.Sorted(slices.Values(to)) {
		axes = slices.Insert(axes, place, from[slices.Index(to, place)])
	}
	return a.Transpose(axes)
}

func otherAxes(a *array, axes []int) []int {
	return slices.DeleteFunc(ndarray.AllAxes(a.Dims()), func(axis int) bool { return slices.Contains(axes, axis) })
}

func lengths(a *array, axes []int) []int {
	return mapped(axes, func(axis int) int { return a.Shape[axis] })
}

func expandDims(c *call, a *array) *array {
	axes := c.ints("axis")
	for _, axis := range slices.Sorted(slices.Values(ndarray.Axes(axes, a.Dims()+len(axes)))) {
		a = a.Expand(axis)
	}
	return a
}

func squeeze(c *call, a *array) *array {
	axes := c.axes(a)
	ones := slices.DeleteFunc(slices.Clone(axes), func(axis int) bool { return a.Shape[axis] != 1 })
	if c.has("axis") && len(ones) < len(axes) {
		raise(object.ValueError, "cannot select an axis to squeeze out which has size not equal to one")
	}
	return a.Reshape(lengths(a, otherAxes(a, ones))...)
}

func withDepth(a *array) *array {
	if a.Dims() < 3 {
		return atLeast(a, 2).Expand(2)
	}
	return a
}

func readOnly(view *array) *array {
	view.ReadOnly = true
	return view
}

func broadcastTo(c *call, a *array) *array {
	shape := c.ints("shape")
	stretched := a.Stretch(shape)
	if stretched == nil {
		raise(object.ValueError, "cannot broadcast an array of shape %s to the shape %s", ndarray.ShapeString(a.Shape), ndarray.ShapeString(shape))
	}
	return readOnly(stretched)
}

func roll(c *call, a *array) *array {
	rolled, axes := a.Reshape(-1), ndarray.FromInts(c.host, []int{0})
	if c.has("axis") {
		rolled, axes = a, c.array("axis")
	}
	pair := ndarray.Broadcast(c.array("shift"), axes)
	shifts := ints(pair[0])
	for i, axis := range ints(pair[1]) {
		axis = ndarray.Axis(axis, rolled.Dims())
		n := rolled.Shape[axis]
		shift := (shifts[i]%max(n, 1) + n) % max(n, 1)
		rolled = ndarray.Concatenate([]*array{rolled.Slice(axis, n-shift, 1, shift), rolled.Slice(axis, 0, 1, n-shift)}, axis, a.Type)
	}
	return rolled.Reshape(a.Shape...)
}

// repeated copies a n times along an axis: each element in turn if each is set, or else the whole.
func repeated(a *array, axis, n int, each bool) *array {
	place := axis
	if each {
		place++
	}
	wide := a.Expand(place).Stretch(slices.Insert(slices.Clone(a.Shape), place, n)).Copy()
	shape := slices.Clone(a.Shape)
	shape[axis] *= n
	return wide.Reshape(shape...)
}

func tile(a *array, repeats []int) *array {
	a = atLeast(a, len(repeats)).Copy()
	for i, n := range repeats {
		a = repeated(a, a.Dims()-len(repeats)+i, n, false)
	}
	return a
}

func repeat(c *call, a *array) *array {
	a, axis := c.alongAxis(a)
	counts := c.array("repeats")
	if counts.Size() == 1 {
		return repeated(a, axis, int(counts.Item().Int()), true)
	}
	var positions []int
	for i, n := range ints(ndarray.Broadcast(c.count(a.Shape[axis]), counts)[1]) {
		c.Reserve(ndarray.ByteCount(ndarray.Int64, []int{n}))
		positions = append(positions, slices.Repeat([]int{i}, n)...)
	}
	return a.Take(ndarray.FromInts(c.host, positions), axis)
}

// diagonal returns a view of the k-th diagonal of the first two axes, as the last axis.
func diagonal(a *array, k int) *array {
	if a.Dims() < 2 {
		raise(object.ValueError, "diag requires an array of at least two dimensions")
	}
	k = min(max(k, -a.Shape[0]), a.Shape[1])
	row, column := max(-k, 0), max(k, 0)
	n := min(a.Shape[0]-row, a.Shape[1]-column)
	view := a.Slice(0, row, 1, n).Slice(1, column, 1, n)
	view.Shape, view.Strides = slices.Concat(a.Shape[2:], []int{n}), slices.Concat(a.Strides[2:], []int{a.Strides[0] + a.Strides[1]})
	return view
}

func diag(c *call, a *array) *array {
	k := c.int("k", 0)
	if a.Dims() == 2 {
		return readOnly(diagonal(a, k))
	}
	if a.Dims() != 1 {
		raise(object.ValueError, "Input must be 1- or 2-d.")
	}
	n := a.Size() + max(k, -k)
	square := ndarray.New(c.host, a.Type, n, n)
	diagonal(square, k).Assign(a)
	return square
}

// triangle zeroes the elements for which keep(row + k, column) is false.
func (c *call) triangle(a *array, keep ndarray.Ufunc) *array {
	rows, columns := a.Shape[ndarray.Axis(-min(2, max(a.Dims(), 1)), a.Dims())], a.Shape[a.Dims()-1]
	shifted := ndarray.Add.Apply(c.count(rows), ndarray.FromScalar(c.host, ndarray.IntOf(c.int("k", 0))))
	return ndarray.Where(outer(keep, shifted, c.count(columns)), a, c.constant(0, a.Type))
}
