package stdlib

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/aclsh/aclsh/internal/py/libm"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func newMathModule(*machine) *object.Module {
	module := object.NewModule("math", slices.Concat(realFunctions(), integerFunctions(), []*object.Builtin{
		def("ceil(x, /)", rounder("__ceil__", math.Ceil)),
		def("floor(x, /)", rounder("__floor__", math.Floor)),
		def("trunc(x, /)", rounder("__trunc__", nil)),
		def("log(x, base=, /)", logarithm),
		def("log2(x, /)", func(m *machine, args tuple) (value, error) { return result(logOf(m, args[0], libm.Log2)) }),
		def("log10(x, /)", func(m *machine, args tuple) (value, error) { return result(logOf(m, args[0], libm.Log10)) }),
		def("ldexp(x, i, /)", ldexp),
		def("fsum(seq, /)", exactSum),
		def("hypot(*coordinates)", func(m *machine, args tuple) (value, error) {
			xs, err := floats(m, args[0])
			return result(norm(xs), err)
		}),
		def("dist(p, q, /)", distance),
		def("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", isClose),
		def("prod(iterable, /, *, start=1)", product),
		ofFloat("isfinite", func(x float64) value { return object.Bool(finite(x)) }),
		ofFloat("isinf", func(x float64) value { return object.Bool(math.IsInf(x, 0)) }),
		ofFloat("isnan", func(x float64) value { return object.Bool(math.IsNaN(x)) }),
		ofFloat("degrees", func(x float64) value { return object.Float(x * (180 / math.Pi)) }),
		ofFloat("radians", func(x float64) value { return object.Float(x * (math.Pi / 180)) }),
		ofFloat("frexp", func(x float64) value { f, e := math.Frexp(x); return tuple{object.Float(f), object.MakeInt(e)} }),
		ofFloat("modf", modf),
		ofFloat("ulp", ulp),
	})...)
	for _, c := range []struct {
		name  string
		value float64
	}{{"e", math.E}, {"inf", math.Inf(1)}, {"nan", math.Float64frombits(0x7FF8 << 48)}, {"pi", math.Pi}, {"tau", 2 * math.Pi}} {
		module.Set(c.name, object.Float(c.value))
	}
	return module
}

func realFunctions() []*object.Builtin {
	one := func(name string, f func(float64) float64) *object.Builtin {
		return checked(name+"(x, /)", func(x, _ float64) float64 { return f(x) })
	}
	two := func(name string, f func(x, y float64) float64) *object.Builtin { return checked(name+"(x, y, /)", f) }
	// At a pole, an infinite result is a domain error and not an overflow.
	poles := func(f func(float64) float64, isPole func(x float64) bool) func(float64) float64 {
		return func(x float64) float64 {
			if isPole(x) {
				return math.NaN()
			}
			return f(x)
		}
	}
	gammaPole := func(x float64) bool { return x <= 0 && math.Mod(x, 1) == 0 }
	return []*object.Builtin{
		one("acos", libm.Acos), one("asin", libm.Asin), one("atan", libm.Atan),
		one("cos", libm.Cos), one("sin", libm.Sin), one("tan", libm.Tan),
		one("acosh", math.Acosh), one("asinh", math.Asinh), one("atanh", poles(math.Atanh, func(x float64) bool { return math.Abs(x) == 1 })),
		one("cosh", cosh), one("sinh", sinh), one("tanh", tanh),
		one("exp", libm.Exp), one("exp2", func(x float64) float64 { return libm.Pow(2, x) }), one("expm1", math.Expm1),
		one("log1p", poles(math.Log1p, func(x float64) bool { return x == -1 })),
		one("cbrt", math.Cbrt), one("sqrt", math.Sqrt), one("fabs", math.Abs), one("erf", math.Erf), one("erfc", math.Erfc),
		one("gamma", poles(math.Gamma, func(x float64) bool { return gammaPole(x) || math.IsInf(x, -1) })),
		one("lgamma", poles(func(x float64) float64 { y, _ := math.Lgamma(x); return y }, gammaPole)),
		two("atan2", libm.Atan2), two("copysign", math.Copysign), two("fmod", math.Mod),
		two("nextafter", math.Nextafter), two("remainder", math.Remainder),
		two("pow", func(x, y float64) float64 {
			if x == 0 && y < 0 && finite(y) {
				return math.NaN()
			}
			return libm.Pow(x, y)
		}),
	}
}

// The hyperbolic functions go by way of expm1, as C's do, and so round alike.

func sinh(x float64) float64 {
	switch t := math.Expm1(math.Abs(x)); {
	case math.Abs(x) < 1:
		return math.Copysign((2*t-t*t/(t+1))/2, x)
	case math.Abs(x) < 22:
		return math.Copysign((t+t/(t+1))/2, x)
	}
	return math.Copysign(cosh(x), x)
}

func cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case x < math.Ln2/2:
		t := math.Expm1(x)
		return 1 + t*t/(2*(1+t))
	case x < 709:
		return libm.Exp(x)/2 + 0.5/libm.Exp(x)
	}
	return libm.Exp(x/2) / 2 * libm.Exp(x/2)
}

func tanh(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Copysign(1-2/(math.Expm1(2*math.Abs(x))+2), x)
	}
	t := math.Expm1(-2 * math.Abs(x))
	return math.Copysign(t/(t+2), x)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func domainError() error { return object.ValueError.Errorf("math domain error") }

// checked returns a function of one or two floats that raises where f invents a NaN or an infinity.
func checked(signature string, f func(x, y float64) float64) *object.Builtin {
	return def(signature, func(m *machine, args tuple) (value, error) {
		x, err := m.AsFloat(args[0])
		y := x
		if len(args) > 1 && err == nil {
			y, err = m.AsFloat(args[1])
		}
		if err != nil {
			return nil, err
		}
		return checkResult(f(x, y), x, y)
	})
}

func checkResult(z, x, y float64) (value, error) {
	switch {
	case math.IsNaN(z) && !math.IsNaN(x) && !math.IsNaN(y):
		return nil, domainError()
	case math.IsInf(z, 0) && finite(x) && finite(y):
		return nil, object.OverflowError.Errorf("math range error")
	}
	return object.Float(z), nil
}

func ofFloat(name string, f func(float64) value) *object.Builtin {
	return def(name+"(x, /)", func(m *machine, args tuple) (value, error) {
		x, err := m.AsFloat(args[0])
		return result(f(x), err)
	})
}

func rounder(special string, round func(float64) float64) func(*machine, tuple) (value, error) {
	return func(m *machine, args tuple) (value, error) {
		if v, found, err := m.CallSpecial(args[0], special); found {
			return v, err
		}
		if round == nil {
			return nil, object.TypeError.Errorf("type %s doesn't define %s method", object.TypeName(args[0]), special)
		}
		x, err := m.AsFloat(args[0])
		if err != nil {
			return nil, err
		}
		return object.FloatToInt(round(x))
	}
}

func modf(x float64) value {
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return tuple{object.Float(fraction), object.Float(whole)}
}

func ulp(x float64) value {
	switch x = math.Abs(x); {
	case !finite(x):
		return object.Float(x)
	case x == math.MaxFloat64:
		return object.Float(x - math.Nextafter(x, 0))
	}
	return object.Float(math.Nextafter(x, math.Inf(1)) - x)
}

// logOf also takes an int that is too large for a float.
func logOf(m *machine, v value, log func(float64) float64) (object.Float, error) {
	x, err := m.AsFloat(v)
	shift := 0.0
	if n, ok := v.(object.Int); ok && err != nil {
		var mantissa big.Float
		shift = float64(new(big.Float).SetInt(n.BigInt()).MantExp(&mantissa)) * log(2)
		x, _ = mantissa.Float64()
	} else if err != nil {
		return 0, err
	}
	if x <= 0 {
		return 0, domainError()
	}
	return object.Float(log(x) + shift), nil
}

func logarithm(m *machine, args tuple) (value, error) {
	x, err := logOf(m, args[0], libm.Log)
	if err != nil || args[1] == nil {
		return result(x, err)
	}
	base, err := logOf(m, args[1], libm.Log)
	if err != nil {
		return nil, err
	}
	return m.Binary(parse.Div, x, base)
}

func ldexp(m *machine, args tuple) (value, error) {
	x, err := m.AsFloat(args[0])
	if err != nil {
		return nil, err
	}
	if !object.IsInstance(args[1], object.IntType) {
		return nil, object.TypeError.Errorf("Expected an int as second argument to ldexp.")
	}
	exponent, _ := m.AsInt(args[1])
	return checkResult(math.Ldexp(x, int(max(-1e4, min(exponent.Float(), 1e4)))), x, x)
}

func floats(m *machine, iterable value) ([]float64, error) {
	elems, err := m.Elements(iterable)
	xs := make([]float64, len(elems))
	for i := 0; i < len(elems) && err == nil; i++ {
		xs[i], err = m.AsFloat(elems[i])
	}
	return xs, err
}

// exactBits is enough for any sum of floats, or of their squares, to be exact.
const exactBits = 4400

func exactSum(m *machine, args tuple) (value, error) {
	xs, err := floats(m, args[0])
	sum, special := new(big.Float).SetPrec(exactBits), 0.0
	for i := 0; i < len(xs) && err == nil; i++ {
		if finite(xs[i]) {
			sum.Add(sum, big.NewFloat(xs[i]))
		} else {
			special += xs[i]
		}
		err = m.Tick()
	}
	switch total, _ := sum.Float64(); {
	case err != nil:
		return nil, err
	case slices.Contains(xs, math.Inf(1)) && slices.Contains(xs, math.Inf(-1)):
		return nil, object.ValueError.Errorf("-inf + inf in fsum")
	case special != 0:
		return object.Float(special), nil
	case !finite(total):
		return nil, object.OverflowError.Errorf("intermediate overflow in fsum")
	default:
		return object.Float(total), nil
	}
}

func norm(xs []float64) object.Float {
	if slices.ContainsFunc(xs, func(x float64) bool { return math.IsInf(x, 0) }) {
		return object.Float(math.Inf(1))
	}
	sum := new(big.Float).SetPrec(exactBits)
	for _, x := range xs {
		if math.IsNaN(x) {
			return object.Float(x)
		}
		square := big.NewFloat(x).SetPrec(128)
		sum.Add(sum, square.Mul(square, square))
	}
	root, _ := sum.Sqrt(sum.SetPrec(128)).Float64()
	return object.Float(root)
}

func distance(m *machine, args tuple) (value, error) {
	p, pErr := floats(m, args[0])
	q, qErr := floats(m, args[1])
	if len(p) != len(q) {
		return nil, cmp.Or(pErr, qErr, object.ValueError.Errorf("both points must have the same number of dimensions"))
	}
	for i := range p {
		p[i] -= q[i]
	}
	return result(norm(p), cmp.Or(pErr, qErr))
}

func isClose(m *machine, args tuple) (value, error) {
	xs, err := floats(m, tuple{args[0], args[1], cmp.Or(args[2], value(object.Float(1e-9))), cmp.Or(args[3], value(object.False))})
	if err != nil {
		return nil, err
	}
	a, b, relative, absolute := xs[0], xs[1], xs[2], xs[3]
	if relative < 0 || absolute < 0 {
		return nil, object.ValueError.Errorf("tolerances must be non-negative")
	}
	return object.Bool(a == b || finite(a) && finite(b) && math.Abs(a-b) <= max(relative*max(math.Abs(a), math.Abs(b)), absolute)), nil
}

func product(m *machine, args tuple) (value, error) {
	total := cmp.Or(args[1], value(object.MakeInt(1)))
	for x, err := range m.All(args[0]) {
		if err == nil {
			total, err = m.Binary(parse.Mult, total, x)
		}
		if err != nil {
			return nil, err
		}
	}
	return total, nil
}
