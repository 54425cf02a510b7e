package ndarray

// This file applies operations element by element.

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// A loop computes out[i] from x[i] and y[i], in order. One that takes a single
// operand ignores y.
type loop func(out, x, y []word)

type lane interface{ int64 | uint64 | float64 }

func unary[T lane](f func(T) T) loop {
	return binary(func(x, _ T) T { return f(x) })
}

func binary[T lane](f func(x, y T) T) loop {
	return func(out, x, y []word) {
		outs, ys := as[T](out), as[T](y)
		for i, v := range as[T](x) {
			outs[i] = f(v, ys[i])
		}
	}
}

func predicate[T lane](f func(x, y T) bool) loop {
	return func(out, x, y []word) {
		ys := as[T](y)
		for i, v := range as[T](x) {
			out[i] = boolWord(f(v, ys[i]))
		}
	}
}

// A definition says how a Ufunc computes. Operands are promoted to the first
// type for which it has a loop.
type definition struct {
	name                             string
	operands                         int
	boolean, signed, unsigned, float loop
	short                            loop   // if set, is precise enough for Float16 and Float32, and quicker
	tests                            bool   // the result is Bool
	identity                         *int   // what an empty reduction gives, if anything
	boolError                        string // why Bool is refused
}

func (d *definition) loopFor(t DType) loop {
	switch t.Kind() {
	case Boolean:
		return d.boolean
	case Signed:
		return d.signed
	case Unsigned:
		return d.unsigned
	}
	if t != Float64 && d.short != nil {
		return d.short
	}
	return d.float
}

// Name returns numpy's name for f.
func (f Ufunc) Name() string { return f.definition().name }

// Operands returns how many inputs f takes.
func (f Ufunc) Operands() int { return f.definition().operands }

// Compares reports whether f is one of the six comparisons.
func (f Ufunc) Compares() bool { return f >= Equal && f <= GreaterEqual }

// WorkType returns the type in which f computes on operands of the given types.
func (f Ufunc) WorkType(types ...DType) DType {
	d, t := f.definition(), Promote(types...)
	switch {
	case t == Bool && d.boolError != "":
		fail(TypeError, "%s", d.boolError)
	case f == Divide:
		return t.MeanType()
	case f >= LogicalAnd && f <= LogicalNot:
		return Bool
	}
	for ; t < NumTypes; t++ {
		if d.loopFor(t) != nil && Promote(append(slices.Clip(types), t)...) == t {
			return t
		}
	}
	fail(TypeError, "ufunc '%s' not supported for the input types, and the inputs could not be safely coerced "+
		"to any supported types according to the casting rule ''safe''", d.name)
	return 0
}

// plan returns the loop for operands of two types, and the types to read them as.
func (f Ufunc) plan(x, y DType) (run loop, xAs, yAs, result DType) {
	d, t := f.definition(), f.WorkType(x, y)
	switch {
	case f.Compares() && t.IsFloat() && x.IsInteger() && y.IsInteger():
		return mixedComparison(d.signed, x == Uint64), x, y, Bool
	case f == NextAfter:
		return binary(func(x, y float64) float64 { return nextAfter(x, y, t) }), t, t, t
	case d.tests:
		return d.loopFor(t), t, t, Bool
	}
	return d.loopFor(t), t, t, t
}

// ResultType returns the type that f gives for operands of two types.
func (f Ufunc) ResultType(x, y DType) DType {
	_, _, _, result := f.plan(x, y)
	return result
}

// Apply broadcasts and promotes the operands, and returns a new array.
func (f Ufunc) Apply(operands ...*Array) *Array {
	run, xAs, yAs, result := f.plan(operands[0].Type, operands[len(operands)-1].Type)
	return combine(result, operands, []DType{xAs, yAs}, func(out []word, in [][]word) { run(out, in[0], in[len(in)-1]) })
}

// OnScalars is Apply for two single values, without the cost of arrays.
func (f Ufunc) OnScalars(x, y Scalar) Scalar {
	run, xAs, yAs, result := f.plan(x.Type, y.Type)
	words := []word{0, x.Cast(xAs).word, y.Cast(yAs).word}
	run(words[:1], words[1:2], words[2:])
	return Scalar{result, narrow(words[0], result)}
}

// mixedComparison compares a Uint64 with a signed integer exactly.
func mixedComparison(compare loop, unsignedFirst bool) loop {
	return func(out, x, y []word) {
		for i := range x {
			order := cmp.Compare(x[i], y[i])
			if unsignedFirst && int64(y[i]) < 0 {
				order = 1
			} else if !unsignedFirst && int64(x[i]) < 0 {
				order = -1
			}
			x[i], y[i] = word(order), 0
		}
		compare(out, x, y)
	}
}

func nextAfter(x, y float64, t DType) float64 {
	switch {
	case t == Float64:
		return math.Nextafter(x, y)
	case t == Float32:
		return float64(math.Nextafter32(float32(x), float32(y)))
	case x == y || math.IsNaN(x) || math.IsNaN(y):
		return math.Nextafter(x, y)
	case x == 0:
		return math.Copysign(0x1p-24, y)
	case (x < y) == (x > 0):
		return float64(dtype.Float16Value(dtype.Float16Bits(x) + 1))
	}
	return float64(dtype.Float16Value(dtype.Float16Bits(x) - 1))
}

// combine returns a new array that compute fills, a block at a time, from the
// operands read as the given types.
func combine(result DType, operands []*Array, types []DType, compute func(out []word, in [][]word)) *Array {
	operands = Broadcast(operands...)
	order := commonOrder(operands...)
	out := newInOrder(operands[0].Host, result, operands[0].Shape, order)
	readers, in := make([]*reader, len(operands)), make([][]word, len(operands))
	for i, operand := range operands {
		readers[i] = operand.Transpose(order).reader(types[i])
	}
	words := make([]word, min(out.Size(), block))
	for start, n := range blocks(out.Size()) {
		for i, r := range readers {
			in[i] = r.next(n)
		}
		compute(words[:n], in)
		out.put(start, words[:n]...)
	}
	return out
}

// Where picks from x where condition holds, and from y elsewhere.
func Where(condition, x, y *Array) *Array {
	t := Promote(x.Type, y.Type)
	return combine(t, []*Array{condition, x, y}, []DType{Bool, t, t}, func(out []word, in [][]word) {
		for i, holds := range in[0] {
			out[i] = in[2-holds][i]
		}
	})
}

// CheckOutput fails unless out can take the result of an operation on the operands.
func CheckOutput(out *Array, operands ...*Array) {
	if out.ReadOnly {
		fail(ValueError, "output array is read-only")
	}
	if shape := Broadcast(append(slices.Clip(operands), out)...)[0].Shape; !slices.Equal(shape, out.Shape) {
		fail(ValueError, "non-broadcastable output operand with shape %s doesn't match the broadcast shape %s", tight(out.Shape), tight(shape))
	}
}
