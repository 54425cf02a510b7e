// Package libm computes elementary functions to the nearest float64.
//
// Go's math package may be off in the last digit, which a script would print.
// The C libraries under CPython almost always round correctly, so working in
// twice the precision and rounding once gives CPython's results, on every CPU.
package libm

import "math"

// A wide is the unevaluated sum of two floats: about 106 bits.
type wide struct{ hi, lo float64 }

func exactSum(a, b float64) wide {
	s := a + b
	v := s - a
	return wide{s, (a - (s - v)) + (b - v)}
}

func (a wide) add(b wide) wide {
	s := exactSum(a.hi, b.hi)
	return exactSum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	p := float64(a.hi * b.hi) // the conversion forbids fusing
	return exactSum(p, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, math.FMA(a.hi, b.hi, -p))))
}

func (a wide) scale(f float64) wide { return a.mul(wide{hi: f}) }

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return exactSum(q, a.add(b.scale(-q)).hi/b.hi)
}

func ln2() wide { return wide{0.6931471805599453, 2.3190468138462996e-17} }

// expm1 returns e**x - 1 for |x| <= 1.
func expm1(x wide) wide {
	const halvings = 6
	x = x.scale(1.0 / (1 << halvings))
	// Horner's rule on 10! times the Taylor series keeps the coefficients exact.
	sum, coefficient := x, 1.0
	for k := 10.0; k > 1; k-- {
		coefficient *= k
		sum = sum.add(wide{hi: coefficient}).mul(x)
	}
	sum = sum.div(wide{hi: coefficient})
	for range halvings {
		sum = sum.mul(sum.add(wide{hi: 2}))
	}
	return sum
}

func exp(x wide) float64 {
	if math.Abs(x.hi) > 750 {
		return math.Exp(x.hi)
	}
	k := math.Round(x.hi / math.Ln2)
	return math.Ldexp(expm1(x.add(ln2().scale(-k))).add(wide{hi: 1}).hi, int(k))
}

// log takes a finite, positive x.
func log(x float64) wide {
	f, k := math.Frexp(x)
	if f < math.Sqrt2/2 {
		f, k = f*2, k-1
	}
	// One Newton step doubles the digits of the guess.
	guess := math.Log(f)
	step := expm1(wide{hi: -guess}).scale(f).add(wide{hi: f - 1})
	return ln2().scale(float64(k)).add(step.add(wide{hi: guess}))
}

func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Pow is [math.Pow], correctly rounded.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case !ordinary(math.Abs(x)) || !(math.Abs(y) < 1e300) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	return exp(log(math.Abs(x)).scale(y))
}

// Exp is [math.Exp], correctly rounded.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(wide{hi: x})
}

// Log is [math.Log], correctly rounded.
func Log(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log2 is [math.Log2], correctly rounded.
func Log2(x float64) float64 { return logInBase(x, 2) }

// Log10 is [math.Log10], correctly rounded.
func Log10(x float64) float64 { return logInBase(x, 10) }

func logInBase(x, base float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return log(x).div(log(base)).hi
}

// Hypot is [math.Hypot], correctly rounded.
func Hypot(x, y float64) float64 {
	guess := math.Hypot(x, y)
	if !ordinary(guess) {
		return guess
	}
	h, k := math.Frexp(guess)
	x, y = math.Ldexp(x, -k), math.Ldexp(y, -k)
	residue := wide{hi: x}.scale(x).add(wide{hi: y}.scale(y)).add(wide{hi: h}.scale(-h))
	return math.Ldexp(h+residue.hi/(2*h), k)
}

// Sincos is [math.Sincos], correctly rounded for |x| below a billion.
func Sincos(x float64) (sin, cos float64) {
	if x == 0 || !(math.Abs(x) < 1e9) {
		return math.Sincos(x)
	}
	quarter := math.Round(x / (math.Pi / 2))
	r := wide{hi: x}
	for _, part := range [...]float64{1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33} {
		r = r.add(wide{hi: part}.scale(-quarter))
	}
	s, c, minusSquare := wide{hi: 1}, wide{hi: 1}, r.mul(r).scale(-1)
	for k := 22.0; k > 0; k -= 2 {
		s = s.mul(minusSquare).div(wide{hi: k * (k + 1)}).add(wide{hi: 1})
		c = c.mul(minusSquare).div(wide{hi: k * (k - 1)}).add(wide{hi: 1})
	}
	sin, cos = s.mul(r).hi, c.hi
	for range int64(quarter) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}
