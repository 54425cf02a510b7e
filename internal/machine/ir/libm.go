package ir

import "math"

// Where Go's math package is further from C's than a GPU may be, these stand in.

// log mends subnormal arguments, which math.Log gets wrong on amd64.
func log(x float64) float64 {
	if x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

// log2 keeps its precision just above 1, where math.Log2 cancels.
func log2(x float64) float64 {
	if 1 < x && x < 2 {
		return math.Log(x) * math.Log2E
	}
	return math.Log2(x)
}

// log10 is exact for powers of ten: math.Log10(1000) is below 3.
func log10(x float64) float64 {
	result := log(x) * math.Log10E
	if whole := math.Round(result); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

// pow mends a subnormal base, and a large exponent: math.Pow squares repeatedly,
// which loses a bit each time. Only near 1 does such a power stay finite.
func pow(x, y float64) float64 {
	switch {
	case 0 < x && x < 0x1p-1022 && math.Abs(y) < 2 && y != math.Trunc(y) && math.Abs(y) != 0.5:
		return math.Pow(x*0x1p54, y) * math.Pow(0x1p-54, y)
	case math.Abs(y) > 1024 && !math.IsInf(y, 0) && (x > 0 || y == math.Trunc(y)):
		return math.Copysign(exp(y*log(math.Abs(x))), math.Pow(x, y))
	}
	return math.Pow(x, y)
}

// atan2 keeps the sign of a y so small that y/x is zero.
func atan2(y, x float64) float64 { return math.Copysign(math.Atan2(y, x), y) }

// asin and acos keep their precision near 1.
func asin(x float64) float64 { return atan2(x, math.Sqrt(math.FMA(-x, x, 1))) }
func acos(x float64) float64 { return atan2(math.Sqrt(math.FMA(-x, x, 1)), x) }

// exp, sinh and cosh overflow no sooner than their results do.
func exp(x float64) float64 {
	if x > 700 {
		return math.Exp(x/2) * math.Exp(x/2)
	}
	return math.Exp(x)
}

func sinh(x float64) float64 {
	if math.Abs(x) > 700 {
		return math.Copysign(cosh(x), x)
	}
	return math.Sinh(x)
}

func cosh(x float64) float64 {
	if x = math.Abs(x); x > 700 {
		return math.Exp(x/2) / 2 * math.Exp(x/2)
	}
	return math.Cosh(x)
}
