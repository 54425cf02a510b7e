package ndarray

// This file makes arrays that share another's memory.

import (
	"cmp"
	"slices"
	"strings"
)

func (a *Array) view(offset int, shape, strides []int) *Array {
	v := *a
	v.Offset, v.Shape, v.Strides = offset, shape, strides
	return &v
}

// Transpose returns a view whose axis i is a's axes[i].
func (a *Array) Transpose(axes []int) *Array {
	if len(axes) != a.Dims() {
		fail(ValueError, "axes don't match array")
	}
	axes = Axes(axes, a.Dims())
	return a.view(a.Offset, pick(a.Shape, axes), pick(a.Strides, axes))
}

// T returns a view with the axes reversed.
func (a *Array) T() *Array {
	axes := AllAxes(a.Dims())
	slices.Reverse(axes)
	return a.Transpose(axes)
}

// MoveAxis returns a view with one axis moved and the others in order.
func (a *Array) MoveAxis(from, to int) *Array {
	from, to = Axis(from, a.Dims()), Axis(to, a.Dims())
	return a.Transpose(slices.Insert(slices.Delete(AllAxes(a.Dims()), from, from+1), to, from))
}

// inverse returns the permutation that undoes axes.
func inverse(axes []int) []int {
	undo := make([]int, len(axes))
	for i, axis := range axes {
		undo[axis] = i
	}
	return undo
}

// memoryOrder returns a's axes from the slowest in memory to the fastest.
func (a *Array) memoryOrder() []int {
	axes := AllAxes(a.Dims())
	if !a.Contiguous() {
		slices.SortStableFunc(axes, func(i, j int) int { return cmp.Compare(abs(a.Strides[j]), abs(a.Strides[i])) })
	}
	return axes
}

// InMemoryOrder returns a view with the axes sorted from the slowest to the fastest.
func (a *Array) InMemoryOrder() *Array { return a.Transpose(a.memoryOrder()) }

// commonOrder is memoryOrder for several arrays of as many dimensions, with C
// order where they disagree. Results are laid out in it, as numpy's are, because
// that decides which bytes a pointer to the result sees.
func commonOrder(arrays ...*Array) []int {
	// vote is positive if axis i is faster than j, and zero if no array tells.
	vote := func(i, j int) (verdict int) {
		for _, a := range arrays {
			if a.Shape[i] == 1 || a.Shape[j] == 1 || a.Strides[i] == 0 || a.Strides[j] == 0 {
				continue
			}
			if abs(a.Strides[i]) >= abs(a.Strides[j]) {
				return -1
			}
			verdict = 1
		}
		return verdict
	}
	axes := AllAxes(arrays[0].Dims())
	for i := len(axes) - 2; i >= 0; i-- {
		axis, place := axes[i], i
		for j := i + 1; j < len(axes) && vote(axis, axes[j]) >= 0; j++ {
			if vote(axis, axes[j]) > 0 {
				place = j
			}
		}
		copy(axes[i:], axes[i+1:place+1])
		axes[place] = axis
	}
	return axes
}

// Slice returns a view of count positions along an axis.
func (a *Array) Slice(axis, start, step, count int) *Array {
	v := a.view(a.Offset, slices.Clone(a.Shape), slices.Clone(a.Strides))
	if v.Shape[axis] = count; count > 0 {
		v.Offset += start * a.Strides[axis]
		v.Strides[axis] *= step
	}
	return v
}

// Row returns the view a[i], where i is known to be in range.
func (a *Array) Row(i int) *Array { return a.view(a.Offset+i*a.Strides[0], a.Shape[1:], a.Strides[1:]) }

// Flat returns a view of the i-th element in C order, which is known to exist.
func (a *Array) Flat(i int) *Array { return a.view(a.offsetOf(i), nil, nil) }

func (a *Array) offsetOf(i int) int {
	offset := a.Offset
	for axis, length := range slices.Backward(a.Shape) {
		offset, i = offset+i%length*a.Strides[axis], i/length
	}
	return offset
}

// Flip returns a view with one axis reversed.
func (a *Array) Flip(axis int) *Array { return a.Slice(axis, a.Shape[axis]-1, -1, a.Shape[axis]) }

// Expand returns a view with an axis of length one inserted.
func (a *Array) Expand(axis int) *Array {
	return a.Reshape(slices.Insert(slices.Clone(a.Shape), Axis(axis, a.Dims()+1), 1)...)
}

// Ravel returns the elements as a contiguous vector, which is a view if they lie so.
func (a *Array) Ravel() *Array {
	if !a.Contiguous() {
		a = a.Copy()
	}
	return a.Reshape(a.Size())
}

// Reshape returns the same elements in another shape, where one length may be
// negative to have it worked out. The result is a view whenever that is possible.
func (a *Array) Reshape(shape ...int) *Array {
	shape = a.resolve(shape)
	strides := a.stridesFor(shape)
	if strides == nil {
		a, strides = a.Copy(), denseStrides(a.Type, shape)
	}
	return a.view(a.Offset, shape, strides)
}

func (a *Array) resolve(asked []int) []int {
	shape, unknown := slices.Clone(asked), -1
	for i, length := range shape {
		if length < 0 && unknown >= 0 {
			fail(ValueError, "can only specify one unknown dimension")
		} else if length < 0 {
			shape[i], unknown = 1, i
		}
	}
	if known := ByteCount(Uint8, shape); unknown >= 0 && known > 0 {
		shape[unknown] = a.Size() / known
	}
	if product(shape) != a.Size() || unknown >= 0 && product(asked) == 0 {
		fail(ValueError, "cannot reshape array of size %d into shape %s", a.Size(), reshapeTarget(asked))
	}
	return shape
}

func reshapeTarget(shape []int) string {
	if len(shape) > 1 && shape[0] < 0 {
		return strings.Replace(tight(shape[1:]), ",)", ")", 1)
	}
	return strings.Replace(tight(shape), "-1", "newaxis", 1)
}

// stridesFor returns nil if the shape needs a copy, which is when one of its
// axes would span a gap in memory.
func (a *Array) stridesFor(shape []int) []int {
	if a.Contiguous() {
		return denseStrides(a.Type, shape)
	}
	runs, strides := coalesce(a.Shape, a.Strides, a.Type.Size()), make([]int, len(shape))
	for i, length := range slices.Backward(shape) {
		if runs[len(runs)-1].length == 1 && length > 1 {
			runs = runs[:len(runs)-1]
		}
		run := &runs[len(runs)-1]
		if run.length%length != 0 {
			return nil
		}
		strides[i] = run.stride
		run.length, run.stride = run.length/length, run.stride*length
	}
	return strides
}

// As returns a view of the same bytes as another type.
func (a *Array) As(t DType) *Array {
	v := a.view(a.Offset, slices.Clone(a.Shape), slices.Clone(a.Strides))
	v.Type = t
	switch last, size := a.Dims()-1, a.Type.Size(); {
	case size == t.Size():
	case last < 0:
		fail(ValueError, "Changing the dtype of a 0d array is only supported if the itemsize is unchanged")
	case a.Shape[last] != 1 && a.Size() != 0 && a.Strides[last] != size:
		fail(ValueError, "To change to a dtype of a different size, the last axis must be contiguous")
	case a.Shape[last]*size%t.Size() != 0:
		fail(ValueError, "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis of the array.")
	default:
		v.Shape[last], v.Strides[last] = a.Shape[last]*size/t.Size(), t.Size()
	}
	return v
}

// CommonShape returns the shape that all the given ones broadcast to, if any.
func CommonShape(shapes ...[]int) ([]int, bool) {
	var common []int
	for _, shape := range shapes {
		if extra := len(shape) - len(common); extra > 0 {
			common = slices.Concat(shape[:extra], common)
		}
		tail := common[len(common)-len(shape):]
		for i, length := range shape {
			if tail[i] == 1 {
				tail[i] = length
			} else if length != 1 && length != tail[i] {
				return nil, false
			}
		}
	}
	return common, true
}

func shapesOf(arrays []*Array) (shapes [][]int) {
	for _, a := range arrays {
		shapes = append(shapes, a.Shape)
	}
	return shapes
}

func shapeList(arrays []*Array) (list string) {
	for _, a := range arrays {
		list += tight(a.Shape) + " "
	}
	return list
}

// Broadcast returns views of the arrays that all have one shape.
func Broadcast(arrays ...*Array) []*Array {
	shape, ok := CommonShape(shapesOf(arrays)...)
	if !ok {
		fail(ValueError, "operands could not be broadcast together with shapes %s", shapeList(arrays))
	}
	views := make([]*Array, len(arrays))
	for i, a := range arrays {
		views[i] = a.Stretch(shape)
	}
	return views
}

// Stretch returns a view of a broadcast to shape, or nil if it does not fit.
func (a *Array) Stretch(shape []int) *Array {
	extra := len(shape) - a.Dims()
	if extra < 0 {
		return nil
	}
	ByteCount(a.Type, shape)
	strides := make([]int, len(shape))
	for i, length := range a.Shape {
		if length == shape[extra+i] {
			strides[extra+i] = a.Strides[i]
		} else if length != 1 {
			return nil
		}
	}
	return a.view(a.Offset, shape, strides)
}
