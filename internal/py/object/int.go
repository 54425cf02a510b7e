package object

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// The types of integers.
var (
	IntType  = NewType("int")
	BoolType = NewType("bool", IntType)
)

func init() {
	Define(IntType, intSpec)
	Define(BoolType, boolSpec)
}

// getter returns a method without arguments that cannot fail.
func getter[T Value](name string, get func(T) Value) Method[T] {
	return Method[T]{name + "()", func(self T, _ *Machine, _ Tuple, _ Kwargs) (Value, error) { return get(self), nil }}
}

// classMethod returns a method that makes a value of the class it is called on.
func classMethod(signature string, fn Func) Method[*Type] {
	return Method[*Type]{signature, func(t *Type, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
		v, err := fn(m, args, kwargs)
		if err != nil || TypeOf(v) == t {
			return v, err
		}
		return m.Call(t, v)
	}}
}

func intSpec() Spec[Value] {
	plain := func(v Value) Value { return mustInt(v) }
	spec := Spec[Value]{
		New:  Constructor("int(x=0, /, base=10)", newInt),
		Repr: func(v Value, m *Machine) (string, error) { return m.decimal(mustInt(v)) },
		Bool: func(v Value, _ *Machine) (bool, error) { return bool(v.Truth()), nil },
		Hash: func(v Value, _ *Machine) (int64, error) { return hashInt(mustInt(v)), nil },
		Compare: func(v Value, _ *Machine, op Op, other Value) (Value, error) {
			if y, ok := intOf(other); ok {
				return Ordered(op, compareInts(mustInt(v), y)), nil
			}
			return NotImplemented, nil
		},
		Binary: intBinary,
		Unary:  intUnary,
		Methods: append(divmodMethods(intDivmod),
			getter("__abs__", func(v Value) Value { n := mustInt(v).BigInt(); return starlark.MakeBigInt(n.Abs(n)) }),
			getter("as_integer_ratio", func(v Value) Value { return Tuple{mustInt(v), MakeInt(1)} }),
			getter("bit_length", func(v Value) Value { return MakeInt(mustInt(v).BigInt().BitLen()) }),
			getter("bit_count", bitCount),
			Method[Value]{"__float__()", func(v Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return m.toFloat(mustInt(v)) }},
			Method[Value]{"__format__(spec, /)", formatMethod},
			Method[Value]{"__round__(ndigits=None, /)", roundInt},
			Method[Value]{"to_bytes(length=1, byteorder='big', *, signed=False)", intToBytes},
		),
		ClassMethods: []Method[*Type]{classMethod("from_bytes(bytes, byteorder='big', *, signed=False)", intFromBytes)},
		Fields: []Field[Value]{
			constantField("real", plain),
			constantField("imag", func(Value) Value { return MakeInt(0) }),
			constantField("numerator", plain),
			constantField("denominator", func(Value) Value { return MakeInt(1) }),
		},
	}
	for _, name := range []string{"__index__", "__int__", "__trunc__", "__floor__", "__ceil__", "conjugate"} {
		spec.Methods = append(spec.Methods, getter(name, plain))
	}
	return spec
}

func boolSpec() Spec[Value] {
	return Spec[Value]{
		New: Constructor("bool(x=False, /)", func(m *Machine, args Tuple, _ Kwargs) (Value, error) {
			return boolResult(m.flag(args[0]))
		}),
		Repr: func(v Value, _ *Machine) (string, error) { return v.String(), nil },
		Binary: func(v Value, m *Machine, op Op, other Value, reflected bool) (Value, error) {
			z, err := intBinary(v, m, op, other, reflected)
			if _, both := other.(Bool); both && (op == parse.BitAnd || op == parse.BitOr || op == parse.BitXor) {
				return z.Truth(), nil
			}
			return z, err
		},
	}
}

// flag returns the truth of an argument that is false when left out.
func (m *Machine) flag(arg Value) (bool, error) {
	if arg == nil {
		return false, nil
	}
	return m.Truth(arg)
}

// indexOr is [Machine.Index] for an optional argument.
func (m *Machine) indexOr(arg Value, otherwise int) (int, error) {
	if arg == nil {
		return otherwise, nil
	}
	return m.Index(arg)
}

func boolResult(b bool, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return Bool(b), nil
}

// result widens a value and an error, so that a failure comes with a nil Value.
func result[T Value](v T, err error) (Value, error) {
	if err != nil {
		return nil, err
	}
	return v, nil
}

// noResult is the result of a method that returns None.
func noResult(err error) (Value, error) { return result(None, err) }

func newInt(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	x, base := args[0], args[1]
	switch {
	case x == nil && base == nil:
		return MakeInt(0), nil
	case x == nil:
		return nil, TypeError.Errorf("int() missing string argument")
	case base == nil:
		return m.ToInt(x)
	}
	radix, err := m.clampedIndex(base)
	if err != nil {
		return nil, err
	}
	if radix < 0 || radix == 1 || radix > 36 {
		return nil, ValueError.Errorf("int() base must be >= 2 and <= 36, or 0")
	}
	s, alphabet, ok := TextOf(x)
	if !ok {
		return nil, TypeError.Errorf("int() can't convert non-string with explicit base")
	}
	return m.parseInt(s, alphabet, radix)
}

// ToInt returns int(x).
func (m *Machine) ToInt(x Value) (Value, error) {
	switch x := x.(type) {
	case Int:
		return x, nil
	case Float:
		return FloatToInt(float64(x))
	}
	for _, name := range [...]string{"__int__", "__index__", "__trunc__"} {
		if v, found, err := m.CallSpecial(x, name); err != nil {
			return nil, err
		} else if i, ok := intOf(v); ok {
			return i, nil
		} else if found {
			return nil, TypeError.Errorf("%s returned non-int (type %s)", name, TypeName(v))
		}
	}
	if s, alphabet, ok := TextOf(x); ok {
		return m.parseInt(s, alphabet, 10)
	}
	return nil, TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", TypeName(x))
}

func (m *Machine) parseInt(s string, alphabet text.Alphabet, base int) (Value, error) {
	if n, err := strconv.ParseInt(s, 10, 64); err == nil && base == 10 {
		return MakeInt(n), nil
	}
	if err := CheckIntSize(float64(len(s)) * math.Log2(float64(cmp.Or(base, 16)))); err != nil {
		return nil, err
	}
	n, err := alphabet.ParseInt(s, base, m.MaxStrDigits)
	if err != nil {
		return nil, m.TextError(err)
	}
	return starlark.MakeBigInt(n), nil
}

// decimal returns repr(x), within CPython's limit on the number of digits.
func (m *Machine) decimal(x Int) (string, error) {
	if _, small := x.Int64(); small || m.MaxStrDigits == 0 {
		return x.String(), nil
	}
	if x.BigInt().BitLen()/4 <= m.MaxStrDigits {
		if s := x.String(); len(strings.TrimPrefix(s, "-")) <= m.MaxStrDigits {
			return s, nil
		}
	}
	return "", ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", m.MaxStrDigits)
}

// divmodMethods returns __divmod__ and its reflection.
func divmodMethods(divmod func(m *Machine, x, y Value) (Value, error)) []Method[Value] {
	return []Method[Value]{
		{"__divmod__(value, /)", func(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) { return divmod(m, v, args[0]) }},
		{"__rdivmod__(value, /)", func(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) { return divmod(m, args[0], v) }},
	}
}

func intDivmod(m *Machine, x, y Value) (Value, error) {
	a, aOK := intOf(x)
	b, bOK := intOf(y)
	if !aOK || !bOK {
		return NotImplemented, nil
	}
	q, err := m.IntOp(parse.FloorDiv, a, b)
	if err != nil {
		return nil, err
	}
	r, err := m.IntOp(parse.Mod, a, b)
	return result(Tuple{q, r}, err)
}

// PowMod returns pow(base, exponent, modulus).
func (m *Machine) PowMod(base, exponent, modulus Value) (Value, error) {
	if TypeOf(base).class != nil {
		if z, found, err := m.CallSpecial(base, "__pow__", exponent, modulus); found && z != NotImplemented {
			return z, err
		}
	}
	var operands [3]*big.Int
	for i, v := range [...]Value{base, exponent, modulus} {
		if n, ok := intOf(v); ok {
			operands[i] = n.BigInt()
		} else if IsInstance(v, FloatType) {
			return nil, TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers")
		}
	}
	if slices.Contains(operands[:], nil) {
		return nil, TypeError.Errorf("unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'",
			TypeName(base), TypeName(exponent), TypeName(modulus))
	}
	return m.powMod(operands[0], operands[1], operands[2])
}

func bitCount(v Value) Value {
	n := 0
	for _, word := range mustInt(v).BigInt().Bits() {
		n += bits.OnesCount(uint(word))
	}
	return MakeInt(n)
}

func roundInt(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	places, err := m.clampedIndex(cmp.Or(args[0], Value(False)))
	if err != nil || places >= 0 {
		return result(mustInt(v), err)
	}
	n := mustInt(v).BigInt()
	if places < -n.BitLen() {
		return MakeInt(0), nil
	}
	return Aside(m, n.BitLen() > LongIntBits, func() (Value, error) {
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(-places)), nil)
		return starlark.MakeBigInt(unit.Mul(unit, text.DivideToNearest(n, unit))), nil
	})
}

// intLayout reads the byteorder and signed arguments of the named method.
func (m *Machine) intLayout(method string, byteOrder, sign Value) (little, signed bool, err error) {
	order, err := AsString(cmp.Or(byteOrder, Value(Str("big"))), method+"() argument 'byteorder'")
	if err != nil {
		return false, false, err
	}
	if order != "little" && order != "big" {
		return false, false, ValueError.Errorf("byteorder must be either 'little' or 'big'")
	}
	signed, err = m.flag(sign)
	return order == "little", signed, err
}

func intToBytes(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	size, err := m.indexOr(args[0], 1)
	if err != nil {
		return nil, err
	}
	little, signed, err := m.intLayout("to_bytes", args[1], args[2])
	n := mustInt(v).BigInt()
	negative := n.Sign() < 0
	if negative {
		n.Not(n)
	}
	needed := n.BitLen()
	if signed && needed > 0 {
		needed++
	}
	switch {
	case err != nil:
		return nil, err
	case size < 0:
		return nil, ValueError.Errorf("length argument must be non-negative")
	case negative && !signed:
		return nil, OverflowError.Errorf("can't convert negative int to unsigned")
	case (needed+7)/8 > size:
		return nil, OverflowError.Errorf("int too big to convert")
	}
	if err := m.Reserve(size); err != nil {
		return nil, err
	}
	data := n.FillBytes(make([]byte, size))
	for i := 0; negative && i < size; i++ {
		data[i] = ^data[i]
	}
	if little {
		slices.Reverse(data)
	}
	return NewBytes(data), nil
}

func intFromBytes(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	little, signed, err := m.intLayout("from_bytes", args[1], args[2])
	if err != nil {
		return nil, err
	}
	data, err := m.copyBytes(args[0], BytesType)
	if err != nil {
		return nil, err
	}
	if little {
		slices.Reverse(data)
	}
	n := new(big.Int).SetBytes(data)
	if signed && len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(data))))
	}
	return result(starlark.MakeBigInt(n), CheckIntSize(float64(n.BitLen())))
}
