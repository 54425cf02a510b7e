package ptx

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

const (
	pi = 0x1.921fb54442d18p+1 // the nearest float64

	// turnTable holds the bits of 1/2π after one word of zeros: enough for the
	// largest exponent, and a window of four words beyond it.
	turnTable = "turns_per_radian"
	turnWords = 21
)

func turnTableText() string {
	const bits = 64 * (turnWords + 1) // of π, with some to spare
	one := new(big.Int).Lsh(big.NewInt(1), bits)
	arccot := func(x int64) *big.Int {
		sum, power := new(big.Int), new(big.Int).Quo(one, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
		return sum
	}
	// Machin's formula: 2π = 32 arccot 5 - 8 arccot 239.
	turn := new(big.Int).Lsh(arccot(5), 5)
	turn.Sub(turn, new(big.Int).Lsh(arccot(239), 3))
	inverse := new(big.Int).Lsh(one, 64*(turnWords-1))
	data := inverse.Quo(inverse, turn).FillBytes(make([]byte, 8*turnWords))

	words := make([]string, turnWords)
	for i := range words {
		words[i] = fmt.Sprintf("0x%X", data[8*i:8*i+8])
	}
	return fmt.Sprintf(".global .align 8 .u64 %s[%d] = {%s};\n", turnTable, turnWords, strings.Join(words, ", "))
}

// turns returns the fraction of a turn in |x| radians, to 128 bits, for |x| of
// 1/2 and more. It multiplies by only those bits of 1/2π that do not give whole
// turns, so it is as exact for 1e300 as for 1 (the method of Payne and Hanek).
func (m calc) turns(x reg) (hi, lo reg) {
	m.library.define(turnTable, turnTableText)
	significand, exponent := m.unpack(x)
	firstBit := m.long("max.s64", m.long("add.s64", exponent, 64), 0)
	address := m.long("mad.lo.s64", m.long("shr.u64", firstBit, 6), 8, m.long("mov.u64", turnTable))
	left := m.word("and.b32", m.word("cvt.u32.u64", firstBit), 63)
	right := m.word("sub.s32", 64, left)
	window := func(i int) reg {
		word, next := m.long("ld.global.u64", at(address, 8*i)), m.long("ld.global.u64", at(address, 8*i+8))
		return m.long("or.b64", m.long("shl.b64", word, left), m.long("shr.u64", next, right))
	}
	middle, below := window(1), m.long("mul.hi.u64", significand, window(2))
	lo = m.long("mad.lo.s64", significand, middle, below)
	hi = m.long("mad.lo.s64", significand, window(0), m.long("mul.hi.u64", significand, middle))
	m.when(m.test("lt.u64", lo, below), "add.s64", hi, hi, 1)
	return hi, lo
}

// sinCos returns the sine and the cosine of x.
func (m calc) sinCos(x reg) (sin, cos reg) {
	// |x| = quadrant * π/2 + r, with r between -π/4 and π/4.
	hi, lo := m.turns(x)
	quadrant := m.long("shr.u64", m.long("add.s64", hi, 1<<61), 62)
	hi = m.long("sub.s64", hi, m.long("shl.b64", quadrant, 62))
	head := m.long("cvt.rn.f64.s64", hi)
	rest := m.long("cvt.rn.f64.s64", m.long("sub.s64", hi, m.long("cvt.rzi.s64.f64", head)))
	rest = m.fma(m.long("cvt.rn.f64.u64", lo), 0x1p-64, rest)
	r := m.round(m.product(pair{head, rest}, pair{pi * 0x1p-63, (math.Pi - pi) * 0x1p-63}))

	small := m.less(m.abs(x), pi/4)
	r = m.pick(small, m.abs(x), m.pick(m.notFinite(x), math.NaN(), r))
	quadrant = m.long("selp.b64", 0, quadrant, small)

	t := m.neg(m.mul(r, r))
	sinR := m.fma(m.mul(r, t), m.series(t, 8, func(n int) float64 { return 1 / factorial(2*n+3) }), r)
	cosR := m.series(t, 10, func(n int) float64 { return 1 / factorial(2*n) })
	turned := func(quadrant reg) reg {
		has := func(bit int) reg { return m.test("ne.s64", m.long("and.b64", quadrant, bit), 0) }
		value := m.pick(has(1), cosR, sinR)
		return m.pick(has(2), m.neg(value), value)
	}
	sin = turned(quadrant)
	return m.pick(m.signBit(x), m.neg(sin), sin), turned(m.long("add.s64", quadrant, 1))
}

func (m calc) sin(x reg) reg {
	sin, _ := m.sinCos(x)
	return sin
}

func (m calc) cos(x reg) reg {
	_, cos := m.sinCos(x)
	return cos
}

func (m calc) tan(x reg) reg {
	sin, cos := m.sinCos(x)
	return m.div(sin, cos)
}

func (m calc) atan2(y, x reg) reg {
	height, width := m.abs(y), m.abs(x)
	steep := m.less(width, height)
	t := m.div(m.pick(steep, width, height), m.pick(steep, height, width))
	t = m.pick(m.equal(height, 0.0), 0.0, m.pick(m.equal(height, width), 1.0, t))

	// Measuring from the diagonal where that is nearer keeps t below tan π/8.
	diagonal := m.less(math.Sqrt2-1, t)
	t = m.pick(diagonal, m.div(m.sub(t, 1.0), m.add(t, 1.0)), t)
	u := m.neg(m.mul(t, t))
	angle := m.fma(m.mul(t, u), m.series(u, 21, func(n int) float64 { return 1 / float64(2*n+3) }), t)

	plusPi := func(part float64, x reg) reg { return m.add(m.add(x, part*(math.Pi-pi)), part*pi) }
	angle = m.pick(diagonal, plusPi(0.25, angle), angle)
	angle = m.pick(steep, plusPi(0.5, m.neg(angle)), angle)
	angle = m.pick(m.signBit(x), plusPi(1, m.neg(angle)), angle)
	return m.pick(m.eitherNaN(x, y), math.NaN(), m.withSign(angle, y))
}

// otherLeg returns the square root of 1 - x².
func (m calc) otherLeg(x reg) reg { return m.sqrt(m.fma(m.neg(x), x, 1.0)) }

func (m calc) atan(x reg) reg { return m.atan2(x, m.constant(1)) }
func (m calc) asin(x reg) reg { return m.atan2(x, m.otherLeg(x)) }
func (m calc) acos(x reg) reg { return m.atan2(m.otherLeg(x), x) }
