package object

// This file defines instances, and object, the class that they all derive from.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// An Instance is a value of a class that a script defined.
type Instance struct {
	Base
	WithAttrs
	typ    *Type
	native Value // the int, str, list and so on, if the class derives from one
}

func (x *Instance) Class() *Type { return x.typ }

// Unwrap returns the built-in value inside an instance of a subclass of int,
// float, str, tuple, list or dict, such as an IntEnum member; otherwise v.
// Receivers and operands are unwrapped already; use it on other arguments
// before asserting their Go type.
func Unwrap(v Value) Value {
	if x, ok := v.(*Instance); ok && x.native != nil {
		return x.native
	}
	if x, ok := v.(*DerivedFloat); ok {
		return x.Float
	}
	return v
}

// A DerivedFloat is a value of a subtype of float that is defined in Go, such as
// numpy.float64. That type's slots receive it, and its methods the plain Float.
type DerivedFloat struct {
	Base
	Of    *Type
	Float Float
}

func (x *DerivedFloat) Class() *Type { return x.Of }

func isWrapped(v Value) bool {
	x, ok := v.(*Instance)
	return ok && x.native != nil
}

// A bareObject is the value of object(), which has no attributes.
type bareObject struct {
	Base
	_ byte // gives each one its own address
}

func (*bareObject) Class() *Type { return ObjectType }

// newSubtype is t.__new__(cls, ...) for a Go type t.
func (t *Type) newSubtype(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if len(args) == 0 {
		return nil, TypeError.Errorf("%s.__new__(): not enough arguments", t.Name)
	}
	cls, ok := args[0].(*Type)
	switch {
	case !ok:
		return nil, TypeError.Errorf("%s.__new__(X): X is not a type object (%s)", t.Name, TypeName(args[0]))
	case !cls.IsSubtype(t):
		return nil, TypeError.Errorf("%s.__new__(%s): %[2]s is not a subtype of %[1]s", t.Name, cls.Name)
	case cls.layout() != t.layout():
		return nil, TypeError.Errorf("%s.__new__(%s) is not safe, use %[2]s.__new__()", t.Name, cls.Name)
	}
	args = args[1:]
	if cls.class == nil || !wrappable(t) {
		return t.slots.new(m, cls, args, kwargs)
	}
	if t == ListType || t == DictType { // __init__ fills them
		args, kwargs = nil, nil
	}
	native, err := t.slots.new(m, t, args, kwargs)
	if err != nil {
		return nil, err
	}
	return m.newInstance(cls, Unwrap(native))
}

// wrappable reports whether a script's subclass of t keeps a t inside its instances.
func wrappable(t *Type) bool {
	return t == IntType || t == FloatType || t == StrType || t == TupleType || t == ListType || t == DictType || t == PropertyType
}

// layout returns the Go type that decides how t's values are stored.
func (t *Type) layout() *Type {
	switch {
	case t.class != nil:
		return t.class.layout
	case t.IsSubtype(BaseException):
		return BaseException
	}
	return t
}

func (m *Machine) newInstance(t *Type, native Value) (Value, error) {
	if t.class.abstract {
		return nil, m.abstractError(t)
	}
	x := &Instance{typ: t, native: native}
	if m.counting {
		t.class.shared.addInstance()
	}
	if t.class.finalizes {
		m.Track(x)
	}
	return x, nil
}

func (m *Machine) abstractError(t *Type) error {
	methods, err := m.Elements(t.own("__abstractmethods__"))
	names := make([]string, len(methods))
	for i := 0; i < len(methods) && err == nil; i++ {
		names[i], err = m.Str(methods[i])
	}
	if err != nil {
		return err
	}
	slices.Sort(names)
	noun := "methods"
	if len(names) == 1 {
		noun = "method"
	}
	return TypeError.Errorf("Can't instantiate abstract class %s with abstract %s %s", t.Name, noun, strings.Join(names, ", "))
}

func init() { Define(ObjectType, objectSpec) }

func objectSpec() Spec[Value] {
	return Spec[Value]{
		Doc: "The base class of all classes.",
		New: newObject,
		Repr: func(v Value, m *Machine) (string, error) {
			return fmt.Sprintf("<%s object at %#x>", TypeOf(v).FullName(), m.ID(v)), nil
		},
		Str:     func(v Value, m *Machine) (string, error) { return m.Repr(v) },
		Hash:    func(v Value, m *Machine) (int64, error) { return m.ID(v) >> 4, nil },
		Compare: compareObjects,
		Methods: []Method[Value]{
			{"__init__", initObject},
			{"__format__(format_spec, /)", formatObject},
			{"__dir__()", func(v Value, _ *Machine, _ Tuple, _ Kwargs) (Value, error) { return stringList(AttrNames(v)), nil }},
			attrMethod("__getattribute__(name, /)", func(m *Machine, v Value, name string, _ Tuple) (Value, error) {
				x, err := m.plainAttr(v, TypeOf(v), name)
				if x == nil && err == nil {
					return nil, noAttribute(v, name)
				}
				return x, err
			}),
			attrMethod("__setattr__(name, value, /)", func(m *Machine, v Value, name string, args Tuple) (Value, error) {
				return None, m.storeAttr(v, name, args[1])
			}),
			attrMethod("__delattr__(name, /)", func(m *Machine, v Value, name string, _ Tuple) (Value, error) {
				return None, m.storeAttr(v, name, nil)
			}),
		},
		ClassMethods: []Method[*Type]{
			{"__init_subclass__", func(t *Type, _ *Machine, args Tuple, kwargs Kwargs) (Value, error) {
				if len(args)+len(kwargs) > 0 {
					return nil, TypeError.Errorf("%s.__init_subclass__() takes no keyword arguments", t.QualName())
				}
				return None, nil
			}},
			{"__subclasshook__(subclass, /)", func(*Type, *Machine, Tuple, Kwargs) (Value, error) { return NotImplemented, nil }},
		},
		Fields: []Field[Value]{{Name: "__class__", Get: func(v Value, _ *Machine) (Value, error) { return TypeOf(v), nil }, Set: setClass}},
	}
}

func attrMethod(signature string, fn func(m *Machine, v Value, name string, args Tuple) (Value, error)) Method[Value] {
	return Method[Value]{signature, func(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		name, ok := Unwrap(args[0]).(Str)
		if !ok {
			return nil, TypeError.Errorf("attribute name must be string, not '%s'", TypeName(args[0]))
		}
		return fn(m, v, string(name), args)
	}}
}

func newObject(m *Machine, t *Type, args Tuple, kwargs Kwargs) (Value, error) {
	if len(args)+len(kwargs) > 0 {
		if overrides(t, ObjectType, "__new__") {
			return nil, TypeError.Errorf("object.__new__() takes exactly one argument (the type to instantiate)")
		}
		if !overrides(t, ObjectType, "__init__") {
			return nil, TypeError.Errorf("%s() takes no arguments", t.Name)
		}
	}
	if t == ObjectType {
		return new(bareObject), nil
	}
	return m.newInstance(t, nil)
}

// initObject also stands in for the __init__ of list, dict and property.
func initObject(v Value, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	switch native := Unwrap(v).(type) {
	case *List:
		fresh, err := ListType.slots.new(m, ListType, args, kwargs)
		if err == nil {
			native.replace(fresh.(*List).Elems)
		}
		return None, err
	case *Property:
		fresh, err := PropertyType.slots.new(m, PropertyType, args, kwargs)
		if err == nil {
			*native = *fresh.(*Property)
		}
		return None, err
	case *Dict:
		return m.callBound(DictType.Lookup("update"), native, args, kwargs)
	}
	t := TypeOf(v)
	if len(args)+len(kwargs) > 0 && (overrides(t, ObjectType, "__init__") || !overrides(t, ObjectType, "__new__")) {
		return nil, TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)")
	}
	return None, nil
}

func compareObjects(v Value, m *Machine, op Op, other Value) (Value, error) {
	switch {
	case op == parse.Eq && Is(v, other):
		return True, nil
	case op == parse.NotEq:
		equal, err := slotsOf(v).compare(v, m, parse.Eq, other)
		if err != nil || equal == NotImplemented {
			return equal, err
		}
		truth, err := m.Truth(equal)
		return Bool(!truth), err
	}
	return NotImplemented, nil
}

func formatObject(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	spec, err := AsString(args[0], "__format__() argument")
	if err != nil {
		return nil, err
	}
	if spec != "" {
		return nil, TypeError.Errorf("unsupported format string passed to %s.__format__", TypeName(v))
	}
	text, err := m.Str(v)
	return Str(text), err
}

func setClass(v Value, _ *Machine, class Value) error {
	t, ok := class.(*Type)
	if !ok {
		return TypeError.Errorf("__class__ must be set to a class, not '%s' object", TypeName(class))
	}
	x, ok := v.(*Instance)
	if !ok || t.class == nil || t.layout() != x.typ.layout() {
		return TypeError.Errorf("__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	x.Attrs.tally.swap(x.typ, t)
	x.typ = t
	return nil
}
