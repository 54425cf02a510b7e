package object

// This file gives a memoryview other than one dimension. Such a view can be
// measured, cast and passed on, but not indexed.

import (
	"cmp"
	"slices"
)

func (v *memoryView) dimensions() []int {
	if v.shape == nil {
		return []int{v.items.Len}
	}
	return slices.Clip(v.shape)
}

func (v *memoryView) strides() []int {
	strides, step := slices.Clone(v.dimensions()), v.items.Step
	for i, n := range slices.Backward(strides) {
		strides[i], step = step, step*n
	}
	return strides
}

func (v *memoryView) indexable() error {
	if err := v.usable(); err != nil || v.shape == nil {
		return err
	}
	return Unsupported("indexing a memoryview of %d dimensions", len(v.shape))
}

// nested returns the index'th block of the given shape, as lists within lists.
func (v *memoryView) nested(m *Machine, index int, shape []int) (Value, error) {
	if len(shape) == 0 {
		return v.item(index), nil
	}
	list := NewList(nil)
	for i := range shape[0] {
		x, err := v.nested(m, index*shape[0]+i, shape[1:])
		if err := cmp.Or(err, m.Tick(), list.Append(m, x)); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// maxDimensions is CPython's limit.
const maxDimensions = 64

// reshape gives a new, contiguous view the shape that was passed to cast.
func (v *memoryView) reshape(m *Machine, sizes Value) (err error) {
	if v.shape, err = m.shapeOf(sizes); err != nil {
		return err
	}
	if len(v.shape) > maxDimensions {
		return ValueError.Errorf("memoryview: number of dimensions must not exceed %d", maxDimensions)
	}
	count := 1.0 // cannot overflow
	for _, n := range v.shape {
		if n <= 0 {
			return ValueError.Errorf("memoryview.cast(): elements of shape must be integers > 0")
		}
		count *= float64(n)
	}
	if count != float64(v.items.Len) {
		return TypeError.Errorf("memoryview: product(shape) * itemsize != buffer size")
	}
	if len(v.shape) == 1 {
		v.shape = nil
	}
	return nil
}

func (m *Machine) shapeOf(sizes Value) ([]int, error) {
	shape := []int{}
	err := m.each(sizes, func(size Value) error {
		n, err := m.Index(size)
		shape = append(shape, n)
		return err
	})
	return shape, err
}

// layoutOf asks an array for the code of its dtype, and for its shape.
func (m *Machine) layoutOf(owner Buffer) (itemFormat, []int, error) {
	if code, _ := m.LookupAttr(owner, "typecode"); code != nil { // an array.array
		if format, ok := parseItemFormat(code); ok {
			return format, nil, nil
		}
	}
	dtype, err := m.LookupAttr(owner, "dtype")
	if dtype == nil {
		return 'B', nil, err
	}
	code, _ := m.LookupAttr(dtype, "char")
	sizes, _ := m.LookupAttr(owner, "shape")
	format, ok := parseItemFormat(code)
	if !ok || sizes == nil || owner.Buffer().Strided {
		return 0, nil, Unsupported("a memoryview of an array that is not contiguous")
	}
	shape, err := m.shapeOf(sizes)
	if len(shape) == 1 {
		shape = nil
	}
	return format, shape, err
}

func intTuple(numbers []int) Tuple {
	t := make(Tuple, len(numbers))
	for i, n := range numbers {
		t[i] = MakeInt(n)
	}
	return t
}
