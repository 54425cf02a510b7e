package object

import (
	"math"
	"slices"
)

// A Slice is Python's slice. A part that was left out is None.
type Slice struct {
	Base
	Start, Stop, Step Value
}

// SliceType is the type of [Slice].
var SliceType = NewType("slice")

// NewSlice returns slice(start, stop, step). A nil part means None.
func NewSlice(start, stop, step Value) *Slice {
	return &Slice{Start: orNone(start), Stop: orNone(stop), Step: orNone(step)}
}

func (*Slice) Class() *Type { return SliceType }

func (s *Slice) parts() Tuple { return Tuple{s.Start, s.Stop, s.Step} }

// A Span is the positions that a slice selects from a sequence of known length.
type Span struct{ Start, Stop, Step, Len int }

// At returns the ith position.
func (s Span) At(i int) int { return s.Start + i*s.Step }

// ascending returns the same positions from lowest to highest.
func (s Span) ascending() Span {
	if s.Step > 0 || s.Len == 0 {
		return s
	}
	return Span{s.At(s.Len - 1), s.Start + 1, -s.Step, s.Len}
}

// Span applies s to a sequence of n elements.
func (s *Slice) Span(m *Machine, n int) (Span, error) {
	return s.spanOf(m, func() int { return n })
}

// spanOf asks for the length last, since a script's __index__ may change it.
func (s *Slice) spanOf(m *Machine, length func() int) (Span, error) {
	step, err := m.sliceIndex(s.Step, 1)
	if err != nil {
		return Span{}, err
	}
	if step == 0 {
		return Span{}, ValueError.Errorf("slice step cannot be zero")
	}
	first, last, before := 0, math.MaxInt, 0
	if step < 0 {
		first, last, before = math.MaxInt, -math.MaxInt, -1
	}
	start, err := m.sliceIndex(s.Start, first)
	if err != nil {
		return Span{}, err
	}
	stop, err := m.sliceIndex(s.Stop, last)
	if err != nil {
		return Span{}, err
	}
	n := length()
	span := Span{Start: clampIndex(start, n, before), Stop: clampIndex(stop, n, before), Step: step}
	if distance := span.Stop - span.Start; step > 0 && distance > 0 {
		span.Len = (distance-1)/step + 1
	} else if step < 0 && distance < 0 {
		span.Len = (distance+1)/step + 1
	}
	return span, nil
}

// clampIndex resolves a negative i and brings it between lowest and n+lowest.
func clampIndex(i, n, lowest int) int {
	if i < 0 {
		i += n
	}
	return max(lowest, min(i, n+lowest))
}

func (m *Machine) sliceIndex(v Value, otherwise int) (int, error) {
	if !Given(v) {
		return otherwise, nil
	}
	if !IsIndex(v) {
		return 0, TypeError.Errorf("slice indices must be integers or None or have an __index__ method")
	}
	return m.clampedIndex(v)
}

// clampedIndex is like [Machine.Index], but a huge value becomes the nearest int.
func (m *Machine) clampedIndex(v Value) (int, error) {
	i, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	if n, ok := i.Int64(); ok {
		return int(max(-math.MaxInt, min(n, math.MaxInt))), nil
	}
	return i.Sign() * math.MaxInt, nil
}

// bounds is slice.indices, for lengths of any size.
func (s *Slice) bounds(m *Machine, n Int) (start, stop, step Int, err error) {
	parts := [3]Int{2: MakeInt(1)}
	for i, part := range s.parts() {
		if part == None {
			continue
		}
		if !IsIndex(part) {
			_, err = m.sliceIndex(part, 0)
		} else {
			parts[i], err = m.AsInt(part)
		}
		if err != nil {
			return start, stop, step, err
		}
	}
	if step = parts[2]; step.Sign() == 0 {
		return start, stop, step, ValueError.Errorf("slice step cannot be zero")
	}
	lowest := MakeInt(min(step.Sign(), 0))
	highest := n.Add(lowest)
	resolve := func(part Value, i Int, atTop bool) Int {
		if part != None && i.Sign() < 0 {
			i = i.Add(n)
		}
		switch {
		case part == None && atTop, part != None && compareInts(i, highest) > 0:
			return highest
		case part == None, compareInts(i, lowest) < 0:
			return lowest
		}
		return i
	}
	return resolve(s.Start, parts[0], step.Sign() < 0), resolve(s.Stop, parts[1], step.Sign() > 0), step, nil
}

func (s *Slice) indices(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	n, err := m.AsInt(args[0])
	if err != nil {
		return nil, err
	}
	if n.Sign() < 0 {
		return nil, ValueError.Errorf("length should not be negative")
	}
	start, stop, step, err := s.bounds(m, n)
	return result(Tuple{start, stop, step}, err)
}

func init() {
	Define(SliceType, func() Spec[*Slice] {
		return Spec[*Slice]{
			New: Constructor("slice(start, stop=None, step=None, /)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
				if args[1] == nil {
					return NewSlice(nil, args[0], nil), nil
				}
				return NewSlice(args[0], args[1], args[2]), nil
			}),
			Repr: func(s *Slice, m *Machine) (string, error) { return m.reprAll("slice(", slices.Values(s.parts()), ")") },
			Compare: func(s *Slice, m *Machine, op Op, other Value) (Value, error) {
				if t, ok := other.(*Slice); ok {
					return m.Compare(op, s.parts(), t.parts())
				}
				return NotImplemented, nil
			},
			Methods: []Method[*Slice]{{"indices(length, /)", (*Slice).indices}},
			Fields: []Field[*Slice]{
				constantField("start", func(s *Slice) Value { return s.Start }),
				constantField("stop", func(s *Slice) Value { return s.Stop }),
				constantField("step", func(s *Slice) Value { return s.Step }),
			},
		}
	})
}
