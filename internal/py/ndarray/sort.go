package ndarray

// This file orders elements.

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

const nanKey = math.MaxUint64

// key maps a word to a number that sorts as numpy sorts the element: the two
// zeros are equal, and NaN is last.
func key(w word, t DType) uint64 {
	const top = 1 << 63
	switch f := math.Float64frombits(w); {
	case t.Kind() == Signed:
		return w ^ top
	case !t.IsFloat():
		return w
	case math.IsNaN(f):
		return nanKey
	case f < 0:
		return ^w
	}
	return w | top
}

func (a *Array) keys() []uint64 {
	keys := a.words()
	for i, w := range keys {
		keys[i] = key(w, a.Type)
	}
	return keys
}

type ranked struct {
	key      uint64
	position int
}

// sorted returns, for each lane along an axis, payload(element, position) in
// the elements' order. Equal elements keep theirs.
func (a *Array) sorted(axis int, t DType, payload func(w word, position int) word) *Array {
	lanes, length := a.MoveAxis(axis, -1), a.Shape[axis]
	out, words := New(a.Host, t, lanes.Shape...), lanes.words()
	if len(words) == 0 {
		return out.MoveAxis(-1, axis)
	}
	a.Host.Reserve(16 * length)
	items := make([]ranked, length)
	for start := 0; start < len(words); start += length {
		lane := words[start : start+length]
		for i, w := range lane {
			items[i] = ranked{key(w, a.Type), i}
		}
		slices.SortFunc(items, func(x, y ranked) int {
			if x.position%block == 0 {
				a.Host.Poll()
			}
			return cmp.Or(cmp.Compare(x.key, y.key), x.position-y.position)
		})
		for i, item := range items {
			out.put(start+i, payload(lane[item.position], item.position))
		}
	}
	return out.MoveAxis(-1, axis)
}

// Sort orders the elements along an axis, in place.
func (a *Array) Sort(axis int) {
	a.Assign(a.sorted(axis, a.Type, func(w word, _ int) word { return w }))
}

// ArgSort returns the positions that would sort each lane along an axis.
func (a *Array) ArgSort(axis int) *Array {
	return a.sorted(axis, Int64, func(_ word, position int) word { return word(position) }).Copy()
}

// ArgExtreme returns the position along an axis of the first greatest or least
// element. A NaN is both.
func (a *Array) ArgExtreme(axis int, greatest bool) *Array {
	lanes, length := a.MoveAxis(axis, -1), a.Shape[axis]
	r := lanes.reader(a.Type)
	return Generate(a.Host, Int64, lanes.Shape[:a.Dims()-1], func(int) Scalar {
		best, bestAt := uint64(0), 0
		for start, n := range blocks(length) {
			for i, w := range r.next(n) {
				k := key(w, a.Type)
				if !greatest && (k != nanKey || !a.Type.IsFloat()) {
					k = ^k
				}
				if k > best {
					best, bestAt = k, start+i
				}
			}
		}
		return IntOf(bestAt)
	})
}

// SearchSorted returns where each value would go in the sorted vector a: before
// its equals or after them.
func (a *Array) SearchSorted(values *Array, after bool) *Array {
	t := Promote(a.Type, values.Type)
	keys, wanted := a.To(t).keys(), values.To(t).keys()
	return Generate(a.Host, Int64, values.Shape, func(i int) Scalar {
		return IntOf(sort.Search(len(keys), func(j int) bool { return keys[j] > wanted[i] || !after && keys[j] == wanted[i] }))
	})
}

// Changes marks the elements of a vector that differ from the one before, and the first.
func (a *Array) Changes() *Array {
	keys := a.keys()
	return Generate(a.Host, Bool, a.Shape, func(i int) Scalar { return BoolOf(i == 0 || keys[i] != keys[i-1]) })
}
