package object

// This file defines functions, methods and fields that are written in Go.

import (
	"fmt"

	"go.starlark.net/starlark"
)

// A Func implements a [Builtin]. It may keep args but must not change them. On
// a stock Starlark host, m is nil.
type Func func(m *Machine, args Tuple, kwargs Kwargs) (Value, error)

// A Builtin is a function written in Go.
type Builtin struct {
	Base
	// Doc, if set, returns the text of __doc__ and help.
	Doc func() string
	// BorrowsArgs promises that the function keeps no hold on the args slice, which saves allocating one.
	BorrowsArgs bool

	sig signature
	fn  Func
}

// NewBuiltin returns a function that calls fn.
//
// If signature is a bare name, fn receives the arguments as they were passed.
// If it has a Python parameter list, as in "split(s, /, sep=None, *more, key=, **kw)",
// calls are checked against it and fn receives exactly one element of args for
// each parameter: nil for one left out, whatever default the text shows, and a
// Tuple for *more. Only **kw arrives in kwargs. A default may not contain a comma.
func NewBuiltin(signature string, fn Func) *Builtin {
	return &Builtin{sig: parseSignature(signature), fn: fn}
}

// The types of functions written in Go.
var (
	BuiltinType  = NewType("builtin_function_or_method")
	goMethodType = NewType("method_descriptor")
	goFieldType  = NewType("getset_descriptor")
)

func (*Builtin) Class() *Type     { return BuiltinType }
func (*Builtin) Type() string     { return BuiltinType.Name }
func (b *Builtin) Name() string   { return b.sig.name }
func (b *Builtin) String() string { return "<built-in function " + b.sig.name + ">" }

// Signature returns the text given to NewBuiltin.
func (b *Builtin) Signature() string { return b.sig.text }

// CallInternal lets Starlark code call b.
func (b *Builtin) CallInternal(thread *starlark.Thread, args Tuple, pairs []Tuple) (Value, error) {
	m := MachineOf(thread)
	return m.polled(b.call(m, args, kwargsOf(pairs)))
}

// polled looks for an interrupt after a call, which counts as one step however long it took.
func (m *Machine) polled(result Value, err error) (Value, error) {
	if err == nil {
		err = m.Poll()
	}
	return result, err
}

func kwargsOf(pairs []Tuple) (kwargs Kwargs) {
	for _, pair := range pairs {
		kwargs = append(kwargs, Kwarg{string(pair[0].(Str)), pair[1]})
	}
	return kwargs
}

func (b *Builtin) call(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	args, kwargs, err := b.sig.bind(args, kwargs)
	if err != nil {
		return nil, err
	}
	result, err := b.fn(m, args, kwargs)
	noteCaptures(result, b, args)
	return result, err
}

// A goMethod is a Method in its type, not yet bound to a value.
type goMethod struct {
	Base
	owner   *Type
	sig     signature
	fn      func(Value, *Machine, Tuple, Kwargs) (Value, error)
	onClass bool
}

func newGoMethod(owner *Type, signature string, fn func(Value, *Machine, Tuple, Kwargs) (Value, error)) *goMethod {
	d := &goMethod{owner: owner, sig: parseSignature(signature), fn: fn}
	d.sig.owner = owner.Name + "."
	return d
}

func (*goMethod) Class() *Type { return goMethodType }

// callOn calls the method of self, which is known to be of the right type.
func (d *goMethod) callOn(m *Machine, self Value, args Tuple, kwargs Kwargs) (Value, error) {
	args, kwargs, err := d.sig.bind(args, kwargs)
	if err != nil {
		return nil, err
	}
	if d.owner != ObjectType {
		self = Unwrap(self)
	}
	result, err := d.fn(self, m, args, kwargs)
	noteCaptures(result, self, args)
	return result, err
}

func (d *goMethod) Name() string { return d.sig.name }

// CallInternal serves [AttrCache.Method], which has checked the receiver.
func (d *goMethod) CallInternal(thread *starlark.Thread, args Tuple, _ []Tuple) (Value, error) {
	m := MachineOf(thread)
	return m.polled(d.callOn(m, args[0], args[1:], nil))
}

func (d *goMethod) call(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if len(args) == 0 {
		return nil, TypeError.Errorf("unbound method %s%s() needs an argument", d.sig.owner, d.sig.name)
	}
	want := d.owner
	if d.onClass {
		want = TypeType
	}
	if err := checkReceiver(d.sig.name, want, args[0]); err != nil {
		return nil, err
	}
	return d.callOn(m, args[0], args[1:], kwargs)
}

func checkReceiver(name string, owner *Type, self Value) error {
	if !IsInstance(self, owner) {
		return TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", name, owner.errorName(), TypeName(self))
	}
	return nil
}

// A goField is a Field in its type.
type goField struct {
	Base
	owner *Type
	name  string
	get   func(Value, *Machine) (Value, error)
	set   func(Value, *Machine, Value) error
}

func (*goField) Class() *Type { return goFieldType }

// receiver returns self as the field's functions expect it.
func (f *goField) receiver(self Value) (Value, error) {
	if f.owner == ObjectType {
		return self, nil
	}
	return Unwrap(self), checkReceiver(f.name, f.owner, self)
}

// constantField returns a read-only field that needs no Machine and cannot fail.
func constantField[T Value](name string, get func(T) Value) Field[T] {
	return Field[T]{Name: name, Get: func(self T, _ *Machine) (Value, error) { return get(self), nil }}
}

func init() {
	Define(BuiltinType, func() Spec[*Builtin] {
		name := func(b *Builtin) Value { return Str(b.sig.name) }
		return Spec[*Builtin]{
			Repr: func(b *Builtin, _ *Machine) (string, error) { return b.String(), nil },
			Call: (*Builtin).call,
			Fields: []Field[*Builtin]{
				constantField("__name__", name),
				constantField("__qualname__", name),
				constantField("__doc__", func(b *Builtin) Value {
					if b.Doc == nil {
						return None
					}
					return Str(b.Doc())
				}),
			},
		}
	})
	Define(goMethodType, func() Spec[*goMethod] {
		return Spec[*goMethod]{
			Repr: func(d *goMethod, _ *Machine) (string, error) {
				return fmt.Sprintf("<method '%s' of '%s' objects>", d.sig.name, d.owner.errorName()), nil
			},
			Call: (*goMethod).call,
			Fields: []Field[*goMethod]{
				constantField("__name__", func(d *goMethod) Value { return Str(d.sig.name) }),
				constantField("__qualname__", func(d *goMethod) Value { return Str(d.sig.owner + d.sig.name) }),
				constantField("__doc__", func(d *goMethod) Value { return Str(d.sig.text) }),
			},
		}
	})
	Define(goFieldType, func() Spec[*goField] {
		return Spec[*goField]{Repr: func(f *goField, _ *Machine) (string, error) {
			return fmt.Sprintf("<attribute '%s' of '%s' objects>", f.name, f.owner.errorName()), nil
		}}
	})
}
