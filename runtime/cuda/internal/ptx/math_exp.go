package ptx

import "math"

// Each constant's nearest float64, from which the compiler's exact arithmetic
// on constants gives the rest.
const (
	ln2    = 0x1.62e42fefa39efp-1
	log2E  = 0x1.71547652b82fep+0
	log10E = 0x1.bcb7b1526e50ep-2
	third  = 0x1.5555555555555p-2
)

// reduceExp returns k and p for which exp(x) = 2**k * (1 + p).
func (m calc) reduceExp(x pair) (k reg, p pair) {
	whole := m.rint(m.mul(x.hi, log2E))
	r := m.fma(whole, -ln2, x.hi)
	rest := m.fma(whole, -(math.Ln2 - ln2), x.lo)
	tail := m.mul(m.mul(r, r), m.series(r, 13, func(n int) float64 { return 1 / factorial(n+2) }))
	return m.long("cvt.rzi.s64.f64", whole), pair{r, m.add(tail, m.fma(rest, m.add(r, tail), rest))}
}

// expOfPair is accurate enough that a result which a float64 can hold, such as
// 10.0 ** 2, comes out exactly.
func (m calc) expOfPair(x pair) reg {
	const limit = 750.0 // exp is 0 or infinite by then
	hi := x.hi.(reg)
	k, p := m.reduceExp(pair{m.clamp(hi, limit), m.pick(m.less(m.abs(hi), limit), x.lo, 0.0)})
	head := m.sum(1.0, p.hi)
	return m.scale(m.add(head.hi, m.add(head.lo, p.lo)), m.long("max.s64", k, -2000))
}

func (m calc) exp(x reg) reg { return m.expOfPair(pair{x, 0.0}) }

func (m calc) expm1(x reg) reg {
	const limit = 40.0 // beyond it, either the 1 or the power is lost in rounding
	k, p := m.reduceExp(pair{m.clamp(x, limit), 0.0})
	power := m.scale(m.constant(1), k)
	result := m.fma(power, p.lo, m.fma(power, p.hi, m.sub(power, 1.0)))
	return m.withSign(m.pick(m.less(limit, x), m.exp(x), result), x)
}

// logPair returns the logarithm of a finite x above 0.
func (m calc) logPair(x reg) pair {
	// x = 2**k * f, with f between the square roots of 1/2 and 2.
	subnormal := m.less(x, 0x1p-1022)
	x = m.pick(subnormal, m.mul(x, 0x1p54), x)
	exponent := m.long("shr.s64", m.long("sub.s64", x, math.Float64bits(math.Sqrt2/2)), 52)
	f := m.long("sub.s64", x, m.long("shl.b64", exponent, 52))
	k := m.sub(m.long("cvt.rn.f64.s64", exponent), m.pick(subnormal, 54.0, 0.0))

	// log f = s + s**3/12 + s**5/80 + ..., where s = 2(f-1)/(f+1).
	u := m.sub(f, 1.0)
	inverse := m.div(2.0, m.add(f, 1.0))
	s := m.mul(u, inverse)
	sRest := m.mul(inverse, m.fma(m.mul(s, -0.5), u, m.sub(u, s)))
	square := m.mul(s, s)
	tail := m.series(square, 11, func(n int) float64 { return math.Ldexp(1/float64(2*n+3), -2*n-2) })
	tail = m.fma(square, m.fma(s, tail, m.mul(sRest, 0.25)), sRest)

	whole := m.product(pair{k, 0.0}, pair{ln2, math.Ln2 - ln2})
	head := m.sum(whole.hi, s)
	return m.sum(head.hi, m.add(m.add(head.lo, whole.lo), tail))
}

// logCases returns result, or what a logarithm is where logPair does not apply.
func (m calc) logCases(x, result reg) reg {
	result = m.pick(m.notFinite(x), x, result)
	return m.pick(m.less(x, 0.0), math.NaN(), m.pick(m.equal(x, 0.0), math.Inf(-1), result))
}

func (m calc) log(x reg) reg { return m.logCases(x, m.round(m.logPair(x))) }

func (m calc) log2(x reg) reg {
	return m.logCases(x, m.round(m.product(m.logPair(x), pair{log2E, math.Log2E - log2E})))
}

func (m calc) log10(x reg) reg {
	return m.logCases(x, m.round(m.product(m.logPair(x), pair{log10E, math.Log10E - log10E})))
}

func (m calc) log1p(x reg) reg {
	u := m.add(x, 1.0)
	lost := m.div(m.sub(x, m.sub(u, 1.0)), u)
	log := m.logPair(u)
	return m.logCases(u, m.withSign(m.add(log.hi, m.add(log.lo, lost)), x))
}

func (m calc) pow(x, y reg) reg {
	size := m.abs(x)
	log := m.logPair(size)
	log.hi = m.logCases(size, log.hi.(reg))
	result := m.pick(m.equal(size, 1.0), 1.0, m.expOfPair(m.product(log, pair{y, 0.0})))

	half := m.mul(y, 0.5)
	fractional := m.test("neu.f64", m.rint(y), y)
	odd := m.both(m.equal(m.rint(y), y), m.test("ne.f64", m.rint(half), half))
	result = m.pick(odd, m.withSign(result, x), result)
	result = m.pick(m.both(fractional, m.both(m.less(x, 0.0), m.less(math.Inf(-1), x))), math.NaN(), result)
	// The two commonest powers are then the same bits as on the CPU.
	result = m.pick(m.equal(y, 2.0), m.mul(x, x), result)
	result = m.pick(m.both(m.equal(y, 0.5), m.less(0.0, x)), m.sqrt(x), result)
	return m.pick(m.equal(y, 0.0), 1.0, result)
}

func (m calc) cbrt(x reg) reg {
	root := m.expOfPair(m.product(m.logPair(m.abs(x)), pair{third, 1.0/3 - third}))
	return m.pick(m.either(m.equal(x, 0.0), m.notFinite(x)), x, m.withSign(root, x))
}

// hugeHyperbolic is sinh or cosh of an x whose exp may overflow though they do not.
func (m calc) hugeHyperbolic(size, otherwise reg) reg {
	root := m.exp(m.mul(size, 0.5))
	return m.pick(m.less(700.0, size), m.mul(m.mul(root, 0.5), root), otherwise)
}

func (m calc) sinh(x reg) reg {
	e := m.expm1(m.abs(x))
	return m.withSign(m.hugeHyperbolic(m.abs(x), m.mul(m.add(e, m.div(e, m.add(e, 1.0))), 0.5)), x)
}

func (m calc) cosh(x reg) reg {
	e := m.exp(m.abs(x))
	return m.hugeHyperbolic(m.abs(x), m.fma(e, 0.5, m.div(0.5, e)))
}

func (m calc) tanh(x reg) reg {
	e := m.expm1(m.mul(m.abs(m.clamp(x, 20)), 2.0))
	return m.withSign(m.div(e, m.add(e, 2.0)), x)
}

// hugeInverse is asinh or acosh of an x whose square may overflow.
func (m calc) hugeInverse(size, otherwise reg) reg {
	return m.pick(m.less(0x1p30, size), m.add(m.log(size), ln2), otherwise)
}

func (m calc) asinh(x reg) reg {
	size, square := m.abs(x), m.mul(x, x)
	excess := m.div(square, m.add(m.sqrt(m.add(square, 1.0)), 1.0))
	return m.withSign(m.hugeInverse(size, m.log1p(m.add(size, excess))), x)
}

func (m calc) acosh(x reg) reg {
	t := m.sub(x, 1.0)
	result := m.hugeInverse(x, m.log1p(m.add(t, m.sqrt(m.fma(t, t, m.add(t, t))))))
	return m.pick(m.less(x, 1.0), math.NaN(), result)
}

func (m calc) atanh(x reg) reg {
	size := m.abs(x)
	return m.withSign(m.mul(m.log1p(m.div(m.add(size, size), m.sub(1.0, size))), 0.5), x)
}

// erfNearZero is for |x| below 1.
func (m calc) erfNearZero(x reg) reg {
	return m.mul(x, m.series(m.neg(m.mul(x, x)), 19, func(n int) float64 {
		return 2 / math.SqrtPi / (factorial(n) * float64(2*n+1))
	}))
}

// erfcTail is for x of 1 and more. It applies the trapezoid rule to
//
//	erfc x = x/π exp(-x²) ∫ exp(-t²) / (t² + x²) dt
//
// which is exact to exp(-π²/step²) once the pole at t = ix is allowed for.
func (m calc) erfcTail(x reg) reg {
	const step = 0.5
	x = m.clamp(x, 30)
	square := m.product(pair{x, 0.0}, pair{x, 0.0})
	sum := m.constant(0)
	for n := 13; n > 0; n-- {
		t := step * float64(n)
		sum = m.add(sum, m.div(2*math.Exp(-t*t), m.add(square.hi, t*t)))
	}
	sum = m.mul(m.fma(sum, x, m.div(1.0, x)), step/math.Pi)
	pole := m.pick(m.less(x, math.Pi/step), m.div(2.0, m.expm1(m.mul(x, 2*math.Pi/step))), 0.0)
	return m.fma(sum, m.expOfPair(pair{m.neg(square.hi), m.neg(square.lo)}), m.neg(pole))
}

func (m calc) erf(x reg) reg {
	return m.pick(m.less(m.abs(x), 1.0), m.erfNearZero(x), m.withSign(m.sub(1.0, m.erfcTail(m.abs(x))), x))
}

func (m calc) erfc(x reg) reg {
	tail := m.erfcTail(m.abs(x))
	return m.pick(m.less(m.abs(x), 1.0), m.sub(1.0, m.erfNearZero(x)), m.pick(m.signBit(x), m.sub(2.0, tail), tail))
}
