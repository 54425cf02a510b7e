package object

// This file lists what each value holds, in the order in which CPython 3.11
// lets go of it.

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
)

type noneType = starlark.NoneType

func appendParts(parts []Value, v Value, t *tally) []Value {
	switch v := v.(type) {
	case *Instance:
		return append(v.appendAttributes(parts), v.native, v.typ)
	case *Locals:
		return v.Held(parts)
	case Holder:
		return v.Held(parts)
	case Tuple:
		return appendBackwards(parts, v)
	case *Module:
		return v.Vars.Held(parts)
	case *Function:
		return v.appendParts(parts)
	case *Type:
		parts = v.class.attrs.appendValues(parts)
	case attrHolder:
		parts = v.attributes().appendValues(parts)
	}
	return append(parts, t.parts...)
}

// unannouncedParts returns the parts of v that can change without its tally being told.
func unannouncedParts(v Value) []Value {
	switch v := v.(type) {
	case *Instance, *Locals, Holder, Tuple, *Module, *Function, Buffer:
		return nil
	case *Type:
		return append(typeTuple(v.bases), v.class.meta)
	case *Slice:
		return []Value{v.Step, v.Start, v.Stop}
	case *Exception:
		return []Value{v.Args, orNil(v.locals), orNil(v.Cause), orNil(v.Context), v.typ}
	}
	return appendFields(nil, reflect.ValueOf(v).Elem())
}

// orNil keeps a nil pointer from becoming a Value that is not nil.
func orNil[T any, P interface {
	*T
	Value
}](p P) Value {
	if p == nil {
		return nil
	}
	return p
}

func appendBackwards(parts, elems []Value) []Value {
	for _, elem := range slices.Backward(elems) {
		if !isScalar(elem) {
			parts = append(parts, elem)
		}
	}
	return parts
}

// Held implements [Holder].
func (l *List) Held(parts []Value) []Value {
	if l.tally != nil && l.tally.inOrder {
		return append(parts, l.Elems...)
	}
	return appendBackwards(parts, l.Elems)
}

// NewQueue returns an empty list whose elements die with it as a deque's do, from the first.
func (m *Machine) NewQueue() *List {
	l := NewList(nil)
	if m.counting {
		m.ledger.tallyOf(l).inOrder = true
	}
	return l
}

// Held implements [Holder].
func (c *Cell) Held(parts []Value) []Value { return append(parts, c.Value) }

// Held implements [Holder].
func (b *BoundMethod) Held(parts []Value) []Value { return append(parts, b.Func, b.Self) }

// Held implements [Holder].
func (d *Dict) Held(parts []Value) []Value {
	for _, e := range d.entries {
		parts = append(parts, e.key, e.value)
	}
	return parts
}

// Held implements [Holder].
func (s *Set) Held(parts []Value) []Value {
	for _, e := range s.table {
		if !isScalar(e.key) {
			parts = append(parts, e.key)
		}
	}
	return parts
}

// Held implements [Holder].
func (n *Namespace) Held(parts []Value) []Value {
	for _, v := range n.bound {
		parts = append(parts, v.value)
	}
	return append(parts, orNil(n.dict))
}

func (a *Attrs) appendValues(parts []Value) []Value {
	for _, attr := range a.list {
		parts = append(parts, attr.Value)
	}
	return append(parts, orNil(a.dict))
}

// appendAttributes puts slots first, by name. The other attributes go in the order
// of the names that the class shares among its instances, if it has room for them all.
func (x *Instance) appendAttributes(parts []Value) []Value {
	shared, attrs := x.typ.class.shared.names, x.Attrs
	if len(attrs.list) <= len(shared) && slices.EqualFunc(attrs.list, shared[:len(attrs.list)], func(attr Kwarg, name string) bool { return attr.Name == name }) {
		return attrs.appendValues(parts)
	}
	if x.outgrewSharedNames() {
		shared = nil
	}
	rank := func(attr Kwarg) (int, string) {
		if isSlot(attr) {
			return math.MinInt, attr.Name
		}
		return slices.Index(shared, attr.Name), ""
	}
	attrs.list = slices.Clone(attrs.list)
	slices.SortStableFunc(attrs.list, func(a, b Kwarg) int {
		i, s := rank(a)
		j, t := rank(b)
		return cmp.Or(cmp.Compare(i, j), cmp.Compare(s, t))
	})
	return attrs.appendValues(parts)
}

func isSlot(attr Kwarg) bool { return strings.HasPrefix(attr.Name, hidden) }

func (x *Instance) outgrewSharedNames() bool {
	return slices.ContainsFunc(x.Attrs.list, func(attr Kwarg) bool {
		return !isSlot(attr) && !slices.Contains(x.typ.class.shared.names, attr.Name)
	})
}

// sharedNames is the attribute names that CPython keeps once for a class's instances.
type sharedNames struct {
	names []string
	used  int // room, of which each name takes one unit, and each instance any but the last
}

const sharedRoom = 30

func (s *sharedNames) addInstance() {
	if s.used < sharedRoom-1 {
		s.used++
	}
}

// setAttr binds one of x's own attributes.
func (x *Instance) setAttr(name string, v Value) {
	if s := &x.typ.class.shared; x.Attrs.tally != nil && s.used < sharedRoom && !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
		s.used++
	}
	x.Attrs.Set(name, v)
}

func (f *Function) appendParts(parts []Value) []Value {
	parts = f.Attrs.appendValues(append(parts, f.Globals, f.Defaults, orNil(f.KwDefaults)))
	return AppendClosure(parts, f.Body)
}

// AppendClosure appends the variables that fn, which may be nil, shares with
// enclosing functions. CPython keeps them in a tuple, sorted by name.
func AppendClosure(parts []Value, fn *starlark.Function) []Value {
	if fn == nil || fn.NumFreeVars() == 0 {
		return parts
	}
	shared := make([]Kwarg, 0, 8)
	for i := range fn.NumFreeVars() {
		binding, v := fn.FreeVar(i)
		if _, isCode := v.(*starlark.Function); !isCode {
			shared = append(shared, Kwarg{binding.Name, v})
		}
	}
	slices.SortFunc(shared, func(a, b Kwarg) int { return cmp.Compare(b.Name, a.Name) })
	for _, variable := range shared {
		parts = append(parts, variable.Value)
	}
	return parts
}

// Captures is embedded in a Go type that keeps script values in a closure. Unless
// told otherwise, such a value counts as holding all that it was made from.
type Captures struct {
	Tallied
	captured []Value
}

// Capture says what the closure holds. With no values, it holds nothing any more.
func (c *Captures) Capture(values ...Value) {
	for _, v := range values {
		c.Swap(nil, v)
	}
	for _, v := range c.captured {
		c.Swap(v, nil)
	}
	c.captured = values
}

// Held implements [Holder].
func (c *Captures) Held(parts []Value) []Value { return append(parts, c.captured...) }

func (c *Captures) captures() *Captures { return c }

// noteCaptures is given the result of Go code, and that code's operands.
func noteCaptures(result, receiver Value, args Tuple) {
	if holder, ok := result.(interface{ captures() *Captures }); ok {
		if c := holder.captures(); c.captured == nil && c.tally == nil {
			c.captured = prepend(receiver, args)
		}
	}
}

var holdingTypes sync.Map // whether a reflect.Type has a field for a value

// mayHold reports whether v, which has no field for a tally, needs one.
func mayHold(v Value) bool {
	switch v := v.(type) {
	case Tuple:
		return true
	case *Slice:
		return !isScalar(v.Start) || !isScalar(v.Stop) || !isScalar(v.Step)
	case *Type, *Code, *Range, *starlark.Function:
		return false
	}
	t := reflect.TypeOf(v)
	holds, known := holdingTypes.Load(t)
	if !known {
		_, isObject := v.(Object)
		holds = isObject && t.Kind() == reflect.Pointer && hasValueField(t.Elem())
		holdingTypes.Store(t, holds)
	}
	return holds.(bool)
}

func hasValueField(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Pointer:
		return t.Implements(reflect.TypeFor[Value]())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Type != reflect.TypeFor[WithAttrs]() && field.Type != reflect.SliceOf(t) && hasValueField(field.Type) {
				return true
			}
		}
	case reflect.Slice, reflect.Array:
		return hasValueField(t.Elem())
	}
	return false
}

// appendFields appends the values stored in r, which is addressable.
func appendFields(parts []Value, r reflect.Value) []Value {
	switch r.Kind() {
	case reflect.Interface, reflect.Pointer:
		if !r.IsNil() {
			if v, ok := readField(r).(Value); ok {
				parts = append(parts, v)
			}
		}
	case reflect.Struct:
		for i := 0; i < r.NumField() && r.Type() != reflect.TypeFor[Attrs](); i++ {
			parts = appendFields(parts, r.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if elem := r.Type().Elem().Kind(); elem == reflect.Interface || elem == reflect.Pointer || elem == reflect.Struct {
			for i := range r.Len() {
				parts = appendFields(parts, r.Index(i))
			}
		}
	}
	return parts
}

// IsBookkeeping reports whether a field of type t is no part of a value's state.
func IsBookkeeping(t reflect.Type) bool { return t == reflect.TypeFor[*tally]() }
