package ndarray

// This file lists the element-wise operations.

import (
	"math"
	"sync"

	"github.com/aclsh/aclsh/internal/py/libm"
)

// A Ufunc is an operation on each element of one or two arrays.
type Ufunc uint8

// The operations that Go code names. [Ufuncs] counts the others too.
const (
	Add Ufunc = iota
	Subtract
	Multiply
	Divide
	FloorDivide
	Remainder
	Power
	BitwiseAnd
	BitwiseOr
	BitwiseXor
	LeftShift
	RightShift
	Maximum
	Minimum
	FMax
	FMin
	NextAfter

	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual

	LogicalAnd
	LogicalOr
	LogicalXor
	LogicalNot

	Negative
	Positive
	Invert
	Absolute
	Square
	Sqrt
	Rint
	IsNaN
	IsInf
	IsFinite
)

// Ufuncs returns the number of operations, which are Ufunc(0) and on.
func Ufuncs() int { return len(definitions()) }

func (f Ufunc) definition() *definition { return &definitions()[f] }

var definitions = sync.OnceValue(func() []definition {
	const noMinus = "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, or the logical_xor function instead."
	const noNegative = "The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or the logical_not function instead."
	and, or := binary(func(x, y uint64) uint64 { return x & y }), binary(func(x, y uint64) uint64 { return x | y })
	xor, not := binary(func(x, y uint64) uint64 { return x ^ y }), unary(func(x uint64) uint64 { return x ^ 1 })
	same := loop(func(out, x, _ []word) { copy(out, x) })
	never, always := unary(func(uint64) uint64 { return 0 }), unary(func(uint64) uint64 { return 1 })
	minus := numeric("subtract", 2, binary(subtract[int64]), binary(subtract[uint64]), binary(subtract[float64]))
	plus := numeric("add", 2, binary(add[int64]), binary(add[uint64]), binary(add[float64]))
	times := numeric("multiply", 2, binary(multiply[int64]), binary(multiply[uint64]), binary(multiply[float64]))
	raise := numeric("power", 2, binary(power[int64]), binary(power[uint64]), binary(libm.Pow))

	return append([]definition{
		Add:         plus.withIdentity(0, or),
		Subtract:    minus.refusingBool(noMinus),
		Multiply:    times.withIdentity(1, and),
		Divide:      real2("divide", func(x, y float64) float64 { return x / y }),
		FloorDivide: numeric("floor_divide", 2, binary(floorDivide[int64]), binary(floorDivide[uint64]), binary(floorDivideFloat)),
		Remainder:   numeric("remainder", 2, binary(remainder[int64]), binary(remainder[uint64]), binary(remainderFloat)),
		Power:       raise.orQuickly(binary(math.Pow)),
		BitwiseAnd:  numeric("bitwise_and", 2, and, and, nil).withIdentity(-1, and),
		BitwiseOr:   numeric("bitwise_or", 2, or, or, nil).withIdentity(0, or),
		BitwiseXor:  numeric("bitwise_xor", 2, xor, xor, nil).withIdentity(0, xor),
		LeftShift:   numeric("left_shift", 2, binary(shiftLeft[int64]), binary(shiftLeft[uint64]), nil),
		RightShift:  numeric("right_shift", 2, binary(shiftRight[int64]), binary(shiftRight[uint64]), nil),
		Maximum:     total("maximum", 2, binary(greatest[int64]), binary(greatest[uint64]), binary(greatest[float64])),
		Minimum:     total("minimum", 2, binary(least[int64]), binary(least[uint64]), binary(least[float64])),
		FMax:        total("fmax", 2, binary(greatest[int64]), binary(greatest[uint64]), skippingNaN(greatest)),
		FMin:        total("fmin", 2, binary(least[int64]), binary(least[uint64]), skippingNaN(least)),
		NextAfter:   real2("nextafter", math.Nextafter),

		Equal:        comparison("equal", equal[int64], equal[uint64], equal[float64]),
		NotEqual:     comparison("not_equal", notEqual[int64], notEqual[uint64], notEqual[float64]),
		Less:         comparison("less", less[int64], less[uint64], less[float64]),
		LessEqual:    comparison("less_equal", atMost[int64], atMost[uint64], atMost[float64]),
		Greater:      comparison("greater", greater[int64], greater[uint64], greater[float64]),
		GreaterEqual: comparison("greater_equal", atLeast[int64], atLeast[uint64], atLeast[float64]),

		LogicalAnd: numeric("logical_and", 2, nil, nil, nil).withIdentity(1, and),
		LogicalOr:  numeric("logical_or", 2, nil, nil, nil).withIdentity(0, or),
		LogicalXor: numeric("logical_xor", 2, nil, nil, nil).withIdentity(0, xor),
		LogicalNot: {name: "logical_not", operands: 1, boolean: not},

		Negative: numeric("negative", 1, unary(negate[int64]), unary(negate[uint64]), unary(negate[float64])).refusingBool(noNegative),
		Positive: numeric("positive", 1, same, same, same).refusingBool("ufunc 'positive' does not apply to booleans"),
		Invert:   {name: "invert", operands: 1, boolean: not, signed: unary(invert[int64]), unsigned: unary(invert[uint64])},
		Absolute: total("absolute", 1, unary(func(x int64) int64 { return max(x, -x) }), same, unary(math.Abs)),
		Square:   numeric("square", 1, binary(multiply[int64]), binary(multiply[uint64]), binary(multiply[float64])),
		Sqrt:     real1("sqrt", math.Sqrt),
		Rint:     real1("rint", math.RoundToEven),
		IsNaN:    property("isnan", never, math.IsNaN),
		IsInf:    property("isinf", never, func(x float64) bool { return math.IsInf(x, 0) }),
		IsFinite: property("isfinite", always, func(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }),
	},
		numeric("sign", 1, unary(sign[int64]), unary(sign[uint64]), unary(sign[float64])).refusingBool("ufunc 'sign' does not apply to booleans"),
		property("signbit", nil, math.Signbit),
		total("floor", 1, same, same, unary(math.Floor)),
		total("ceil", 1, same, same, unary(math.Ceil)),
		total("trunc", 1, same, same, unary(math.Trunc)),
		numeric("fmod", 2, binary(truncatedRest[int64]), binary(truncatedRest[uint64]), binary(math.Mod)),
		numeric("gcd", 2, binary(gcd[int64]), binary(gcd[uint64]), nil),
		numeric("reciprocal", 1, unary(reciprocal[int64]), unary(reciprocal[uint64]), unary(func(x float64) float64 { return 1 / x })),
		real1("fabs", math.Abs), real1("cbrt", math.Cbrt), real2("copysign", math.Copysign), real2("hypot", libm.Hypot),
		real1("exp2", func(x float64) float64 { return libm.Pow(2, x) }), real1("expm1", math.Expm1), real1("log1p", math.Log1p),
		elementary("exp", libm.Exp, math.Exp), elementary("log", libm.Log, math.Log),
		elementary("log2", libm.Log2, math.Log2), elementary("log10", libm.Log10, math.Log10),
		elementary("sin", libm.Sin, math.Sin), elementary("arcsin", libm.Asin, math.Asin),
		elementary("cos", libm.Cos, math.Cos), elementary("arccos", libm.Acos, math.Acos),
		elementary("tan", libm.Tan, math.Tan), elementary("arctan", libm.Atan, math.Atan),
		real2("arctan2", libm.Atan2).orQuickly(binary(math.Atan2)),
		real1("sinh", math.Sinh), real1("cosh", math.Cosh), real1("tanh", math.Tanh),
		real1("arcsinh", math.Asinh), real1("arccosh", math.Acosh), real1("arctanh", math.Atanh),
		real1("deg2rad", func(x float64) float64 { return x * (math.Pi / 180) }),
		real1("rad2deg", func(x float64) float64 { return x * (180 / math.Pi) }),
	)
})

// numeric defines an operation that takes Bool as Int8.
func numeric(name string, operands int, signed, unsigned, float loop) definition {
	return definition{name: name, operands: operands, signed: signed, unsigned: unsigned, float: float}
}

// total defines an operation on every type.
func total(name string, operands int, signed, unsigned, float loop) definition {
	return definition{name: name, operands: operands, boolean: unsigned, signed: signed, unsigned: unsigned, float: float}
}

func real1(name string, f func(float64) float64) definition {
	return numeric(name, 1, nil, nil, unary(f))
}

func real2(name string, f func(x, y float64) float64) definition {
	return numeric(name, 2, nil, nil, binary(f))
}

func elementary(name string, precise, quick func(float64) float64) definition {
	return real1(name, precise).orQuickly(unary(quick))
}

func (d definition) orQuickly(short loop) definition {
	d.short = short
	return d
}

func (d definition) withIdentity(identity int, boolean loop) definition {
	d.identity, d.boolean = &identity, boolean
	return d
}

func (d definition) refusingBool(why string) definition {
	d.boolError = why
	return d
}

func comparison(name string, signed func(x, y int64) bool, unsigned func(x, y uint64) bool, float func(x, y float64) bool) definition {
	d := total(name, 2, predicate(signed), predicate(unsigned), predicate(float))
	d.tests = true
	return d
}

func property(name string, integer loop, holds func(float64) bool) definition {
	d := total(name, 1, integer, integer, predicate(func(x, _ float64) bool { return holds(x) }))
	d.tests = true
	return d
}

func skippingNaN(choose func(x, y float64) float64) loop {
	return binary(func(x, y float64) float64 {
		if math.IsNaN(x) {
			return y
		}
		if math.IsNaN(y) {
			return x
		}
		return choose(x, y)
	})
}
