package ndarray

// This file implements a[index] and a[index] = value.

import (
	"bytes"
	"slices"
)

// An Index is one item of a subscript: an [At], a [Range], a [NewAxis], an
// [Ellipsis], or an [*Array] of integers or Bool.
type Index interface {
	// axes returns how many of the array's axes the item uses up.
	axes() int
}

type (
	// At picks one position, and drops the axis.
	At int
	// A Range is a slice, resolved against the length of its axis.
	Range func(length int) (start, step, count int)
	// NewAxis inserts an axis of length one.
	NewAxis struct{}
	// Ellipsis stands for all the axes that no other item uses.
	Ellipsis struct{}
)

func (At) axes() int       { return 1 }
func (Range) axes() int    { return 1 }
func (NewAxis) axes() int  { return 0 }
func (Ellipsis) axes() int { return 0 }

func (a *Array) axes() int {
	if a.Type == Bool {
		return a.Dims()
	}
	return 1
}

// A selection is what a subscript picks: one view or, for a fancy subscript,
// that view moved by each of some offsets.
type selection struct {
	view    *Array
	offsets []*Array // one for each index array, to be broadcast and added
	place   int      // of the offsets' axes in the result
}

func (a *Array) spareAxes(index []Index) int {
	spare, ellipses := a.Dims(), 0
	for _, item := range index {
		if spare -= item.axes(); isEllipsis(item) {
			ellipses++
		}
	}
	if ellipses > 1 {
		fail(IndexError, "an index can only have a single ellipsis ('...')")
	}
	if spare < 0 {
		fail(IndexError, "too many indices for array: array is %d-dimensional, but %d were indexed", a.Dims(), a.Dims()-spare)
	}
	return spare
}

func isEllipsis(item Index) bool {
	_, ok := item.(Ellipsis)
	return ok
}

func (a *Array) selection(index []Index) selection {
	s := selection{view: a.view(a.Offset, nil, nil)}
	v, axis, spare := s.view, 0, a.spareAxes(index)
	keep := func(shape, strides []int) {
		v.Shape, v.Strides = append(v.Shape, shape...), append(v.Strides, strides...)
	}
	lastPick := -1
	for i, item := range index {
		switch item := item.(type) {
		case At:
			v.Offset += a.position(int(item), axis) * a.Strides[axis]
		case Range:
			start, step, count := item(a.Shape[axis])
			if count == 0 {
				start, step = 0, 1
			}
			v.Offset += start * a.Strides[axis]
			keep([]int{count}, []int{step * a.Strides[axis]})
		case NewAxis:
			keep([]int{1}, []int{0})
		case Ellipsis:
			keep(a.Shape[axis:axis+spare], a.Strides[axis:axis+spare])
			axis += spare
		case *Array:
			s.offsets = append(s.offsets, a.offsetsOf(item, axis))
		}
		switch axis += item.axes(); item.(type) {
		case At, *Array: // their axes stay in place only if nothing parts them
			if lastPick < 0 {
				s.place = v.Dims()
			} else if lastPick != i-1 {
				s.place = 0
			}
			lastPick = i
		}
	}
	if keep(a.Shape[axis:], a.Strides[axis:]); v.Dims() > MaxDims {
		fail(IndexError, "number of dimensions must be within [0, %d]", MaxDims)
	}
	return s
}

func (a *Array) position(i, axis int) int {
	length := a.Shape[axis]
	if i < -length || i >= length {
		fail(IndexError, "index %d is out of bounds for axis %d with size %d", i, axis, length)
	}
	if i < 0 {
		return i + length
	}
	return i
}

// offsetsOf returns the byte offsets that an index array picks at an axis.
func (a *Array) offsetsOf(index *Array, axis int) *Array {
	if index.Type.IsFloat() {
		fail(IndexError, "arrays used as indices must be of integer (or boolean) type")
	}
	if index.Type != Bool {
		positions := index.words()
		return Generate(a.Host, Int64, index.Shape, func(i int) Scalar {
			return IntOf(a.position(int(positions[i]), axis) * a.Strides[axis])
		})
	}
	for i, length := range index.Shape {
		if length != a.Shape[axis+i] {
			fail(IndexError, "boolean index did not match indexed array along axis %d; "+
				"size of axis is %d but size of corresponding boolean axis is %d", axis+i, a.Shape[axis+i], length)
		}
	}
	covered := a.view(0, index.Shape, a.Strides[axis:axis+index.Dims()])
	offsets := index.FlatNonzero()
	flat := as[int64](offsets.Mem.Bytes())
	for i, at := range flat {
		flat[i] = int64(covered.offsetOf(int(at)))
	}
	return offsets
}

// FlatNonzero returns the positions, in C order, of the elements that are not zero.
func (a *Array) FlatNonzero() *Array {
	truth := a.To(Bool).Bytes()
	out, found := New(a.Host, Int64, len(truth)-bytes.Count(truth, []byte{0})), 0
	positions := as[int64](out.Mem.Bytes())
	for i, b := range truth {
		if b != 0 {
			positions[found] = int64(i)
			found++
		}
	}
	return out
}

// total adds up the offsets of a fancy subscript.
func (s selection) total() *Array {
	if _, ok := CommonShape(shapesOf(s.offsets)...); !ok {
		fail(IndexError, "shape mismatch: indexing arrays could not be broadcast together with shapes %s", shapeList(s.offsets))
	}
	sum := s.offsets[0]
	for _, more := range s.offsets[1:] {
		sum = Add.Apply(sum, more)
	}
	return sum
}

// staging returns a new array with the shape of a fancy subscript's result. In
// its memory the offsets' axes are slowest, and the view's keep their order.
func (s selection) staging(offsets *Array) *Array {
	n, axes := offsets.Dims(), AllAxes(offsets.Dims()+s.view.Dims())
	order := slices.Concat(axes[:n], pick(axes[n:], s.view.memoryOrder()))
	staged := newInOrder(s.view.Host, s.view.Type, slices.Concat(offsets.Shape, s.view.Shape), order)
	return staged.Transpose(slices.Concat(axes[n:n+s.place], axes[:n], axes[n+s.place:]))
}

// move copies between buf and the view at each offset.
func (s selection) move(offsets *Array, buf []byte, write bool) {
	if len(buf) == 0 {
		return
	}
	part, size := s.view.InMemoryOrder(), s.view.NBytes()
	c := part.cursorOver(nil)
	for offset := range offsets.All() {
		part.Offset = s.view.Offset + int(offset.word)
		c.data, c.offset = part.touch(write), part.Offset
		c.move(buf[:size], write)
		buf = buf[size:]
	}
}

// Get returns a[index]: a view, unless the subscript holds an array.
func (a *Array) Get(index ...Index) *Array {
	s := a.selection(index)
	if s.offsets == nil {
		return s.view
	}
	offsets := s.total()
	out := s.staging(offsets)
	if t, ok := a.Mem.(Tracker); ok && a.Mem.Watched() {
		defer t.Copying()()
	}
	s.move(offsets, out.Mem.Bytes(), false)
	return out
}

// Set does a[index] = value.
func (a *Array) Set(value *Array, index ...Index) {
	if a.ReadOnly {
		fail(ValueError, "assignment destination is read-only")
	}
	s := a.selection(index)
	if s.offsets == nil {
		s.view.Assign(value)
		return
	}
	offsets := s.total()
	target := s.staging(offsets)
	if value.fit(target.Shape) == nil {
		if mask, ok := index[0].(*Array); ok && mask.Type == Bool && mask.Dims() == a.Dims() && value.Dims() == 1 {
			fail(ValueError, "NumPy boolean array indexing assignment cannot assign %d input values "+
				"to the %d output values where the mask is true", value.Size(), target.Size())
		}
		fail(ValueError, "shape mismatch: value array of shape %s could not be broadcast to indexing result of shape %s",
			tight(value.Shape), tight(target.Shape))
	}
	target.Assign(value)
	s.move(offsets, target.Mem.Bytes(), true)
}

// Along returns the subscript that applies item to one axis.
func Along(axis int, item Index) []Index {
	whole := Range(func(length int) (start, step, count int) { return 0, 1, length })
	return append(slices.Repeat([]Index{whole}, axis), item)
}

// Take returns, in C order, the elements at the given positions along an axis.
func (a *Array) Take(positions *Array, axis int) *Array {
	taken := a.Get(Along(axis, positions)...)
	if !taken.Contiguous() {
		return taken.Copy()
	}
	return taken
}
