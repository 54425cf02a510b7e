package object

// This file creates the classes that scripts define.

import (
	"slices"
	"strings"
)

// A class is the changeable part of a Type that a script defined.
type class struct {
	meta       *Type
	layout     *Type
	qualName   string
	attrs      Attrs
	subclasses []*Type
	shared     sharedNames

	found   map[string]Value // results of Lookup, misses included
	stamped map[string]bool  // names that a thread may have stored, whose loads must not be skipped
	version int              // changes with any attribute that Lookup could find

	sealed    bool // instances have __slots__ and no __dict__
	abstract  bool
	finalizes bool // there is a __del__
	plainNew  bool // __new__ is object's, and leaves the arguments to __init__
	hooksGet  bool // __getattribute__ is overridden
	hooksSet  bool // __setattr__ is overridden
}

func (c *class) lookup(t *Type, name string) Value {
	v, ok := c.found[name]
	if !ok {
		v = lookupIn(t.mro, name)
		if !c.stamped[name] {
			c.found[name] = v
		}
	}
	return v
}

// store sets a class attribute, or deletes it if v is nil, and reports success.
func (t *Type) store(name string, v Value) bool {
	if v != nil {
		t.class.attrs.Set(name, v)
	} else if !t.class.attrs.Delete(name) {
		return false
	}
	t.changed(name, t.class.attrs.tally != nil && t.class.attrs.tally.stamps != nil)
	return true
}

// changed drops what t and its subclasses have concluded from an attribute.
func (t *Type) changed(name string, stamped bool) {
	if stamped {
		if t.class.stamped == nil {
			t.class.stamped = make(map[string]bool)
		}
		t.class.stamped[name] = true
	}
	t.class.version++
	delete(t.class.found, name)
	if strings.HasPrefix(name, "__") {
		t.deriveBehaviour()
	}
	for _, sub := range t.class.subclasses {
		sub.changed(name, stamped)
	}
}

func (t *Type) deriveBehaviour() {
	c := t.class
	t.slots = scriptSlots(t)
	c.finalizes = t.Lookup("__del__") != nil
	c.plainNew = c.layout == ObjectType && !overrides(t, ObjectType, "__new__") && overrides(t, ObjectType, "__init__")
	c.hooksGet = overrides(t, ObjectType, "__getattribute__")
	c.hooksSet = overrides(t, ObjectType, "__setattr__")
	methods := t.own("__abstractmethods__")
	c.abstract = false
	if methods != nil && TypeOf(methods).class == nil && slotsOf(methods).length != nil {
		n, _ := slotsOf(methods).length(methods, nil)
		c.abstract = n > 0
	}
	if module, ok := t.own("__module__").(Str); ok {
		t.Module = string(module)
	}
}

// BuildClass carries out a class statement. body fills the class's namespace.
func (m *Machine) BuildClass(name string, written Tuple, kwargs Kwargs, body func(namespace Value) error) (Value, error) {
	bases, err := m.resolveBases(written)
	if err != nil {
		return nil, err
	}
	meta := kwargs.Get("metaclass")
	kwargs = slices.DeleteFunc(slices.Clone(kwargs), func(kw Kwarg) bool { return kw.Name == "metaclass" })
	if meta == nil {
		meta = TypeType
	}
	if t, ok := meta.(*Type); ok {
		if meta, err = derivedMeta(t, bases); err != nil {
			return nil, err
		}
	}
	var namespace Value = NewDict()
	prepare, err := m.LookupAttr(meta, "__prepare__")
	if prepare != nil {
		namespace, err = m.CallKw(prepare, Tuple{Str(name), bases}, kwargs)
	}
	if err == nil {
		m.Keep(namespace)
		err = body(namespace)
	}
	if err == nil && !Is(bases, written) {
		err = m.SetItem(namespace, Str("__orig_bases__"), written)
	}
	if err != nil {
		return nil, err
	}
	return m.CallKw(meta, Tuple{Str(name), bases, namespace}, kwargs)
}

// resolveBases replaces stand-ins such as Generic[T] with real classes.
func (m *Machine) resolveBases(written Tuple) (Tuple, error) {
	if !slices.ContainsFunc(written, func(v Value) bool { return !IsInstance(v, TypeType) }) {
		return written, nil
	}
	var bases Tuple
	for _, base := range written {
		entries, found, err := m.CallSpecial(base, "__mro_entries__", written)
		if !found {
			bases = append(bases, base)
			continue
		}
		if err != nil {
			return nil, err
		}
		more, ok := entries.(Tuple)
		if !ok {
			return nil, TypeError.Errorf("__mro_entries__ must return a tuple")
		}
		bases = append(bases, more...)
	}
	return bases, nil
}

func derivedMeta(meta *Type, bases Tuple) (*Type, error) {
	for _, base := range bases {
		switch t := TypeOf(base); {
		case !t.IsSubtype(TypeType):
			return nil, TypeError.Errorf("bases must be types")
		case t.IsSubtype(meta):
			meta = t
		case !meta.IsSubtype(t):
			return nil, TypeError.Errorf("metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return meta, nil
}

// newClass is type.__new__(meta, name, bases, namespace, **kwargs).
func (m *Machine) newClass(meta *Type, name string, bases Tuple, namespace *Dict, kwargs Kwargs) (Value, error) {
	meta, err := derivedMeta(meta, bases)
	if err != nil {
		return nil, err
	}
	t := &Type{Name: name, Module: "builtins", class: &class{meta: meta, qualName: name, found: make(map[string]Value)}}
	if err := t.setBases(bases); err != nil {
		return nil, err
	}
	m.fillClass(t, namespace)
	if err := m.declareSlots(t); err != nil {
		return nil, err
	}
	t.deriveBehaviour()
	for _, base := range t.bases {
		if base.class != nil {
			base.class.subclasses = append(base.class.subclasses, t)
		}
	}
	for _, name := range t.ownNames() {
		if _, _, err := m.CallSpecial(orNone(t.own(name)), "__set_name__", t, Str(name)); err != nil {
			return nil, Replace(err, RuntimeError, "Error calling __set_name__ on '"+TypeName(orNone(t.own(name)))+"' instance '"+name+"' in '"+t.Name+"'")
		}
	}
	hook, err := m.bind(lookupIn(t.mro[1:], "__init_subclass__"), nil, t)
	if err == nil {
		_, err = m.CallKw(hook, nil, kwargs)
	}
	return t, err
}

func (t *Type) setBases(bases Tuple) error {
	if len(bases) == 0 {
		bases = Tuple{ObjectType}
	}
	layout := ObjectType
	for _, v := range bases {
		base := v.(*Type)
		switch next := base.layout(); {
		case slices.Contains(t.bases, base):
			return TypeError.Errorf("duplicate base class %s", base.Name)
		case next == BoolType || next == NoneType || next == FunctionType:
			return TypeError.Errorf("type '%s' is not an acceptable base type", base.Name)
		case next == ObjectType || next == layout:
		case next != BaseException && next != TypeType && !wrappable(next):
			return Unsupported("subclassing %s", base.FullName())
		case layout != ObjectType:
			return TypeError.Errorf("multiple bases have instance lay-out conflict")
		default:
			layout = next
		}
		t.bases = append(t.bases, base)
	}
	mro, ok := linearize(t, t.bases)
	if !ok {
		names := make([]string, len(mro))
		for i, conflicting := range mro {
			names[i] = conflicting.Name
		}
		return TypeError.Errorf("Cannot create a consistent method resolution\norder (MRO) for bases %s", strings.Join(names, ", "))
	}
	t.mro, t.class.layout = mro, layout
	return nil
}

func (m *Machine) fillClass(t *Type, namespace *Dict) {
	attrs := &t.class.attrs
	for _, name := range dictNames(namespace) {
		v := dictGet(namespace, name)
		_, isFunction := v.(*Function)
		if cell, ok := v.(*Cell); ok { // __classcell__, which super() reads
			cell.Set(t)
			continue
		}
		switch text, isText := v.(Str); {
		case name == "__qualname__" && isText:
			t.class.qualName = string(text)
			continue
		case name == "__new__" && isFunction:
			v = &StaticMethod{wrapper{Func: v}}
		case (name == "__init_subclass__" || name == "__class_getitem__") && isFunction:
			v = &ClassMethod{wrapper{Func: v}}
		}
		attrs.Set(name, v)
	}
	if attrs.Get("__module__") == nil {
		if call := m.Caller(); call != nil {
			attrs.Set("__module__", orNone(call.Globals.Get("__name__")))
		}
	}
	if attrs.Get("__doc__") == nil {
		attrs.Set("__doc__", None)
	}
	if attrs.Get("__eq__") != nil && attrs.Get("__hash__") == nil {
		attrs.Set("__hash__", None)
	}
}

// declareSlots acts on __slots__.
func (m *Machine) declareSlots(t *Type) error {
	declared := t.own("__slots__")
	if declared == nil {
		return nil
	}
	if name, ok := declared.(Str); ok {
		declared = Tuple{name}
	}
	t.class.sealed = !slices.ContainsFunc(t.bases, func(base *Type) bool {
		return base.class != nil && !base.class.sealed || base.layout() == BaseException
	})
	for v, err := range m.All(declared) {
		if err != nil {
			return err
		}
		text, ok := v.(Str)
		switch name := Mangle(t.Name, string(text)); {
		case !ok:
			return TypeError.Errorf("__slots__ items must be strings, not '%s'", TypeName(v))
		case name == "__dict__":
			t.class.sealed = false
		case isSlotOf(t, t.own(name)): // named twice
		case t.own(name) != nil:
			return ValueError.Errorf("'%s' in __slots__ conflicts with class variable", name)
		default:
			t.class.attrs.Set(name, &slotMember{owner: t, key: hidden + name})
		}
	}
	return nil
}

// Mangle returns name as it is spelled inside a class: __x becomes _Class__x.
func Mangle(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") || strings.Contains(name, ".") {
		return name
	}
	return "_" + class + name
}

func isSlotOf(t *Type, v Value) bool {
	slot, ok := v.(*slotMember)
	return ok && slot.owner == t
}
