package object

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// This file holds what the built-in sequences share.

func isEquality(op Op) bool { return op == parse.Eq || op == parse.NotEq }

// errorShowing returns an exception whose message holds the repr of v.
func (m *Machine) errorShowing(class *Type, format string, v Value) error {
	s, err := m.Repr(v)
	if err != nil {
		return err
	}
	return class.Errorf(format, s)
}

// A textBuilder is a strings.Builder that grows within the memory limit and
// can be interrupted. After an error it ignores what is written.
type textBuilder struct {
	m   *Machine
	b   strings.Builder
	err error
}

// write reports whether all is still well.
func (w *textBuilder) write(s string) bool {
	if w.err == nil {
		w.err = w.m.Tick()
	}
	if w.err == nil && w.b.Len()+len(s) > w.b.Cap() {
		if w.err = w.m.Reserve(2*w.b.Cap() + len(s)); w.err == nil {
			w.b.Grow(len(s))
		}
	}
	if w.err == nil {
		w.b.WriteString(s)
	}
	return w.err == nil
}

// add is like write, for the result of a call that may have failed.
func (w *textBuilder) add(s string, err error) bool {
	if w.err == nil {
		w.err = err
	}
	return w.write(s)
}

func (w *textBuilder) finish() (string, error) { return w.b.String(), w.err }

// reprAll lists the reprs of values between two brackets.
func (m *Machine) reprAll(open string, values iter.Seq[Value], closing string) (string, error) {
	w := textBuilder{m: m}
	w.write(open)
	separator := ""
	for v := range values {
		if !w.write(separator) || !w.add(m.Repr(v)) {
			break
		}
		separator = ", "
	}
	w.write(closing)
	return w.finish()
}

// subscript reads a key that is not a slice. The complaint is for a key of the
// wrong type, and has a verb for its name.
func (m *Machine) subscript(key Value, complaint string) (int, error) {
	if !IsIndex(key) {
		return 0, TypeError.Errorf(complaint, TypeName(key))
	}
	return m.sized(key, IndexError)
}

// sized is like [Machine.Index], with another error for a huge value.
func (m *Machine) sized(v Value, tooLarge *Type) (int, error) {
	i, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	n, ok := i.Int64()
	if !ok {
		return 0, tooLarge.Errorf("cannot fit '%s' into an index-sized integer", TypeName(v))
	}
	return int(n), nil
}

// position resolves a negative index, and reports whether it is within n elements.
func position(i, n int) (int, bool) {
	if i < 0 {
		i += n
	}
	return i, 0 <= i && i < n
}

// repeat returns elems * count. The count must be an index.
func repeat[E any](m *Machine, elems []E, count Value) ([]E, error) {
	n, err := m.sized(count, OverflowError)
	if err != nil || n <= 0 || len(elems) == 0 {
		return nil, err
	}
	if err := m.ReserveItems(n, len(elems)*sizeOf[E]()); err != nil {
		return nil, err
	}
	const piece = 1 << 20 // elements between two looks at the time limit
	all := append(make([]E, 0, n*len(elems)), elems...)
	for len(all) < cap(all) {
		from := len(all) % len(elems)
		all = append(all, all[from:][:min(len(all)-from, cap(all)-len(all), piece)]...)
		if len(all) > piece {
			if err := m.Poll(); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func concat[E any](m *Machine, a, b []E) ([]E, error) {
	if err := reserveElements[E](m, len(a)+len(b)); err != nil {
		return nil, err
	}
	return slices.Concat(a, b), nil
}

func reserveElements[E any](m *Machine, n int) error {
	return m.ReserveItems(n, sizeOf[E]())
}

// reserveGrowth is the size check for appending more elements to elems.
func reserveGrowth[E any](m *Machine, elems []E, more int) error {
	if len(elems)+more <= cap(elems) {
		return nil
	}
	return reserveElements[E](m, len(elems)+len(elems)/4+more)
}

// isCount reports whether a sequence should repeat itself by v. A script's
// class gets the first say, through its own __rmul__.
func isCount(v Value) bool {
	if _, ok := intOf(v); ok {
		return true
	}
	t := TypeOf(v).ready()
	return IsIndex(v) && t.slots.length == nil && (t.class == nil || t.Lookup("__rmul__") == nil)
}

// pick copies the elements that span selects.
func pick[E any](m *Machine, elems []E, span Span) ([]E, error) {
	if err := reserveElements[E](m, span.Len); err != nil {
		return nil, err
	}
	if span.Step == 1 {
		return slices.Clone(elems[span.Start : span.Start+span.Len]), nil
	}
	picked := make([]E, span.Len)
	for i := range picked {
		picked[i] = elems[span.At(i)]
	}
	return picked, nil
}

// assignSpan is elems[span] = values. The noun names values in the error.
func assignSpan[E any](m *Machine, elems []E, span Span, values []E, noun string) ([]E, error) {
	if span.Step == 1 {
		if err := reserveGrowth(m, elems, len(values)-span.Len); err != nil {
			return elems, err
		}
		return slices.Replace(elems, span.Start, span.Start+span.Len, values...), nil
	}
	if len(values) != span.Len {
		return elems, ValueError.Errorf("attempt to assign %s of size %d to extended slice of size %d", noun, len(values), span.Len)
	}
	for i, v := range values {
		elems[span.At(i)] = v
	}
	return elems, nil
}

// deleteSpan is del elems[span].
func deleteSpan[E any](elems []E, span Span) []E {
	if span = span.ascending(); span.Len == 0 {
		return elems
	}
	if span.Step == 1 {
		return slices.Delete(elems, span.Start, span.Start+span.Len)
	}
	kept := elems[:span.Start]
	for i := range span.Len - 1 {
		kept = append(kept, elems[span.At(i)+1:span.At(i+1)]...)
	}
	kept = append(kept, elems[span.At(span.Len-1)+1:]...)
	clear(elems[len(kept):])
	return kept
}

// The functions below take a pointer to the elements, because comparing two of
// them can run a script, which may change a list.

// compareElements compares two lists or two tuples.
func (m *Machine) compareElements(op Op, x, y *[]Value) (Value, error) {
	for i := 0; i < len(*x) && i < len(*y); i++ {
		a, b := (*x)[i], (*y)[i]
		same, err := m.Equal(a, b)
		if err == nil {
			err = m.Tick()
		}
		switch {
		case err != nil:
			return nil, err
		case same:
		case isEquality(op):
			return Bool(op == parse.NotEq), nil
		default:
			return m.Compare(op, a, b)
		}
	}
	return Ordered(op, cmp.Compare(len(*x), len(*y))), nil
}

// search returns the first index from start up to stop that holds x, or -1.
func (m *Machine) search(elems *[]Value, x Value, start, stop int) (int, error) {
	for i := start; i < stop && i < len(*elems); i++ {
		if same, err := m.Equal((*elems)[i], x); err != nil {
			return -1, err
		} else if same {
			return i, nil
		}
		if err := m.Tick(); err != nil {
			return -1, err
		}
	}
	return -1, nil
}

func (m *Machine) holds(elems *[]Value, x Value) (bool, error) {
	i, err := m.search(elems, x, 0, math.MaxInt)
	return i >= 0, err
}

// searchBetween is search with the arguments of the index method.
func (m *Machine) searchBetween(elems *[]Value, args Tuple) (int, error) {
	bounds := [2]int{0, math.MaxInt}
	for i, arg := range args[1:] {
		if arg == nil {
			break
		}
		if !IsIndex(arg) {
			return -1, TypeError.Errorf("slice indices must be integers or have an __index__ method")
		}
		bound, err := m.clampedIndex(arg)
		if err != nil {
			return -1, err
		}
		bounds[i] = clampIndex(bound, len(*elems), 0)
	}
	return m.search(elems, args[0], bounds[0], bounds[1])
}

func (m *Machine) countEqual(elems *[]Value, x Value) (Value, error) {
	for n, i := 0, -1; ; n++ {
		var err error
		if i, err = m.search(elems, x, i+1, math.MaxInt); i < 0 {
			return result(MakeInt(n), err)
		}
	}
}

func iterateElements(t *Type, elems *[]Value) Iterator {
	i := 0
	return NewIterator(t, func(*Machine) (Value, error) {
		if i >= len(*elems) {
			return nil, nil
		}
		i++
		return (*elems)[i-1], nil
	})
}
