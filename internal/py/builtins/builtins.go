// Package builtins defines the built-in functions of Python and Starlark, apart
// from open and those that need the compiler or the call stack.
//
//	builtins.go   the table, and functions that ask an object about itself
//	number.go     abs, round, hex and their kin
//	reduce.go     functions that consume an iterable: sum, min, sorted, ...
//	iterators.go  functions that make one: map, zip, enumerate, ...
//	console.go    print, input, help and exit
//	starlark.go   fail, struct, and iterators that can be used as lists
package builtins

import (
	"cmp"
	"sync"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

type (
	machine = object.Machine
	value   = object.Value
	tuple   = object.Tuple
	kwargs  = object.Kwargs
)

// Install adds the built-in functions and types to m.Builtins.
func Install(m *object.Machine) {
	for _, t := range [...]*object.Type{
		object.BoolType, object.ByteArrayType, object.BytesType, object.ComplexType, object.DictType,
		object.FloatType, object.FrozenSetType, object.IntType, object.ListType, object.MemoryViewType,
		object.RangeType, object.SetType, object.SliceType, object.StrType, object.TupleType,
		enumerateType, filterType, mapType, reversedType, structType, zipType,
	} {
		m.Builtins.Set(t.Name, t)
	}
	for _, f := range functions() {
		m.Builtins.Set(f.Name(), f)
	}
}

var functions = sync.OnceValue(func() []*object.Builtin {
	def := object.NewBuiltin
	return []*object.Builtin{
		def("abs(x, /)", abs),
		def("aiter", lacking("aiter()")),
		def("all(iterable, /)", searchForTruth(false)),
		def("anext", lacking("anext()")),
		def("any(iterable, /)", searchForTruth(true)),
		def("ascii(obj, /)", convert('a')),
		def("bin(number, /)", inBase('b')),
		def("breakpoint", lacking("breakpoint()")),
		def("callable(obj, /)", callable),
		def("chr(i, /)", chr),
		def("delattr(obj, name, /)", withName(delAttr)),
		def("divmod(x, y, /)", divmod),
		def("exit(code=None)", exit),
		def("fail(*args, sep=' ')", fail),
		def("format(value, format_spec='', /)", format),
		def("getattr(object, name, default=, /)", withName(getAttr)),
		def("hasattr(obj, name, /)", withName(hasAttr)),
		def("hash(obj, /)", hash),
		def("help(thing=, /)", help),
		def("hex(number, /)", inBase('x')),
		def("id(obj, /)", id),
		def("input(prompt='', /)", input),
		def("isinstance(obj, class_or_tuple, /)", isInstance),
		def("issubclass(cls, class_or_tuple, /)", isSubclass),
		def("iter(object, sentinel=, /)", iterate),
		def("len(obj, /)", length),
		def("max(*args, key=None, default=)", extreme("max", parse.Gt)),
		def("min(*args, key=None, default=)", extreme("min", parse.Lt)),
		def("next(iterator, default=, /)", next),
		def("oct(number, /)", inBase('o')),
		def("ord(c, /)", ord),
		def("pow(base, exp, mod=None)", pow),
		def(`print(*args, sep=' ', end='\n', file=None, flush=False)`, printValues),
		def("quit(code=None)", exit),
		def("repr(obj, /)", convert('r')),
		def("round(number, ndigits=None)", round),
		def("setattr(obj, name, value, /)", withName(setAttr)),
		def("sorted(iterable, /, *, key=None, reverse=False)", sorted),
		def("sum(iterable, /, start=0)", sum),
	}
})

func lacking(what string) object.Func {
	return func(*machine, tuple, kwargs) (value, error) { return nil, object.Unsupported("%s", what) }
}

// result widens a value and an error, so that a failure comes with a nil value.
func result[T value](v T, err error) (value, error) {
	if err != nil {
		return nil, err
	}
	return v, nil
}

// truthOf returns the truth of an argument that is false when left out.
func truthOf(m *machine, arg value) (bool, error) {
	if arg == nil {
		return false, nil
	}
	return m.Truth(arg)
}

func callable(_ *machine, args tuple, _ kwargs) (value, error) {
	return object.Bool(object.Callable(args[0])), nil
}

func convert(conversion rune) object.Func {
	return func(m *machine, args tuple, _ kwargs) (value, error) {
		s, err := m.Convert(args[0], conversion)
		return result(object.Str(s), err)
	}
}

func format(m *machine, args tuple, _ kwargs) (value, error) {
	spec, err := object.AsString(cmp.Or(args[1], value(object.Str(""))), "format() argument 2")
	if err != nil {
		return nil, err
	}
	s, err := m.Format(args[0], spec)
	return result(object.Str(s), err)
}

func hash(m *machine, args tuple, _ kwargs) (value, error) {
	h, err := m.Hash(args[0])
	return result(object.MakeInt(h), err)
}

func id(m *machine, args tuple, _ kwargs) (value, error) { return object.MakeInt(m.ID(args[0])), nil }

func length(m *machine, args tuple, _ kwargs) (value, error) {
	n, err := m.Len(args[0])
	return result(object.MakeInt(n), err)
}

func isInstance(m *machine, args tuple, _ kwargs) (value, error) {
	is, err := m.IsInstanceOf(args[0], args[1])
	return result(object.Bool(is), err)
}

func isSubclass(m *machine, args tuple, _ kwargs) (value, error) {
	is, err := m.IsSubclassOf(args[0], args[1])
	return result(object.Bool(is), err)
}

// withName adapts a function whose first arguments are an object and an attribute's name.
func withName(f func(m *machine, v value, name string, rest tuple) (value, error)) object.Func {
	return func(m *machine, args tuple, _ kwargs) (value, error) {
		name, ok := object.Unwrap(args[1]).(object.Str)
		if !ok {
			return nil, object.TypeError.Errorf("attribute name must be string, not '%s'", object.TypeName(args[1]))
		}
		return f(m, args[0], string(name), args[2:])
	}
}

func getAttr(m *machine, v value, name string, rest tuple) (value, error) {
	if rest[0] == nil {
		return m.GetAttr(v, name)
	}
	x, err := m.LookupAttr(v, name)
	return result(cmp.Or(x, rest[0]), err)
}

func hasAttr(m *machine, v value, name string, _ tuple) (value, error) {
	x, err := m.LookupAttr(v, name)
	return result(object.Bool(x != nil), err)
}

func setAttr(m *machine, v value, name string, rest tuple) (value, error) {
	return result(object.None, m.SetAttr(v, name, rest[0]))
}

func delAttr(m *machine, v value, name string, _ tuple) (value, error) {
	return result(object.None, m.DelAttr(v, name))
}
