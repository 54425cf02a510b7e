package text

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// ReprFloat returns Python's repr of f.
func ReprFloat(f float64) string {
	s := floatStyle{verb: 'r', pointZero: true}.format(math.Abs(f))
	if isNegative(f) {
		return "-" + s
	}
	return s
}

// ReprComplex returns Python's repr of c.
func ReprComplex(c complex128) string {
	s, _ := Spec{Precision: -1}.FormatComplex(c) // the empty spec cannot fail
	return s
}

func isNegative(f float64) bool { return math.Signbit(f) && !math.IsNaN(f) }

// A floatStyle says how to write the magnitude of a float.
type floatStyle struct {
	verb      byte // e, f, g, or r for the shortest text that reads back
	precision int
	alternate bool // keep the point, and for g the trailing zeros
	pointZero bool // never look like an integer
}

func (st floatStyle) format(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 0):
		return "inf"
	}
	digits, exponent := st.digits(f)
	hasPoint := strings.Contains(digits, ".")
	if st.verb == 'g' && !st.alternate && hasPoint {
		digits, hasPoint = strings.CutSuffix(strings.TrimRight(digits, "0"), ".")
		hasPoint = !hasPoint
	}
	switch {
	case hasPoint:
	case st.pointZero && exponent == "":
		digits += ".0"
	case st.alternate:
		digits += "."
	}
	return digits + exponent
}

// digits chooses between fixed and scientific notation. The exponent is empty
// or like "e+07".
func (st floatStyle) digits(f float64) (digits, exponent string) {
	precision := st.precision
	switch st.verb {
	case 'f':
		return strconv.FormatFloat(f, 'f', precision, 64), ""
	case 'r':
		if f == 0 || 1e-4 <= f && f < 1e16 {
			return strconv.FormatFloat(f, 'f', -1, 64), ""
		}
		precision = -1
	case 'g':
		precision = max(precision, 1) - 1
	}
	s := strconv.FormatFloat(f, 'e', precision, 64)
	e := strings.LastIndexByte(s, 'e')
	power, _ := strconv.Atoi(s[e+1:])
	if st.verb == 'g' && -4 <= power && (power < precision || power == precision && !st.pointZero) {
		return strconv.FormatFloat(f, 'f', precision-power, 64), ""
	}
	return s[:e], s[e:]
}

// RoundFloat rounds the exact value of f to a number of decimal places, ties to
// even, as round(f, places) does. The result is infinite if it overflows.
func RoundFloat(f float64, places int) float64 {
	switch {
	case math.IsInf(f, 0) || math.IsNaN(f) || places > 323:
		return f
	case places < -308:
		return 0 * f
	case places >= 0:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', places, 64), 64)
		return rounded
	}
	exact := new(big.Rat).SetFloat64(f)
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(-places)), nil)
	units := DivideToNearest(exact.Num(), new(big.Int).Mul(unit, exact.Denom()))
	rounded, _ := new(big.Float).SetInt(units.Mul(units, unit)).Float64()
	return math.Copysign(rounded, f)
}

// DivideToNearest returns x/y for positive y, rounded with ties to even.
func DivideToNearest(x, y *big.Int) *big.Int {
	q, r := new(big.Int).DivMod(x, y, new(big.Int))
	if c := r.Lsh(r, 1).Cmp(y); c > 0 || c == 0 && q.Bit(0) == 1 {
		q.Add(q, big.NewInt(1))
	}
	return q
}

// HexFloat is Python's float.hex.
func HexFloat(f float64) string {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return ReprFloat(f)
	}
	sign := ""
	if math.Signbit(f) {
		sign = "-"
	}
	if f == 0 {
		return sign + "0x0.0p+0"
	}
	bits := math.Float64bits(f)
	biased := int(bits >> 52 & 0x7FF)
	return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(biased, 1), bits&(1<<52-1), max(biased, 1)-1023)
}

var hexFloatPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)([+-]?)(?:0x)?([\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p([+-]?\d+))?$`)
})

// ParseHexFloat is Python's float.fromhex.
func ParseHexFloat(s string) (float64, error) {
	s = Bytes.Strip(s, Both, Bytes.IsSpace)
	if f, ok := parseSpecialFloat(s); ok {
		return f, nil
	}
	parts := hexFloatPattern().FindStringSubmatch(s)
	if parts == nil {
		return 0, errorf(ValueError, "invalid hexadecimal floating-point string")
	}
	if parts[3] == "" {
		parts[3] = "0"
	}
	f, err := strconv.ParseFloat(parts[1]+"0x"+parts[2]+"p"+parts[3], 64)
	if err != nil {
		return 0, errorf(OverflowError, "hexadecimal value too large to represent as a float")
	}
	return f, nil
}
