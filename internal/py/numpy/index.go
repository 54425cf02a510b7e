package numpy

// This file translates subscripts.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

func (h host) subscript(key value) []ndarray.Index {
	if items, ok := object.Unwrap(key).(tuple); ok {
		return mapped(items, h.indexItem)
	}
	return []ndarray.Index{h.indexItem(key)}
}

func (h host) indexItem(v value) ndarray.Index {
	switch v := v.(type) {
	case *Array:
		return v.nd
	case *object.Slice:
		return ndarray.Range(func(length int) (start, step, count int) {
			r := must(v.Span(h.m, length))
			return r.Start, r.Step, r.Len
		})
	case object.Bool:
		return h.toArray(v)
	}
	switch {
	case v == object.None:
		return ndarray.NewAxis{}
	case v == object.Ellipsis:
		return ndarray.Ellipsis{}
	case object.IsIndex(v):
		if i, err := h.m.Index(v); !object.Raised(err, object.OverflowError) {
			return ndarray.At(must(i, err))
		}
	case isSequence(v), object.TypeOf(v) == scalarTypes[ndarray.Bool]:
		if a := h.toIndices(v); !a.Type.IsFloat() {
			return a
		}
	}
	raise(object.IndexError, "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices")
	return nil
}

// toIndices is like toArray, but an empty list counts as integers.
func (h host) toIndices(v value) *array {
	a := h.toArray(v)
	if a.Size() == 0 && a.Type.IsFloat() {
		return a.To(ndarray.Int64)
	}
	return a
}

func (a *Array) getItem(m *object.Machine, key value) (value, error) {
	return guard(func() value {
		index := host{m}.subscript(key)
		switch picked := a.nd.Get(index...); {
		case picked.Mem != a.nd.Mem:
			return plain(picked)
		case slices.ContainsFunc(index, isA[ndarray.Ellipsis]):
			return a.derive(picked)
		default:
			return a.element(picked)
		}
	})
}

func isA[T ndarray.Index](item ndarray.Index) bool {
	_, ok := item.(T)
	return ok
}

func (a *Array) setItem(m *object.Machine, key, v value) error {
	return attempt(func() {
		h := host{m}
		index := h.subscript(key)
		if len(index) == a.nd.Dims() && !slices.ContainsFunc(index, func(i ndarray.Index) bool { return !isA[ndarray.At](i) }) {
			a.nd.Get(index...).SetItem(h.toElement(v, a.nd.Type))
			return
		}
		source := h.existingArray(v)
		if source == nil {
			source = h.toArrayOf(v, a.nd.Type)
		}
		a.nd.Set(source, index...)
	})
}

// toElement converts what is assigned to a single element.
func (h host) toElement(v value, t ndarray.DType) ndarray.Scalar {
	if _, isArray := v.(*Array); isNumber(v) || !isArray && t.IsInteger() {
		return h.toScalar(v, t)
	}
	a := h.toArrayOf(v, t)
	if a.Dims() > 0 {
		raise(object.ValueError, "setting an array element with a sequence.")
	}
	return a.Item()
}

// flatPosition checks a position in C order, and counts a negative one from the end.
func flatPosition(a *array, i int) int {
	if i < -a.Size() || i >= a.Size() {
		raise(object.IndexError, "index %d is out of bounds for size %d", i, a.Size())
	}
	return (i + a.Size()) % a.Size()
}

// putFlat assigns values, over and over if need be, to positions in C order.
func putFlat(a, positions, values *array) {
	if values = values.Copy(); values.Size() == 0 {
		return
	}
	for i, at := range ints(positions) {
		a.Flat(flatPosition(a, at)).Assign(values.Flat(i % values.Size()))
	}
}

// A flat is a.flat: an iterator over all elements that can also be indexed.
type flat struct {
	object.Base
	a  *Array
	at int
}

var flatType = object.NewType("numpy.flatiter")

func (*flat) Class() *object.Type { return flatType }

func (f *flat) Next(*object.Machine) (value, error) {
	if f.at++; f.at > f.a.nd.Size() {
		return nil, nil
	}
	return guard(func() value { return plain(f.a.nd.Flat(f.at - 1)) })
}

func init() {
	object.Define(flatType, func() object.Spec[*flat] {
		return object.Spec[*flat]{
			Len: func(f *flat, _ *object.Machine) (int, error) { return f.a.nd.Size(), nil },
			GetItem: func(f *flat, m *object.Machine, key value) (value, error) {
				return guard(func() value {
					index := host{m}.indexItem(key)
					if at, ok := index.(ndarray.At); ok {
						return plain(f.a.nd.Flat(flatPosition(f.a.nd, int(at))))
					}
					return plain(f.a.nd.Reshape(-1).Get(index).Copy())
				})
			},
			SetItem: func(f *flat, m *object.Machine, key, v value) error {
				return attempt(func() {
					h, a := host{m}, f.a.nd
					if index := h.indexItem(key); isA[ndarray.At](index) {
						putFlat(a, h.toArray(key), ndarray.FromScalar(h, h.toElement(v, a.Type)))
					} else {
						putFlat(a, h.count(a.Size()).Get(index), h.toArrayOf(v, a.Type))
					}
				})
			},
			GetAttr: lacking[*flat]("base coords copy index"),
		}
	})
}
