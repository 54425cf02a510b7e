package ndarray

// This file copies, casts and joins arrays.

import "slices"

// newInOrder returns an array whose axes lie in memory in the given order.
func newInOrder(h Host, t DType, shape, order []int) *Array {
	return New(h, t, pick(shape, order)...).Transpose(inverse(order))
}

// Like returns zeros of type t, with a's shape and order in memory.
func (a *Array) Like(t DType) *Array { return newInOrder(a.Host, t, a.Shape, a.memoryOrder()) }

// Copy returns a copy in C order.
func (a *Array) Copy() *Array { return New(a.Host, a.Type, a.Shape...).Assign(a) }

// Cast returns a copy of type t that keeps a's order in memory.
func (a *Array) Cast(t DType) *Array { return a.Like(t).Assign(a) }

// To is like Cast, but returns a itself if it has the type already.
func (a *Array) To(t DType) *Array {
	if a.Type == t {
		return a
	}
	return a.Cast(t)
}

// fit broadcasts a value that is being assigned, which may also lose leading
// axes of length one. It returns nil if that cannot be done.
func (a *Array) fit(shape []int) *Array {
	for a.Dims() > len(shape) && a.Shape[0] == 1 {
		a = a.Row(0)
	}
	return a.Stretch(shape)
}

// Assign broadcasts and casts src into a, which it returns. The two may overlap.
func (a *Array) Assign(src *Array) *Array {
	if a.MayOverlap(src) {
		src = src.Copy()
	}
	fitted := src.fit(a.Shape)
	if fitted == nil {
		fail(ValueError, "could not broadcast input array from shape %s into shape %s", tight(src.Shape), tight(a.Shape))
	}
	if t, ok := src.Mem.(Tracker); ok && src.Mem.Watched() {
		defer t.PassOn(src, a)
		defer t.Copying()()
	}
	dst := a
	if !a.Contiguous() {
		order := a.memoryOrder()
		dst, fitted = a.Transpose(order), fitted.Transpose(order)
	}
	r, w := fitted.reader(a.Type), dst.open(true)
	for _, n := range blocks(a.Size()) {
		raw := r.raw[:n*w.size]
		if src.Type == a.Type { // keep every bit, those of a NaN too
			r.move(raw, false)
		} else {
			store(raw, r.next(n), a.Type)
		}
		w.move(raw, true)
	}
	return a
}

// Concatenate joins one or more arrays along an axis, as type t.
func Concatenate(parts []*Array, axis int, t DType) *Array {
	first := parts[0]
	if first.Dims() == 0 {
		fail(ValueError, "zero-dimensional arrays cannot be concatenated")
	}
	axis = Axis(axis, first.Dims())
	shape := slices.Clone(first.Shape)
	for i, part := range parts[1:] {
		if part.Dims() != first.Dims() {
			fail(ValueError, "all the input arrays must have same number of dimensions, but the array at index 0 has "+
				"%d dimension(s) and the array at index %d has %d dimension(s)", first.Dims(), i+1, part.Dims())
		}
		for d, length := range part.Shape {
			if d != axis && length != shape[d] {
				fail(ValueError, "all the input array dimensions except for the concatenation axis must match exactly, but along "+
					"dimension %d, the array at index 0 has size %d and the array at index %d has size %d", d, shape[d], i+1, length)
			}
		}
		shape[axis] += part.Shape[axis]
	}
	out, at := newInOrder(first.Host, t, shape, commonOrder(parts...)), 0
	for _, part := range parts {
		out.Slice(axis, at, 1, part.Shape[axis]).Assign(part)
		at += part.Shape[axis]
	}
	return out
}
