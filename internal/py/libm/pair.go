// Package libm provides elementary functions that are correctly rounded for
// nearly all arguments.
//
// Those of Go's math package are often one or more units off in the last place,
// which shows when Python prints all 17 digits, and they differ between
// processors. These work in about 70 bits and round once, so they almost always
// agree with a modern C library. Special cases are as in package math.
//
// pair.go has the extended arithmetic, exp.go the exponentials and logarithms,
// and trig.go the circular functions.
package libm

import "math"

// A pair is the unevaluated sum of two floats, where lo is below hi's last place.
type pair struct{ hi, lo float64 }

func exact(x float64) pair { return pair{x, 0} }

// sum returns a + b without error.
func sum(a, b float64) pair {
	s := a + b
	v := s - a
	return pair{s, (a - (s - v)) + (b - v)}
}

// times returns a * b without error. The conversion stops the compiler from
// fusing the product into a later addition.
func times(a, b float64) pair {
	p := float64(a * b)
	return pair{p, math.FMA(a, b, -p)}
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) add(b pair) pair {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+(a.lo+b.lo))
}

func (a pair) mul(b pair) pair {
	p := times(a.hi, b.hi)
	return sum(p.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, p.lo)))
}

func (a pair) div(b pair) pair {
	q := a.hi / b.hi
	return sum(q, math.FMA(-q, b.lo, math.FMA(-q, b.hi, a.hi)+a.lo)/b.hi)
}

func (a pair) sqrt() pair {
	r := math.Sqrt(a.hi)
	return sum(r, (math.FMA(-r, r, a.hi)+a.lo)/(2*r))
}

// series returns 1 + x/d(1) * (1 + x/d(2) * (1 + ...)), to the given number of
// terms. Only the first few need pairs.
func series(x pair, terms int, d func(n float64) float64) pair {
	const precise = 5
	tail := 1.0
	for n := terms; n > precise; n-- {
		tail = math.FMA(x.hi/d(float64(n)), tail, 1)
	}
	s := exact(tail)
	for n := precise; n > 0; n-- {
		s = x.div(exact(d(float64(n)))).mul(s).add(exact(1))
	}
	return s
}

// ordinary reports whether x is neither zero, infinite nor NaN.
func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// moderate reports whether products of numbers like x stay well within range.
func moderate(x float64) bool { return math.Abs(x) > 0x1p-400 && math.Abs(x) < 0x1p400 }
