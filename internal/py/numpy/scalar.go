package numpy

// This file defines numpy's scalar types.

import (
	"math"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

// The abstract types, and one concrete type for each dtype.
var (
	genericType  = object.NewType("numpy.generic")
	numberType   = object.NewType("numpy.number", genericType)
	integerType  = object.NewType("numpy.integer", numberType)
	signedType   = object.NewType("numpy.signedinteger", integerType)
	unsignedType = object.NewType("numpy.unsignedinteger", integerType)
	inexactType  = object.NewType("numpy.inexact", numberType)
	floatingType = object.NewType("numpy.floating", inexactType)

	scalarTypes [ndarray.NumTypes]*object.Type
)

// A scalar is a value of any of the types but float64, which is also a Python float.
type scalar struct {
	object.Base
	value ndarray.Scalar
}

func (s *scalar) Class() *object.Type { return scalarTypes[s.value.Type] }

func newScalar(s ndarray.Scalar) value {
	switch s.Type {
	case ndarray.Float64:
		return &object.DerivedFloat{Of: scalarTypes[s.Type], Float: object.Float(s.Float())}
	case ndarray.Bool:
		return &booleans[s.Int()]
	}
	return &scalar{value: s}
}

// booleans makes "x is np.True_" work.
var booleans = [...]scalar{{value: ndarray.BoolOf(false)}, {value: ndarray.BoolOf(true)}}

func init() {
	for t := range ndarray.NumTypes {
		scalarTypes[t] = object.NewType("numpy."+t.String(), scalarBases(t)...)
		scalarTypes[t].Encode = func(v value) []byte { return ndarray.FromScalar(host{}, scalarOf(v)).Bytes() }
		object.Define(scalarTypes[t], func() object.Spec[value] {
			return object.Spec[value]{New: constructor(function{t.String() + "(value=0, /)", func(c *call) value {
				if c.args[0] == nil {
					return newScalar(ndarray.IntOf(0).Cast(t))
				}
				return c.result(c.toArrayOf(c.args[0], t))
			}})}
		})
	}
	object.Define(genericType, genericSpec)
	object.Define(numberType, func() object.Spec[value] {
		return object.Spec[value]{Methods: methods[value](builtins([]function{
			{"__round__(x, ndigits=None)", func(c *call) value {
				if !c.has("ndigits") {
					return must(c.m.CallMethod(onlyItem(c.input()), "__round__"))
				}
				return c.result(c.round(c.input(), c.int("ndigits", 0)))
			}},
			{"is_integer(x)", func(c *call) value { return object.Bool(math.Mod(c.input().Item().Float(), 1) == 0) }},
		}))}
	})
	object.Define(integerType, func() object.Spec[value] {
		return object.Spec[value]{Methods: methods[value](builtins([]function{
			{"__index__(x)", func(c *call) value { return native(c.args[0].(*scalar).value) }},
		}))}
	})
}

func scalarBases(t ndarray.DType) []*object.Type {
	switch {
	case t == ndarray.Float64:
		return []*object.Type{floatingType, object.FloatType}
	case t.IsFloat():
		return []*object.Type{floatingType}
	case t.Kind() == ndarray.Signed:
		return []*object.Type{signedType}
	case t.Kind() == ndarray.Unsigned:
		return []*object.Type{unsignedType}
	}
	return []*object.Type{genericType}
}

func scalarOf(v value) ndarray.Scalar {
	if s, ok := v.(*scalar); ok {
		return s.value
	}
	return ndarray.FloatOf(float64(object.Unwrap(v).(object.Float)))
}

func genericSpec() object.Spec[value] {
	spec := numericSpec[value]()
	spec.Bool = func(v value, _ *object.Machine) (bool, error) { return scalarOf(v).Bool(), nil }
	spec.Hash = func(v value, m *object.Machine) (int64, error) { return m.Hash(native(scalarOf(v))) }
	spec.Repr = func(v value, _ *object.Machine) (string, error) {
		s := scalarOf(v)
		if s.Type == ndarray.Bool {
			return "np." + s.String() + "_", nil
		}
		return "np." + s.Type.String() + "(" + s.String() + ")", nil
	}
	spec.GetItem = func(v value, m *object.Machine, key value) (value, error) {
		picked, err := (&Array{nd: ndarray.FromScalar(host{m}, scalarOf(v))}).getItem(m, key)
		if object.Raised(err, object.IndexError) {
			err = object.IndexError.Errorf("invalid index to scalar variable.")
		}
		return picked, err
	}
	same := func(_ host, v value) value { return newScalar(scalarOf(v)) }
	spec.Fields = append(spec.Fields, field("real", same), field("T", same))
	return spec
}
