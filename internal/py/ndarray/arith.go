package ndarray

// This file defines arithmetic on single values, as numpy does it.

import (
	"math"
	"math/bits"
)

type integer interface{ int64 | uint64 }

func add[T lane](x, y T) T           { return x + y }
func subtract[T lane](x, y T) T      { return x - y }
func multiply[T lane](x, y T) T      { return x * y }
func negate[T lane](x T) T           { return -x }
func equal[T lane](x, y T) bool      { return x == y }
func notEqual[T lane](x, y T) bool   { return x != y }
func less[T lane](x, y T) bool       { return x < y }
func atMost[T lane](x, y T) bool     { return x <= y }
func greater[T lane](x, y T) bool    { return x > y }
func atLeast[T lane](x, y T) bool    { return x >= y }
func invert[T integer](x T) T        { return ^x }
func shiftLeft[T integer](x, y T) T  { return x << uint64(y) }
func shiftRight[T integer](x, y T) T { return x >> uint64(y) }
func reciprocal[T integer](x T) T    { return quotient(1, x) }

// greatest, like least, passes on a NaN as it is and takes y of two zeros.
func greatest[T lane](x, y T) T {
	if x > y || math.IsNaN(float64(x)) {
		return x
	}
	return y
}

func least[T lane](x, y T) T {
	if x < y || math.IsNaN(float64(x)) {
		return x
	}
	return y
}

func sign[T lane](x T) T {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return negate(T(1))
	case x == 0:
		return 0
	}
	return x
}

// quotient, like the other integer divisions, gives zero for a zero divisor.
func quotient[T integer](x, y T) T {
	if y == 0 {
		return 0
	}
	return x / y
}

func truncatedRest[T integer](x, y T) T {
	if y == 0 {
		return 0
	}
	return x % y
}

func floorDivide[T integer](x, y T) T {
	if remainder(x, y) != truncatedRest(x, y) {
		return x/y - 1
	}
	return quotient(x, y)
}

func remainder[T integer](x, y T) T {
	rest := truncatedRest(x, y)
	if rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return rest
}

func remainderFloat(x, y float64) float64 {
	switch rest := math.Mod(x, y); {
	case rest == 0:
		return math.Copysign(0, y)
	case (rest < 0) != (y < 0):
		return rest + y
	default:
		return rest
	}
}

func floorDivideFloat(x, y float64) float64 {
	if y == 0 {
		return x / y
	}
	rest := math.Mod(x, y)
	whole := math.Round((x - rest) / y)
	if rest != 0 && (rest < 0) != (y < 0) {
		whole--
	}
	if whole == 0 {
		return math.Copysign(0, x/y)
	}
	return whole
}

func power[T integer](x, y T) T {
	if y < 0 {
		fail(ValueError, "Integers to negative integer powers are not allowed.")
	}
	result := T(1)
	for i := range bits.Len64(uint64(y)) {
		if y>>i&1 == 1 {
			result *= x
		}
		x *= x
	}
	return result
}

func gcd[T integer](x, y T) T {
	for y != 0 {
		x, y = y, x%y
	}
	return x * sign(x)
}
