// Package ndarray implements numpy's arrays over plain bytes. It knows nothing
// of the interpreter, and follows numpy 2 in results, memory layout and the
// wording of errors.
//
//	array.go    Array, and the Host and Memory that it lives in
//	dtype.go    element types and their promotion; scalar.go has single values
//	view.go     reshaping, transposing and broadcasting, which share memory
//	cursor.go   the one way to reach elements, which reports the bytes touched
//	copy.go     copies, casts and assignment
//	index.go    basic, fancy and mask indexing
//	ufunc.go    element-wise operations; ufuncs.go lists them, arith.go defines them
//	reduce.go   reductions and pairwise sums; sort.go orders elements
//	print.go    str and repr; float.go writes the digits
//	npy.go      the .npy file format
//
// Array formulas chain many steps that can each fail, so misuse is reported by
// a panic with an [*Error], as a Host may also do with its own errors. Callers
// recover at their boundary.
package ndarray

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxDims is the most dimensions that an array may have.
const MaxDims = 64

// A Host provides memory and may stop long work, by a panic in any method.
type Host interface {
	// Alloc returns n zero bytes.
	Alloc(n int) Memory
	// Reserve is called before n bytes of scratch space are allocated.
	Reserve(n int)
	// Poll is called now and then during long loops.
	Poll()
}

// Memory holds the elements of an array and of its views.
type Memory interface {
	Bytes() []byte
	// Watched reports whether Access needs to be called.
	Watched() bool
	// Access is called before n bytes at offset are read or written.
	Access(offset, n int, write bool)
}

// A Tracker is watched Memory that knows which of its bytes nothing has written.
type Tracker interface {
	// Copying says that reads only move bytes, until done is called.
	Copying() (done func())
	// PassOn notes that to has been made from from, whose Memory the Tracker is.
	PassOn(from, to *Array)
}

// An Array is a typed, strided view of memory. Shape and Strides may be shared
// between arrays, and are never changed in place.
type Array struct {
	Host     Host
	Mem      Memory
	Type     DType
	Offset   int   // of the first element, in bytes
	Shape    []int // empty for a single value
	Strides  []int // in bytes
	ReadOnly bool
}

// An ErrorKind names the Python exception that an [Error] stands for.
type ErrorKind uint8

// The kinds of error.
const (
	ValueError ErrorKind = iota
	TypeError
	IndexError
	AxisError
	BufferError
	Unsupported // numpy would do it; Msg names what was asked for
)

// An Error describes an operation that cannot be done.
type Error struct {
	Kind ErrorKind
	Msg  string
}

func (e *Error) Error() string { return e.Msg }

func fail(kind ErrorKind, format string, args ...any) {
	panic(&Error{kind, fmt.Sprintf(format, args...)})
}

// New returns an array of zeros in C order.
func New(h Host, t DType, shape ...int) *Array {
	return Over(h, h.Alloc(ByteCount(t, shape)), 0, t, shape)
}

// Over returns an array in C order that starts at an offset in mem.
func Over(h Host, mem Memory, offset int, t DType, shape []int) *Array {
	return &Array{Host: h, Mem: mem, Type: t, Offset: offset, Shape: shape, Strides: denseStrides(t, shape)}
}

// ByteCount checks a shape and returns the size of its elements in all.
func ByteCount(t DType, shape []int) int {
	if len(shape) > MaxDims {
		fail(ValueError, "maximum supported dimension for an ndarray is currently %d, found %d", MaxDims, len(shape))
	}
	n := t.Size()
	for _, dim := range shape {
		if dim < 0 {
			fail(ValueError, "negative dimensions are not allowed")
		}
		if dim > math.MaxInt/n {
			fail(ValueError, "array is too big; `arr.size * arr.dtype.itemsize` is larger than the maximum possible size.")
		}
		n *= max(dim, 1)
	}
	return product(shape) * t.Size()
}

func denseStrides(t DType, shape []int) []int {
	strides, step := make([]int, len(shape)), t.Size()
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i], step = step, step*max(shape[i], 1)
	}
	return strides
}

func product(dims []int) int {
	n := 1
	for _, dim := range dims {
		n *= dim
	}
	return n
}

// Dims returns the number of dimensions.
func (a *Array) Dims() int { return len(a.Shape) }

// Size returns the number of elements.
func (a *Array) Size() int { return product(a.Shape) }

// NBytes returns the size of the elements in all.
func (a *Array) NBytes() int { return a.Size() * a.Type.Size() }

// Contiguous reports whether the elements follow each other in C order.
func (a *Array) Contiguous() bool {
	step := a.Type.Size()
	for i, dim := range slices.Backward(a.Shape) {
		if dim != 1 && a.Strides[i] != step {
			return a.Size() == 0
		}
		step *= dim
	}
	return true
}

// Fortran reports whether the elements follow each other, first index fastest.
func (a *Array) Fortran() bool { return a.T().Contiguous() }

// Extent returns the range of bytes that holds all the elements.
func (a *Array) Extent() (start, end int) {
	if a.Size() == 0 {
		return 0, 0
	}
	start, end = a.Offset, a.Offset+a.Type.Size()
	for i, dim := range a.Shape {
		reach := (dim - 1) * a.Strides[i]
		start, end = start+min(reach, 0), end+max(reach, 0)
	}
	return start, end
}

// MayOverlap reports whether the extents of two arrays share a byte.
func (a *Array) MayOverlap(b *Array) bool {
	aStart, aEnd := a.Extent()
	bStart, bEnd := b.Extent()
	return a.Mem == b.Mem && aStart < bEnd && bStart < aEnd
}

// Axis checks an axis number and counts a negative one from the end.
func Axis(axis, dims int) int {
	if axis < -dims || axis >= dims {
		fail(AxisError, "axis %d is out of bounds for array of dimension %d", axis, dims)
	}
	return (axis + dims) % dims
}

// Axes is like [Axis] for a list without repeats.
func Axes(axes []int, dims int) []int {
	checked := make([]int, 0, dims)
	for _, axis := range axes {
		if axis = Axis(axis, dims); slices.Contains(checked, axis) {
			fail(ValueError, "duplicate value in 'axis'")
		}
		checked = append(checked, axis)
	}
	return checked
}

// AllAxes returns 0 up to dims.
func AllAxes(dims int) []int {
	axes := make([]int, dims)
	for i := range axes {
		axes[i] = i
	}
	return axes
}

// ShapeString writes a shape as Python writes a tuple.
func ShapeString(shape []int) string {
	parts := make([]string, len(shape))
	for i, dim := range shape {
		parts[i] = strconv.Itoa(dim)
	}
	if len(shape) == 1 {
		return "(" + parts[0] + ",)"
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// tight writes a shape as most of numpy's errors do.
func tight(shape []int) string { return strings.ReplaceAll(ShapeString(shape), " ", "") }

// pick returns the elements of list at the given positions.
func pick(list, positions []int) []int {
	picked := make([]int, len(positions))
	for i, at := range positions {
		picked[i] = list[at]
	}
	return picked
}
