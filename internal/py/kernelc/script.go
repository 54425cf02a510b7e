package kernelc

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
)

// A script is the compiler's window on the running script. It remembers what it
// was asked, because the compiled kernel holds only while the answers stay the same.
type script struct {
	m         *object.Machine
	functions map[*object.Function]*function
	answers   map[question]object.Value
}

// A question asks for an outer name or a default of a function, or for an
// attribute of a module, class or instance.
type question struct {
	of        object.Value
	name      string
	isDefault bool
}

// A namespace is a module, class or instance, whose attributes a kernel may read.
type namespace struct{ of object.Value }

func (n namespace) describe() string { return "an object of type " + object.TypeName(n.of) }

// answer returns nil if there is no such name. It runs no script code.
func (q question) answer(m *object.Machine) object.Value {
	switch of := q.of.(type) {
	case *object.Function:
		if q.isDefault {
			return of.Default(q.name)
		}
		return of.Lookup(m, q.name)
	case *object.Module:
		v, _ := of.Attr(q.name)
		return v
	}
	return m.PeekAttr(q.of, q.name)
}

func (s *script) ask(q question) object.Value {
	v := q.answer(s.m)
	s.answers[q] = v
	return v
}

func (s *script) unchanged() bool {
	for q, then := range s.answers {
		if !identical(then, q.answer(s.m)) {
			return false
		}
	}
	return true
}

func identical(a, b object.Value) bool {
	switch a := a.(type) {
	case object.Float: // by bits, because 0.0 and -0.0 differ and NaN must equal itself
		b, ok := b.(object.Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	case *object.BoundMethod: // each look-up makes a new one
		b, ok := b.(*object.BoundMethod)
		return ok && object.Is(a.Func, b.Func) && object.Is(a.Self, b.Self)
	}
	return object.Is(a, b)
}

// A callee is a script's function, and the instance or class that it is bound to, if any.
type callee struct {
	fn   *object.Function
	self object.Value
}

func calleeOf(v object.Value) (_ callee, ok bool) {
	var c callee
	if method, isMethod := v.(*object.BoundMethod); isMethod {
		switch method.Self.(type) {
		case *object.Instance, *object.Type:
			v, c.self = method.Func, method.Self
		}
	}
	c.fn, ok = v.(*object.Function)
	return c, ok
}

func (c callee) describe() string { return "the function " + c.fn.Code.Name }

// resolve returns the function to compile for c, and the arguments that precede a call's own.
func (s *script) resolve(c callee) (*function, []value) {
	f := s.functions[c.fn]
	if f == nil {
		f = &function{name: c.fn.Code.Name, file: c.fn.Code.File, node: c.fn.Code.Node, source: c.fn}
		s.functions[c.fn] = f
	}
	if c.self == nil {
		return f, nil
	}
	return f, []value{namespace{c.self}}
}

// plain returns the Python number that a numpy scalar stands for, or else v.
func (s *script) plain(v object.Value) object.Value {
	if t := object.TypeOf(v); t.Module != "numpy" || !slices.ContainsFunc(t.MRO(), func(t *object.Type) bool { return t.Name == "generic" }) {
		return object.Unwrap(v)
	}
	if item, err := s.m.CallMethod(v, "item"); err == nil {
		return item
	}
	return v
}

// native returns the qualified name of a function or type that is written in Go.
func (s *script) native(v object.Value) (native, bool) {
	var name string
	switch v := v.(type) {
	case *object.Type:
		name = v.Name
	case starlark.Callable:
		name = v.Name()
	default:
		return "", false
	}
	name = name[strings.LastIndexByte(name, '.')+1:]
	if object.Is(s.m.Builtins.Get(name), v) {
		return native(name), true
	}
	for _, module := range []string{"math", "aclx"} {
		// Import rather than look up: a script may use aclx without importing it.
		imported, _ := s.m.Import(module)
		if mod, ok := imported.(*object.Module); ok && object.Is(mod.Get(name), v) {
			return native(module + "." + name), true
		}
	}
	return "", false
}

// outer reads a name that is not local to f.
func (c *compiler) outer(f *function, name string) value {
	v := c.script.ask(question{of: f.source, name: name})
	if v == nil {
		c.reject(object.NameError, "name '%s' is not defined", name)
	}
	return c.adopt(v, name)
}

func (c *compiler) attribute(x value, name string) value {
	n, ok := x.(namespace)
	if !ok {
		c.refuse("the attribute `%s` of %s", name, x.describe())
	}
	v := c.script.ask(question{of: n.of, name: name})
	if module, ok := n.of.(*object.Module); ok && v == nil {
		c.reject(object.AttributeError, "module '%s' has no attribute '%s'", module.Name, name)
	} else if v == nil {
		c.refuse("the attribute `%s` of %s", name, x.describe())
	}
	return c.adopt(v, name)
}

func (c *compiler) scriptDefault(f *function, name string) value {
	v := c.script.ask(question{of: f.source, name: name, isDefault: true})
	if v == nil {
		return nil
	}
	return c.adopt(v, name)
}

// adopt turns a value of the script into one of the compiler.
func (c *compiler) adopt(v object.Value, name string) value {
	if n, ok := c.script.native(v); ok {
		return n
	}
	if f, ok := calleeOf(v); ok {
		return f
	}
	switch v := c.script.plain(v).(type) {
	case object.Int:
		return c.bigInt(v.BigInt())
	case object.Float:
		return floatIn(c.floatConst(float64(v)))
	case object.Bool:
		return c.boolean(bool(v))
	case starlark.NoneType:
		return none{}
	case *object.Module, *object.Type, *object.Instance:
		return namespace{v}
	}
	if object.Callable(v) {
		c.refuse("calling `%s`", name)
	}
	c.refuse("`%s`, of type %s,; pass it to the launch as a view or a plain number", name, object.TypeName(v))
	return nil
}
