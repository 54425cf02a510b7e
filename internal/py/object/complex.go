package object

import (
	"cmp"
	"math"
	"math/cmplx"

	"github.com/aclsh/aclsh/internal/py/libm"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// A Complex is Python's complex.
type Complex struct {
	Base
	Value complex128
}

// ComplexType is the type of [Complex].
var ComplexType = NewType("complex")

// MakeComplex returns c as a script value.
func MakeComplex(c complex128) Complex { return Complex{Value: c} }

func (Complex) Class() *Type { return ComplexType }

func init() { Define(ComplexType, complexSpec) }

func complexSpec() Spec[Complex] {
	return Spec[Complex]{
		New:  Constructor("complex(real=0, imag=0)", newComplex),
		Repr: func(c Complex, _ *Machine) (string, error) { return text.ReprComplex(c.Value), nil },
		Bool: func(c Complex, _ *Machine) (bool, error) { return c.Value != 0, nil },
		Hash: func(c Complex, _ *Machine) (int64, error) {
			return validHash(HashFloat(real(c.Value)) + 1000003*HashFloat(imag(c.Value))), nil
		},
		Compare: Complex.compare,
		Binary:  Complex.binary,
		Unary:   func(c Complex, _ *Machine, op Op) (Value, error) { return signOp(op, c, MakeComplex(-c.Value)), nil },
		Ops:     []Op{parse.Add, parse.Sub, parse.Mult, parse.Div, parse.Pow, parse.USub, parse.UAdd},
		Methods: []Method[Complex]{
			getter("__abs__", func(c Complex) Value { return Float(libm.Hypot(real(c.Value), imag(c.Value))) }),
			getter("__complex__", func(c Complex) Value { return c }),
			getter("conjugate", func(c Complex) Value { return MakeComplex(cmplx.Conj(c.Value)) }),
			{"__format__(spec, /)", func(c Complex, m *Machine, args Tuple, _ Kwargs) (Value, error) { return formatMethod(c, m, args, nil) }},
		},
		Fields: []Field[Complex]{
			constantField("real", func(c Complex) Value { return Float(real(c.Value)) }),
			constantField("imag", func(c Complex) Value { return Float(imag(c.Value)) }),
		},
	}
}

func newComplex(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	first, second := cmp.Or(args[0], Value(False)), args[1]
	if s, ok := Unwrap(first).(Str); ok {
		if second != nil {
			return nil, TypeError.Errorf("complex() can't take second arg if first is a string")
		}
		c, err := text.ParseComplex(string(s))
		return result(MakeComplex(c), m.TextError(err))
	}
	if second != nil && IsInstance(second, StrType) {
		return nil, TypeError.Errorf("complex() second arg can't be a string")
	}
	a, aComplex, err := m.complexPart(first, "first argument must be a string or a number")
	if err != nil || second == nil {
		return result(MakeComplex(a), err)
	}
	b, bComplex, err := m.complexPart(second, "second argument must be a number")
	re, im := real(a), real(b)
	if bComplex {
		re -= imag(b)
	}
	if aComplex {
		im += imag(a)
	}
	return result(MakeComplex(complex(re, im)), err)
}

func (m *Machine) complexPart(v Value, complaint string) (c complex128, isComplex bool, err error) {
	converted, found, err := m.CallSpecial(v, "__complex__")
	switch c, ok := converted.(Complex); {
	case ok || err != nil:
		return c.Value, true, err
	case found:
		return 0, false, TypeError.Errorf("__complex__ returned non-complex (type %s)", TypeName(converted))
	case !isReal(v):
		return 0, false, TypeError.Errorf("complex() %s, not '%s'", complaint, TypeName(v))
	}
	f, err := m.AsFloat(v)
	return complex(f, 0), false, err
}

func (c Complex) compare(_ *Machine, op Op, other Value) (Value, error) {
	if op != parse.Eq && op != parse.NotEq {
		return NotImplemented, nil
	}
	if y, ok := Unwrap(other).(Complex); ok {
		return Bool((c.Value == y.Value) == (op == parse.Eq)), nil
	}
	z := compareFloat(op, real(c.Value), other)
	if z != NotImplemented && imag(c.Value) != 0 {
		z = Bool(op == parse.NotEq)
	}
	return z, nil
}

func (c Complex) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	operand, ok := Unwrap(other).(Complex)
	x, y := c.Value, operand.Value
	if !ok {
		_, f, ok, err := m.floatOperands(False, other)
		if !ok {
			return result(NotImplemented, err)
		}
		y = complex(f, 0)
	}
	if reflected {
		x, y = y, x
	}
	switch op {
	case parse.Add:
		return MakeComplex(x + y), nil
	case parse.Sub:
		return MakeComplex(x - y), nil
	case parse.Mult:
		return MakeComplex(x * y), nil
	case parse.Div:
		return result(MakeComplex(x/y), checkDivisor(cmplx.Abs(y), "complex division by zero"))
	case parse.Pow:
		return powComplex(x, y)
	}
	return NotImplemented, nil
}

func powComplex(x, y complex128) (Value, error) {
	var z complex128
	switch n := real(y); {
	case x == 0 && (n < 0 || imag(y) != 0):
		return nil, ZeroDivisionError.Errorf("0.0 to a negative or complex power")
	case imag(y) == 0 && n == math.Trunc(n) && math.Abs(n) <= 100:
		z = powBySquaring(x, int(n))
	case x != 0:
		radius, angle := libm.Hypot(real(x), imag(x)), libm.Atan2(imag(x), real(x))
		length, phase := libm.Pow(radius, n), float64(angle*n)
		if imag(y) != 0 {
			length /= libm.Exp(angle * imag(y))
			phase += float64(imag(y) * libm.Log(radius))
		}
		z = complex(length*libm.Cos(phase), length*libm.Sin(phase))
	}
	if cmplx.IsInf(z) {
		return nil, OverflowError.Errorf("complex exponentiation")
	}
	return MakeComplex(z), nil
}

func powBySquaring(x complex128, n int) complex128 {
	if n < 0 {
		return 1 / powBySquaring(x, -n)
	}
	z := complex128(1)
	for ; n > 0; n, x = n>>1, x*x {
		if n&1 == 1 {
			z *= x
		}
	}
	return z
}
