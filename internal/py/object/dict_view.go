package object

import (
	"cmp"
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// A dictPart is what a view or an iterator shows of each entry.
type dictPart uint8

const (
	dictKeys dictPart = iota
	dictValues
	dictItems
)

func (p dictPart) of(e dictEntry) Value {
	switch p {
	case dictKeys:
		return e.key
	case dictValues:
		return e.value
	}
	return Tuple{e.key, e.value}
}

// The types for each dictPart.
var (
	dictViewTypes     = [...]*Type{NewType("dict_keys"), NewType("dict_values"), NewType("dict_items")}
	dictIteratorTypes = [...]*Type{
		NewIteratorType("dict_keyiterator"), NewIteratorType("dict_valueiterator"), NewIteratorType("dict_itemiterator"),
	}
	dictReverseIteratorTypes = [...]*Type{
		NewIteratorType("dict_reversekeyiterator"), NewIteratorType("dict_reversevalueiterator"),
		NewIteratorType("dict_reverseitemiterator"),
	}
)

func (d *Dict) iterate(part dictPart) Iterator {
	return d.iterator(dictIteratorTypes[part], part, d.first, 1)
}

func (d *Dict) iterateBackwards(part dictPart) Iterator {
	return d.iterator(dictReverseIteratorTypes[part], part, len(d.entries)-1, -1)
}

func (d *Dict) iterator(t *Type, part dictPart, i, step int) Iterator {
	size, left := d.Len(), d.n
	return NewIterator(t, func(*Machine) (Value, error) {
		if d.Len() != size {
			return nil, RuntimeError.Errorf("dictionary changed size during iteration")
		}
		for ; 0 <= i && i < len(d.entries); i += step {
			if e := d.entries[i]; e.key != nil {
				if left--; left < 0 {
					return nil, RuntimeError.Errorf("dictionary keys changed during iteration")
				}
				i += step
				return part.of(e), nil
			}
		}
		return nil, nil
	})
}

// A dictView is the result of keys, values or items. Starlark gives lists
// there, so a view can also be indexed, searched and added to a list.
type dictView struct {
	Base
	dict *Dict
	part dictPart
}

func (v *dictView) Class() *Type { return dictViewTypes[v.part] }

func init() {
	for part, t := range dictViewTypes {
		Define(t, func() Spec[*dictView] { return dictViewSpec(dictPart(part)) })
	}
}

func dictViewSpec(part dictPart) Spec[*dictView] {
	spec := Spec[*dictView]{
		Repr:    (*dictView).repr,
		Binary:  (*dictView).binary,
		Ops:     []Op{},
		Len:     func(v *dictView, _ *Machine) (int, error) { return v.dict.Len(), nil },
		GetItem: (*dictView).getItem,
		Iter:    func(v *dictView, _ *Machine) (Iterator, error) { return v.dict.iterate(part), nil },
		Methods: []Method[*dictView]{getter("__reversed__", func(v *dictView) Value { return v.dict.iterateBackwards(part) })},
	}
	spec.Methods = append(spec.Methods, Method[*dictView]{"index(*args)", (*dictView).index})
	if part != dictValues {
		spec.Compare, spec.Contains, spec.Ops = (*dictView).compare, (*dictView).contains, setOperators()
		spec.Methods = append(spec.Methods, Method[*dictView]{"isdisjoint(other, /)", func(v *dictView, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			return boolResult(m.allAre(false, args[0], v))
		}})
	}
	return spec
}

func (v *dictView) repr(m *Machine) (string, error) {
	return m.ReprOnce(v, "...", func() (string, error) {
		elems, err := m.Elements(v)
		if err != nil {
			return "", err
		}
		return m.reprAll(v.Class().Name+"([", slices.Values(elems), "])")
	})
}

func (v *dictView) getItem(m *Machine, key Value) (Value, error) {
	d := v.dict
	if i, ok := key.(Int); ok && len(d.entries)-d.first == d.Len() {
		n, _ := m.clampedIndex(i)
		if n, ok := position(n, d.n); ok {
			return v.part.of(d.entries[d.first+n]), nil
		}
	}
	elems, err := m.Elements(v)
	if err != nil {
		return nil, err
	}
	return NewList(elems).getItem(m, key)
}

func (v *dictView) index(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	elems, err := m.Elements(v)
	if err != nil {
		return nil, err
	}
	return m.CallMethod(NewList(elems), "index", args[0].(Tuple)...)
}

func (v *dictView) contains(m *Machine, x Value) (bool, error) {
	if v.part == dictKeys {
		return v.dict.contains(m, x)
	}
	pair, ok := Unwrap(x).(Tuple)
	if !ok || len(pair) != 2 {
		return false, nil
	}
	return v.dict.hasItem(m, pair[0], pair[1])
}

// allAre reports whether every element of iterable is in container, or, if
// inside is false, whether every one is outside it.
func (m *Machine) allAre(inside bool, iterable, container Value) (bool, error) {
	for x, err := range m.All(iterable) {
		if err != nil {
			return false, err
		}
		if found, err := m.Contains(container, x); found != inside || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (v *dictView) compare(m *Machine, op Op, other Value) (Value, error) {
	switch w := Unwrap(other).(type) {
	case *Set:
		return m.compareAsSets(op, v, w, v.dict.n-w.n)
	case *dictView:
		if w.part != dictValues {
			return m.compareAsSets(op, v, w, v.dict.n-w.dict.n)
		}
	}
	return NotImplemented, nil
}

func (v *dictView) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	x, y := Value(v), other
	if reflected {
		x, y = y, x
	}
	_, isView := other.(*dictView)
	switch _, isList := other.(*List); {
	case op == parse.Add && (isList || isView):
		sum := new(List)
		return result(sum, cmp.Or(sum.Extend(m, x), sum.Extend(m, y)))
	case v.part == dictValues || !slices.Contains(setOperators(), op):
		return NotImplemented, nil
	case op == parse.BitAnd:
		return v.intersection(m, other)
	}
	if view, ok := x.(*dictView); ok && view.part == dictKeys {
		x = view.dict // which sizes the set's table differently
	}
	s := NewSet()
	if err := s.Update(m, x); err != nil {
		return nil, err
	}
	return result(s, s.apply(m, op, y))
}

func (v *dictView) intersection(m *Machine, other Value) (Value, error) {
	if s, ok := other.(*Set); ok && !s.frozen && v.dict.n <= s.n {
		return result(s.intersection(m, v))
	}
	if w, ok := other.(*dictView); ok && w.part != dictValues && w.dict.n > v.dict.n {
		v, other = w, v
	}
	common := NewSet()
	return result(common, m.each(other, func(x Value) error {
		if found, err := v.contains(m, x); !found {
			return err
		}
		return common.Add(m, x)
	}))
}
