package ndarray

// This file folds arrays along axes.

import (
	"math"
	"slices"
)

// Reduce folds the given axes with f, computing in type t, and leaves each with
// length one. Without an initial value it starts from f's identity, or else
// from the first element.
func (f Ufunc) Reduce(a *Array, axes []int, t DType, initial *Scalar) *Array {
	d := f.folding(t)
	if initial == nil && d.identity != nil {
		initial = new(IntOf(*d.identity))
	}
	order := commonOrder(a)
	kept := slices.DeleteFunc(slices.Clone(order), func(axis int) bool { return slices.Contains(axes, axis) })
	folded := slices.DeleteFunc(slices.Clone(order), func(axis int) bool { return !slices.Contains(axes, axis) })
	shape, count := slices.Clone(a.Shape), product(pick(a.Shape, axes))
	for _, axis := range axes {
		shape[axis] = 1
	}
	if count == 0 && initial == nil {
		fail(ValueError, "zero-size array to reduction operation %s which has no identity", d.name)
	}
	out, r := newInOrder(a.Host, t, shape, order), a.Transpose(slices.Concat(kept, folded)).reader(t)
	fold := f.scanner(r, t, count, nil)
	if f == Add && t.IsFloat() {
		fold = summer(r, t, a.runs(order, axes, t))
	}
	for i := range out.Size() {
		if initial != nil {
			out.put(i, fold(initial.Cast(t).word, count))
		} else {
			out.put(i, fold(r.next(1)[0], count-1))
		}
	}
	return out
}

// Accumulate returns the running results of f along an axis, in type t.
func (f Ufunc) Accumulate(a *Array, axis int, t DType) *Array {
	f.folding(t)
	lanes, length := a.MoveAxis(axis, -1), a.Shape[axis]
	out, r, at := New(a.Host, t, lanes.Shape...), lanes.reader(t), 0
	emit := func(words []word) {
		out.put(at, words...)
		at += len(words)
	}
	for scan := f.scanner(r, t, length, emit); at < out.Size(); {
		first := r.next(1)
		emit(first)
		scan(first[0], length-1)
	}
	return a.Like(t).Assign(out.MoveAxis(-1, axis))
}

func (f Ufunc) folding(t DType) *definition {
	d := f.definition()
	if d.operands != 2 {
		fail(ValueError, "reduce only supported for binary functions")
	}
	if d.tests || f == NextAfter || d.loopFor(t) == nil {
		fail(Unsupported, "reducing %s with numpy.%s", t, d.name)
	}
	return d
}

// A folder combines a value with the next n of a reader.
type folder func(value word, n int) word

// scanner returns a folder that goes one element at a time, and passes the
// running results to emit if that is not nil.
func (f Ufunc) scanner(r *reader, t DType, longest int, emit func([]word)) folder {
	run, running := f.definition().loopFor(t), make([]word, min(longest, block)+1)
	exact := t.Size() == 8 || t == Bool || f >= Maximum && f <= FMin
	return func(value word, count int) word {
		for _, n := range blocks(count) {
			in := r.next(n)
			if running[0] = value; exact {
				run(running[1:], running[:n], in) // each result is the next left operand
			} else {
				for i := range n {
					run(running[i+1:], running[i:i+1], in[i:])
					running[i+1] = narrow(running[i+1], t)
				}
			}
			if value = running[n]; emit != nil {
				emit(running[1 : n+1])
			}
		}
		return value
	}
}

// A run describes how numpy cuts up a sum. It adds pairwise within a piece, and
// piece to piece in order, so the cuts decide the rounding.
type run struct{ length, piece int }

// runs finds the folded axes that are innermost in memory. They make one piece,
// unless they go through numpy's buffer to be cast or to close their gaps.
func (a *Array) runs(order, axes []int, t DType) run {
	const buffer = 8192
	inner := len(order)
	for inner > 0 && (slices.Contains(axes, order[inner-1]) || a.Shape[order[inner-1]] == 1) {
		inner--
	}
	dims := coalesce(pick(a.Shape, order[inner:]), pick(a.Strides, order[inner:]), a.Type.Size())
	row := dims[len(dims)-1].length
	if row > buffer && a.Type == t {
		return run{row, row}
	}
	core := 1
	for _, d := range slices.Backward(dims) {
		if core*d.length > buffer {
			return run{core * d.length, buffer / core * core}
		}
		core *= d.length
	}
	return run{core, core}
}

func summer(r *reader, t DType, cut run) folder {
	return func(value word, count int) word {
		for ; count > 0; count -= cut.length {
			for left := cut.length; left > 0; left -= cut.piece {
				sum, n := math.Float64frombits(value), min(left, cut.piece)
				if t == Float64 {
					sum += pairwise[float64](r, n)
				} else {
					sum = float64(float32(sum) + pairwise[float32](r, n))
				}
				value = narrow(math.Float64bits(sum), t)
			}
		}
		return value
	}
}

// pairwise sums the next n values with the same tree of additions as numpy.
func pairwise[F float32 | float64](r *reader, n int) F {
	if n > 128 {
		half := n / 2 &^ 7
		left := pairwise[F](r, half)
		return left + pairwise[F](r, n-half)
	}
	values := as[float64](r.next(n))
	var part [8]F
	for i, v := range values[:n&^7] {
		part[i%8] += F(v)
	}
	sum := ((part[0] + part[1]) + (part[2] + part[3])) + ((part[4] + part[5]) + (part[6] + part[7]))
	for _, v := range values[n&^7:] {
		sum += F(v)
	}
	return sum
}
