package libm

import "math"

var (
	ln2  = pair{math.Ln2, 2.3190468138462996e-17}
	ln10 = pair{math.Ln10, -2.1707562233822494e-16}
)

// expm1 returns e**x - 1 for x up to about 0.35 in size.
func expm1(x pair) pair { return x.mul(series(x, 17, func(n float64) float64 { return n + 1 })) }

func exp(x pair) float64 {
	k := math.Round(x.hi / math.Ln2)
	return math.Ldexp(expm1(x.add(ln2.mul(exact(-k)))).add(exact(1)).hi, int(k))
}

// log refines Go's estimate by one step of Newton's method.
func log(x float64) pair {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = 2*m, k-1
	}
	guess := math.Log1p(m - 1)
	step := exact(m-1).add(expm1(exact(guess)).neg()).hi / m
	return ln2.mul(exact(float64(k))).add(sum(guess, step))
}

// outOfRange is beyond the logarithm of any float.
const outOfRange = 800

// Exp returns e**x.
func Exp(x float64) float64 {
	if math.Abs(x) < outOfRange {
		return exp(exact(x))
	}
	return math.Exp(x)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return logBase(x, exact(1)) }

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 { return logBase(x, ln2) }

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 { return logBase(x, ln10) }

func logBase(x float64, unit pair) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return log(x).div(unit).hi
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case !ordinary(x) || !moderate(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	}
	sign := 1.0
	if x < 0 && math.Mod(y, 2) != 0 {
		sign = -1
	}
	exponent := log(math.Abs(x)).mul(exact(y))
	if math.Abs(exponent.hi) >= outOfRange {
		return sign * math.Exp(exponent.hi)
	}
	return sign * exp(exponent)
}

// Hypot returns the square root of x*x + y*y.
func Hypot(x, y float64) float64 {
	if !moderate(x) || !moderate(y) {
		return math.Hypot(x, y)
	}
	return times(x, x).add(times(y, y)).sqrt().hi
}
