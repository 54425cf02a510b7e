package object

// This file imitates the order of CPython's list of objects, which is the order
// in which their __del__ methods run at exit.

import (
	"cmp"
	"math"
	"slices"
)

// A listed is a value in that list.
type listed struct {
	value   Value
	age     int64
	parts   []*listed
	reached bool
	passed  bool // its turn came before it was reached
}

// A Suspended is a generator. At exit it lets go of its variables, even if it has no need of a __del__.
type Suspended interface{ Finish() }

// exitOrder returns the values that are finalized at exit, in order.
func (m *Machine) exitOrder() (values []Value) {
	list := m.listAll()
	slices.SortStableFunc(list, func(a, b *listed) int { return cmp.Compare(a.age, b.age) })
	// A collection goes through the list from the oldest. A value that none before
	// it holds moves to the end, once the collection comes to one that does.
	for i := 0; i < len(list); i++ {
		l := list[i]
		if l.passed = !l.reached && !m.CollectorOff; l.passed {
			continue
		}
		if _, ok := l.value.(Suspended); ok || m.ledger.tallyOf(l.value).mortal {
			values = append(values, l.value)
		}
		for _, part := range l.parts {
			if !part.reached && part.passed {
				list = append(list, part)
			}
			part.reached = true
		}
	}
	return values
}

// listAll returns the values that can be reached and that can hold others.
func (m *Machine) listAll() (list []*listed) {
	known := make(map[any]*listed)
	find := func(v Value) *listed {
		if module, ok := v.(*Module); ok {
			v = module.Vars
		}
		if _, isBuffer := v.(Buffer); isScalar(v) || isBuffer || holdsOnlyScalars(v) || tallyField(v) == nil && !mayHold(v) {
			return nil
		}
		key := identityOf(v)
		if known[key] == nil {
			known[key] = &listed{value: v}
			list = append(list, known[key])
		}
		return known[key]
	}
	roots := m.roots()
	if m.CollectorOff {
		roots = append(roots, m.mortals()...)
	}
	for _, root := range roots {
		if l := find(root); l != nil {
			l.reached = true
		}
	}
	for i := 0; i < len(list); i++ {
		l := list[i]
		t := m.ledger.tallyOf(l.value)
		l.age = 2 * t.born
		parts := appendParts(nil, l.value, t)
		if x, ok := l.value.(*Instance); ok && x.outgrewSharedNames() {
			slices.Reverse(parts)
			parts = []Value{Tuple(parts)} // stands for the dict that CPython then made
		}
		for _, part := range parts {
			if part := find(part); part != nil {
				l.parts = append(l.parts, part)
			}
		}
	}
	globalsAge := int64(math.MaxInt64)
	if m.globalsHaveAged() {
		globalsAge = 0
	}
	for _, l := range slices.Backward(list) {
		switch v := l.value.(type) {
		case *Namespace:
			l.age, l.reached = globalsAge, true
			if dict := known[v.dict]; dict != nil {
				dict.age, dict.reached = globalsAge, true
			}
		case Tuple: // no tally dates it, but it is younger than its elements
			l.age = 0
			for _, part := range l.parts {
				l.age = max(l.age, part.age|1)
			}
		}
	}
	return list
}

func holdsOnlyScalars(v Value) bool {
	elems, ok := v.(Tuple)
	if list, isList := v.(*List); isList {
		elems, ok = list.Elems, true
	}
	return ok && !slices.ContainsFunc(elems, func(elem Value) bool { return !isScalar(elem) })
}

// globalsHaveAged guesses whether CPython has moved the program's globals to its
// oldest generation, which heads the list. Until then they follow the young objects.
func (m *Machine) globalsHaveAged() bool {
	const manyValues = 3000
	isLoaded := func(name string) bool { return m.Loaded(name) != nil }
	return m.exit.collected || m.ledger.counted > manyValues || slices.ContainsFunc([]string{"numpy", "argparse", "logging"}, isLoaded)
}

// enlist notes that a dict is given v. A dict joins the list with the first value that can hold others.
func (t *tally) enlist(v Value) {
	if t != nil && t.unlisted && t.ledger != nil && !isScalar(v) {
		t.ledger.m.births++
		t.born, t.unlisted = t.ledger.m.births, false
	}
}
