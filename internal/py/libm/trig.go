package libm

import "math"

// reducible reports whether three floats of pi are enough for x.
func reducible(x float64) bool { return math.Abs(x) > 0x1p-400 && math.Abs(x) < 0x1p40 }

// sine returns sin(x + quarters*pi/2).
func sine(x float64, quarters int64) pair {
	k, r := math.Round(x*(2/math.Pi)), exact(x)
	for _, part := range [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33} {
		p := times(-k, part)
		r = r.add(exact(p.hi)).add(exact(p.lo))
	}
	quarters += int64(k)
	var s pair
	if square := r.mul(r).neg(); quarters&1 == 0 {
		s = r.mul(series(square, 11, func(n float64) float64 { return 2 * n * (2*n + 1) }))
	} else {
		s = series(square, 11, func(n float64) float64 { return 2 * n * (2*n - 1) })
	}
	if quarters&2 != 0 {
		return s.neg()
	}
	return s
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	return sine(x, 0).hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	return sine(x, 1).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	return sine(x, 0).div(sine(x, 1)).hi
}

// angle refines Go's estimate by what is left after turning (x, y) back by it.
func angle(y, x pair) float64 {
	guess := math.Atan2(y.hi, x.hi)
	if !moderate(y.hi) || !moderate(x.hi) {
		return guess
	}
	sin, cos := sine(guess, 0), sine(guess, 1)
	return guess + y.mul(cos).add(x.mul(sin).neg()).hi/x.mul(cos).add(y.mul(sin)).hi
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 { return angle(exact(y), exact(x)) }

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Asin(x)
	}
	return angle(exact(x), otherSide(x))
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Acos(x)
	}
	return angle(otherSide(x), exact(x))
}

// otherSide returns the square root of 1 - x*x.
func otherSide(x float64) pair { return sum(1, -x).mul(sum(1, x)).sqrt() }
