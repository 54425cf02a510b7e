package object

// This file defines type, the class of classes.

import (
	"github.com/aclsh/aclsh/internal/py/parse"
)

func init() { Define(TypeType, typeSpec) }

func typeSpec() Spec[*Type] {
	return Spec[*Type]{
		New:     newType,
		Repr:    func(t *Type, _ *Machine) (string, error) { return "<class '" + t.FullName() + "'>", nil },
		Hash:    func(t *Type, m *Machine) (int64, error) { return m.ID(t) >> 4, nil },
		Compare: (*Type).compare,
		Binary:  (*Type).binary,
		Ops:     []Op{parse.BitOr},
		Call:    (*Type).instantiate,
		Methods: []Method[*Type]{
			{"__init__", func(*Type, *Machine, Tuple, Kwargs) (Value, error) { return None, nil }},
			{"mro()", func(t *Type, _ *Machine, _ Tuple, _ Kwargs) (Value, error) { return NewList(typeTuple(t.MRO())), nil }},
			{"__subclasses__()", (*Type).subclasses},
			{"__instancecheck__(instance, /)", func(t *Type, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
				return Bool(IsInstance(args[0], t)), nil
			}},
			{"__subclasscheck__(subclass, /)", func(t *Type, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
				sub, ok := args[0].(*Type)
				if !ok {
					return nil, TypeError.Errorf("issubclass() arg 1 must be a class")
				}
				return Bool(sub.IsSubtype(t)), nil
			}},
		},
		ClassMethods: []Method[*Type]{{"__prepare__", func(*Type, *Machine, Tuple, Kwargs) (Value, error) { return NewDict(), nil }}},
		Fields:       typeFields(),
	}
}

func typeFields() []Field[*Type] {
	// own is an attribute that a class does not inherit.
	own := func(name string, initial func(*Type) Value) Field[*Type] {
		return Field[*Type]{
			Name: name,
			Get: func(t *Type, _ *Machine) (Value, error) {
				if v := t.ready().own(name); v != nil && !isDataDescriptor(v) {
					return v, nil
				}
				return initial(t), nil
			},
			Set: func(t *Type, _ *Machine, v Value) error {
				t.store(name, v)
				return nil
			},
		}
	}
	text := func(name string, get func(*Type) string, set func(*Type, string)) Field[*Type] {
		field := constantField(name, func(t *Type) Value { return Str(get(t)) })
		field.Set = func(t *Type, _ *Machine, v Value) error {
			s, err := AsString(v, name)
			if err == nil {
				set(t, s)
			}
			return err
		}
		return field
	}
	return []Field[*Type]{
		text("__name__", func(t *Type) string { return t.Name }, func(t *Type, s string) { t.Name = s }),
		text("__qualname__", (*Type).QualName, func(t *Type, s string) { t.class.qualName = s }),
		own("__module__", func(t *Type) Value { return Str(t.Module) }),
		own("__doc__", func(*Type) Value { return None }),
		own("__annotations__", func(t *Type) Value {
			annotations := NewDict()
			if t.class != nil {
				t.store("__annotations__", annotations)
			}
			return annotations
		}),
		constantField("__mro__", func(t *Type) Value { return typeTuple(t.MRO()) }),
		constantField("__bases__", func(t *Type) Value { return typeTuple(t.ready().bases) }),
		constantField("__base__", func(t *Type) Value {
			if t == ObjectType {
				return None
			}
			return t.ready().bases[0]
		}),
		constantField("__dict__", func(t *Type) Value {
			copied := NewDict()
			for _, name := range t.ownNames() {
				dictSet(copied, name, t.own(name))
			}
			return &mappingProxy{dict: copied}
		}),
	}
}

func typeTuple(types []*Type) Tuple {
	tuple := make(Tuple, len(types))
	for i, t := range types {
		tuple[i] = t
	}
	return tuple
}

func (t *Type) subclasses(*Machine, Tuple, Kwargs) (Value, error) {
	if t.class == nil {
		return nil, Unsupported("__subclasses__ of a built-in type")
	}
	return NewList(typeTuple(t.class.subclasses)), nil
}

// compare also accepts Starlark's type(x) == "string".
func (t *Type) compare(_ *Machine, op Op, other Value) (Value, error) {
	name, isText := other.(Str)
	switch {
	case op != parse.Eq && op != parse.NotEq:
	case other == t:
		return Bool(op == parse.Eq), nil
	case isText && t.class == nil:
		return Bool((string(name) == t.starlarkName()) == (op == parse.Eq)), nil
	}
	return NotImplemented, nil
}

// binary also accepts Starlark's "got " + type(x).
func (t *Type) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	if _, isText := other.(Str); !isText || op != parse.Add || t.class != nil {
		return unite(t, op, other, reflected), nil
	}
	if reflected {
		return m.Binary(op, other, Str(t.starlarkName()))
	}
	return m.Binary(op, Str(t.starlarkName()), other)
}

func (t *Type) starlarkName() string {
	if t == StrType {
		return "string"
	}
	return t.Name
}

func newType(m *Machine, meta *Type, args Tuple, kwargs Kwargs) (Value, error) {
	if len(args) == 1 && len(kwargs) == 0 && meta == TypeType {
		return TypeOf(args[0]), nil
	}
	if len(args) != 3 {
		return nil, TypeError.Errorf("type() takes 1 or 3 arguments")
	}
	name, err := AsString(args[0], "type.__new__() argument 1")
	if err != nil {
		return nil, err
	}
	bases, ok := Unwrap(args[1]).(Tuple)
	if !ok {
		return nil, TypeError.Errorf("type.__new__() argument 2 must be tuple, not %s", TypeName(args[1]))
	}
	namespace, ok := Unwrap(args[2]).(*Dict)
	if !ok {
		return nil, TypeError.Errorf("type.__new__() argument 3 must be dict, not %s", TypeName(args[2]))
	}
	if derived, err := derivedMeta(meta, bases); err == nil && derived != meta {
		return m.CallKw(derived, args, kwargs)
	}
	return m.newClass(meta, name, bases, namespace, kwargs)
}

// instantiate is the call t(args...).
func (t *Type) instantiate(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if t.class == nil && t.layout() != BaseException {
		if t.ready().slots.new == nil {
			return nil, TypeError.Errorf("cannot create '%s' instances", t.FullName())
		}
		result, err := t.slots.new(m, t, args, kwargs)
		noteCaptures(result, t, args)
		return result, err
	}
	self, err := t.allocate(m, args, kwargs)
	if err != nil || !IsInstance(self, t) {
		return self, err
	}
	result, err := m.callBound(TypeOf(self).Lookup("__init__"), self, args, kwargs)
	if err == nil && result != None {
		err = TypeError.Errorf("__init__() should return None, not '%s'", TypeName(result))
	}
	return self, err
}

// allocate calls t.__new__.
func (t *Type) allocate(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if t.class != nil && t.class.plainNew {
		return m.newInstance(t, nil)
	}
	constructor, err := m.bind(t.Lookup("__new__"), nil, t)
	if err != nil {
		return nil, err
	}
	return m.CallKw(constructor, prepend(t, args), kwargs)
}

// IsInstanceOf returns isinstance(v, classes).
func (m *Machine) IsInstanceOf(v, classes Value) (bool, error) {
	if t, ok := classes.(*Type); ok && (t.Class() == TypeType || t == TypeOf(v)) {
		return IsInstance(v, t), nil
	}
	return m.checkClass(v, classes, "__instancecheck__", "isinstance() arg 2 must be a type, a tuple of types, or a union")
}

// IsSubclassOf returns issubclass(v, classes).
func (m *Machine) IsSubclassOf(v, classes Value) (bool, error) {
	return m.checkClass(v, classes, "__subclasscheck__", "issubclass() arg 2 must be a class, a tuple of classes, or a union")
}

func (m *Machine) checkClass(v, classes Value, method, complaint string) (bool, error) {
	if err := m.Enter(" in " + method); err != nil {
		return false, err
	}
	defer m.Leave()
	if u, ok := classes.(*union); ok {
		classes = u.members
	}
	if alternatives, ok := Unwrap(classes).(Tuple); ok {
		for _, class := range alternatives {
			if yes, err := m.checkClass(v, class, method, complaint); yes || err != nil {
				return yes, err
			}
		}
		return false, nil
	}
	result, found, err := m.CallSpecial(classes, method, v)
	switch {
	case !found:
		return false, TypeError.Errorf("%s", complaint)
	case err != nil:
		return false, err
	}
	return m.Truth(result)
}

// A mappingProxy is a read-only view of a dict, such as a class's __dict__.
type mappingProxy struct {
	Base
	dict Value
}

// MappingProxyType is types.MappingProxyType.
var MappingProxyType = NewType("mappingproxy")

func (*mappingProxy) Class() *Type { return MappingProxyType }

func init() {
	Define(MappingProxyType, func() Spec[*mappingProxy] {
		spec := Spec[*mappingProxy]{
			New: Constructor("mappingproxy(mapping)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
				return &mappingProxy{dict: args[0]}, nil
			}),
			Repr: func(p *mappingProxy, m *Machine) (string, error) {
				text, err := m.Repr(p.dict)
				return "mappingproxy(" + text + ")", err
			},
			Str:      func(p *mappingProxy, m *Machine) (string, error) { return m.Str(p.dict) },
			Compare:  func(p *mappingProxy, m *Machine, op Op, y Value) (Value, error) { return m.Compare(op, p.dict, y) },
			Len:      func(p *mappingProxy, m *Machine) (int, error) { return m.Len(p.dict) },
			Contains: func(p *mappingProxy, m *Machine, key Value) (bool, error) { return m.Contains(p.dict, key) },
			GetItem:  func(p *mappingProxy, m *Machine, key Value) (Value, error) { return m.GetItem(p.dict, key) },
			Iter:     func(p *mappingProxy, m *Machine) (Iterator, error) { return m.Iter(p.dict) },
		}
		for _, name := range []string{"copy", "get", "items", "keys", "values"} {
			spec.Methods = append(spec.Methods, Method[*mappingProxy]{name, func(p *mappingProxy, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return m.CallMethod(p.dict, name, args...)
			}})
		}
		return spec
	})
}
