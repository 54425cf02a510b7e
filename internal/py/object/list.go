package object

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// A List is Python's list.
type List struct {
	Base
	Tallied
	// Elems may be changed directly only until a script has seen the list.
	Elems []Value
}

// ListType is the type of [List].
var ListType = NewType("list")

var (
	listIteratorType        = NewIteratorType("list_iterator")
	listReverseIteratorType = NewIteratorType("list_reverseiterator")
)

// NewList returns a list that owns elems.
func NewList(elems []Value) *List { return &List{Elems: elems} }

func (*List) Class() *Type { return ListType }

func listResult(elems []Value, err error) (Value, error) { return result(NewList(elems), err) }

func init() {
	Define(ListType, func() Spec[*List] {
		return Spec[*List]{
			New:      Constructor("list(iterable=(), /)", newList),
			Repr:     (*List).repr,
			Compare:  (*List).compare,
			Binary:   (*List).binary,
			InPlace:  (*List).inPlace,
			Ops:      []Op{parse.Add, parse.Mult},
			Len:      func(l *List, _ *Machine) (int, error) { return len(l.Read()), nil },
			Contains: func(l *List, m *Machine, x Value) (bool, error) { return m.holds(l.live(), x) },
			GetItem:  (*List).getItem,
			SetItem:  (*List).setItem,
			DelItem:  (*List).delItem,
			Iter:     func(l *List, _ *Machine) (Iterator, error) { return l.iterate(), nil },
			Methods: []Method[*List]{
				getter("__reversed__", (*List).reversed),
				{"append(object, /)", func(l *List, m *Machine, args Tuple, _ Kwargs) (Value, error) { return noResult(l.Append(m, args[0])) }},
				getter("clear", func(l *List) Value { l.replace(nil); return None }),
				{"copy()", func(l *List, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return listResult(m.Elements(l)) }},
				{"count(value, /)", func(l *List, m *Machine, args Tuple, _ Kwargs) (Value, error) { return m.countEqual(l.live(), args[0]) }},
				{"extend(iterable, /)", func(l *List, m *Machine, args Tuple, _ Kwargs) (Value, error) { return noResult(l.Extend(m, args[0])) }},
				{"index(value, start=0, stop=, /)", (*List).index},
				{"insert(index, object, /)", (*List).insert},
				{"pop(index=-1, /)", (*List).pop},
				{"remove(value, /)", (*List).remove},
				getter("reverse", func(l *List) Value { slices.Reverse(l.Elems); l.Swap(nil, nil); return None }),
				{"sort(*, key=None, reverse=False)", func(l *List, m *Machine, args Tuple, _ Kwargs) (Value, error) {
					return noResult(l.Sort(m, args[0], args[1]))
				}},
			},
		}
	})
}

func newList(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if args[0] == nil {
		return new(List), nil
	}
	l := new(List)
	m.Keep(l) // it is older than what the iterable makes
	elems, err := m.Elements(args[0])
	l.replace(elems)
	return result(l, err)
}

// Append is l.append(v).
func (l *List) Append(m *Machine, v Value) error {
	if err := reserveGrowth(m, l.Elems, 1); err != nil {
		return err
	}
	l.tally.store(len(l.Elems), nil, v)
	l.Elems = append(l.Elems, v)
	return nil
}

// SetAt is l[i] = v, for an index in range.
func (l *List) SetAt(i int, v Value) {
	l.tally.store(i, l.Elems[i], v)
	l.Elems[i] = v
}

// At is l[i], for an index in range.
func (l *List) At(i int) Value {
	l.tally.load(i)
	return l.Elems[i]
}

// replace gives l other elements, which it then owns.
func (l *List) replace(elems []Value) {
	l.exchange(l.tallied(Span{Len: len(l.Elems), Step: 1}), elems)
	l.Elems = elems
}

// assign is l[span] = values.
func (l *List) assign(m *Machine, span Span, values []Value, noun string) (err error) {
	old := l.tallied(span)
	if l.Elems, err = assignSpan(m, l.Elems, span, values, noun); err == nil {
		l.exchange(old, values)
	}
	return err
}

// tallied returns the elements in span if l has a tally, in the order in which CPython would drop them.
func (l *List) tallied(span Span) (elems []Value) {
	for i := 0; l.tally != nil && i < span.Len; i++ {
		elems = append(elems, l.Elems[span.At(i)])
	}
	if span.Step == 1 && l.tally != nil && !l.tally.inOrder {
		slices.Reverse(elems)
	}
	return elems
}

func (l *List) exchange(old, values []Value) {
	for i := 0; l.tally != nil && i < len(values); i++ {
		l.Swap(nil, values[i])
	}
	for _, v := range old {
		l.Swap(v, nil)
	}
}

// Extend is l.extend(iterable).
func (l *List) Extend(m *Machine, iterable Value) (err error) {
	var more []Value
	switch v := iterable.(type) {
	case Tuple:
		more = v
	case *List:
		more = v.Read()
	case *Range:
		more, err = m.Elements(v)
	default:
		if Unwrap(v) == Value(l) {
			return l.Extend(m, l)
		}
		return m.each(v, func(x Value) error { return l.Append(m, x) })
	}
	if err == nil {
		err = l.assign(m, Span{Start: len(l.Elems), Step: 1}, more, "")
	}
	return err
}

// each calls visit with the elements of an iterable, until it fails.
func (m *Machine) each(iterable Value, visit func(Value) error) error {
	for x, err := range m.All(iterable) {
		if err == nil {
			err = visit(x)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Read returns the elements, for the script to read.
func (l *List) Read() []Value { return *l.live() }

// live is Read for a loop that may run script code, which may change the list.
func (l *List) live() *[]Value {
	l.tally.loadAll()
	return &l.Elems
}

func (l *List) len() int { return len(l.Read()) }

func (l *List) iterate() Iterator {
	i := -1
	return NewIterator(listIteratorType, func(*Machine) (Value, error) {
		if i++; i >= len(l.Elems) {
			l.tally.load(anySlot)
			return nil, nil
		}
		return l.At(i), nil
	})
}

func (l *List) repr(m *Machine) (string, error) {
	return m.ReprOnce(l, "[...]", func() (string, error) {
		return m.reprAll("[", func(yield func(Value) bool) {
			for i := 0; i < l.len() && yield(l.Elems[i]); i++ {
			}
		}, "]")
	})
}

func (l *List) compare(m *Machine, op Op, other Value) (Value, error) {
	k, ok := Unwrap(other).(*List)
	switch {
	case !ok:
		return NotImplemented, nil
	case isEquality(op) && l.len() != k.len():
		return Bool(op == parse.NotEq), nil
	}
	return m.compareElements(op, l.live(), k.live())
}

func (l *List) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	if k, ok := other.(*List); ok && op == parse.Add && !reflected {
		return listResult(concat(m, l.Read(), k.Read()))
	}
	if op == parse.Mult && isCount(other) {
		return listResult(repeat(m, l.Read(), other))
	}
	return NotImplemented, nil
}

func (l *List) inPlace(m *Machine, op Op, other Value) (Value, error) {
	if op == parse.Add {
		return result(l, l.Extend(m, other))
	}
	if op != parse.Mult || !isCount(other) {
		return NotImplemented, nil
	}
	elems, err := repeat(m, l.Elems, other)
	if err == nil {
		l.replace(elems)
	}
	return result(l, err)
}

// locate resolves a key that is not a slice.
func (l *List) locate(m *Machine, key Value, outOfRange string) (int, error) {
	i, err := m.subscript(key, "list indices must be integers or slices, not %s")
	i, ok := position(i, len(l.Elems))
	if !ok && err == nil {
		l.tally.load(anySlot)
		err = IndexError.Errorf("%s", outOfRange)
	}
	return i, err
}

func (l *List) getItem(m *Machine, key Value) (Value, error) {
	if s, ok := key.(*Slice); ok {
		span, err := s.spanOf(m, l.len)
		if err != nil {
			return nil, err
		}
		return listResult(pick(m, l.Elems, span))
	}
	i, err := l.locate(m, key, "list index out of range")
	if err != nil {
		return nil, err
	}
	return l.At(i), nil
}

func (l *List) setItem(m *Machine, key, value Value) error {
	if s, ok := key.(*Slice); ok {
		return l.setSlice(m, s, value)
	}
	i, err := l.locate(m, key, "list assignment index out of range")
	if err == nil {
		l.SetAt(i, value)
	}
	return err
}

func (l *List) setSlice(m *Machine, s *Slice, value Value) error {
	if !Iterable(value) {
		_, err := s.Span(m, 0)
		return cmp.Or(err, TypeError.Errorf("must assign iterable to extended slice"))
	}
	values, err := m.Elements(value)
	if err != nil {
		return err
	}
	span, err := s.spanOf(m, l.len)
	if err == nil {
		err = l.assign(m, span, values, "sequence")
	}
	return err
}

func (l *List) delItem(m *Machine, key Value) error {
	if s, ok := key.(*Slice); ok {
		span, err := s.spanOf(m, l.len)
		if err == nil {
			l.exchange(l.tallied(span.ascending()), nil)
			l.Elems = deleteSpan(l.Elems, span)
		}
		return err
	}
	i, err := l.locate(m, key, "list assignment index out of range")
	if err == nil {
		l.take(i)
	}
	return err
}

// take removes element i. Lists serve as queues, so the first costs nothing.
func (l *List) take(i int) Value {
	v := l.At(i)
	l.Swap(v, nil)
	if i == 0 && len(l.Elems) > 1 {
		l.Elems[0], l.Elems = nil, l.Elems[1:]
	} else {
		l.Elems = slices.Delete(l.Elems, i, i+1)
	}
	return v
}

func (l *List) reversed() Value {
	i := l.len()
	return NewIterator(listReverseIteratorType, func(*Machine) (Value, error) {
		if i--; i < 0 || i >= len(l.Elems) {
			return nil, nil
		}
		return l.At(i), nil
	})
}

func (l *List) index(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := m.searchBetween(l.live(), args)
	if i < 0 && err == nil {
		err = m.errorShowing(ValueError, "%s is not in list", args[0])
	}
	return result(MakeInt(i), err)
}

func (l *List) insert(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := m.Index(args[0])
	if err == nil {
		err = l.assign(m, Span{Start: clampIndex(i, len(l.Elems), 0), Step: 1}, args[1:], "")
	}
	return noResult(err)
}

func (l *List) pop(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := m.indexOr(args[0], -1)
	switch i, ok := position(i, len(l.Elems)); {
	case err != nil:
		return nil, err
	case ok:
		return l.take(i), nil
	case l.len() == 0:
		return nil, IndexError.Errorf("pop from empty list")
	}
	return nil, IndexError.Errorf("pop index out of range")
}

func (l *List) remove(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := m.search(l.live(), args[0], 0, math.MaxInt)
	if i < 0 && err == nil {
		err = ValueError.Errorf("list.remove(x): x not in list")
	} else if err == nil && i < len(l.Elems) {
		l.take(i)
	}
	return noResult(err)
}
