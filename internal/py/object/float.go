package object

import (
	"cmp"
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/libm"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// FloatType is the type of [Float].
var FloatType = NewType("float")

func init() { Define(FloatType, floatSpec) }

func floatSpec() Spec[Value] {
	of := func(v Value) float64 { return float64(v.(Float)) }
	toInt := func(name string, round func(float64) float64) Method[Value] {
		return Method[Value]{name + "()", func(v Value, _ *Machine, _ Tuple, _ Kwargs) (Value, error) { return FloatToInt(round(of(v))) }}
	}
	same := func(v Value) Value { return v }
	return Spec[Value]{
		New:  Constructor("float(x=0, /)", newFloat),
		Repr: func(v Value, _ *Machine) (string, error) { return text.ReprFloat(of(v)), nil },
		Bool: func(v Value, _ *Machine) (bool, error) { return of(v) != 0, nil },
		Hash: func(v Value, _ *Machine) (int64, error) { return HashFloat(of(v)), nil },
		Compare: func(v Value, _ *Machine, op Op, other Value) (Value, error) {
			return compareFloat(op, of(v), other), nil
		},
		Binary: floatBinary,
		Unary: func(v Value, _ *Machine, op Op) (Value, error) {
			return signOp(op, v, Float(-of(v))), nil
		},
		Ops: []Op{parse.Add, parse.Sub, parse.Mult, parse.Div, parse.FloorDiv, parse.Mod, parse.Pow, parse.USub, parse.UAdd},
		Methods: append(divmodMethods(floatDivmod),
			getter("__abs__", func(v Value) Value { return Float(math.Abs(of(v))) }),
			getter("__float__", same),
			getter("conjugate", same),
			getter("hex", func(v Value) Value { return Str(text.HexFloat(of(v))) }),
			getter("is_integer", func(v Value) Value { return Bool(math.Mod(of(v), 1) == 0) }),
			toInt("__int__", math.Trunc), toInt("__trunc__", math.Trunc),
			toInt("__floor__", math.Floor), toInt("__ceil__", math.Ceil),
			Method[Value]{"__format__(spec, /)", formatMethod},
			Method[Value]{"__round__(ndigits=None, /)", roundFloat},
			Method[Value]{"as_integer_ratio()", floatRatio},
		),
		ClassMethods: []Method[*Type]{classMethod("fromhex(string, /)", floatFromHex)},
		Fields:       []Field[Value]{constantField("real", same), constantField("imag", func(Value) Value { return Float(0) })},
	}
}

// signOp is the unary operator of a number that has no bits to invert.
func signOp(op Op, v, negated Value) Value {
	switch op {
	case parse.UAdd:
		return v
	case parse.USub:
		return negated
	}
	return NotImplemented
}

func newFloat(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	x := args[0]
	if x == nil {
		return Float(0), nil
	}
	if TypeOf(x).class != nil {
		if v, found, err := m.CallSpecial(x, "__float__"); err != nil || found && TypeOf(v) == FloatType {
			return v, err
		}
	}
	if isReal(x) {
		return m.toFloat(x)
	}
	s, alphabet, ok := TextOf(x)
	if !ok {
		return nil, TypeError.Errorf("float() argument must be a string or a real number, not '%s'", TypeName(x))
	}
	f, err := alphabet.ParseFloat(s)
	return result(Float(f), m.TextError(err))
}

func isReal(v Value) bool { return TypeOf(v).Lookup("__float__") != nil || IsIndex(v) }

func (m *Machine) toFloat(v Value) (Value, error) {
	f, err := m.AsFloat(v)
	return result(Float(f), err)
}

// FloatToInt returns int(f).
func FloatToInt(f float64) (Value, error) {
	switch {
	case math.Abs(f) < 1<<63:
		return MakeInt(int64(f)), nil
	case math.IsNaN(f):
		return nil, ValueError.Errorf("cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return nil, OverflowError.Errorf("cannot convert float infinity to integer")
	}
	n, _ := big.NewFloat(f).Int(nil)
	return starlark.MakeBigInt(n), nil
}

// HashFloat returns hash(f).
func HashFloat(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case math.IsInf(f, 0):
		return int64(math.Copysign(314159, f))
	}
	// Multiplying by two modulo 2**61-1 is a rotation of 61 bits.
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa, turn := int64(fraction*(1<<53)), ((exponent-53)%61+61)%61
	h := mantissa<<turn&hashModulus | mantissa>>(61-turn)
	if f < 0 {
		h = -h
	}
	return validHash(h)
}

// compareFloat compares exactly, even with an int that no float can hold.
func compareFloat(op Op, x float64, other Value) Value {
	y, isFloat := Unwrap(other).(Float)
	i, isInt := intOf(other)
	switch {
	case !isFloat && !isInt:
		return NotImplemented
	case math.IsNaN(x) || math.IsNaN(float64(y)):
		return Bool(op == parse.NotEq)
	case isFloat:
		return Ordered(op, cmp.Compare(x, float64(y)))
	}
	if n, ok := i.Int64(); ok && magnitudeBits(n) <= 53 {
		return Ordered(op, cmp.Compare(x, float64(n)))
	}
	return Ordered(op, big.NewFloat(x).Cmp(new(big.Float).SetInt(i.BigInt())))
}

// floatOperands converts two numbers; ok is false if either is not a float or an int.
func (m *Machine) floatOperands(x, y Value) (a, b float64, ok bool, err error) {
	for _, v := range [...]Value{x, y} {
		switch Unwrap(v).(type) {
		case Float, Int, Bool:
		default:
			return 0, 0, false, nil
		}
	}
	if a, err = m.AsFloat(x); err == nil {
		b, err = m.AsFloat(y)
	}
	return a, b, err == nil, err
}

func floatBinary(self Value, m *Machine, op Op, other Value, reflected bool) (Value, error) {
	x, y, ok, err := m.floatOperands(self, other)
	if !ok {
		return result(NotImplemented, err)
	}
	if reflected {
		x, y = y, x
	}
	return FloatOp(op, x, y)
}

// FloatOp returns x op y, or NotImplemented.
func FloatOp(op Op, x, y float64) (Value, error) {
	switch op {
	case parse.Add:
		return Float(x + y), nil
	case parse.Sub:
		return Float(x - y), nil
	case parse.Mult:
		return Float(x * y), nil
	case parse.Div:
		return result(Float(x/y), checkDivisor(y, "float division by zero"))
	case parse.FloorDiv:
		q, _ := floorDivModFloat(x, y)
		return result(q, checkDivisor(y, "float floor division by zero"))
	case parse.Mod:
		_, r := floorDivModFloat(x, y)
		return result(r, checkDivisor(y, "float modulo"))
	case parse.Pow:
		return powFloat(x, y)
	}
	return NotImplemented, nil
}

func checkDivisor(y float64, message string) error {
	if y == 0 {
		return ZeroDivisionError.Errorf("%s", message)
	}
	return nil
}

func floorDivModFloat(x, y float64) (q, r Float) {
	mod := math.Mod(x, y)
	div := (x - mod) / y
	if mod == 0 {
		mod = math.Copysign(0, y)
	} else if (y < 0) != (mod < 0) {
		mod, div = mod+y, div-1
	}
	if div == 0 {
		return Float(math.Copysign(0, x/y)), Float(mod)
	}
	floor := math.Floor(div)
	if div-floor > 0.5 { // div is an integer but for rounding
		floor++
	}
	return Float(floor), Float(mod)
}

func floatDivmod(m *Machine, x, y Value) (Value, error) {
	a, b, ok, err := m.floatOperands(x, y)
	if !ok {
		return result(NotImplemented, err)
	}
	q, r := floorDivModFloat(a, b)
	return result(Tuple{q, r}, checkDivisor(b, "float divmod()"))
}

func powFloat(x, y float64) (Value, error) {
	finite := math.Abs(x) <= math.MaxFloat64 && math.Abs(y) <= math.MaxFloat64
	switch {
	case finite && x == 0 && y < 0:
		return nil, ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power")
	case finite && x < 0 && y != math.Trunc(y):
		return powComplex(complex(x, 0), complex(y, 0))
	}
	z := libm.Pow(x, y)
	if finite && math.IsInf(z, 0) {
		return nil, OverflowError.With(MakeInt(34), Str("Numerical result out of range"))
	}
	return Float(z), nil
}

func roundFloat(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	f := float64(v.(Float))
	if !Given(args[0]) {
		return FloatToInt(math.RoundToEven(f))
	}
	places, err := m.clampedIndex(args[0])
	if err != nil {
		return nil, err
	}
	rounded := text.RoundFloat(f, places)
	if math.IsInf(rounded, 0) && !math.IsInf(f, 0) {
		return nil, OverflowError.Errorf("rounded value too large to represent")
	}
	return Float(rounded), nil
}

func floatRatio(v Value, _ *Machine, _ Tuple, _ Kwargs) (Value, error) {
	switch f := float64(v.(Float)); {
	case math.IsNaN(f):
		return nil, ValueError.Errorf("cannot convert NaN to integer ratio")
	case math.IsInf(f, 0):
		return nil, OverflowError.Errorf("cannot convert Infinity to integer ratio")
	default:
		r := new(big.Rat).SetFloat64(f)
		return Tuple{starlark.MakeBigInt(r.Num()), starlark.MakeBigInt(r.Denom())}, nil
	}
}

func floatFromHex(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	s, ok := Unwrap(args[0]).(Str)
	if !ok {
		return nil, TypeError.Errorf("bad argument type for built-in operation")
	}
	f, err := text.ParseHexFloat(string(s))
	return result(Float(f), m.TextError(err))
}
