package ptx

import (
	"fmt"
	"math"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/ir"
)

// The math functions are written here as Go that emits PTX. They compute every
// case and then pick one, since threads that branch apart take turns anyway.
// Their coefficients are plain Taylor series: a few more terms than a fitted
// polynomial needs, but nothing to take on trust.

// A library holds the functions that one kernel calls.
type library struct {
	text    strings.Builder
	defined map[string]bool
}

var exactOps = [...]string{
	ir.Neg: "neg.f64", ir.Abs: "abs.f64", ir.Sqrt: "sqrt.rn.f64",
	ir.Floor: "cvt.rmi.f64.f64", ir.Ceil: "cvt.rpi.f64.f64", ir.Rint: "cvt.rni.f64.f64",
}

// call writes f(x, y) into a. A unary function ignores y.
func (l *library) call(a *asm, f ir.MathFunc, x, y reg) reg {
	switch {
	case int(f) < len(exactOps):
		return a.long(exactOps[f], x)
	case f == ir.Copysign:
		return a.long("copysign.f64", y, x)
	case !f.Binary():
		y = x
	}
	name := "math_" + f.String()
	l.define(name, func() string {
		m := calc{new(asm), l}
		m.emit("mov.b64", "%result", m.compute(f, "%x", "%y"))
		return m.function(fmt.Sprintf(".func (.reg .b64 %%result) %s(.reg .b64 %%x, .reg .b64 %%y)", name))
	})
	result := a.reg(b64)
	a.emit("call", "("+result+")", name, "("+x+", "+y+")")
	return result
}

// define adds a named piece of text once, after whatever it needs.
func (l *library) define(name string, text func() string) {
	if l.defined[name] {
		return
	}
	if l.defined == nil {
		l.defined = map[string]bool{}
	}
	l.defined[name] = true
	definition := text()
	l.text.WriteString(definition + "\n")
}

// A calc writes float64 arithmetic.
type calc struct {
	*asm
	library *library
}

func (m calc) compute(f ir.MathFunc, x, y reg) reg {
	switch f {
	case ir.Fmod:
		return m.fmod(x, y)
	case ir.Pow:
		return m.pow(x, y)
	case ir.Hypot:
		return m.hypot(x, y)
	case ir.Atan2:
		return m.atan2(x, y)
	}
	return [...]func(calc, reg) reg{
		ir.Exp: calc.exp, ir.Expm1: calc.expm1, ir.Cbrt: calc.cbrt,
		ir.Log: calc.log, ir.Log1p: calc.log1p, ir.Log2: calc.log2, ir.Log10: calc.log10,
		ir.Sin: calc.sin, ir.Cos: calc.cos, ir.Tan: calc.tan,
		ir.Asin: calc.asin, ir.Acos: calc.acos, ir.Atan: calc.atan,
		ir.Sinh: calc.sinh, ir.Cosh: calc.cosh, ir.Tanh: calc.tanh,
		ir.Asinh: calc.asinh, ir.Acosh: calc.acosh, ir.Atanh: calc.atanh,
		ir.Erf: calc.erf, ir.Erfc: calc.erfc,
	}[f](m, x)
}

func (m calc) add(x, y operand) reg    { return m.long("add.rn.f64", x, y) }
func (m calc) sub(x, y operand) reg    { return m.long("sub.rn.f64", x, y) }
func (m calc) mul(x, y operand) reg    { return m.long("mul.rn.f64", x, y) }
func (m calc) div(x, y operand) reg    { return m.long("div.rn.f64", x, y) }
func (m calc) fma(x, y, z operand) reg { return m.long("fma.rn.f64", x, y, z) }
func (m calc) neg(x operand) reg       { return m.long("neg.f64", x) }
func (m calc) abs(x operand) reg       { return m.long("abs.f64", x) }
func (m calc) sqrt(x operand) reg      { return m.long("sqrt.rn.f64", x) }
func (m calc) rint(x operand) reg      { return m.long("cvt.rni.f64.f64", x) }
func (m calc) constant(x float64) reg  { return m.long("mov.f64", x) }

// withSign returns x with the sign of sign.
func (m calc) withSign(x, sign reg) reg { return m.long("copysign.f64", sign, x) }

func (m calc) less(x, y operand) reg  { return m.test("lt.f64", x, y) }
func (m calc) equal(x, y operand) reg { return m.test("eq.f64", x, y) }
func (m calc) eitherNaN(x, y reg) reg { return m.test("nan.f64", x, y) }
func (m calc) signBit(x reg) reg      { return m.test("lt.s64", x, 0) }
func (m calc) notFinite(x reg) reg    { return m.test("geu.f64", m.abs(x), math.Inf(1)) }

// pick is p ? x : y.
func (m calc) pick(p reg, x, y operand) reg { return m.long("selp.f64", x, y, p) }

// clamp limits x to [-limit, limit], and keeps a NaN.
func (m calc) clamp(x reg, limit float64) reg {
	return m.pick(m.less(limit, m.abs(x)), m.withSign(m.constant(limit), x), x)
}

// series returns the sum of coefficient(n) * x**n for n below terms.
func (m calc) series(x reg, terms int, coefficient func(n int) float64) reg {
	sum := m.constant(coefficient(terms - 1))
	for n := terms - 2; n >= 0; n-- {
		sum = m.fma(sum, x, coefficient(n))
	}
	return sum
}

func factorial(n int) float64 {
	product := 1.0
	for ; n > 1; n-- {
		product *= float64(n)
	}
	return product
}

// scale returns x * 2**k for an integer k of at most 2,044 either way. It takes
// two steps, as 2**k itself may not be a float.
func (m calc) scale(x, k reg) reg {
	power := func(k reg) reg { return m.long("shl.b64", m.long("add.s64", k, 1023), 52) }
	half := m.long("shr.s64", k, 1)
	return m.mul(m.mul(x, power(half)), power(m.long("sub.s64", k, half)))
}

// unpack returns the integers for which |x| = significand * 2**exponent.
func (m calc) unpack(x reg) (significand, exponent reg) {
	field := m.long("bfe.u64", x, 52, 11)
	leadingOne := m.long("shl.b64", m.long("min.u64", field, 1), 52)
	return m.long("or.b64", m.long("bfe.u64", x, 0, 52), leadingOne), m.long("sub.s64", m.long("max.u64", field, 1), 1075)
}

// A pair is the unrounded sum hi + lo, which has twice a float64's precision.
type pair struct{ hi, lo operand }

// sum adds exactly, if x is the larger or zero.
func (m calc) sum(x, y operand) pair {
	hi := m.add(x, y)
	return pair{hi, m.add(m.sub(x, hi), y)}
}

func (m calc) product(x, y pair) pair {
	hi := m.mul(x.hi, y.hi)
	return pair{hi, m.fma(x.hi, y.lo, m.fma(x.lo, y.hi, m.fma(x.hi, y.hi, m.neg(hi))))}
}

func (m calc) round(x pair) reg { return m.add(x.hi, x.lo) }

// fmod is exact: it takes the remainder of the significands, 11 bits at a time.
func (m calc) fmod(x, y reg) reg {
	remainder, xExponent := m.unpack(x)
	divisor, yExponent := m.unpack(y)
	divisor = m.long("max.u64", divisor, 1)
	gap := m.long("max.s64", m.long("sub.s64", xExponent, yExponent), 0)
	again := m.newLabel()
	m.place(again)
	shift := m.long("min.s64", gap, 11)
	m.emit("rem.u64", remainder, m.long("shl.b64", remainder, m.word("cvt.u32.u64", shift)), divisor)
	m.emit("sub.s64", gap, gap, shift)
	m.when(m.test("gt.s64", gap, 0), "bra", again)

	result := m.withSign(m.scale(m.long("cvt.rn.f64.u64", remainder), yExponent), x)
	invalid := m.either(m.notFinite(x), m.test("equ.f64", y, 0.0))
	return m.pick(invalid, math.NaN(), m.pick(m.less(m.abs(x), m.abs(y)), x, result))
}

func (m calc) hypot(x, y reg) reg {
	x, y = m.abs(x), m.abs(y)
	larger := m.long("max.f64", x, y)
	factor := m.pick(m.less(0x1p500, larger), 0x1p-600, m.pick(m.less(larger, 0x1p-500), 0x1p600, 1.0))
	x, y = m.mul(x, factor), m.mul(y, factor)
	return m.pick(m.equal(larger, math.Inf(1)), larger, m.div(m.sqrt(m.fma(x, x, m.mul(y, y))), factor))
}
