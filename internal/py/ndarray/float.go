package ndarray

// This file writes numbers.

import (
	"math"
	"strconv"
	"strings"
)

// A decimal is a finite float's digits, with the point after the first.
type decimal struct {
	sign, digits string
	exponent     int
}

func parseDecimal(scientific string) decimal {
	mantissa, exponent, _ := strings.Cut(scientific, "e")
	digits := strings.TrimPrefix(mantissa, "-")
	d := decimal{sign: mantissa[:len(mantissa)-len(digits)], digits: strings.Replace(digits, ".", "", 1)}
	d.exponent, _ = strconv.Atoi(exponent)
	return d
}

// shortest returns the fewest digits that tell f from every other value of type t.
func shortest(f float64, t DType) decimal {
	if t != Float16 {
		return parseDecimal(strconv.FormatFloat(f, 'e', -1, 8*t.Size()))
	}
	for places := 0; ; places++ {
		// The gap is wider above a power of two, so the digits rounded away from zero may fit first.
		for _, near := range [...]float64{f, f * (1 + 0x1p-12)} {
			text := strconv.FormatFloat(near, 'e', places, 64)
			back, _ := strconv.ParseFloat(text, 64)
			if FloatOf(back).Cast(t).Float() == f {
				return parseDecimal(text)
			}
		}
	}
}

// positional returns the digits before and after the point.
func (d decimal) positional() (whole, fraction string) {
	if d.exponent < 0 {
		return d.sign + "0", strings.Repeat("0", -d.exponent-1) + d.digits
	}
	digits := padRight(d.digits, d.exponent+1, "0")
	return d.sign + digits[:d.exponent+1], digits[d.exponent+1:]
}

// suffix writes the exponent with at least the given number of digits.
func (d decimal) suffix(width int) string {
	sign := "e+"
	if d.exponent < 0 {
		sign = "e-"
	}
	return sign + padLeft(strconv.Itoa(abs(d.exponent)), width, "0")
}

func padLeft(s string, width int, fill string) string {
	return strings.Repeat(fill, max(width-len(s), 0)) + s
}

func padRight(s string, width int, fill string) string {
	return s + strings.Repeat(fill, max(width-len(s), 0))
}

// nonFinite returns "" for a finite f.
func nonFinite(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return ""
}

// positionalLimit is the magnitude from which a scalar is written with an exponent.
func (t DType) positionalLimit() float64 {
	return [...]float64{Float16: 1e3, Float32: 1e6, Float64: 1e16}[t]
}

// String returns str(s).
func (s Scalar) String() string {
	switch s.Type.Kind() {
	case Boolean:
		return [...]string{"False", "True"}[s.word]
	case Signed:
		return strconv.FormatInt(s.Int(), 10)
	case Unsigned:
		return strconv.FormatUint(s.word, 10)
	}
	f := s.Float()
	if name := nonFinite(f); name != "" {
		return name
	}
	d := shortest(f, s.Type)
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= s.Type.positionalLimit()) {
		return d.sign + strings.TrimSuffix(d.digits[:1]+"."+d.digits[1:], ".") + d.suffix(2)
	}
	whole, fraction := d.positional()
	return whole + "." + padRight(fraction, 1, "0")
}

// A floatColumn writes the floats of one array so that their points line up.
type floatColumn struct {
	PrintOptions
	t                     DType
	scientific            bool
	left, right, exponent int // widths
}

func newFloatColumn(values []Scalar, t DType, o PrintOptions) *floatColumn {
	c := &floatColumn{PrintOptions: o, t: t}
	smallest, largest := math.Inf(1), 0.0
	var finite []float64
	longestName := 0
	for _, s := range values {
		f := s.Float()
		if name := nonFinite(f); name != "" {
			longestName = max(longestName, len(name), 3)
		} else if finite = append(finite, f); f != 0 {
			smallest, largest = min(smallest, math.Abs(f)), max(largest, math.Abs(f))
		}
	}
	round := func(f float64) float64 { return FloatOf(f).Cast(t).Float() }
	c.scientific = largest >= min(t.positionalLimit(), 1e8) || !o.Suppress && (smallest < round(1e-4) || round(largest/smallest) > 1000)
	for _, f := range finite {
		whole, fraction, suffix := c.parts(f)
		c.left, c.right, c.exponent = max(c.left, len(whole)), max(c.right, len(fraction)), max(c.exponent, len(suffix))
	}
	c.left = max(c.left, longestName-c.right-c.exponent-1)
	return c
}

// parts returns the shortest digits of f that the precision allows.
func (c *floatColumn) parts(f float64) (whole, fraction, suffix string) {
	d := shortest(f, c.t)
	if c.scientific {
		if len(d.digits)-1 > c.Precision {
			d = parseDecimal(strconv.FormatFloat(f, 'e', c.Precision, 64))
		}
		return d.sign + d.digits[:1], strings.TrimRight(d.digits[1:], "0"), d.suffix(2)
	}
	if whole, fraction = d.positional(); len(fraction) > c.Precision {
		whole, fraction, _ = strings.Cut(strconv.FormatFloat(f, 'f', c.Precision, 64), ".")
	}
	return whole, strings.TrimRight(fraction, "0"), ""
}

func (c *floatColumn) format(s Scalar) string {
	f := s.Float()
	if name := nonFinite(f); name != "" {
		return padLeft(name, c.left+1+c.right+c.exponent, " ")
	}
	if !c.scientific {
		whole, fraction, _ := c.parts(f)
		return padLeft(whole, c.left, " ") + "." + padRight(fraction, c.right, " ")
	}
	d := shortest(f, c.t)
	if len(d.digits)-1 != c.right {
		d = parseDecimal(strconv.FormatFloat(f, 'e', c.right, 64))
	}
	return padLeft(d.sign+d.digits[:1], c.left, " ") + "." + d.digits[1:] + d.suffix(c.exponent-2)
}
