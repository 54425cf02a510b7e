package object

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Type is a class. One defined in Go never changes and is shared by all
// interpreters; one defined by a script belongs to its Machine.
type Type struct {
	Base
	Name   string
	Module string // "builtins", unless the name given to NewType was dotted
	// Encode, if set, makes t's values bytes-like although they have no [Storage].
	Encode func(Value) []byte

	bases []*Type
	mro   []*Type // t first; set by prepare
	slots slots

	once    sync.Once
	define  func()
	members map[string]Value

	class *class // nil for a type defined in Go
}

// NewType returns a type for [Define] to fill in. The name may be qualified, as
// in "numpy.ndarray". A type derived from an exception needs no Define. Values
// of a derived type must fit the T of its bases' specs.
func NewType(name string, bases ...*Type) *Type {
	t := &Type{Name: name, Module: "builtins", bases: bases}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		t.Module, t.Name = name[:dot], name[dot+1:]
	}
	return t
}

// The roots of the type system.
var (
	ObjectType = NewType("object")
	TypeType   = NewType("type")
)

// Class returns t's metaclass.
func (t *Type) Class() *Type {
	if t.class != nil {
		return t.class.meta
	}
	return TypeType
}

// ready returns t once its slots, members and MRO are in place.
func (t *Type) ready() *Type {
	t.once.Do(t.prepare)
	return t
}

func (t *Type) prepare() {
	if t.class != nil {
		return
	}
	if len(t.bases) == 0 && t != ObjectType {
		t.bases = []*Type{ObjectType}
	}
	t.mro, _ = linearize(t, t.bases)
	if t.define != nil {
		t.define()
	}
	for _, base := range t.bases {
		t.slots.inherit(&base.slots, base != ObjectType)
	}
}

// inherit fills the empty slots from base's.
func (s *slots) inherit(base *slots, constructor bool) {
	if s.new == nil && constructor {
		s.new = base.new
	}
	if s.hash == nil && s.compare == nil {
		s.hash = base.hash
	}
	inheritSlot(&s.repr, base.repr)
	inheritSlot(&s.str, base.str)
	inheritSlot(&s.truth, base.truth)
	inheritSlot(&s.compare, base.compare)
	inheritSlot(&s.binary, base.binary)
	inheritSlot(&s.inPlace, base.inPlace)
	inheritSlot(&s.unary, base.unary)
	inheritSlot(&s.length, base.length)
	inheritSlot(&s.contains, base.contains)
	inheritSlot(&s.getItem, base.getItem)
	inheritSlot(&s.setItem, base.setItem)
	inheritSlot(&s.delItem, base.delItem)
	inheritSlot(&s.iter, base.iter)
	inheritSlot(&s.next, base.next)
	inheritSlot(&s.call, base.call)
	inheritSlot(&s.getAttr, base.getAttr)
}

func inheritSlot[F any](slot *F, base F) {
	if reflect.ValueOf(*slot).IsNil() {
		*slot = base
	}
}

// linearize returns the C3 order of t's ancestors. If there is none, it returns
// the classes that conflict.
func linearize(t *Type, bases []*Type) (mro []*Type, ok bool) {
	var lists [][]*Type
	for _, base := range bases {
		lists = append(lists, base.ready().mro)
	}
	lists = append(lists, bases)
	mro = []*Type{t}
	for {
		lists = slices.DeleteFunc(lists, func(l []*Type) bool { return len(l) == 0 })
		if len(lists) == 0 {
			return mro, true
		}
		at := slices.IndexFunc(lists, func(l []*Type) bool {
			return !slices.ContainsFunc(lists, func(other []*Type) bool { return slices.Contains(other[1:], l[0]) })
		})
		if at < 0 {
			return heads(lists), false
		}
		next := lists[at][0]
		mro = append(mro, next)
		for i, l := range lists {
			if l[0] == next {
				lists[i] = l[1:]
			}
		}
	}
}

func heads(lists [][]*Type) (types []*Type) {
	for _, l := range lists {
		if !slices.Contains(types, l[0]) {
			types = append(types, l[0])
		}
	}
	return types
}

// MRO returns t and its ancestors, in the order that attributes are looked up.
func (t *Type) MRO() []*Type { return t.ready().mro }

// IsSubtype reports whether t is base or derives from it.
func (t *Type) IsSubtype(base *Type) bool {
	return t == base || slices.Contains(t.ready().mro, base)
}

// IsBuiltin reports whether t is defined in Go.
func (t *Type) IsBuiltin() bool { return t.class == nil }

// IsInstance reports whether v's type is t or derives from it.
func IsInstance(v Value, t *Type) bool { return TypeOf(v).IsSubtype(t) }

// Lookup finds a class attribute along the MRO, without binding it, or nil.
func (t *Type) Lookup(name string) Value {
	if t.class != nil {
		return t.class.lookup(t, name)
	}
	return lookupIn(t.ready().mro, name)
}

func lookupIn(mro []*Type, name string) Value {
	for _, t := range mro {
		if v := t.own(name); v != nil {
			return v
		}
	}
	return nil
}

func (t *Type) own(name string) Value {
	if t.class != nil {
		return t.class.attrs.Get(name)
	}
	return t.members[name]
}

// ownNames lists what t itself defines.
func (t *Type) ownNames() []string {
	if t.class != nil {
		return t.class.attrs.Names()
	}
	return slices.Sorted(maps.Keys(t.ready().members))
}

// QualName returns the dotted path to t from its module.
func (t *Type) QualName() string {
	if t.class != nil {
		return t.class.qualName
	}
	return t.Name
}

// FullName returns the name as repr shows it, such as "__main__.Model".
func (t *Type) FullName() string {
	if t.Module == "builtins" {
		return t.QualName()
	}
	return t.Module + "." + t.QualName()
}

func (t *Type) errorName() string {
	if t.class != nil {
		return t.Name
	}
	return t.FullName()
}
