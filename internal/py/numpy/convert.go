package numpy

// This file turns script values into arrays, and back.

import (
	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

// inferred stands for a type that is to be found from the values.
const inferred = ndarray.NumTypes

// toArray is numpy.asarray(v).
func (h host) toArray(v value) *array { return h.toArrayOf(v, inferred) }

// toArrayOf is numpy.asarray(v, t).
func (h host) toArrayOf(v value, t ndarray.DType) *array {
	if a := h.existingArray(v); a != nil {
		if t == inferred {
			return a
		}
		return a.To(t)
	}
	if s, ok := v.(*scalar); ok && t == inferred {
		return ndarray.FromScalar(h, s.value)
	}
	n := nest{host: h, depth: -1}
	if n.add(v, 0); t == inferred {
		t = n.commonType()
	}
	if !n.hasArrays {
		return ndarray.Generate(h, t, n.shape, func(i int) ndarray.Scalar { return h.toScalar(n.leaves[i], t) })
	}
	out, at := ndarray.New(h, t, n.shape...), 0
	for _, leaf := range n.leaves {
		part := h.toArrayOf(leaf, t)
		out.Ravel().Slice(0, at, 1, part.Size()).Reshape(part.Shape...).Assign(part)
		at += part.Size()
	}
	return out
}

// existingArray returns the array that v is or offers, or nil.
func (h host) existingArray(v value) *array {
	switch v := v.(type) {
	case *Array:
		return v.nd
	case *object.Instance:
		if offered, found, err := h.m.CallSpecial(v, "__array__"); found {
			a, ok := must(offered, err).(*Array)
			if !ok {
				raise(object.ValueError, "object __array__ method not producing an array")
			}
			return a.nd
		}
	case object.Buffer:
		if t := object.TypeOf(v); t == object.ByteArrayType {
			return h.overBuffer(v.Buffer(), ndarray.Uint8)
		} else if t == object.MemoryViewType {
			view := v.Buffer()
			if view.Strided { // a read-only copy, so that a write cannot be lost
				view = must(object.AsView(must(h.m.CallMethod(v, "tobytes"))))
			}
			return h.overBuffer(view, h.toDType(must(h.m.GetAttr(v, "format")))).Reshape(h.toInts(must(h.m.GetAttr(v, "shape")))...)
		} else if code := must(h.m.LookupAttr(v, "typecode")); code != nil { // an array.array
			return h.overBuffer(v.Buffer(), h.toDType(code))
		}
	}
	return nil
}

func (h host) overBuffer(view object.View, t ndarray.DType) *array {
	a := ndarray.Over(h, memory{view.Storage}, view.Offset, t, []int{view.Len / t.Size()})
	a.ReadOnly = view.ReadOnly
	return a
}

// isSequence reports whether numpy would look inside v for elements.
func isSequence(v value) bool {
	switch object.Unwrap(v).(type) {
	case *object.List, tuple:
		return true
	case object.Int, object.Float, object.Bool, object.Str, *scalar, *object.Dict:
		return false
	}
	t := object.TypeOf(v)
	return t != object.BytesType && t.Lookup("__len__") != nil && t.Lookup("__getitem__") != nil
}

// A nest collects the leaves of nested sequences and checks that they form a block.
type nest struct {
	host
	shape     []int
	depth     int // of the leaves, or -1 before the first
	leaves    []value
	hasArrays bool
}

func (n *nest) add(v value, depth int) {
	n.Poll()
	if a := n.existingArray(v); a != nil {
		for i, length := range a.Shape {
			n.axis(depth+i, length)
		}
		v, depth, n.hasArrays = &Array{nd: a}, depth+a.Dims(), true
	} else if isSequence(v) {
		items := must(n.m.Elements(v))
		n.axis(depth, len(items))
		for _, item := range items {
			n.add(item, depth+1)
		}
		return
	}
	if n.depth = len(n.shape); depth != n.depth {
		n.ragged(depth)
	}
	if len(n.leaves) == cap(n.leaves) {
		check(n.m.ReserveValues(len(n.leaves)))
	}
	n.leaves = append(n.leaves, v)
}

func (n *nest) axis(depth, length int) {
	switch {
	case depth == ndarray.MaxDims:
		raise(object.ValueError, "setting an array element with a sequence. The requested array would exceed the maximum number of dimension of %d.", depth)
	case depth == len(n.shape) && n.depth < 0:
		n.shape = append(n.shape, length)
	case depth >= len(n.shape) || n.shape[depth] != length:
		n.ragged(depth)
	}
}

func (n *nest) ragged(depth int) {
	raise(object.ValueError, "setting an array element with a sequence. The requested array has an inhomogeneous shape "+
		"after %d dimensions. The detected shape was %s + inhomogeneous part.", depth, ndarray.ShapeString(n.shape[:depth]))
}

func (n *nest) commonType() ndarray.DType {
	if len(n.leaves) == 0 {
		return ndarray.Float64
	}
	t := ndarray.Bool
	for _, leaf := range n.leaves {
		if own := naturalType(leaf); own != t {
			t = ndarray.Promote(t, own)
		}
	}
	return t
}

// weakType returns the type that a plain Python number stands for.
func weakType(v value) (ndarray.DType, bool) {
	switch v.(type) {
	case object.Bool:
		return ndarray.Bool, true
	case object.Int:
		return ndarray.Int64, true
	case object.Float:
		return ndarray.Float64, true
	}
	return 0, false
}

// naturalType returns the type of the array that holds just v, which is no sequence.
func naturalType(v value) ndarray.DType {
	switch v := object.Unwrap(v).(type) {
	case *Array:
		return v.nd.Type
	case *scalar:
		return v.value.Type
	case object.Int:
		if fits(v, ndarray.Int64) {
			return ndarray.Int64
		} else if !fits(v, ndarray.Uint64) {
			unsupported("numpy arrays of integers beyond 64 bits")
		}
		return ndarray.Uint64
	}
	t, ok := weakType(object.Unwrap(v))
	if !ok {
		unsupported("numpy arrays of %s", object.TypeName(v))
	}
	return t
}

func fits(i object.Int, t ndarray.DType) bool {
	least, greatest := t.Range()
	if n, ok := i.Int64(); ok && n < 0 {
		return n >= least
	}
	n, ok := i.Uint64()
	return ok && n <= greatest
}

// toScalar converts one element. Python's numbers must fit, but numpy's wrap.
func (h host) toScalar(v value, t ndarray.DType) ndarray.Scalar {
	if s, ok := v.(*scalar); ok {
		return s.value.Cast(t)
	}
	switch {
	case t == ndarray.Bool:
		return ndarray.BoolOf(must(h.m.Truth(v)))
	case t.IsFloat() && v == object.None:
		return ndarray.FloatOf(quietNaN()).Cast(t)
	case t.IsFloat():
		f, ok := object.Unwrap(v).(object.Float)
		if !ok {
			f = must(h.m.Call(object.FloatType, v)).(object.Float)
		}
		return ndarray.FloatOf(float64(f)).Cast(t)
	}
	i, ok := v.(object.Int)
	if !ok {
		i = must(h.m.Call(object.IntType, v)).(object.Int)
	}
	n, small := i.Int64()
	switch {
	case !fits(i, t) && small:
		raise(object.OverflowError, "Python integer %d out of bounds for %s", n, t)
	case !fits(i, t):
		raise(object.OverflowError, "Python int too large to convert to C long")
	case !small:
		u, _ := i.Uint64()
		return ndarray.UintOf(u)
	}
	return ndarray.IntOf(n).Cast(t)
}

// resultType is numpy.result_type: Python's numbers adapt to the other values.
func resultType(values []value, typeOf func(value) ndarray.DType) ndarray.DType {
	var types, weak []ndarray.DType
	for _, v := range values {
		if t, ok := weakType(v); ok {
			weak = append(weak, t)
		} else {
			types = append(types, typeOf(v))
		}
	}
	t := ndarray.Promote(types...)
	for _, w := range weak {
		t = ndarray.PromoteWeak(t, w)
	}
	return t
}

func commonType(arrays []*array) ndarray.DType {
	return ndarray.Promote(mapped(arrays, func(a *array) ndarray.DType { return a.Type })...)
}

// operands converts values that are to be combined. Each Python number takes
// the type that numberType gives, from the one that all have in common.
func (h host) operands(values []value, numberType func(number value, common ndarray.DType) ndarray.DType) []*array {
	values = mapped(values, func(v value) value {
		if _, weak := weakType(v); weak {
			return v
		}
		return &Array{nd: h.toArray(v)}
	})
	common := resultType(values, naturalType)
	return mapped(values, func(v value) *array {
		if a, ok := v.(*Array); ok {
			return a.nd
		}
		return ndarray.FromScalar(h, h.toScalar(v, numberType(v, common)))
	})
}

// alike is operands where the numbers simply take the common type.
func (h host) alike(values ...value) []*array {
	return h.operands(values, func(_ value, common ndarray.DType) ndarray.DType { return common })
}

// constant returns f as an array of type t without dimensions.
func (h host) constant(f float64, t ndarray.DType) *array {
	return ndarray.FromScalar(h, ndarray.FloatOf(f).Cast(t))
}

func (h host) toArrays(v value) []*array { return mapped(must(h.m.Elements(v)), h.toArray) }

// toInts converts an integer or a sequence of them.
func (h host) toInts(v value) []int {
	items := []value{v}
	if a, ok := v.(*Array); ok && a.nd.Dims() > 0 || !ok && isSequence(v) {
		items = must(h.m.Elements(v))
	}
	return mapped(items, func(item value) int { return must(h.m.Index(item)) })
}

func intTuple(ints []int) tuple { return mapped(ints, func(n int) value { return object.MakeInt(n) }) }

// native returns s as a Python number.
func native(s ndarray.Scalar) value {
	switch s.Type.Kind() {
	case ndarray.Boolean:
		return object.Bool(s.Bool())
	case ndarray.Signed:
		return object.MakeInt(s.Int())
	case ndarray.Unsigned:
		return starlark.MakeUint64(s.Uint())
	}
	return object.Float(s.Float())
}

// toList is a.tolist().
func (h host) toList(a *array) value {
	if a.Dims() == 0 {
		return native(a.Item())
	}
	check(h.m.ReserveItems(a.Shape[0], 32))
	items := make([]value, 0, a.Shape[0])
	if a.Dims() == 1 {
		for s := range a.All() {
			items = append(items, native(s))
		}
		return object.NewList(items)
	}
	for i := range a.Shape[0] {
		h.Poll()
		items = append(items, h.toList(a.Row(i)))
	}
	return object.NewList(items)
}

func floats(a *array) []float64 {
	a.Host.Reserve(ndarray.ByteCount(ndarray.Float64, a.Shape))
	all := make([]float64, 0, a.Size())
	for s := range a.All() {
		all = append(all, s.Float())
	}
	return all
}

// ints returns the elements of an array that must hold integers.
func ints(a *array) []int {
	if a.Type.IsFloat() && a.Size() > 0 {
		raise(object.TypeError, "Cannot cast array data from dtype('%s') to dtype('int64') according to the rule 'safe'", a.Type)
	}
	a.Host.Reserve(ndarray.ByteCount(ndarray.Int64, a.Shape))
	all := make([]int, 0, a.Size())
	for s := range a.All() {
		all = append(all, int(s.Int()))
	}
	return all
}
