package object

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// This file combines sets. Which operand is walked, and which is copied,
// decides the order of the result, so each choice is CPython's.

func setOperators() []Op { return []Op{parse.BitOr, parse.BitAnd, parse.Sub, parse.BitXor} }

func asSet(v Value) (*Set, bool) {
	s, ok := Unwrap(v).(*Set)
	return s, ok
}

// eachEntry calls visit with the hashed elements of an iterable, until it fails.
func (m *Machine) eachEntry(iterable Value, visit func(setEntry) error) error {
	if s, ok := asSet(iterable); ok {
		for e := range s.entries() {
			if err := cmp.Or(visit(e), m.Tick()); err != nil {
				return err
			}
		}
		return nil
	}
	return m.each(iterable, func(x Value) error {
		e, err := m.setEntryOf(x)
		if err != nil {
			return err
		}
		return visit(e)
	})
}

// Update is s.update(iterable).
func (s *Set) Update(m *Machine, iterable Value) error {
	if other, ok := asSet(iterable); ok {
		if err := reserveElements[setEntry](m, 2*other.n); err != nil {
			return err
		}
		return s.merge(m, other)
	}
	if d, ok := iterable.(*Dict); ok {
		s.reserve(d.n)
	}
	return m.eachEntry(iterable, func(e setEntry) error { return s.add(m, e) })
}

// like returns a set of the same type as s that holds the elements of iterable.
func (s *Set) like(m *Machine, iterable Value) (*Set, error) {
	t := &Set{frozen: s.frozen}
	return t, t.Update(m, iterable)
}

// apply is s op= other, for any iterable.
func (s *Set) apply(m *Machine, op Op, other Value) error {
	switch op {
	case parse.BitOr:
		return s.Update(m, other)
	case parse.Sub:
		return s.subtract(m, other)
	case parse.BitXor:
		return s.toggle(m, other)
	}
	common, err := s.intersection(m, other)
	if err == nil {
		s.replace(common)
	}
	return err
}

// combine is s op other, for any iterable.
func (s *Set) combine(m *Machine, op Op, other Value) (*Set, error) {
	first := Value(s)
	switch op {
	case parse.BitAnd:
		return s.intersection(m, other)
	case parse.Sub:
		if size, ok := sizeIfHashed(other); ok && s.n/4 <= size {
			return s.difference(m, other)
		}
	case parse.BitXor:
		first, other = other, s
	}
	t, err := s.like(m, first)
	if err != nil || op == parse.BitOr && other == Value(s) {
		return t, err
	}
	return t, t.apply(m, op, other)
}

func sizeIfHashed(v Value) (int, bool) {
	if d, ok := v.(*Dict); ok {
		return d.n, true
	}
	if s, ok := asSet(v); ok {
		return s.n, true
	}
	return 0, false
}

func (s *Set) intersection(m *Machine, other Value) (*Set, error) {
	common := &Set{frozen: s.frozen}
	if t, ok := asSet(other); t == s {
		return s.like(m, s)
	} else if ok && t.n > s.n {
		s, other = t, s
	}
	return common, m.eachEntry(other, func(e setEntry) error {
		if found, err := s.has(m, e); !found {
			return err
		}
		return common.add(m, e)
	})
}

func (s *Set) difference(m *Machine, other Value) (*Set, error) {
	rest := &Set{frozen: s.frozen}
	return rest, m.eachEntry(s, func(e setEntry) error {
		if found, err := m.Contains(Unwrap(other), e.key); found || err != nil {
			return err
		}
		return rest.add(m, e)
	})
}

func (s *Set) subtract(m *Machine, other Value) error {
	if other == Value(s) {
		s.replace(NewSet())
		return nil
	}
	err := m.eachEntry(other, func(e setEntry) error { _, err := s.discard(m, e); return err })
	if s.used-s.n > (len(s.table)-1)/4 {
		s.grow() // which sheds the deleted entries
	}
	return err
}

func (s *Set) toggle(m *Machine, other Value) (err error) {
	if other == Value(s) {
		return s.subtract(m, s)
	}
	if _, distinct := sizeIfHashed(other); !distinct {
		if other, err = s.like(m, other); err != nil {
			return err
		}
	}
	return m.eachEntry(other, func(e setEntry) error {
		if found, err := s.discard(m, e); found || err != nil {
			return err
		}
		return s.add(m, e)
	})
}

// compareAsSets compares by inclusion; excess is len(x) - len(y).
func (m *Machine) compareAsSets(op Op, x, y Value, excess int) (Value, error) {
	if op == parse.NotEq {
		same, err := m.compareAsSets(parse.Eq, x, y, excess)
		return boolResult(same == False, err)
	}
	if !Ordered(op, excess) {
		return False, nil
	}
	if op == parse.Gt || op == parse.GtE {
		x, y = y, x
	}
	return boolResult(m.allAre(true, x, y))
}
