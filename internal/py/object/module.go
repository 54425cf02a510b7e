package object

import (
	"fmt"
	"slices"
)

// A Module is a module. It also works on a stock Starlark host.
type Module struct {
	Base
	Name string
	Vars *Namespace
	// Missing, if set, is asked for an attribute that Vars lacks. It returns a
	// value, an error such as [MissingAttr]'s, or nil, nil for the usual error.
	Missing func(name string) (Value, error)
	// Deferred lists the attributes that Missing supplies, and Private the variables
	// that are not for import *, although their names do not say so.
	Deferred, Private []string
}

// ModuleType is the type of modules.
var ModuleType = NewType("module")

// NewModule returns a module that holds the given functions.
func NewModule(name string, functions ...*Builtin) *Module {
	module := &Module{Name: name, Vars: NewNamespace(nil)}
	module.Set("__name__", Str(name))
	module.Set("__doc__", None)
	for _, fn := range functions {
		module.Set(fn.Name(), fn)
	}
	return module
}

// Get returns the module's variable called name, or nil.
func (mod *Module) Get(name string) Value { return mod.Vars.Get(name) }

// Set binds a variable of the module.
func (mod *Module) Set(name string, v Value) { mod.Vars.Set(name, v) }

func (*Module) Class() *Type { return ModuleType }
func (*Module) Type() string { return ModuleType.Name }

func (mod *Module) String() string {
	if file, ok := mod.Get("__file__").(Str); ok {
		return fmt.Sprintf("<module '%s' from '%s'>", mod.Name, string(file))
	}
	return fmt.Sprintf("<module '%s' (built-in)>", mod.Name)
}

// Attr implements starlark.HasAttrs.
func (mod *Module) Attr(name string) (Value, error) {
	if v := mod.Get(name); v != nil || mod.Missing == nil {
		return v, nil
	}
	return mod.Missing(name)
}

// Names returns the names of the module's variables, and of those that it defers.
func (mod *Module) Names() []string {
	return slices.Concat(mod.Vars.Names(), slices.DeleteFunc(slices.Clone(mod.Deferred), func(name string) bool { return mod.Get(name) != nil }))
}

// AttrNames implements starlark.HasAttrs.
func (mod *Module) AttrNames() []string { return slices.Sorted(slices.Values(mod.Names())) }

// MissingAttr returns an AttributeError for something real that aclsh lacks:
// hasattr is false and scripts can catch it, but uncaught it counts as unsupported.
func MissingAttr(format string, args ...any) error {
	e := AttributeError.With(Str(fmt.Sprintf(format, args...)))
	e.Unsupported = true
	return e
}

// NewModuleNotFound returns the error of importing a module that does not exist.
func NewModuleNotFound(name string) *Exception {
	e := ModuleNotFoundError.With(Str("No module named '" + name + "'"))
	e.SetDetail("name", Str(name))
	return e
}

func init() {
	Define(ModuleType, func() Spec[*Module] {
		return Spec[*Module]{
			New: Constructor("module(name, doc=None)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
				name, err := AsString(args[0], "module() argument 'name'")
				module := NewModule(name)
				if args[1] != nil {
					module.Set("__doc__", args[1])
				}
				return module, err
			}),
			Repr: func(mod *Module, _ *Machine) (string, error) { return mod.String(), nil },
			GetAttr: func(mod *Module, m *Machine, name string) (Value, error) {
				if hook := mod.Get("__getattr__"); hook != nil {
					return m.Call(hook, Str(name))
				}
				return mod.Attr(name)
			},
			Methods: []Method[*Module]{{"__dir__()", func(mod *Module, _ *Machine, _ Tuple, _ Kwargs) (Value, error) {
				return stringList(mod.Names()), nil
			}}},
			Fields: []Field[*Module]{constantField("__dict__", func(mod *Module) Value { return mod.Vars.Dict() })},
		}
	})
}

func stringList(names []string) *List {
	elems := make([]Value, len(names))
	for i, name := range names {
		elems[i] = Str(name)
	}
	return NewList(elems)
}
