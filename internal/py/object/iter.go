package object

import (
	"cmp"
	"iter"
)

// An Iterator is a value that yields others.
type Iterator interface {
	Value
	// Next returns the next value, or nil, nil at the end.
	Next(m *Machine) (Value, error)
}

// NewIteratorType returns a type, such as "list_iterator", for [NewIterator].
func NewIteratorType(name string) *Type { return NewType(name, iteratorType) }

var iteratorType = NewType("iterator")

func init() { Define(iteratorType, func() Spec[*funcIterator] { return Spec[*funcIterator]{} }) }

// NewIterator returns an iterator of type t that calls next until it returns nil, nil.
func NewIterator(t *Type, next func(m *Machine) (Value, error)) Iterator {
	return &funcIterator{typ: t, next: next}
}

type funcIterator struct {
	Base
	Captures
	typ   *Type
	next  func(*Machine) (Value, error)
	taken int // shows from outside that the closure's state has changed
}

func (it *funcIterator) Class() *Type { return it.typ }

func (it *funcIterator) Next(m *Machine) (Value, error) {
	if it.next == nil {
		return nil, nil
	}
	it.taken++
	if t := it.tally; t != nil && m.stamping { // threads may count with it
		t.load(0)
		t.store(0, nil, nil)
	}
	v, err := it.next(m)
	if v == nil && err == nil {
		it.next = nil
		it.Capture()
	}
	return v, err
}

// A scriptIterator adapts an instance that has a __next__ method.
type scriptIterator struct {
	Base
	Ending
	Tallied
	self Value
}

func (it *scriptIterator) Held(parts []Value) []Value { return append(parts, it.self) }

func (it *scriptIterator) Next(m *Machine) (Value, error) {
	if TypeOf(it.self).class == nil {
		x, err := m.Next(it.self)
		if x == nil && err == nil {
			it.End(TakeStop(it.self))
		}
		return x, err
	}
	x, found, err := m.CallSpecial(it.self, "__next__")
	if !found {
		return m.Next(it.self)
	} else if err != nil && Raised(err, StopIteration) {
		it.End(err)
		return nil, nil
	}
	return x, err
}

// An Ending is embedded in an iterator whose end may carry a value, which Next has no room for.
type Ending struct{ stop error }

// End notes the StopIteration with which the iterator has just ended.
func (e *Ending) End(stop error) { e.stop = stop }

func (e *Ending) ending() *Ending { return e }

// TakeStop returns, once, the StopIteration that it has noted, or nil.
func TakeStop(it Value) (stop error) {
	if holder, ok := it.(interface{ ending() *Ending }); ok {
		stop, holder.ending().stop = holder.ending().stop, nil
	}
	return stop
}

// IteratorValue returns it as a script should see it: use it on the result of
// [Machine.Iter] before handing that over.
func IteratorValue(it Iterator) Value {
	if adapter, ok := it.(*scriptIterator); ok {
		return adapter.self
	}
	return it
}

// Iterable reports whether v's type supports [Machine.Iter].
func Iterable(v Value) bool {
	t := TypeOf(v).ready()
	return t.slots.iter != nil || t.class != nil && t.slots.getItem != nil && t.Lookup("__iter__") == nil
}

// Iter returns iter(v).
func (m *Machine) Iter(v Value) (Iterator, error) {
	if iterate := slotsOf(v).iter; iterate != nil {
		it, err := iterate(v, m)
		noteCaptures(it, v, nil)
		return it, err
	}
	if !Iterable(v) {
		return nil, TypeError.Errorf("'%s' object is not iterable", TypeName(v))
	}
	i := -1
	it := NewIterator(iteratorType, func(m *Machine) (Value, error) {
		i++
		x, err := m.GetItem(v, MakeInt(i))
		if Raised(err, IndexError) || Raised(err, StopIteration) {
			return nil, nil
		}
		return x, err
	})
	noteCaptures(it, v, nil)
	return it, nil
}

// Next advances the iterator v, and returns nil, nil at its end. To raise what
// next(v) raises there, call its __next__ with [Machine.CallSpecial] instead.
func (m *Machine) Next(v Value) (Value, error) {
	if next := slotsOf(v).next; next != nil {
		return next(v, m)
	}
	return nil, TypeError.Errorf("'%s' object is not an iterator", TypeName(v))
}

// All ranges over the elements of v, and can be interrupted. After an error it stops.
func (m *Machine) All(v Value) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		it, err := m.Iter(v)
		for err == nil {
			var x Value
			if x, err = it.Next(m); err == nil {
				if x == nil || !yield(x, nil) {
					return
				}
				err = m.Tick()
			}
		}
		yield(nil, err)
	}
}

// Consume is All for a loop that keeps nothing of a turn but the carried variables.
// While references are counted, the rest dies as the turn ends.
func (m *Machine) Consume(v Value, carried ...*Value) iter.Seq2[Value, error] {
	if !m.counting {
		return m.All(v)
	}
	return func(yield func(Value, error) bool) {
		it, err := m.Iter(v)
		if err == nil {
			m.Keep(it)
		}
		for mark := m.Thread().Height(); err == nil; {
			var x Value
			if x, err = it.Next(m); err != nil {
				break
			}
			if x == nil || !yield(x, nil) {
				return
			}
			kept := make(Tuple, len(carried))
			for i, variable := range carried {
				kept[i] = *variable
			}
			err = cmp.Or(m.Settle(mark, kept), m.Tick())
		}
		yield(nil, err)
	}
}

// Elements returns the elements of v in a new slice, within the memory limit.
func (m *Machine) Elements(v Value) ([]Value, error) {
	var elems []Value
	switch v := v.(type) {
	case Tuple:
		return append(elems, v...), m.ReserveValues(len(v))
	case *List:
		return append(elems, v.Read()...), m.ReserveValues(len(v.Elems))
	case *Bytes:
		defer v.Buffer().unpacking()()
	}
	if t := TypeOf(v).ready(); t.class == nil && t.slots.length != nil && t.slots.iter != nil && t.slots.next == nil {
		if n, err := t.slots.length(v, m); err == nil {
			if err := m.ReserveValues(n); err != nil {
				return nil, err
			}
			elems = make([]Value, 0, n)
		}
	}
	for x, err := range m.All(v) {
		if err == nil && len(elems) == cap(elems) {
			err = m.ReserveValues(len(elems))
		}
		if err != nil {
			return nil, err
		}
		elems = append(elems, x)
	}
	return elems, nil
}

// EachItem calls visit with each key and value of a mapping, which is anything
// that has keys() and subscripts. It reports whether v is one.
func (m *Machine) EachItem(v Value, visit func(key, value Value) error) (bool, error) {
	// As in CPython, a subclass of dict is read directly unless it iterates in its own way.
	if dict, ok := Unwrap(v).(*Dict); ok && (v == Value(dict) || !overrides(TypeOf(v), DictType, "__iter__")) {
		for key, value := range dict.All() {
			if err := visit(key, value); err != nil {
				return true, err
			}
		}
		return true, nil
	}
	keys, err := m.LookupAttr(v, "keys")
	if keys == nil {
		return false, err
	}
	if keys, err = m.Call(keys); err != nil {
		return true, err
	}
	list, err := m.Elements(keys)
	for _, key := range list {
		value, err := m.GetItem(v, key)
		if err == nil {
			err = visit(key, value)
		}
		if err != nil {
			return true, err
		}
	}
	return true, err
}
