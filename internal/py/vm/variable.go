package vm

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

func (k *linker) variable(h lower.Helper) value {
	switch h.Kind {
	case lower.Constant:
		return constant(h.Data)
	case lower.Global:
		return k.global(h.Name)
	case lower.NewCell:
		return newUnary(func(x value) (value, error) { return &object.Cell{Value: x}, nil })
	case lower.NoValue:
		return newNullary(func() (value, error) { return new(object.Cell), nil })
	case lower.NameRead:
		global := k.global(h.Name)
		return newUnary(func(namespace value) (value, error) {
			if v, err := (&entry{linker: k, namespace: namespace, name: h.Name}).get(); v != nil || err != nil {
				return v, err
			}
			return global.Unary(syntax.PLUS)
		})
	case lower.NameRef:
		return newUnary(func(namespace value) (value, error) {
			return &entry{linker: k, namespace: namespace, name: h.Name}, nil
		})
	case lower.Store:
		return k.newBinary(h, func(x, ref value) (value, error) { return x, bind(ref, x) })
	case lower.Annotations:
		return newUnary(func(ref value) (value, error) {
			if old, err := peek(ref); old != nil || err != nil {
				return old, err
			}
			return object.None, bind(ref, object.NewDict())
		})
	}
	return newUnary(func(ref value) (value, error) { return object.None, k.unbind(ref, h.Name) })
}

// bind sets a ref, or unbinds it if v is nil.
func bind(ref, v value) error { return ref.(starlark.HasSetField).SetField("", v) }

// peek returns the value of a ref, or nil.
func peek(ref value) (value, error) {
	switch ref := ref.(type) {
	case *global:
		return ref.own.Get(), nil
	case *entry:
		return ref.get()
	}
	return ref.(*object.Cell).Value, nil
}

func (k *linker) unbind(ref value, name string) error {
	old, err := peek(ref)
	if err != nil {
		return err
	}
	if old == nil {
		if _, ok := ref.(*object.Cell); ok {
			return object.Unbound(name)
		}
		return object.NameError.Errorf("name '%s' is not defined", name)
	}
	return bind(ref, nil)
}

// settable completes starlark.HasSetField for a type that is only assigned to.
type settable struct{ object.Base }

func (settable) Attr(string) (value, error) { return nil, nil }
func (settable) AttrNames() []string        { return nil }

// A global is a name in the module, or failing that a built-in.
type global struct {
	settable
	linker       *linker
	own, builtin *object.Var
}

func (k *linker) global(name string) *global {
	return &global{linker: k, own: k.globals.Var(name), builtin: k.m.Builtins.Vars.Var(name)}
}

func (g *global) Unary(syntax.Token) (value, error) {
	if v := g.own.Get(); v != nil {
		return v, nil
	}
	if v := g.builtin.Get(); v != nil {
		return v, nil
	}
	if v, err := g.linker.host.Builtin(g.own.Name); v != nil || err != nil {
		return v, err
	}
	return nil, g.linker.host.Undefined(g.linker.globals, g.own.Name)
}

func (g *global) SetField(_ string, v value) error {
	if v == nil {
		g.linker.globals.Delete(g.own.Name)
	} else {
		g.own.Set(v)
	}
	return nil
}

// An entry is a name in the mapping of a class body or of exec.
type entry struct {
	settable
	linker    *linker
	namespace value
	name      string
}

func (e *entry) get() (value, error) {
	if dict, ok := e.namespace.(*object.Dict); ok {
		return dict.GetStr(e.name), nil
	}
	v, err := e.linker.m.GetItem(e.namespace, object.Str(e.name))
	if object.Raised(err, object.KeyError) {
		return nil, nil
	}
	return v, err
}

func (e *entry) SetField(_ string, v value) error {
	if v == nil {
		return e.linker.m.DelItem(e.namespace, object.Str(e.name))
	}
	return e.linker.m.SetItem(e.namespace, object.Str(e.name), v)
}
