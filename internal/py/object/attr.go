package object

// This file is the attribute protocol.

import (
	"slices"
	"strings"
)

// GetAttr returns v.name.
func (m *Machine) GetAttr(v Value, name string) (Value, error) {
	x, err := m.findAttr(v, name)
	if x == nil && err == nil {
		return nil, noAttribute(v, name)
	}
	return x, err
}

// LookupAttr is like GetAttr, and returns nil, nil in place of AttributeError.
func (m *Machine) LookupAttr(v Value, name string) (Value, error) {
	x, err := m.findAttr(v, name)
	if Raised(err, AttributeError) {
		return nil, nil
	}
	return x, err
}

func (m *Machine) findAttr(v Value, name string) (x Value, err error) {
	t := TypeOf(v).ready()
	if t.class != nil && t.class.hooksGet {
		x, _, err = m.CallSpecial(v, "__getattribute__", Str(name))
	} else {
		x, err = m.plainAttr(v, t, name)
	}
	if t.slots.getAttr != nil && x == nil && (err == nil || Raised(err, AttributeError)) {
		return t.slots.getAttr(v, m, name)
	}
	return x, err
}

// plainAttr is object.__getattribute__, with nil, nil for a missing attribute.
func (m *Machine) plainAttr(v Value, t *Type, name string) (Value, error) {
	inherited := t.Lookup(name)
	if !isDataDescriptor(inherited) {
		if x, err := m.ownAttr(v, name); x != nil || err != nil {
			return x, err
		}
	}
	if inherited == nil {
		return nil, nil
	}
	return m.bind(inherited, v, t)
}

// ownAttr returns an attribute that v holds itself.
func (m *Machine) ownAttr(v Value, name string) (Value, error) {
	switch v := v.(type) {
	case attrHolder:
		if name == "__dict__" && !isSealed(TypeOf(v.(Value))) {
			return v.attributes().Dict(), nil
		}
		return v.attributes().Get(name), nil
	case *Module:
		return v.Get(name), nil
	case *Type:
		if x := v.Lookup(name); x != nil {
			return m.bind(x, nil, v)
		}
	case *Super:
		return v.attr(m, name)
	}
	return nil, nil
}

func isSealed(t *Type) bool { return t.class != nil && t.class.sealed }

func isDataDescriptor(v Value) bool {
	switch v := v.(type) {
	case *Property, *goField, *slotMember:
		return true
	case *Instance:
		return v.typ.Lookup("__set__") != nil || v.typ.Lookup("__delete__") != nil
	}
	return false
}

// bind returns a class attribute as seen from self, or from the class t if self is nil.
func (m *Machine) bind(attr, self Value, t *Type) (Value, error) {
	switch attr := attr.(type) {
	case *StaticMethod:
		return attr.Func, nil
	case *ClassMethod:
		return &BoundMethod{Func: attr.Func, Self: t}, nil
	case *goMethod:
		if attr.onClass {
			return &BoundMethod{Func: attr, Self: t}, nil
		}
	case *Instance:
		if x, found, err := m.CallSpecial(attr, "__get__", orNone(self), t); found {
			return x, err
		}
	}
	if self == nil {
		return attr, nil
	}
	switch attr := attr.(type) {
	case *Function, *goMethod:
		return &BoundMethod{Func: attr, Self: self}, nil
	case *Property:
		return attr.get(m, self)
	case *slotMember:
		return attr.get(self)
	case *goField:
		self, err := attr.receiver(self)
		if err != nil {
			return nil, err
		}
		m.loadField(attr)
		return attr.get(self, m)
	}
	return attr, nil
}

func noAttribute(v Value, name string) error {
	var e *Exception
	switch v := v.(type) {
	case *Type:
		e = AttributeError.With(Str("type object '" + v.errorName() + "' has no attribute '" + name + "'"))
	case *Module:
		e = AttributeError.With(Str("module '" + v.Name + "' has no attribute '" + name + "'"))
	default:
		e = AttributeError.With(Str("'" + TypeName(v) + "' object has no attribute '" + name + "'"))
	}
	e.SetDetail("name", Str(name))
	e.SetDetail("obj", v)
	if e.Unsupported = isInternal(TypeOf(v), name); e.Unsupported {
		e.Hint = func() string { return " (aclsh does not provide this part of CPython)" }
	}
	return e
}

// isInternal reports whether name is one of CPython's windows on its own workings.
func isInternal(t *Type, name string) bool {
	switch prefix, _, _ := strings.Cut(name, "_"); name {
	case "__reduce__", "__reduce_ex__", "__getstate__", "__sizeof__", "__weakref__":
		return true
	case "__closure__", "__builtins__", "__module__", "__self__", "__text_signature__":
		return t == FunctionType || t == BuiltinType
	default:
		return t.class == nil && t != ModuleType && t != TypeType && slices.Contains([]string{"co", "f", "gi", "tb"}, prefix)
	}
}

// SetAttr does v.name = x.
func (m *Machine) SetAttr(v Value, name string, x Value) error {
	if t := TypeOf(v); t.class != nil && t.class.hooksSet {
		_, _, err := m.CallSpecial(v, "__setattr__", Str(name), x)
		return err
	}
	return m.storeAttr(v, name, x)
}

// DelAttr does del v.name.
func (m *Machine) DelAttr(v Value, name string) error {
	_, _, err := m.CallSpecial(v, "__delattr__", Str(name))
	return err
}

// storeAttr is object.__setattr__, or object.__delattr__ if x is nil.
func (m *Machine) storeAttr(v Value, name string, x Value) error {
	t := TypeOf(v)
	if target, ok := v.(*Type); ok && target.class == nil {
		return TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, target.errorName())
	}
	inherited := t.Lookup(name)
	if isDataDescriptor(inherited) {
		return m.storeThrough(inherited, v, name, x)
	}
	found := true
	switch target := v.(type) {
	case *Type:
		found = target.store(name, x)
	case *Module:
		if x != nil {
			target.Set(name, x)
		} else {
			found = target.Vars.Delete(name)
		}
	default:
		holder, ok := v.(attrHolder)
		switch {
		case ok && !isSealed(t):
			return holder.attributes().store(v, name, x)
		case inherited != nil:
			return AttributeError.Errorf("'%s' object attribute '%s' is read-only", TypeName(v), name)
		}
		found = false
	}
	if !found {
		return noAttribute(v, name)
	}
	return nil
}

func (a *Attrs) store(owner Value, name string, x Value) error {
	switch {
	case x == nil:
		if !a.Delete(name) {
			return noAttribute(owner, name)
		}
	case name == "__dict__":
		dict, ok := Unwrap(x).(*Dict)
		if !ok {
			return TypeError.Errorf("__dict__ must be set to a dictionary, not a '%s'", TypeName(x))
		}
		a.tally.swap(a.Dict(), dict)
		a.dict = dict
	default:
		if instance, ok := owner.(*Instance); ok {
			instance.setAttr(name, x)
		} else {
			a.Set(name, x)
		}
	}
	return nil
}

// storeThrough sets an attribute by its descriptor, or deletes it if x is nil.
func (m *Machine) storeThrough(descriptor, self Value, name string, x Value) error {
	switch d := descriptor.(type) {
	case *Property:
		return d.store(m, self, x)
	case *slotMember:
		return d.store(self, x)
	case *goField:
		if d.set == nil || x == nil {
			return AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", name, d.owner.errorName())
		}
		self, err := d.receiver(self)
		if err != nil {
			return err
		}
		m.stampField(d)
		return d.set(self, m, x)
	}
	method, args := "__set__", Tuple{self, x}
	if x == nil {
		method, args = "__delete__", args[:1]
	}
	_, found, err := m.CallSpecial(descriptor, method, args...)
	if !found {
		return AttributeError.Errorf("%s", method)
	}
	return err
}

// Dir returns dir(v), sorted.
func (m *Machine) Dir(v Value) ([]string, error) {
	list, _, err := m.CallSpecial(v, "__dir__")
	if err != nil {
		return nil, err
	}
	elems, err := m.Elements(list)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(elems))
	for i, elem := range elems {
		if names[i], err = AsString(elem, "a name from __dir__"); err != nil {
			return nil, err
		}
	}
	slices.Sort(names)
	return names, nil
}

// AttrNames is like [Machine.Dir] but runs no script code, so it ignores __dir__.
func AttrNames(v Value) (names []string) {
	t := TypeOf(v)
	switch v := v.(type) {
	case *Module:
		return v.AttrNames()
	case *Type:
		t = v
	case attrHolder:
		if names = v.attributes().Names(); !isSealed(t) {
			names = append(names, "__dict__")
		}
	case interface{ AttrNames() []string }:
		names = slices.Clone(v.AttrNames())
	}
	for _, ancestor := range t.MRO() {
		names = append(names, ancestor.ownNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// PeekAttr is like [Machine.GetAttr] but runs no script code. It returns nil for
// an attribute that is missing, or that a script would compute.
func (m *Machine) PeekAttr(v Value, name string) Value {
	inherited := TypeOf(v).Lookup(name)
	if t, ok := v.(*Type); ok && inherited == nil {
		return t.Lookup(name)
	}
	switch inherited.(type) {
	case *Property, *Instance:
		return nil
	}
	x, _ := m.plainAttr(v, TypeOf(v), name)
	return x
}
