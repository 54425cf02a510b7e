package object

import (
	"math/bits"
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// TupleType is the type of [Tuple].
var TupleType = NewType("tuple")

var tupleIteratorType = NewIteratorType("tuple_iterator")

func init() {
	Define(TupleType, func() Spec[Tuple] {
		return Spec[Tuple]{
			New:  Constructor("tuple(iterable=(), /)", newTuple),
			Repr: reprTuple,
			Hash: hashTuple,
			Compare: func(t Tuple, m *Machine, op Op, other Value) (Value, error) {
				if u, ok := Unwrap(other).(Tuple); ok {
					return m.compareElements(op, (*[]Value)(&t), (*[]Value)(&u))
				}
				return NotImplemented, nil
			},
			Binary:   tupleBinary,
			Ops:      []Op{parse.Add, parse.Mult},
			Len:      func(t Tuple, _ *Machine) (int, error) { return len(t), nil },
			Contains: func(t Tuple, m *Machine, x Value) (bool, error) { return m.holds((*[]Value)(&t), x) },
			GetItem:  tupleItem,
			Iter: func(t Tuple, _ *Machine) (Iterator, error) {
				return iterateElements(tupleIteratorType, (*[]Value)(&t)), nil
			},
			Methods: []Method[Tuple]{
				{"count(value, /)", func(t Tuple, m *Machine, args Tuple, _ Kwargs) (Value, error) {
					return m.countEqual((*[]Value)(&t), args[0])
				}},
				{"index(value, start=0, stop=, /)", tupleIndex},
			},
		}
	})
}

func newTuple(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if t, ok := args[0].(Tuple); ok || args[0] == nil {
		return t, nil
	}
	elems, err := m.Elements(args[0])
	return result(Tuple(elems), err)
}

func reprTuple(t Tuple, m *Machine) (string, error) {
	closing := ")"
	if len(t) == 1 {
		closing = ",)"
	}
	return m.ReprOnce(t, "(...)", func() (string, error) { return m.reprAll("(", slices.Values(t), closing) })
}

// hashTuple is CPython's variant of xxHash, which decides the order of a set of tuples.
func hashTuple(t Tuple, m *Machine) (int64, error) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	sum := uint64(prime5)
	for _, x := range t {
		h, err := m.Hash(x)
		if err == nil {
			err = m.Tick()
		}
		if err != nil {
			return 0, err
		}
		sum = bits.RotateLeft64(sum+uint64(h)*prime2, 31) * prime1
	}
	return validHash(int64(sum + (uint64(len(t)) ^ prime5 ^ 3527539))), nil
}

func tupleBinary(t Tuple, m *Machine, op Op, other Value, reflected bool) (Value, error) {
	var elems []Value
	var err error
	if u, ok := other.(Tuple); ok && op == parse.Add && !reflected {
		elems, err = concat(m, t, u)
	} else if op == parse.Mult && isCount(other) {
		elems, err = repeat(m, t, other)
	} else {
		return NotImplemented, nil
	}
	return result(Tuple(elems), err)
}

func tupleItem(t Tuple, m *Machine, key Value) (Value, error) {
	if s, ok := key.(*Slice); ok {
		span, err := s.Span(m, len(t))
		if err != nil || span.Step == 1 && span.Len == len(t) {
			return result(t, err)
		}
		elems, err := pick(m, t, span)
		return result(Tuple(elems), err)
	}
	i, err := m.subscript(key, "tuple indices must be integers or slices, not %s")
	if err != nil {
		return nil, err
	}
	if i, ok := position(i, len(t)); ok {
		return t[i], nil
	}
	return nil, IndexError.Errorf("tuple index out of range")
}

func tupleIndex(t Tuple, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, err := m.searchBetween((*[]Value)(&t), args)
	if i < 0 && err == nil {
		err = ValueError.Errorf("tuple.index(x): x not in tuple")
	}
	return result(MakeInt(i), err)
}
