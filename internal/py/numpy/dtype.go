package numpy

// This file defines dtype, iinfo and finfo, and the functions about types.

import (
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

type dtype struct {
	object.Base
	t ndarray.DType
}

// A typeInfo is an iinfo or a finfo.
type typeInfo struct {
	object.Base
	t ndarray.DType
}

var (
	dtypeType = object.NewType("numpy.dtype")
	iinfoType = object.NewType("numpy.iinfo")
	finfoType = object.NewType("numpy.finfo")
)

func (dtype) Class() *object.Type { return dtypeType }

func (info typeInfo) Class() *object.Type {
	if info.t.IsFloat() {
		return finfoType
	}
	return iinfoType
}

// namedType returns the type that v stands for, if this package has it.
func namedType(v value) (ndarray.DType, bool) {
	switch v := object.Unwrap(v).(type) {
	case dtype:
		return v.t, true
	case object.Str:
		return ndarray.TypeNamed(string(v))
	case *object.Type:
		if i := slices.Index(scalarTypes[:], v); i >= 0 {
			return ndarray.DType(i), true
		}
		if v == object.IntType || v == object.FloatType || v == object.BoolType {
			return ndarray.TypeNamed(v.Name)
		}
	}
	return ndarray.Float64, v == object.None
}

func (h host) toDType(v value) ndarray.DType {
	if t, ok := namedType(v); ok {
		return t
	}
	switch v := v.(type) {
	case *scalar, *object.DerivedFloat:
		return scalarOf(v).Type
	case object.Str:
		if !isExoticType(string(v)) {
			raise(object.TypeError, "data type '%s' not understood", string(v))
		}
	case *object.Type, *object.List, tuple, *object.Dict:
	default:
		raise(object.TypeError, "Cannot interpret '%s' as a data type", must(h.m.Repr(v)))
	}
	unsupported("the numpy dtype %s", must(h.m.Repr(v)))
	return 0
}

// isExoticType recognises the names of big-endian, complex, text, time, object
// and structured types.
func isExoticType(name string) bool {
	stem, _, _ := strings.Cut(strings.TrimLeft(name, "<=|"), "[")
	return strings.ContainsAny(name, ">,(") || stem == "float128" || stem == "f16" ||
		listed("c D F G g O S U V M m complex object str bytes void datetime timedelta longdouble", strings.TrimRight(stem, "0123456789_"))
}

func (c *call) casting(fallback string) string {
	return c.choice("casting", fallback, "no", "equiv", "safe", "same_kind", "unsafe")
}

func canCast(from, to ndarray.DType, rule string) bool {
	return from == to || rule == "unsafe" || rule == "safe" && to.Holds(from) || rule == "same_kind" && to.HoldsKind(from)
}

func typeFunctions() []function {
	return []function{
		{"issubdtype(arg1, arg2)", func(c *call) value {
			classes := mapped(c.args, func(v value) *object.Type {
				if t, ok := v.(*object.Type); ok && t.IsSubtype(genericType) {
					return t
				}
				return scalarTypes[c.toDType(v)]
			})
			return object.Bool(classes[0].IsSubtype(classes[1]))
		}},
		{"can_cast(from_, to, casting='safe')", func(c *call) value {
			return object.Bool(canCast(c.typeOf(c.args[0]), c.toDType(c.args[1]), c.casting("safe")))
		}},
		{"promote_types(type1, type2)", func(c *call) value { return dtype{t: ndarray.Promote(mapped(c.args, c.toDType)...)} }},
		{"result_type(*operands)", func(c *call) value { return dtype{t: resultType(c.rest("operands"), c.typeOf)} }},
		{"isscalar(element)", func(c *call) value {
			return object.Bool(slices.ContainsFunc(
				[]*object.Type{genericType, object.IntType, object.FloatType, object.StrType, object.BytesType},
				func(t *object.Type) bool { return object.IsInstance(c.args[0], t) }))
		}},
	}
}

// typeOf is like toDType, but also takes an array.
func (h host) typeOf(v value) ndarray.DType {
	if a, ok := v.(*Array); ok {
		return a.nd.Type
	}
	return h.toDType(v)
}

func (d dtype) compare(_ *object.Machine, op object.Op, other value) (value, error) {
	t, ok := namedType(other)
	switch {
	case !ok:
		return object.NotImplemented, nil
	case t == d.t:
		return object.Ordered(op, 0), nil
	case t.Holds(d.t):
		return object.Ordered(op, -1), nil
	case d.t.Holds(t):
		return object.Ordered(op, 1), nil
	}
	return object.Bool(op == parse.NotEq), nil
}

func (d dtype) attribute(m *object.Machine, name string) (value, error) {
	switch t := d.t; name {
	case "name":
		return object.Str(t.String()), nil
	case "itemsize", "alignment":
		return object.MakeInt(t.Size()), nil
	case "kind":
		return object.Str(t.Kind()), nil
	case "char":
		return object.Str(t.Char()), nil
	case "num":
		return object.MakeInt(t.Number()), nil
	case "str":
		return object.Str(t.Descr()), nil
	case "byteorder":
		return object.Str(strings.Replace(t.Descr()[:1], "<", "=", 1)), nil
	case "type":
		return scalarTypes[t], nil
	case "base":
		return d, nil
	case "isnative", "hasobject":
		return object.Bool(name == "isnative"), nil
	case "names", "fields", "subdtype", "metadata":
		return object.None, nil
	}
	return lacking[dtype]("descr flags isalignedstruct isbuiltin ndim newbyteorder shape")(d, m, name)
}

func (info typeInfo) attribute(m *object.Machine, name string) (value, error) {
	t := info.t
	least, greatest := t.Range()
	switch {
	case name == "bits":
		return object.MakeInt(8 * t.Size()), nil
	case name == "dtype":
		return dtype{t: t}, nil
	case t.IsFloat():
		return info.floatAttribute(m, name)
	case name == "min":
		return object.MakeInt(least), nil
	case name == "max":
		return native(ndarray.UintOf(greatest)), nil
	}
	return lacking[typeInfo]("key kind")(info, m, name)
}

func (info typeInfo) floatAttribute(m *object.Machine, name string) (value, error) {
	format := [...]struct{ mantissa, exponent, digits int }{{10, 5, 3}, {23, 8, 6}, {52, 11, 15}}[info.t-ndarray.Float16]
	eps, top := math.Ldexp(1, -format.mantissa), 1<<(format.exponent-1)
	largest, tiny := math.Ldexp(2-eps, top-1), math.Ldexp(1, 2-top)
	if f, ok := map[string]float64{
		"eps": eps, "epsneg": eps / 2, "max": largest, "min": -largest, "tiny": tiny, "smallest_normal": tiny,
		"smallest_subnormal": tiny * eps, "resolution": math.Pow10(-format.digits),
	}[name]; ok {
		return newScalar(ndarray.FloatOf(f).Cast(info.t)), nil
	}
	if n, ok := map[string]int{
		"nmant": format.mantissa, "nexp": format.exponent, "iexp": format.exponent, "precision": format.digits,
		"maxexp": top, "minexp": 2 - top,
	}[name]; ok {
		return object.MakeInt(n), nil
	}
	return lacking[typeInfo]("machep negep")(info, m, name)
}

func infoSpec(signature string, accepts func(ndarray.DType) bool, complaint func(ndarray.DType) string) func() object.Spec[typeInfo] {
	return func() object.Spec[typeInfo] {
		return object.Spec[typeInfo]{
			New: constructor(function{signature, func(c *call) value {
				t := c.toDType(c.args[0])
				if !accepts(t) {
					raise(object.ValueError, "%s", complaint(t))
				}
				return typeInfo{t: t}
			}}),
			GetAttr: typeInfo.attribute,
			Str: func(info typeInfo, _ *object.Machine) (string, error) {
				return "", object.Unsupported("str() of a numpy.%s; use repr() or its attributes", info.Class().Name)
			},
			Repr: func(info typeInfo, m *object.Machine) (string, error) {
				return guard(func() string { return info.repr(host{m}) })
			},
		}
	}
}

func (info typeInfo) repr(h host) string {
	if info.t == ndarray.Float16 { // numpy writes more digits here than for a scalar
		return "finfo(resolution=0.001, min=-6.55040e+04, max=6.55040e+04, dtype=float16)"
	}
	text := info.Class().Name + "("
	for name := range strings.FieldsSeq("resolution min max") {
		if v := must(info.attribute(h.m, name)); v != nil {
			text += name + "=" + must(h.m.Str(v)) + ", "
		}
	}
	return text + "dtype=" + info.t.String() + ")"
}

func init() {
	object.Define(dtypeType, func() object.Spec[dtype] {
		return object.Spec[dtype]{
			New:     constructor(function{"dtype(dtype, align=False, copy=False)", func(c *call) value { return dtype{t: c.toDType(c.args[0])} }}),
			Repr:    func(d dtype, _ *object.Machine) (string, error) { return "dtype('" + d.t.String() + "')", nil },
			Str:     func(d dtype, _ *object.Machine) (string, error) { return d.t.String(), nil },
			Hash:    func(d dtype, _ *object.Machine) (int64, error) { return int64(d.t) << 40, nil },
			Compare: dtype.compare,
			GetAttr: dtype.attribute,
		}
	})
	object.Define(iinfoType, infoSpec("iinfo(int_type)", ndarray.DType.IsInteger, func(t ndarray.DType) string {
		return "Invalid integer data type '" + string(t.Kind()) + "'."
	}))
	object.Define(finfoType, infoSpec("finfo(dtype)", ndarray.DType.IsFloat, func(t ndarray.DType) string {
		return "data type dtype('" + t.String() + "') not compatible with finfo"
	}))
}
