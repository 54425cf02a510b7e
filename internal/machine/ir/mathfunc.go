package ir

import "math"

// A MathFunc is a function of floats with the special cases of C's function of
// that name. The code around it raises Python's domain and range errors.
type MathFunc int32

// The functions. Those up to Fmod are exact, so all back ends give the same bits.
const (
	Neg MathFunc = iota
	Abs
	Sqrt
	Floor
	Ceil
	Rint // to the nearest whole number, ties to even
	Copysign
	Fmod

	Exp
	Expm1
	Log
	Log1p
	Log2
	Log10
	Pow
	Cbrt
	Hypot
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Atan2
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Erf
	Erfc
)

var mathFuncs = [...]struct {
	name   string
	unary  func(float64) float64
	binary func(a, b float64) float64
}{
	Neg:      {name: "neg", unary: func(x float64) float64 { return -x }},
	Abs:      {name: "fabs", unary: math.Abs},
	Sqrt:     {name: "sqrt", unary: math.Sqrt},
	Floor:    {name: "floor", unary: math.Floor},
	Ceil:     {name: "ceil", unary: math.Ceil},
	Rint:     {name: "rint", unary: math.RoundToEven},
	Copysign: {name: "copysign", binary: math.Copysign},
	Fmod:     {name: "fmod", binary: math.Mod},
	Exp:      {name: "exp", unary: exp},
	Expm1:    {name: "expm1", unary: math.Expm1},
	Log:      {name: "log", unary: log},
	Log1p:    {name: "log1p", unary: math.Log1p},
	Log2:     {name: "log2", unary: log2},
	Log10:    {name: "log10", unary: log10},
	Pow:      {name: "pow", binary: pow},
	Cbrt:     {name: "cbrt", unary: math.Cbrt},
	Hypot:    {name: "hypot", binary: math.Hypot},
	Sin:      {name: "sin", unary: math.Sin},
	Cos:      {name: "cos", unary: math.Cos},
	Tan:      {name: "tan", unary: math.Tan},
	Asin:     {name: "asin", unary: asin},
	Acos:     {name: "acos", unary: acos},
	Atan:     {name: "atan", unary: math.Atan},
	Atan2:    {name: "atan2", binary: atan2},
	Sinh:     {name: "sinh", unary: sinh},
	Cosh:     {name: "cosh", unary: cosh},
	Tanh:     {name: "tanh", unary: math.Tanh},
	Asinh:    {name: "asinh", unary: math.Asinh},
	Acosh:    {name: "acosh", unary: math.Acosh},
	Atanh:    {name: "atanh", unary: math.Atanh},
	Erf:      {name: "erf", unary: math.Erf},
	Erfc:     {name: "erfc", unary: math.Erfc},
}

// MathFuncNamed returns the function whose String is name, if there is one.
func MathFuncNamed(name string) (MathFunc, bool) {
	for f := range mathFuncs {
		if mathFuncs[f].name == name {
			return MathFunc(f), true
		}
	}
	return 0, false
}

// String returns the function's name in C.
func (f MathFunc) String() string { return mathFuncs[f].name }

// Binary reports whether f takes two operands.
func (f MathFunc) Binary() bool { return mathFuncs[f].binary != nil }

// Eval computes f on the CPU. It ignores b unless f is Binary.
func (f MathFunc) Eval(a, b float64) float64 {
	if f.Binary() {
		return mathFuncs[f].binary(a, b)
	}
	return mathFuncs[f].unary(a)
}
