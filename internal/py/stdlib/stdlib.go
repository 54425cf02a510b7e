// Package stdlib is the part of the Python standard library that host code needs.
//
// A module is written in Go where it needs the host or speed, and otherwise in
// Python, under lib/. It may be both: the Python source then runs in the module
// that Go made. Nothing is built or parsed until a script imports it.
//
// Scripts give the same output on every run, so time is that of the scheduler,
// randomness is seeded, and files are reached only through the Machine.
package stdlib

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
)

type (
	machine = object.Machine
	value   = object.Value
	tuple   = object.Tuple
	kwargs  = object.Kwargs
	str     = object.Str
)

//go:embed all:lib
var sources embed.FS

// goModules returns the constructors of the modules that have a part in Go.
var goModules = sync.OnceValue(func() map[string]func(*machine) *object.Module {
	return map[string]func(*machine) *object.Module{
		"_aclsh":    newHelperModule,
		"_random":   newRandomModule,
		"_thread":   newThreadModule,
		"array":     newArrayModule,
		"atexit":    newAtexitModule,
		"binascii":  newBinasciiModule,
		"gc":        newGCModule,
		"hashlib":   newHashlibModule,
		"json":      newJSONModule,
		"math":      newMathModule,
		"posix":     newPosixModule,
		"re":        newReModule,
		"struct":    newStructModule,
		"sys":       newSysModule,
		"time":      newTimeModule,
		"traceback": newTracebackModule,
		"zlib":      newZlibModule,
	}
})

// Module returns the library module with a full dotted name.
func Module(name string) (py.Module, bool) {
	module := py.Module{Source: source(name)}
	if construct := goModules()[name]; construct != nil {
		module.New = func(m *machine) (*object.Module, error) { return construct(m), nil }
	}
	return module, module.New != nil || module.Source != ""
}

func source(name string) string {
	stem := "lib/" + strings.ReplaceAll(name, ".", "/")
	for _, file := range []string{stem + ".py", stem + "/__init__.py", "lib/" + name + ".py"} {
		if data, err := sources.ReadFile(file); err == nil {
			return string(data)
		}
	}
	return ""
}

// Names returns the names of all modules, sorted.
func Names() []string {
	names := slices.Collect(maps.Keys(goModules()))
	for _, pattern := range []string{"lib/*.py", "lib/*/*.py"} {
		files, _ := fs.Glob(sources, pattern) // fails only for a bad pattern
		for _, file := range files {
			stem := strings.TrimSuffix(strings.TrimSuffix(file[len("lib/"):], ".py"), "/__init__")
			names = append(names, strings.ReplaceAll(stem, "/", "."))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Install adds the built-in open, which imports io when it is first called.
func Install(m *object.Machine) {
	m.Builtins.Set("open", object.NewBuiltin("open", func(m *machine, args tuple, named kwargs) (value, error) {
		open, err := importFrom(m, "io", "open")
		if err != nil {
			return nil, err
		}
		return m.CallKw(open, args, named)
	}))
}

func importFrom(m *machine, module, name string) (value, error) {
	v, err := m.Import(module)
	if err != nil {
		return nil, err
	}
	return m.GetAttr(v, name)
}

// newModule returns a module that blames aclsh for any public name it lacks.
func newModule(name string, functions ...*object.Builtin) *object.Module {
	module := object.NewModule(name, functions...)
	module.Missing = func(attr string) (value, error) {
		if strings.HasPrefix(attr, "_") {
			return nil, nil
		}
		return nil, object.MissingAttr("aclsh's module '%s' has no attribute '%s'", name, attr)
	}
	return module
}

// newHelperModule serves the modules that are written in Python.
func newHelperModule(*machine) *object.Module {
	raiser := func(signature string, raise func(format string, args ...any) error) *object.Builtin {
		return def(signature, func(m *machine, args tuple) (value, error) {
			s, err := m.Str(args[0])
			return nil, cmp.Or(err, raise("%s", s))
		})
	}
	return newModule("_aclsh", raiser("unsupported(what, /)", object.Unsupported), raiser("missing(message, /)", object.MissingAttr),
		query("make_builtins", makeBuiltins), def("on_abort(function, /, *args)", onAbort),
		query("new_queue", func(m *machine) value { return m.NewQueue() }))
}

// makeBuiltins turns the calling module's public functions into built-in ones, as they
// are in CPython. Scripts see the difference: in a class, those do not become methods.
func makeBuiltins(m *machine) value {
	globals := m.Caller().Globals
	for _, name := range globals.Names() {
		if fn, ok := globals.Get(name).(*object.Function); ok && (name[0] != '_' || strings.HasSuffix(name, "__")) {
			globals.Set(name, object.NewBuiltin(name, func(m *machine, args tuple, named kwargs) (value, error) {
				return m.CallKw(fn, args, named)
			}))
		}
	}
	return object.None
}

// onDemand gives module attributes that are computed when first read.
func onDemand(module *object.Module, names string, compute func(name string) (value, error)) {
	otherwise := module.Missing
	module.Deferred = append(module.Deferred, strings.Fields(names)...)
	module.Missing = func(name string) (value, error) {
		if !slices.Contains(strings.Fields(names), name) {
			return otherwise(name)
		}
		v, err := compute(name)
		if err == nil {
			module.Set(name, v)
		}
		return v, err
	}
}

// borrow gives module attributes of another, which is imported only if one is read.
func borrow(m *machine, module *object.Module, from, names string) {
	onDemand(module, names, func(name string) (value, error) { return importFrom(m, from, name) })
}

func def(signature string, fn func(m *machine, args tuple) (value, error)) *object.Builtin {
	return object.NewBuiltin(signature, func(m *machine, args tuple, _ kwargs) (value, error) { return fn(m, args) })
}

// query returns a function without arguments that cannot fail.
func query(name string, get func(m *machine) value) *object.Builtin {
	return def(name+"()", func(m *machine, _ tuple) (value, error) { return get(m), nil })
}

func method[T value](signature string, fn func(self T, m *machine, args tuple) (value, error)) object.Method[T] {
	return object.Method[T]{Signature: signature, Func: func(self T, m *machine, args tuple, _ kwargs) (value, error) {
		return fn(self, m, args)
	}}
}

// getter returns a method without arguments that cannot fail.
func getter[T value](name string, get func(self T) value) object.Method[T] {
	return method(name+"()", func(self T, _ *machine, _ tuple) (value, error) { return get(self), nil })
}

func field[T value](name string, get func(self T) value) object.Field[T] {
	return object.Field[T]{Name: name, Get: func(self T, _ *machine) (value, error) { return get(self), nil }}
}

// result widens a value and an error, so that a failure comes with a nil value.
func result[T value](v T, err error) (value, error) {
	if err != nil {
		return nil, err
	}
	return v, nil
}

// noResult is the result of a function that returns None.
func noResult(err error) (value, error) { return result(object.None, err) }

// indexOr reads an integer argument that may be None or left out.
func indexOr(m *machine, arg value, otherwise int) (int, error) {
	if !object.Given(arg) {
		return otherwise, nil
	}
	return m.Index(arg)
}

// readBuffer returns the contents of a bytes-like argument.
func readBuffer(arg value) ([]byte, error) {
	view, err := object.AsView(arg)
	if err != nil {
		return nil, err
	}
	return view.Read(), nil
}

func stringList(strs []string) *object.List {
	list := object.NewList(nil)
	for _, s := range strs {
		list.Elems = append(list.Elems, str(s))
	}
	return list
}
