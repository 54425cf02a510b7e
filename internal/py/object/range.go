package object

import "slices"

// A Range is Python's range.
type Range struct {
	Base
	start, stop, step, length Int
}

// RangeType is the type of [Range].
var RangeType = NewType("range")

var rangeIteratorType = NewIteratorType("range_iterator")

// NewRange returns range(start, stop, step), for a step that is not zero.
func NewRange(start, stop, step Int) *Range {
	length := MakeInt(0)
	if compareInts(stop, start) == step.Sign() {
		length = length.Sub(start.Sub(stop).Div(step)) // Div rounds down, so this rounds up
	}
	return &Range{start: start, stop: stop, step: step, length: length}
}

func (*Range) Class() *Type { return RangeType }

func init() {
	Define(RangeType, func() Spec[*Range] {
		return Spec[*Range]{
			New:  Constructor("range(start, stop=, step=1, /)", newRange),
			Repr: (*Range).repr,
			Bool: func(r *Range, _ *Machine) (bool, error) { return r.length.Sign() != 0, nil },
			Hash: func(r *Range, m *Machine) (int64, error) { return m.Hash(r.essence()) },
			Compare: func(r *Range, m *Machine, op Op, other Value) (Value, error) {
				if s, ok := other.(*Range); ok && isEquality(op) {
					return m.Compare(op, r.essence(), s.essence())
				}
				return NotImplemented, nil
			},
			Len:      func(r *Range, m *Machine) (int, error) { return m.Index(r.length) },
			Contains: func(r *Range, m *Machine, x Value) (bool, error) { i, err := r.find(m, x); return i != nil, err },
			GetItem:  (*Range).getItem,
			Iter:     func(r *Range, _ *Machine) (Iterator, error) { return r.iterator(), nil },
			Methods: []Method[*Range]{
				getter("__reversed__", func(r *Range) Value {
					return NewRange(r.at(r.length).Sub(r.step), r.start.Sub(r.step), MakeInt(0).Sub(r.step)).iterator()
				}),
				{"count(value, /)", (*Range).count},
				{"index(value, /)", (*Range).index},
			},
			Fields: []Field[*Range]{
				constantField("start", func(r *Range) Value { return r.start }),
				constantField("stop", func(r *Range) Value { return r.stop }),
				constantField("step", func(r *Range) Value { return r.step }),
			},
		}
	})
}

func newRange(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	parts := [3]Int{MakeInt(0), MakeInt(0), MakeInt(1)}
	for i, arg := range args {
		if arg == nil {
			break
		}
		var err error
		if parts[i], err = m.AsInt(arg); err != nil {
			return nil, err
		}
	}
	if args[1] == nil {
		parts[0], parts[1] = parts[1], parts[0]
	}
	if parts[2].Sign() == 0 {
		return nil, ValueError.Errorf("range() arg 3 must not be zero")
	}
	return NewRange(parts[0], parts[1], parts[2]), nil
}

func (r *Range) repr(m *Machine) (string, error) {
	parts := Tuple{r.start, r.stop, r.step}
	if Is(r.step, MakeInt(1)) {
		parts = parts[:2]
	}
	return m.reprAll("range(", slices.Values(parts), ")")
}

// essence is equal for two ranges exactly when their elements are.
func (r *Range) essence() Tuple {
	switch {
	case r.length.Sign() == 0:
		return Tuple{r.length, None, None}
	case Is(r.length, MakeInt(1)):
		return Tuple{r.length, r.start, None}
	}
	return Tuple{r.length, r.start, r.step}
}

func (r *Range) at(i Int) Int { return r.start.Add(i.Mul(r.step)) }

func (r *Range) holdsIndex(i Int) bool { return i.Sign() >= 0 && compareInts(i, r.length) < 0 }

func (r *Range) getItem(m *Machine, key Value) (Value, error) {
	if s, ok := key.(*Slice); ok {
		start, stop, step, err := s.bounds(m, r.length)
		if err != nil {
			return nil, err
		}
		return NewRange(r.at(start), r.at(stop), r.step.Mul(step)), nil
	}
	if !IsIndex(key) {
		return nil, TypeError.Errorf("range indices must be integers or slices, not %s", TypeName(key))
	}
	i, err := m.AsInt(key)
	if err != nil {
		return nil, err
	}
	if i.Sign() < 0 {
		i = i.Add(r.length)
	}
	if !r.holdsIndex(i) {
		return nil, IndexError.Errorf("range object index out of range")
	}
	return r.at(i), nil
}

// find returns the index of x, or nil.
func (r *Range) find(m *Machine, x Value) (Value, error) {
	if n, ok := intOf(x); ok {
		if i := n.Sub(r.start).Div(r.step); r.holdsIndex(i) && Is(r.at(i), n) {
			return i, nil
		}
		return nil, nil
	}
	for n, err := range m.All(r) {
		if err != nil {
			return nil, err
		}
		if same, err := m.Equal(n, x); err != nil {
			return nil, err
		} else if same {
			return r.find(m, n)
		}
	}
	return nil, nil
}

func (r *Range) count(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := r.find(m, args[0])
	return result(mustInt(Bool(i != nil)), err)
}

func (r *Range) index(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if i, err := r.find(m, args[0]); i != nil || err != nil {
		return i, err
	}
	if _, ok := intOf(args[0]); !ok {
		return nil, ValueError.Errorf("sequence.index(x): x not in sequence")
	}
	return nil, m.errorShowing(ValueError, "%s is not in range", args[0])
}

func (r *Range) iterator() Iterator {
	next, startOK := r.start.Int64()
	_, stopOK := r.stop.Int64()
	step, stepOK := r.step.Int64()
	left, lengthOK := r.length.Int64()
	if startOK && stopOK && stepOK && lengthOK {
		return NewIterator(rangeIteratorType, func(*Machine) (Value, error) {
			if left == 0 {
				return nil, nil
			}
			left, next = left-1, next+step
			return MakeInt(next - step), nil
		})
	}
	i := MakeInt(-1)
	return NewIterator(rangeIteratorType, func(*Machine) (Value, error) {
		if i = i.Add(MakeInt(1)); !r.holdsIndex(i) {
			return nil, nil
		}
		return r.at(i), nil
	})
}
