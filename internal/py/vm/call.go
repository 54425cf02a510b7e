package vm

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

func (k *linker) call(h lower.Helper) value {
	m := k.m
	switch h.Kind {
	case lower.Call:
		return &caller{m: m, args: h.N}
	case lower.Method:
		return &methodCaller{m: m, args: h.N, cache: object.AttrCache{Name: h.Name}, invoke: &invoker{callee{m: m}}}
	case lower.Receiver:
		return &receiver{m: m}
	case lower.Apply:
		shape := *h.Data.(*lower.Shape)
		return newUnary(func(x value) (value, error) {
			fn := x.(tuple)[0]
			args, kwargs, err := k.arguments(fn, shape, x.(tuple)[1:])
			if err != nil {
				return nil, err
			}
			result, err := m.CallKw(fn, args, kwargs)
			return result, m.ToVM(err)
		})
	case lower.Function:
		return k.definer(h.Data.(*lower.Definition))
	case lower.Class:
		return newUnary(func(x value) (value, error) { return k.class(h.Name, *h.Data.(*lower.Shape), x.(tuple)) })
	}
	code := h.Data.(*object.Code)
	return newUnary(func(step value) (value, error) {
		g := &generator{code: code, step: step.(*starlark.Function)}
		if code.Counted {
			g.locals = m.DetachLocals()
		}
		return g, nil
	})
}

// A caller turns a Python callable into what the VM should call. For a function
// whose parameters are just the arguments, that is its body, with nothing between.
type caller struct {
	object.Base
	m    *object.Machine
	args int
}

func (c *caller) Get(fn value) (value, bool, error) {
	switch f := fn.(type) {
	case *object.Function:
		if f.Takes(c.args) && c.m.CanCall() {
			return f.Body, true, nil
		}
	case *object.Builtin:
		return f, true, nil
	}
	return &callee{m: c.m, fn: fn}, true, nil
}

// A callee lets the VM call any Python value.
type callee struct {
	object.Base
	m  *object.Machine
	fn value
}

func (*callee) Name() string { return "" }

func (c *callee) CallInternal(_ *starlark.Thread, args tuple, _ []tuple) (value, error) {
	return c.m.CallFromVM(c.fn, args)
}

// A methodCaller does the same for x.name, without making a bound method. The
// first argument, which it leaves in a register, is x or else the attribute itself.
type methodCaller struct {
	object.Base
	m      *object.Machine
	args   int
	cache  object.AttrCache
	invoke value
}

func (c *methodCaller) Get(x value) (value, bool, error) {
	switch method := c.cache.Method(x).(type) {
	case *object.Function:
		if method.Takes(1+c.args) && c.m.CanCall() {
			c.m.Registers[0] = x
			return method.Body, true, nil
		}
	case starlark.Callable:
		c.m.Registers[0] = x
		return method, true, nil
	}
	fn, err := c.cache.Get(c.m, x)
	c.m.Registers[0] = fn
	return c.invoke, true, err
}

// An invoker calls its first argument with the rest.
type invoker struct{ callee }

func (i *invoker) CallInternal(_ *starlark.Thread, args tuple, _ []tuple) (value, error) {
	return i.m.CallFromVM(args[0], args[1:])
}

type receiver struct {
	object.Base
	m *object.Machine
}

func (r *receiver) Unary(syntax.Token) (value, error) {
	x := r.m.Registers[0]
	r.m.Registers[0] = nil // or a large list would outlive its del
	return x, nil
}

// arguments sorts the operands of a call of fn by their shape.
func (k *linker) arguments(fn value, shape lower.Shape, operands tuple) (args tuple, kwargs object.Kwargs, err error) {
	plain := 0
	for plain < len(shape) && shape[plain] == lower.Positional {
		plain++
	}
	args = operands[:plain:plain]
	for i := plain; i < len(shape); i++ {
		switch x := operands[i]; shape[i] {
		case lower.Positional:
			args = append(args, x)
		case lower.Star:
			if all, ok := x.(tuple); ok && len(args) == 0 {
				args = slices.Clip(all)
				continue
			}
			if !object.Iterable(x) {
				return nil, nil, k.callError(fn, "argument after * must be an iterable, not "+object.TypeName(x))
			}
			var more []value
			more, err = k.m.Elements(x)
			args = append(args, more...)
		case lower.StarStar:
			kwargs, err = k.spreadKeywords(fn, kwargs, x)
		default:
			if kwargs.Get(shape[i]) != nil {
				return nil, nil, k.repeatedKeyword(fn, shape[i])
			}
			kwargs = append(slices.Grow(kwargs, len(shape)-i), object.Kwarg{Name: shape[i], Value: x})
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return slices.Clip(args), kwargs, nil
}

func (k *linker) spreadKeywords(fn value, kwargs object.Kwargs, mapping value) (object.Kwargs, error) {
	earlier := kwargs
	add := func(key, v value) error {
		name, ok := object.Unwrap(key).(object.Str)
		if !ok {
			return object.TypeError.Errorf("keywords must be strings")
		}
		if earlier.Get(string(name)) != nil {
			return k.repeatedKeyword(fn, string(name))
		}
		kwargs = append(kwargs, object.Kwarg{Name: string(name), Value: v})
		return nil
	}
	isMapping, err := k.m.EachItem(mapping, add)
	if !isMapping && err == nil {
		err = k.callError(fn, "argument after ** must be a mapping, not "+object.TypeName(mapping))
	}
	return kwargs, err
}

func (k *linker) repeatedKeyword(fn value, name string) error {
	return k.callError(fn, "got multiple values for keyword argument '"+name+"'")
}

func (k *linker) callError(fn value, complaint string) error {
	if method, ok := fn.(*object.BoundMethod); ok {
		fn = method.Func
	}
	name, ok := k.m.PeekAttr(fn, "__qualname__").(object.Str)
	if !ok {
		return object.TypeError.Errorf("%s object %s", object.TypeName(fn), complaint)
	}
	if module, ok := k.m.PeekAttr(fn, "__module__").(object.Str); ok && module != "builtins" {
		name = module + "." + name
	}
	return object.TypeError.Errorf("%s() %s", string(name), complaint)
}

// definer returns the helper that makes functions from d.
func (k *linker) definer(d *lower.Definition) value {
	var body *starlark.Function
	compile := func() (_ *starlark.Function, err error) {
		if body == nil {
			body, err = k.compile(d.Later(), true)
		}
		return body, err
	}
	return newUnary(func(operands value) (value, error) {
		f := k.function(d, operands.(tuple))
		if f.Body == nil {
			f.Compile = compile
		}
		return f, nil
	})
}

func (k *linker) function(d *lower.Definition, operands tuple) *object.Function {
	f := &object.Function{Code: d.Code, Globals: k.globals}
	f.Body, _ = operands[0].(*starlark.Function)
	f.Defaults, operands = operands[1:1+d.Defaults:1+d.Defaults], operands[1+d.Defaults:]
	if len(d.KwDefaults) > 0 {
		f.KwDefaults = namedValues(d.KwDefaults, operands)
	}
	if len(d.Annotated) > 0 {
		f.SetAnnotations(namedValues(d.Annotated, operands[len(d.KwDefaults):]))
	}
	return f
}

func namedValues(names []string, values tuple) *object.Dict {
	dict := object.NewDict()
	for i, name := range names {
		dict.SetStr(name, values[i])
	}
	return dict
}

func (k *linker) class(name string, shape lower.Shape, operands tuple) (value, error) {
	bases, kwargs, err := k.arguments(object.TypeType, shape, operands[1:])
	if err != nil {
		return nil, err
	}
	return k.m.BuildClass(name, bases, kwargs, func(namespace value) error {
		_, err := k.m.Run(operands[0].(*starlark.Function), tuple{namespace})
		return err
	})
}
