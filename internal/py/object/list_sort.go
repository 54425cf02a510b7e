package object

import (
	"slices"
	"sort"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// Sort is l.sort(key=key, reverse=reverse). Either may be nil.
func (l *List) Sort(m *Machine, key, reverse Value) error {
	descending, err := m.indexOr(reverse, 0)
	if err == nil {
		err = m.ReserveValues(3 * len(l.Elems))
	}
	if err != nil {
		return err
	}
	// The list is empty meanwhile, so that a change to it can be noticed.
	elems := l.Read()
	l.replace(nil) // the stack holds the elements meanwhile
	err = m.sort(elems, key, descending != 0)
	if l.Elems != nil && err == nil {
		err = ValueError.Errorf("list modified during sort")
	}
	l.replace(elems)
	return err
}

type sortItem struct{ key, value Value }

func (m *Machine) sort(elems []Value, key Value, descending bool) (err error) {
	items := make([]sortItem, len(elems))
	for i, v := range elems {
		items[i] = sortItem{v, v}
		if Given(key) {
			if items[i].key, err = m.Call(key, v); err != nil {
				return err
			}
		}
	}
	// Reversing twice keeps equal elements in their order.
	if descending {
		slices.Reverse(items)
	}
	s := sorter{m: m}
	s.sort(items)
	if descending {
		slices.Reverse(items)
	}
	for i, item := range items {
		elems[i] = item.value
	}
	return s.err
}

// A sorter is a stable merge sort that uses only <. On a short list it makes
// the same comparisons as CPython, so that an order that is not total (sets,
// NaN) gives the same result and a TypeError names the same two types.
type sorter struct {
	m       *Machine
	scratch []sortItem
	err     error
}

const shortSort = 64

func (s *sorter) less(x, y sortItem) (less bool) {
	if s.err == nil {
		s.err = s.m.Tick()
	}
	if s.err != nil {
		return false
	}
	switch a := x.key.(type) {
	case Int:
		if b, ok := y.key.(Int); ok {
			return compareInts(a, b) < 0
		}
	case Float:
		if b, ok := y.key.(Float); ok {
			return a < b
		}
	case Str:
		if b, ok := y.key.(Str); ok {
			return a < b
		}
	}
	less, s.err = s.m.Test(parse.Lt, x.key, y.key)
	return less
}

func (s *sorter) sort(items []sortItem) {
	switch half := len(items) / 2; {
	case s.err != nil || half == 0:
	case len(items) < shortSort:
		s.insertRest(items, s.leadingRun(items))
	default:
		s.sort(items[:half])
		s.sort(items[half:])
		s.merge(items, half)
	}
}

// leadingRun puts the longest monotonic start of items in order, and returns its length.
func (s *sorter) leadingRun(items []sortItem) int {
	descending := s.less(items[1], items[0])
	n := 2
	for n < len(items) && s.less(items[n], items[n-1]) == descending {
		n++
	}
	if descending {
		slices.Reverse(items[:n])
	}
	return n
}

func (s *sorter) insertRest(items []sortItem, sorted int) {
	for i := sorted; i < len(items); i++ {
		item := items[i]
		at := sort.Search(i, func(j int) bool { return s.less(item, items[j]) })
		copy(items[at+1:], items[at:i])
		items[at] = item
	}
}

func (s *sorter) merge(items []sortItem, half int) {
	if !s.less(items[half], items[half-1]) {
		return
	}
	s.scratch = append(s.scratch[:0], items[:half]...)
	left, right := s.scratch, items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && s.less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
