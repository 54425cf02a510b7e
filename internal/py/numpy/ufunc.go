package numpy

// This file defines the operators and the element-wise functions.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func operatorUfunc(op object.Op) ndarray.Ufunc {
	if op == parse.MatMult {
		unsupported("numpy's matrix product (@)")
	}
	return [...]ndarray.Ufunc{
		parse.Add: ndarray.Add, parse.Sub: ndarray.Subtract, parse.Mult: ndarray.Multiply, parse.Div: ndarray.Divide,
		parse.FloorDiv: ndarray.FloorDivide, parse.Mod: ndarray.Remainder, parse.Pow: ndarray.Power,
		parse.LShift: ndarray.LeftShift, parse.RShift: ndarray.RightShift,
		parse.BitAnd: ndarray.BitwiseAnd, parse.BitOr: ndarray.BitwiseOr, parse.BitXor: ndarray.BitwiseXor,
		parse.Invert: ndarray.Invert, parse.UAdd: ndarray.Positive, parse.USub: ndarray.Negative,
		parse.Eq: ndarray.Equal, parse.NotEq: ndarray.NotEqual, parse.Lt: ndarray.Less, parse.LtE: ndarray.LessEqual,
		parse.Gt: ndarray.Greater, parse.GtE: ndarray.GreaterEqual,
	}[op]
}

// isOperand reports whether v is made of numbers, as far as its type tells.
func isOperand(v value) bool {
	return isNumber(v) || isSequence(v) || object.TypeOf(v).Lookup("__array__") != nil
}

func isNumber(v value) bool {
	_, isPython := weakType(object.Unwrap(v))
	_, isNumpy := v.(*scalar)
	return isPython || isNumpy
}

func (h host) binary(op object.Op, x, y value, reflected bool) value {
	a, isArray := x.(*Array)
	switch _, byArray := y.(*Array); {
	case object.TypeOf(y) == object.ComplexType:
		unsupported("complex numbers in numpy")
	case !isOperand(y) && isArray && (op == parse.Eq || op == parse.NotEq):
		return plain(a.nd.Like(ndarray.Bool).Assign(h.toArray(object.Bool(op == parse.NotEq))))
	case !isOperand(y), !isArray && !byArray && op == parse.Mult && isSequence(y): // which repeats
		return object.NotImplemented
	case reflected:
		x, y = y, x
	case op == parse.Pow && isArray && object.Is(y, object.MakeInt(2)):
		return plain(ndarray.Square.Apply(a.nd))
	case op == parse.Pow && isArray && a.nd.Type.IsFloat() && object.Is(y, object.Float(0.5)):
		return plain(ndarray.Sqrt.Apply(a.nd))
	}
	f := operatorUfunc(op)
	if isNumber(x) && isNumber(y) {
		common := resultType([]value{x, y}, naturalType)
		return newScalar(f.OnScalars(h.scalarOperand(f, x, common), h.scalarOperand(f, y, common)))
	}
	return plain(h.apply(f, x, y))
}

func (h host) scalarOperand(f ndarray.Ufunc, v value, common ndarray.DType) ndarray.Scalar {
	if _, weak := weakType(v); weak {
		return h.toScalar(v, numberTypeFor(f, v, common))
	}
	return h.toScalar(v, naturalType(v))
}

func (h host) divmod(x, y value) value {
	return tuple{plain(h.apply(ndarray.FloorDivide, x, y)), plain(h.apply(ndarray.Remainder, x, y))}
}

func (h host) apply(f ndarray.Ufunc, values ...value) *array {
	return f.Apply(h.operandsOf(f, values)...)
}

func (h host) operandsOf(f ndarray.Ufunc, values []value) []*array {
	return h.operands(values, func(number value, common ndarray.DType) ndarray.DType { return numberTypeFor(f, number, common) })
}

// numberTypeFor returns the type that a Python number takes as an operand of f.
// Only a comparison accepts an integer that the common type cannot hold.
func numberTypeFor(f ndarray.Ufunc, number value, common ndarray.DType) ndarray.DType {
	i, isInt := number.(object.Int)
	switch {
	case !isInt || !f.Compares() || common.IsFloat() || fits(i, common):
		return f.WorkType(common)
	case fits(i, ndarray.Int64), fits(i, ndarray.Uint64):
		return naturalType(i)
	}
	return ndarray.Float64
}

// into stores f of the operands in out, at the places that mask marks unless it is nil.
func into(out *array, f ndarray.Ufunc, operands []*array, mask *array, casting string) {
	if t := f.ResultType(operands[0].Type, operands[len(operands)-1].Type); !canCast(t, out.Type, casting) {
		raise(object.TypeError, "Cannot cast ufunc '%s' output from dtype('%s') to dtype('%s') with casting rule '%s'",
			f.Name(), t, out.Type, casting)
	}
	ndarray.CheckOutput(out, operands...)
	assignWhere(out, f.Apply(operands...), mask)
}

// assignWhere copies src to dst, only where mask holds unless it is nil.
func assignWhere(dst, src, mask *array) {
	if mask == nil {
		dst.Assign(src)
		return
	}
	ndarray.CheckOutput(dst, src, mask)
	mask = mask.To(ndarray.Bool).Stretch(dst.Shape)
	dst.Set(src.Stretch(dst.Shape).Get(mask), mask)
}

// mask returns the argument where, or nil.
func (c *call) mask() *array {
	if !c.has("where") {
		return nil
	}
	return c.array("where")
}

func (a *Array) inPlace(m *object.Machine, op object.Op, other value) (value, error) {
	return guard(func() value {
		if !isOperand(other) {
			return object.NotImplemented
		}
		f := operatorUfunc(op)
		into(a.nd, f, host{m}.operandsOf(f, []value{a, other}), nil, "same_kind")
		return a
	})
}

type ufunc struct {
	object.Base
	op ndarray.Ufunc
}

var ufuncType = object.NewType("numpy.ufunc")

func (ufunc) Class() *object.Type { return ufuncType }

func (c *call) ufunc() ndarray.Ufunc { return c.args[0].(ufunc).op }

func callUfunc(c *call) value {
	f, casting := c.ufunc(), c.casting("same_kind")
	operands := c.operandsOf(f, c.args[1:1+f.Operands()])
	if c.has("dtype") && !f.Compares() {
		t := c.dtype(inferred)
		if f.WorkType(t) != t {
			raise(object.TypeError, "No loop matching the specified signature and casting was found for ufunc %s", f.Name())
		}
		for i, operand := range operands {
			if _, weak := weakType(c.args[1+i]); weak && (t.IsFloat() || !operand.Type.IsFloat()) {
				operand = c.toArrayOf(c.args[1+i], t)
			} else if !canCast(operand.Type, t, casting) {
				raise(object.TypeError, "Cannot cast ufunc '%s' input %d from dtype('%s') to dtype('%s') with casting rule '%s'",
					f.Name(), i, operand.Type, t, casting)
			}
			operands[i] = operand.To(t)
		}
	}
	if out := c.output(); out != nil {
		into(out.nd, f, operands, c.mask(), casting)
		return out
	}
	return plain(f.Apply(operands...))
}

// foldType returns the type in which the call folds elements of type t with f.
func (c *call) foldType(f ndarray.Ufunc, t ndarray.DType) ndarray.DType {
	if out := c.output(); out != nil {
		t = ndarray.Promote(t, out.nd.Type)
	} else if f == ndarray.Add || f == ndarray.Multiply {
		t = t.SumType()
	}
	return c.dtype(f.WorkType(t))
}

func ufuncMethods() []function {
	return []function{
		{"reduce(self, array, axis=0, dtype=None, out=None, keepdims=False, initial=None, where=?)", func(c *call) value {
			if c.arg("axis") == nil {
				c.args[slices.Index(c.names, "axis")] = object.MakeInt(0)
			}
			return c.reduced(c.array("array"), c.folding(c.ufunc()))
		}},
		{"accumulate(self, array, axis=0, dtype=None, out=None)", func(c *call) value {
			a, axis := c.alongDefault(c.array("array"), 0)
			return c.result(c.ufunc().Accumulate(a, axis, c.foldType(c.ufunc(), a.Type)))
		}},
		{"outer(self, A, B, /)", func(c *call) value { return c.result(outer(c.ufunc(), c.array("A"), c.array("B"))) }},
	}
}

func outer(f ndarray.Ufunc, x, y *array) *array {
	return f.Apply(x.Reshape(slices.Concat(x.Shape, slices.Repeat([]int{1}, y.Dims()))...), y)
}

func init() {
	object.Define(ufuncType, func() object.Spec[ufunc] {
		const options = "/, out=None, *, where=True, casting='same_kind', order=?, dtype=None, subok=True)"
		byOperands := builtins([]function{{"ufunc(self, x, " + options, callUfunc}, {"ufunc(self, x1, x2, " + options, callUfunc}})
		return object.Spec[ufunc]{
			Repr: func(f ufunc, _ *object.Machine) (string, error) { return "<ufunc '" + f.op.Name() + "'>", nil },
			Call: func(f ufunc, m *object.Machine, args tuple, kwargs object.Kwargs) (value, error) {
				n := f.op.Operands()
				if len(args) < n || len(args) > n+1 {
					return nil, object.TypeError.Errorf("%s() takes from %d to %d positional arguments but %d %s given",
						f.op.Name(), n, n+1, len(args), map[bool]string{true: "was", false: "were"}[len(args) == 1])
				}
				return m.CallKw(byOperands[n-1], append(tuple{f}, args...), kwargs)
			},
			GetAttr: lacking[ufunc]("at identity nargs nout ntypes reduceat resolve_dtypes signature types"),
			Methods: methods[ufunc](builtins(ufuncMethods())),
			Fields: []object.Field[ufunc]{
				field("__name__", func(_ host, f ufunc) value { return object.Str(f.op.Name()) }),
				field("nin", func(_ host, f ufunc) value { return object.MakeInt(f.op.Operands()) }),
			},
		}
	})
}
