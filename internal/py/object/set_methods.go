package object

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// The types of [Set].
var (
	SetType       = NewType("set")
	FrozenSetType = NewType("frozenset")
)

var setIteratorType = NewIteratorType("set_iterator")

func (s *Set) Class() *Type {
	if s.frozen {
		return FrozenSetType
	}
	return SetType
}

// NewConstantSet evaluates a set display of three or more constants. CPython
// compiles one to a frozenset, copies that, and adds it to an empty set; each
// step can change the order.
func NewConstantSet(m *Machine, elems Tuple) (*Set, error) {
	folded, copied, s := NewSet(), NewSet(), NewSet()
	if err := folded.Update(m, elems); err != nil {
		return nil, err
	}
	if err := copied.Update(m, Tuple(slices.Collect(folded.All()))); err != nil {
		return nil, err
	}
	return s, s.merge(m, copied)
}

func init() {
	Define(SetType, mutableSetSpec)
	Define(FrozenSetType, func() Spec[*Set] {
		spec := commonSetSpec()
		spec.Hash = (*Set).hash
		spec.New = setConstructor("frozenset", true)
		return spec
	})
}

func commonSetSpec() Spec[*Set] {
	return Spec[*Set]{
		Repr:    (*Set).repr,
		Compare: (*Set).compare,
		Binary:  (*Set).binary,
		Ops:     setOperators(),
		Len:     func(s *Set, _ *Machine) (int, error) { return s.Len(), nil },
		Contains: func(s *Set, m *Machine, x Value) (bool, error) {
			e, err := m.soughtEntry(x)
			if err != nil {
				return false, err
			}
			return s.has(m, e)
		},
		Iter: (*Set).iterate,
		Methods: []Method[*Set]{
			{"copy()", func(s *Set, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return result(s.like(m, s)) }},
			{"difference(*others)", combineMethod(parse.Sub)},
			{"intersection(*others)", combineMethod(parse.BitAnd)},
			{"isdisjoint(other, /)", func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return boolResult(m.allAre(false, args[0], s))
			}},
			{"issubset(other, /)", (*Set).isSubset},
			{"issuperset(other, /)", func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return boolResult(m.allAre(true, args[0], s))
			}},
			{"symmetric_difference(other, /)", func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return result(s.combine(m, parse.BitXor, args[0]))
			}},
			{"union(*others)", combineMethod(parse.BitOr)},
		},
	}
}

func mutableSetSpec() Spec[*Set] {
	spec := commonSetSpec()
	spec.New = setConstructor("set", false)
	spec.InPlace = func(s *Set, m *Machine, op Op, other Value) (Value, error) {
		if _, ok := asSet(other); !ok || !slices.Contains(setOperators(), op) {
			return NotImplemented, nil
		}
		return result(s, s.apply(m, op, other))
	}
	spec.Methods = append(spec.Methods, []Method[*Set]{
		{"add(element, /)", func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) { return noResult(s.Add(m, args[0])) }},
		getter("clear", func(s *Set) Value { s.replace(NewSet()); return None }),
		{"difference_update(*others)", applyMethod(parse.Sub)},
		{"discard(element, /)", discardMethod(false)},
		{"intersection_update(*others)", applyMethod(parse.BitAnd)},
		{"pop()", func(s *Set, _ *Machine, _ Tuple, _ Kwargs) (Value, error) {
			if s.Len() == 0 {
				return nil, KeyError.With(Str("pop from an empty set"))
			}
			return s.pop(), nil
		}},
		{"remove(element, /)", discardMethod(true)},
		{"symmetric_difference_update(other, /)", func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) { return noResult(s.toggle(m, args[0])) }},
		{"update(*others)", applyMethod(parse.BitOr)},
	}...)
	return spec
}

func setConstructor(name string, frozen bool) func(*Machine, *Type, Tuple, Kwargs) (Value, error) {
	return Constructor(name+"(iterable=(), /)", func(m *Machine, args Tuple, _ Kwargs) (Value, error) {
		s := &Set{frozen: frozen}
		if args[0] == nil {
			return s, nil
		}
		return result(s, s.Update(m, args[0]))
	})
}

func (s *Set) repr(m *Machine) (string, error) {
	name := s.Class().Name
	return m.ReprOnce(s, name+"(...)", func() (string, error) {
		switch {
		case s.Len() == 0:
			return name + "()", nil
		case s.frozen:
			return m.reprAll(name+"({", s.All(), "})")
		}
		return m.reprAll("{", s.All(), "}")
	})
}

func (s *Set) hash(*Machine) (int64, error) {
	var h uint64
	for e := range s.entries() {
		x := uint64(e.hash)
		h ^= (x ^ 89869747 ^ x<<16) * 3644798167
	}
	h ^= uint64(s.n+1) * 1927868237
	h ^= h>>11 ^ h>>25
	return validHash(int64(h*69069 + 907133923)), nil
}

// soughtEntry lets a set be looked up as if it were frozen.
func (m *Machine) soughtEntry(x Value) (setEntry, error) {
	if s, ok := x.(*Set); ok {
		hash, err := s.hash(m)
		return setEntry{s, hash}, err
	}
	return m.setEntryOf(x)
}

func (s *Set) iterate(*Machine) (Iterator, error) {
	size, i := s.Len(), 0
	return NewIterator(setIteratorType, func(*Machine) (Value, error) {
		if s.n != size {
			return nil, RuntimeError.Errorf("Set changed size during iteration")
		}
		for i < len(s.table) {
			if i++; s.table[i-1].key != nil {
				return s.table[i-1].key, nil
			}
		}
		return nil, nil
	}), nil
}

func (s *Set) compare(m *Machine, op Op, other Value) (Value, error) {
	if t, ok := asSet(other); ok {
		return m.compareAsSets(op, s, t, s.Len()-t.Len())
	}
	return NotImplemented, nil
}

func (s *Set) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	t, ok := asSet(other)
	if !ok || !slices.Contains(setOperators(), op) {
		return NotImplemented, nil
	}
	if reflected {
		s, t = t, s
	}
	return result(s.combine(m, op, t))
}

func (s *Set) isSubset(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	common, err := s.intersection(m, args[0])
	return boolResult(common.n == s.n, err)
}

func combineMethod(op Op) func(*Set, *Machine, Tuple, Kwargs) (Value, error) {
	return func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		others := args[0].(Tuple)
		if len(others) == 0 {
			return result(s.like(m, s))
		}
		t, err := s.combine(m, op, others[0])
		for i := 1; i < len(others) && err == nil; i++ {
			err = t.apply(m, op, others[i])
		}
		return result(t, err)
	}
}

func applyMethod(op Op) func(*Set, *Machine, Tuple, Kwargs) (Value, error) {
	return func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		if op == parse.BitAnd && len(args[0].(Tuple)) == 0 {
			return noResult(s.apply(m, op, s)) // CPython takes a copy, which may reorder
		}
		return noResult(m.each(args[0], func(other Value) error { return s.apply(m, op, other) }))
	}
}

func discardMethod(mustExist bool) func(*Set, *Machine, Tuple, Kwargs) (Value, error) {
	return func(s *Set, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		e, err := m.soughtEntry(args[0])
		if err != nil {
			return nil, err
		}
		found, err := s.discard(m, e)
		if err == nil && mustExist && !found {
			err = KeyError.With(args[0])
		}
		return noResult(err)
	}
}
