// Package object is Python's data model, built on starlark-go's values.
//
// None, bool, int, float, str and tuple are the stock Starlark values. Every
// other value implements [Object]. What a value can do is decided by its [Type],
// and operations are methods of the interpreter's [Machine]. They return Python
// exceptions as Go errors.
//
// To write a module in Go, see [NewModule] and [NewBuiltin]. To add a type, see
// [Define].
//
//	value.go      values and singletons
//	type.go       Type; spec.go defines one in Go, class.go from a script
//	dunder.go     the two-way map between slots and special methods
//	protocol.go   repr, truth, length, items; operator.go, iter.go and attr.go have the rest
//	call.go       calls; signature.go and function.go bind their arguments
//	exception.go  exceptions; hierarchy.go lists them, unwind.go and traceback.go locate them
//	machine.go    the interpreter's state; thread.go, limits.go and frames.go its services
//	module.go     modules; namespace.go holds their variables
//	count.go      reference counts; parts.go has what values hold, operands.go what code holds
//	finalize.go   running __del__; finalize_order.go gives the order at exit
//	stamps.go     what one thread learns from another through shared values
//	assumptions.go  what the engine assumes of starlark-go; starlark_unsafe.go relies on it
//	aside.go      interrupting work that cannot tick
//	storage.go    bytes that the checker can watch
//
// The remaining files are named after the built-in type that they define, but for
// those that several share: sequence.go, text_*.go (str, bytes and bytearray)
// and format*.go.
package object

import (
	"errors"
	"math"

	"go.starlark.net/starlark"
)

// The stock values that serve as they are.
type (
	Value = starlark.Value
	Bool  = starlark.Bool
	Int   = starlark.Int
	Float = starlark.Float
	Str   = starlark.String // UTF-8
	Tuple = starlark.Tuple
)

// The constants of the language.
const (
	None           = starlark.None
	True           = starlark.True
	False          = starlark.False
	NotImplemented = singleton("NotImplemented")
	Ellipsis       = singleton("Ellipsis")
)

// An Object is a value that knows its type. Implementations embed [Base] and
// are comparable, which usually means pointers.
type Object interface {
	Value
	Class() *Type
}

// Base supplies the methods that starlark-go demands of a value. Scripts never
// reach them: they go through the [Machine].
type Base struct{}

func (Base) String() string        { return "<object>" }
func (Base) Type() string          { return "object" }
func (Base) Freeze()               {}
func (Base) Truth() Bool           { return true }
func (Base) Hash() (uint32, error) { return 0, errors.New("unhashable type") }

// MakeInt returns n as a script value.
func MakeInt[N ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](n N) Int {
	return starlark.MakeInt64(int64(n))
}

// TypeOf returns type(v).
func TypeOf(v Value) *Type {
	switch v := v.(type) {
	case Int:
		return IntType
	case Str:
		return StrType
	case Object:
		return v.Class()
	case Float:
		return FloatType
	case Tuple:
		return TupleType
	case Bool:
		return BoolType
	case starlark.NoneType:
		return NoneType
	}
	return foreignType
}

// TypeName returns the name of v's type as error messages give it.
func TypeName(v Value) string {
	if t := TypeOf(v); t != foreignType {
		return t.errorName()
	}
	return v.Type()
}

// Is reports whether x is y. Numbers and strings have no identity apart from
// their value, except NaN: there it decides whether containers are equal.
func Is(x, y Value) bool {
	switch a := x.(type) {
	case Tuple:
		b, ok := y.(Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	case Int:
		if _, ok := y.(Int); !ok {
			return false
		}
		order, _ := a.Cmp(y, 0)
		return order == 0
	case Float:
		b, ok := y.(Float)
		return ok && floatIdentity(a) == floatIdentity(b) && (!math.IsNaN(float64(a)) || boxOf(x) == boxOf(y))
	}
	return x == y
}

type singleton string

func (s singleton) String() string      { return string(s) }
func (s singleton) Type() string        { return s.Class().Name }
func (singleton) Freeze()               {}
func (singleton) Truth() Bool           { return true }
func (singleton) Hash() (uint32, error) { return 0, nil }

func (s singleton) Class() *Type {
	if s == Ellipsis {
		return EllipsisType
	}
	return NotImplementedType
}

// The types of the singletons.
var (
	NoneType           = NewType("NoneType")
	NotImplementedType = NewType("NotImplementedType")
	EllipsisType       = NewType("ellipsis")
)

func init() {
	Define(NoneType, func() Spec[Value] { return singletonSpec(None) })
	Define(NotImplementedType, func() Spec[Value] { return singletonSpec(NotImplemented) })
	Define(EllipsisType, func() Spec[Value] { return singletonSpec(Ellipsis) })
}

func singletonSpec(v Value) Spec[Value] {
	return Spec[Value]{
		New: func(_ *Machine, t *Type, args Tuple, kwargs Kwargs) (Value, error) {
			if len(args)+len(kwargs) > 0 {
				return nil, TypeError.Errorf("%s takes no arguments", t.Name)
			}
			return v, nil
		},
		Repr: func(Value, *Machine) (string, error) { return v.String(), nil },
		Bool: func(Value, *Machine) (bool, error) { return bool(v.Truth()), nil },
	}
}
