package object

// This file defines bound methods, super and the built-in descriptors.

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// The types of this file's values.
var (
	MethodType       = NewType("method")
	PropertyType     = NewType("property")
	StaticMethodType = NewType("staticmethod")
	ClassMethodType  = NewType("classmethod")
	SuperType        = NewType("super")

	boundBuiltinType = NewType("builtin_function_or_method")
	slotMemberType   = NewType("member_descriptor")
)

func init() {
	Define(MethodType, methodSpec)
	Define(boundBuiltinType, methodSpec)
	Define(PropertyType, propertySpec)
	Define(SuperType, superSpec)
	Define(StaticMethodType, func() Spec[*StaticMethod] {
		return wrapperSpec("staticmethod", func(fn Value) *StaticMethod { return &StaticMethod{wrapper{Func: fn}} })
	})
	Define(ClassMethodType, func() Spec[*ClassMethod] {
		return wrapperSpec("classmethod", func(fn Value) *ClassMethod { return &ClassMethod{wrapper{Func: fn}} })
	})
	Define(slotMemberType, func() Spec[*slotMember] {
		return Spec[*slotMember]{
			Repr: func(s *slotMember, _ *Machine) (string, error) {
				return fmt.Sprintf("<member '%s' of '%s' objects>", s.key[len(hidden):], s.owner.Name), nil
			},
			Methods: storingMethods[*slotMember](),
		}
	})
}

// descriptorGet returns the __get__ of a built-in descriptor.
func descriptorGet[T Value]() Method[T] {
	return Method[T]{"__get__(instance, owner=None, /)", func(d T, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		owner, ok := args[1].(*Type)
		if !ok {
			owner = TypeOf(args[0])
		}
		if args[0] == None {
			return m.bind(d, nil, owner)
		}
		return m.bind(d, args[0], owner)
	}}
}

// storingMethods returns the methods of a built-in data descriptor.
func storingMethods[T Value]() []Method[T] {
	return []Method[T]{
		descriptorGet[T](),
		{"__set__(instance, value, /)", func(d T, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			return None, m.storeThrough(d, args[0], "", args[1])
		}},
		{"__delete__(instance, /)", func(d T, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			return None, m.storeThrough(d, args[0], "", nil)
		}},
	}
}

// A BoundMethod is a function with its first argument filled in.
type BoundMethod struct {
	Base
	Tallied
	Func, Self Value
}

func (b *BoundMethod) Class() *Type {
	if _, ok := b.Func.(*goMethod); ok {
		return boundBuiltinType
	}
	return MethodType
}

func methodSpec() Spec[*BoundMethod] {
	return Spec[*BoundMethod]{
		New: Constructor("method(function, instance, /)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
			return &BoundMethod{Func: args[0], Self: args[1]}, nil
		}),
		Repr: (*BoundMethod).repr,
		Hash: func(b *BoundMethod, m *Machine) (int64, error) { return m.ID(b.Func)>>4 ^ m.ID(b.Self), nil },
		Compare: func(b *BoundMethod, _ *Machine, op Op, other Value) (Value, error) {
			c, ok := other.(*BoundMethod)
			if !ok || op != parse.Eq && op != parse.NotEq {
				return NotImplemented, nil
			}
			return Bool((Is(b.Func, c.Func) && Is(b.Self, c.Self)) == (op == parse.Eq)), nil
		},
		Call: func(b *BoundMethod, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
			return m.CallKw(b.Func, prepend(b.Self, args), kwargs)
		},
		GetAttr: func(b *BoundMethod, m *Machine, name string) (Value, error) { return m.GetAttr(b.Func, name) },
		Fields: []Field[*BoundMethod]{
			constantField("__func__", func(b *BoundMethod) Value { return b.Func }),
			constantField("__self__", func(b *BoundMethod) Value { return b.Self }),
			{Name: "__doc__", Get: func(b *BoundMethod, m *Machine) (Value, error) { return m.GetAttr(b.Func, "__doc__") }},
		},
	}
}

func (b *BoundMethod) repr(m *Machine) (string, error) {
	name := "?"
	switch fn := b.Func.(type) {
	case *goMethod:
		return fmt.Sprintf("<built-in method %s of %s object at %#x>", fn.sig.name, TypeName(b.Self), m.ID(b.Self)), nil
	case *Function:
		name = fn.QualName()
	}
	self, err := m.Repr(b.Self)
	return fmt.Sprintf("<bound method %s of %s>", name, self), err
}

type wrapper struct {
	Base
	WithAttrs
	Func Value
}

func (w *wrapper) wrapped() Value { return w.Func }

// A StaticMethod is the value of staticmethod(Func).
type StaticMethod struct{ wrapper }

// A ClassMethod is the value of classmethod(Func).
type ClassMethod struct{ wrapper }

func (*StaticMethod) Class() *Type { return StaticMethodType }
func (*ClassMethod) Class() *Type  { return ClassMethodType }

func wrapperSpec[T interface {
	Value
	wrapped() Value
}](name string, wrap func(Value) T) Spec[T] {
	spec := Spec[T]{
		New: Constructor(name+"(function, /)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) { return wrap(args[0]), nil }),
		Repr: func(w T, m *Machine) (string, error) {
			fn, err := m.Repr(w.wrapped())
			return "<" + name + "(" + fn + ")>", err
		},
		GetAttr: func(w T, m *Machine, name string) (Value, error) { return m.LookupAttr(w.wrapped(), name) },
		Methods: []Method[T]{descriptorGet[T]()},
		Fields:  []Field[T]{constantField("__func__", T.wrapped), constantField("__wrapped__", T.wrapped)},
	}
	if name == "staticmethod" {
		spec.Call = func(w T, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
			return m.CallKw(w.wrapped(), args, kwargs)
		}
	}
	return spec
}

// A Property is the value of property(fget, fset, fdel, doc).
type Property struct {
	Base
	parts [4]Value // in that order; None if absent
	name  string
}

const (
	propertyGetter = iota
	propertySetter
	propertyDeleter
	propertyDoc
)

func (*Property) Class() *Type { return PropertyType }

func (p *Property) get(m *Machine, self Value) (Value, error) { return p.use(m, propertyGetter, self) }

func (p *Property) store(m *Machine, self, x Value) (err error) {
	if x == nil {
		_, err = p.use(m, propertyDeleter, self)
	} else {
		_, err = p.use(m, propertySetter, self, x)
	}
	return err
}

func (p *Property) use(m *Machine, part int, args ...Value) (Value, error) {
	if p.parts[part] != None {
		return m.CallKw(p.parts[part], args, nil)
	}
	name := ""
	if p.name != "" {
		name = " '" + p.name + "'"
	}
	role := [...]string{"getter", "setter", "deleter"}[part]
	return nil, AttributeError.Errorf("property%s of '%s' object has no %s", name, TypeOf(args[0]).QualName(), role)
}

func propertySpec() Spec[*Property] {
	with := func(name string, part int) Method[*Property] {
		return Method[*Property]{name + "(function, /)", func(p *Property, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
			changed := *p
			changed.parts[part] = args[0]
			return &changed, nil
		}}
	}
	field := func(name string, part int) Field[*Property] {
		return constantField(name, func(p *Property) Value { return p.parts[part] })
	}
	return Spec[*Property]{
		New: Constructor("property(fget=None, fset=None, fdel=None, doc=None)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
			return &Property{parts: [4]Value{orNone(args[0]), orNone(args[1]), orNone(args[2]), orNone(args[3])}}, nil
		}),
		Methods: append(storingMethods[*Property](),
			with("getter", propertyGetter), with("setter", propertySetter), with("deleter", propertyDeleter),
			Method[*Property]{"__set_name__(owner, name, /)", func(p *Property, _ *Machine, args Tuple, _ Kwargs) (_ Value, err error) {
				p.name, err = AsString(args[1], "name")
				return None, err
			}}),
		Fields: []Field[*Property]{
			field("fget", propertyGetter), field("fset", propertySetter), field("fdel", propertyDeleter),
			{Name: "__doc__", Get: (*Property).doc},
			{Name: "__isabstractmethod__", Get: (*Property).isAbstract},
		},
	}
}

func (p *Property) doc(m *Machine) (Value, error) {
	if p.parts[propertyDoc] != None || p.parts[propertyGetter] == None {
		return p.parts[propertyDoc], nil
	}
	return m.GetAttr(p.parts[propertyGetter], "__doc__")
}

func (p *Property) isAbstract(m *Machine) (Value, error) {
	for _, fn := range p.parts[:propertyDoc] {
		if abstract, err := m.LookupAttr(fn, "__isabstractmethod__"); err != nil || abstract == True {
			return abstract, err
		}
	}
	return False, nil
}

// A slotMember is a name in a class's __slots__.
type slotMember struct {
	Base
	owner *Type
	key   string // of the hidden attribute that holds the value
}

func (*slotMember) Class() *Type { return slotMemberType }

func (s *slotMember) get(self Value) (Value, error) {
	if holder, ok := self.(attrHolder); ok {
		if x := holder.attributes().Get(s.key); x != nil {
			return x, nil
		}
	}
	return nil, noAttribute(self, s.key[len(hidden):])
}

func (s *slotMember) store(self, x Value) error {
	holder, ok := self.(attrHolder)
	switch {
	case ok && x != nil:
		holder.attributes().Set(s.key, x)
	case !ok || !holder.attributes().Delete(s.key):
		return AttributeError.Errorf("%s", s.key[len(hidden):])
	}
	return nil
}

// A Super is the value of super(after, self).
type Super struct {
	Base
	after *Type
	self  Value
	owner *Type // whose MRO is searched
}

func (*Super) Class() *Type { return SuperType }

func (s *Super) attr(m *Machine, name string) (Value, error) {
	mro := s.owner.MRO()
	attr := lookupIn(mro[slices.Index(mro, s.after)+1:], name)
	switch {
	case attr == nil:
		return nil, nil
	case s.self == s.owner:
		return m.bind(attr, nil, s.owner)
	}
	return m.bind(attr, s.self, s.owner)
}

func superSpec() Spec[*Super] {
	return Spec[*Super]{
		New: Constructor("super(type=, obj=, /)", newSuper),
		Repr: func(s *Super, _ *Machine) (string, error) {
			return fmt.Sprintf("<super: <class '%s'>, <%s object>>", s.after.Name, s.owner.Name), nil
		},
	}
}

// newSuper needs both arguments; lowering supplies those of a bare super().
func newSuper(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
	after, ok := args[0].(*Type)
	switch {
	case args[0] == nil:
		return nil, RuntimeError.Errorf("super(): no arguments")
	case !ok:
		return nil, TypeError.Errorf("super() argument 1 must be a type, not %s", TypeName(args[0]))
	case args[1] == nil:
		return nil, Unsupported("super() with one argument")
	}
	owner, ok := args[1].(*Type)
	if !ok || !owner.IsSubtype(after) {
		owner = TypeOf(args[1])
	}
	if !owner.IsSubtype(after) {
		return nil, TypeError.Errorf("super(type, obj): obj must be an instance or subtype of type")
	}
	return &Super{after: after, self: args[1], owner: owner}, nil
}
