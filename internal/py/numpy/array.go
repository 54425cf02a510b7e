package numpy

// This file defines the type ndarray, and what scalars share with it.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

var (
	arrayType    = object.NewType("numpy.ndarray")
	iteratorType = object.NewIteratorType("iterator")
)

// Class returns the type numpy.ndarray.
func (*Array) Class() *object.Type { return arrayType }

// Type names the type for a stock Starlark host.
func (*Array) Type() string { return arrayType.Name }

// derive wraps nd, which shares a's memory.
func (a *Array) derive(nd *array) *Array {
	if nd == a.nd {
		return a
	}
	if owner, ok := a.base.(*Array); ok {
		return &Array{nd: nd, base: owner}
	}
	return &Array{nd: nd, base: a}
}

func init() {
	object.Define(arrayType, func() object.Spec[*Array] {
		spec := numericSpec[*Array]()
		spec.New = constructor(function{"ndarray(shape, dtype=float, buffer=None, offset=0, strides=?, order=None)", newArray})
		spec.Repr = func(a *Array, m *object.Machine) (string, error) {
			return guard(func() string { return host{m}.printOptions().Repr(a.nd) })
		}
		spec.Len, spec.Iter, spec.Contains, spec.InPlace = (*Array).length, (*Array).iterate, (*Array).contains, (*Array).inPlace
		spec.GetItem, spec.SetItem = (*Array).getItem, (*Array).setItem
		spec.DelItem = func(*Array, *object.Machine, value) error {
			return object.ValueError.Errorf("cannot delete array elements")
		}
		spec.Methods = append(spec.Methods, methods[*Array](builtins(arrayOnlyMethods()))...)
		spec.ClassMethods = methods[*object.Type](builtins([]function{{"__class_getitem__(cls, item)", itself}}))
		spec.Fields = append(spec.Fields, arrayOnlyFields()...)
		return spec
	})
}

func itself(c *call) value { return c.args[0] }

// numericSpec returns what arrays and scalars have in common.
func numericSpec[T value]() object.Spec[T] {
	shared := slices.DeleteFunc(slices.Clone(functions()), func(fn *object.Builtin) bool {
		return !listed("all any argmax argmin argpartition argsort clip cumprod cumsum diagonal max mean min nonzero prod "+
			"put ravel repeat round searchsorted std sum swapaxes take trace var", fn.Name())
	})
	property := func(name string, get func(a *array) value) object.Field[T] {
		return field(name, func(h host, self T) value { return get(h.toArray(self)) })
	}
	return object.Spec[T]{
		Str: func(self T, m *object.Machine) (string, error) {
			return guard(func() string { return host{m}.printOptions().Str(host{m}.toArray(self)) })
		},
		Bool: func(self T, m *object.Machine) (bool, error) {
			return guard(func() bool { return truth(host{m}.toArray(self)) })
		},
		Binary: func(self T, m *object.Machine, op object.Op, other value, reflected bool) (value, error) {
			return guard(func() value { return host{m}.binary(op, self, other, reflected) })
		},
		Compare: func(self T, m *object.Machine, op object.Op, other value) (value, error) {
			return guard(func() value { return host{m}.binary(op, self, other, false) })
		},
		Unary: func(self T, m *object.Machine, op object.Op) (value, error) {
			return guard(func() value { return plain(host{m}.apply(operatorUfunc(op), self)) })
		},
		GetAttr: lacking[T](missingFromArray),
		Methods: methods[T](append(shared, builtins(sharedMethods())...)),
		Fields: []object.Field[T]{
			property("shape", func(a *array) value { return intTuple(a.Shape) }),
			property("strides", func(a *array) value { return intTuple(a.Strides) }),
			property("ndim", func(a *array) value { return object.MakeInt(a.Dims()) }),
			property("size", func(a *array) value { return object.MakeInt(a.Size()) }),
			property("itemsize", func(a *array) value { return object.MakeInt(a.Type.Size()) }),
			property("nbytes", func(a *array) value { return object.MakeInt(a.NBytes()) }),
			property("dtype", func(a *array) value { return dtype{t: a.Type} }),
			property("imag", func(a *array) value { return plain(a.Like(a.Type)) }),
		},
	}
}

// plain wraps an array that shares no memory, as a scalar if it has no dimensions.
func plain(a *array) value {
	if a.Dims() == 0 {
		return newScalar(a.Item())
	}
	return &Array{nd: a}
}

func truth(a *array) bool {
	switch a.Size() {
	case 0:
		raise(object.ValueError, "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.")
	case 1:
	default:
		raise(object.ValueError, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
	}
	return a.Item().Bool()
}

func (a *Array) length(*object.Machine) (int, error) {
	if a.nd.Dims() == 0 {
		return 0, object.TypeError.Errorf("len() of unsized object")
	}
	return a.nd.Shape[0], nil
}

func (a *Array) iterate(*object.Machine) (object.Iterator, error) {
	if a.nd.Dims() == 0 {
		return nil, object.TypeError.Errorf("iteration over a 0-d array")
	}
	nd := a.nd
	return counting(nd.Shape[0], func(i int) value { return a.element(nd.Row(i)) }), nil
}

// counting returns an iterator over item(0) up to item(n-1).
func counting(n int, item func(i int) value) object.Iterator {
	i := -1
	return object.NewIterator(iteratorType, func(*object.Machine) (value, error) {
		if i++; i >= n {
			return nil, nil
		}
		return guard(func() value { return item(i) })
	})
}

// element wraps a view of a, as a scalar if it has no dimensions.
func (a *Array) element(view *array) value {
	if view.Dims() == 0 {
		return newScalar(view.Item())
	}
	return a.derive(view)
}

func (a *Array) contains(m *object.Machine, item value) (bool, error) {
	return guard(func() bool { return isOperand(item) && anyOf(host{m}.apply(ndarray.Equal, a, item)) })
}

// keeping returns a result that is a scalar only if the receiver was one.
func (c *call) keeping(a *array) value {
	if _, isArray := c.args[0].(*Array); isArray {
		return c.wrap(a)
	}
	return c.result(a)
}

// spread returns the integers of f(2, 3), which may also be written f((2, 3)).
func (c *call) spread(name string) []int {
	if rest := c.rest(name); len(rest) == 1 {
		return c.toInts(rest[0])
	}
	return c.ints(name)
}

func sharedMethods() []function {
	duplicate := func(c *call) value { return c.keeping(c.input().Cast(c.input().Type)) }
	convert := func(t *object.Type) func(*call) value {
		return func(c *call) value { return must(c.m.Call(t, onlyItem(c.input()))) }
	}
	return []function{
		{"astype(a, dtype, order='K', casting='unsafe', subok=True, copy=True)", astype},
		{"copy(a, order='C')", func(c *call) value { return c.keeping(c.copyInOrder(c.input(), c.input().Type, "C")) }},
		{"__copy__(a)", duplicate},
		{"__deepcopy__(a, memo)", duplicate},
		{"reshape(a, *shape, order='C', copy=?)", func(c *call) value {
			if len(c.rest("shape")) == 0 {
				raise(object.TypeError, "reshape() takes exactly 1 argument (0 given)")
			}
			return c.keeping(c.reshape(c.input(), c.spread("shape")))
		}},
		{"flatten(a, order='C')", func(c *call) value { return c.wrap(c.inReadingOrder(c.input()).Copy().Ravel()) }},
		{"transpose(a, *axes)", func(c *call) value {
			if axes := c.rest("axes"); len(axes) == 0 || axes[0] == object.None {
				return c.keeping(c.input().T())
			}
			return c.keeping(c.input().Transpose(c.spread("axes")))
		}},
		{"squeeze(a, axis=None)", func(c *call) value { return c.keeping(squeeze(c, c.input())) }},
		{"view(a, dtype=None, type=?)", func(c *call) value { return c.keeping(c.input().As(c.dtype(c.input().Type))) }},
		{"byteswap(a, inplace=False)", byteswap},
		{"tobytes(a, order='C')", toBytes},
		{"tofile(a, file, sep='', format='%s')", toFile},
		{"tolist(a)", unpackAll},
		{"item(a, *index)", item},
		{"__int__(a)", convert(object.IntType)},
		{"__float__(a)", convert(object.FloatType)},
		{"__abs__(a)", func(c *call) value { return c.result(ndarray.Absolute.Apply(c.input())) }},
		{"__divmod__(a, b)", func(c *call) value { return c.divmod(c.args[0], c.args[1]) }},
		{"__rdivmod__(a, b)", func(c *call) value { return c.divmod(c.args[1], c.args[0]) }},
		{"__format__(a, spec)", format},
	}
}

func arrayOnlyMethods() []function {
	return []function{
		{"fill(a, value)", func(c *call) value {
			c.input().Assign(ndarray.FromScalar(c.host, c.toElement(c.arg("value"), c.input().Type)))
			return object.None
		}},
		{"sort(a, axis=-1, kind=None, order=?, *, stable=None)", func(c *call) value {
			c.input().Sort(ndarray.Axis(c.int("axis", -1), c.input().Dims()))
			return object.None
		}},
		{"setflags(a, write=None, align=?, uic=?)", func(c *call) value {
			c.args[0].(*Array).setWriteable(c.flag("write", !c.input().ReadOnly))
			return object.None
		}},
		{"__index__(a)", func(c *call) value {
			if a := c.input(); a.Dims() > 0 || !a.Type.IsInteger() {
				raise(object.TypeError, "only integer scalar arrays can be converted to a scalar index")
			}
			return onlyItem(c.input())
		}},
	}
}

func arrayOnlyFields() []object.Field[*Array] {
	settable := func(f object.Field[*Array], set func(h host, a *Array, v value)) object.Field[*Array] {
		f.Set = func(a *Array, m *object.Machine, v value) error { return attempt(func() { set(host{m}, a, v) }) }
		return f
	}
	return []object.Field[*Array]{
		settable(field("shape", func(_ host, a *Array) value { return intTuple(a.nd.Shape) }), func(h host, a *Array, v value) {
			reshaped := a.nd.Reshape(h.toInts(v)...)
			if reshaped.Mem != a.nd.Mem {
				raise(object.AttributeError, "Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the desired shape.")
			}
			a.nd = reshaped
		}),
		settable(field("dtype", func(_ host, a *Array) value { return dtype{t: a.nd.Type} }), func(h host, a *Array, v value) {
			a.nd = a.nd.As(h.toDType(v))
		}),
		settable(field("flat", func(_ host, a *Array) value { return &flat{a: a} }), func(h host, a *Array, v value) {
			a.nd.Assign(cycle(h.toArrayOf(v, a.nd.Type), a.nd.Shape))
		}),
		field("T", func(_ host, a *Array) value { return a.derive(a.nd.T()) }),
		field("real", func(_ host, a *Array) value { return a }),
		field("flags", func(_ host, a *Array) value { return &flags{a: a} }),
		field("ctypes", func(_ host, a *Array) value { return &ctypes{a: a} }),
		field("data", func(h host, a *Array) value { return must(h.m.Call(object.MemoryViewType, a)) }),
		field("__array_interface__", arrayInterface),
		field("base", func(_ host, a *Array) value {
			if a.base == nil {
				return object.None
			}
			return a.base
		}),
	}
}

func onlyItem(a *array) value {
	if a.Dims() > 0 {
		raise(object.TypeError, "only 0-dimensional arrays can be converted to Python scalars")
	}
	return native(a.Item())
}

func item(c *call) value {
	a, index := c.input(), c.spread("index")
	switch {
	case len(index) == 0 && a.Size() != 1:
		raise(object.ValueError, "can only convert an array of size 1 to a Python scalar")
	case len(index) == 1:
		a = a.Flat(flatPosition(a, index[0]))
	case len(index) > 1 && len(index) != a.Dims():
		raise(object.ValueError, "incorrect number of indices for array")
	case len(index) > 1:
		a = a.Get(mapped(index, func(i int) ndarray.Index { return ndarray.At(i) })...)
	}
	return native(a.Item())
}

func astype(c *call) value {
	a, t := c.input(), c.dtype(ndarray.Float64)
	if rule := c.casting("unsafe"); !canCast(a.Type, t, rule) {
		raise(object.TypeError, "Cannot cast array data from dtype('%s') to dtype('%s') according to the rule '%s'", a.Type, t, rule)
	}
	if !c.flag("copy", true) && a.Type == t && hasOrder(a, c.order("K")) {
		return c.keeping(a)
	}
	return c.keeping(c.copyInOrder(a, t, "K"))
}

func byteswap(c *call) value {
	a := c.input()
	swapped := a.Copy()
	defer readFor(swapped, bridge.ToCopy)()
	for element := range slices.Chunk(swapped.Bytes(), a.Type.Size()) {
		slices.Reverse(element)
	}
	if c.flag("inplace", false) {
		return c.keeping(a.Assign(swapped))
	}
	return c.keeping(swapped)
}

func format(c *call) value {
	a, spec := c.input(), c.text("spec", "")
	switch {
	case a.Dims() == 0:
		return object.Str(must(c.m.Format(onlyItem(a), spec)))
	case spec != "":
		raise(object.TypeError, "unsupported format string passed to numpy.ndarray.__format__")
	}
	return object.Str(c.printOptions().Str(a))
}

// newBytes returns a bytes that holds a copy of data.
func (h host) newBytes(data []byte) value {
	h.Reserve(len(data))
	return object.NewBytes(slices.Clone(data))
}
