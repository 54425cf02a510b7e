package ndarray

// This file walks an array's elements in C order.

import (
	"iter"
	"slices"
)

// block is how many elements are handled at a time; their words fit in the
// first-level cache.
const block = 1024

// A dim is one axis of a walk.
type dim struct{ length, stride, at int }

// coalesce drops axes of length one and joins those that continue each other.
// At least one is left.
func coalesce(shape, strides []int, itemSize int) []dim {
	dims := make([]dim, 0, max(len(shape), 1))
	for i, length := range shape {
		last := len(dims) - 1
		switch {
		case length == 1:
		case last >= 0 && dims[last].stride == length*strides[i]:
			dims[last] = dim{length: dims[last].length * length, stride: strides[i]}
		default:
			dims = append(dims, dim{length: length, stride: strides[i]})
		}
	}
	if len(dims) == 0 {
		dims = append(dims, dim{length: 1, stride: itemSize})
	}
	return dims
}

// touch tells the memory exactly which bytes are about to be used, and returns
// all of its bytes.
func (a *Array) touch(write bool) []byte {
	if write && a.ReadOnly {
		fail(ValueError, "assignment destination is read-only")
	}
	start, end := a.Extent()
	if end > len(a.Mem.Bytes()) {
		fail(BufferError, "the buffer under this array has been resized")
	}
	if start < end && a.Mem.Watched() {
		var shape, strides []int
		for _, axis := range a.memoryOrder() {
			if a.Strides[axis] != 0 {
				shape, strides = append(shape, a.Shape[axis]), append(strides, abs(a.Strides[axis]))
			}
		}
		a.report(start, coalesce(shape, strides, a.Type.Size()), write)
	}
	return a.Mem.Bytes()
}

func (a *Array) report(offset int, dims []dim, write bool) {
	switch size := a.Type.Size(); {
	case len(dims) == 0:
		a.Mem.Access(offset, size, write)
	case len(dims) == 1 && dims[0].stride == size:
		a.Mem.Access(offset, size*dims[0].length, write)
	default:
		for i := range dims[0].length {
			a.Host.Poll()
			a.report(offset+i*dims[0].stride, dims[1:], write)
		}
	}
}

func abs(n int) int { return max(n, -n) }

// A cursor is a position among an array's elements. After the last it returns
// to the first.
type cursor struct {
	host   Host
	data   []byte
	size   int // of an element
	dims   []dim
	offset int
}

func (a *Array) open(write bool) cursor { return a.cursorOver(a.touch(write)) }

func (a *Array) cursorOver(data []byte) cursor {
	return cursor{a.Host, data, a.Type.Size(), coalesce(a.Shape, a.Strides, a.Type.Size()), a.Offset}
}

// skip passes n elements of the current row.
func (c *cursor) skip(n int) {
	for i := len(c.dims) - 1; i >= 0; i, n = i-1, 1 {
		d := &c.dims[i]
		d.at += n
		c.offset += n * d.stride
		if d.at < d.length {
			return
		}
		c.offset -= d.at * d.stride
		d.at = 0
	}
}

// move copies the next elements to buf or, for a write, from it.
func (c *cursor) move(buf []byte, write bool) {
	for row := &c.dims[len(c.dims)-1]; len(buf) > 0; {
		c.host.Poll()
		n := min(len(buf)/c.size, row.length-row.at)
		if write {
			copyStrided(c.data, c.offset, row.stride, buf, 0, c.size, n, c.size)
		} else {
			copyStrided(buf, 0, c.size, c.data, c.offset, row.stride, n, c.size)
		}
		buf = buf[n*c.size:]
		c.skip(n)
	}
}

func copyStrided(dst []byte, to, toStep int, src []byte, from, fromStep, n, size int) {
	if toStep == size && fromStep == size {
		copy(dst[to:], src[from:from+n*size])
		return
	}
	for ; n > 0; n, to, from = n-1, to+toStep, from+fromStep {
		switch size {
		case 1:
			dst[to] = src[from]
		case 2:
			*(*[2]byte)(dst[to:]) = [2]byte(src[from:])
		case 4:
			*(*[4]byte)(dst[to:]) = [4]byte(src[from:])
		default:
			*(*[8]byte)(dst[to:]) = [8]byte(src[from:])
		}
	}
}

// A reader yields an array's elements as words of some type.
type reader struct {
	cursor
	from, to DType
	raw      []byte
	words    []word
}

func (a *Array) reader(t DType) *reader {
	n := min(a.Size(), block)
	buf := make([]word, 2*n)
	return &reader{a.open(false), a.Type, t, as[byte](buf[n:]), buf[:n]}
}

// next returns n words, at most a block, which stay valid until the next call.
func (r *reader) next(n int) []word {
	raw, words := r.raw[:n*r.size], r.words[:n]
	r.move(raw, false)
	load(words, raw, r.from)
	switch {
	case r.from == r.to, r.from.IsFloat() == r.to.IsFloat() && r.to.Holds(r.from):
	case r.to.IsFloat() && r.to.Holds(r.from) && r.from != Uint64:
		transfer(as[float64](words), as[int64](words))
	default:
		for i, w := range words {
			words[i] = narrow(convert(w, r.from, r.to), r.to)
		}
	}
	return words
}

// blocks cuts a count into blocks, and yields the start and length of each.
func blocks(count int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < count && yield(start, min(block, count-start)); {
			start += block
		}
	}
}

// put stores words in an array that is new, from element i on.
func (a *Array) put(i int, words ...word) { store(a.Mem.Bytes()[i*a.Type.Size():], words, a.Type) }

// words returns all the elements at once.
func (a *Array) words() []word {
	a.Host.Reserve(ByteCount(Uint64, a.Shape))
	all, r := make([]word, 0, a.Size()), a.reader(a.Type)
	for _, n := range blocks(a.Size()) {
		all = append(all, r.next(n)...)
	}
	return all
}

// All yields the elements in C order.
func (a *Array) All() iter.Seq[Scalar] {
	return func(yield func(Scalar) bool) {
		r := a.reader(a.Type)
		for _, n := range blocks(a.Size()) {
			for _, w := range r.next(n) {
				if !yield(Scalar{a.Type, w}) {
					return
				}
			}
		}
	}
}

// Item returns the element of an array that has just one.
func (a *Array) Item() Scalar {
	var w [1]word
	load(w[:], a.touch(false)[a.Offset:][:a.Type.Size()], a.Type)
	return Scalar{a.Type, w[0]}
}

// SetItem casts s into the element of an array that has just one.
func (a *Array) SetItem(s Scalar) {
	store(a.touch(true)[a.Offset:][:a.Type.Size()], []word{convert(s.word, s.Type, a.Type)}, a.Type)
}

// Generate returns an array whose elements, in C order, are next(i) cast to t.
func Generate(h Host, t DType, shape []int, next func(i int) Scalar) *Array {
	a := New(h, t, shape...)
	words := make([]word, min(a.Size(), block))
	for start, n := range blocks(a.Size()) {
		h.Poll()
		for i := range n {
			s := next(start + i)
			words[i] = convert(s.word, s.Type, t)
		}
		a.put(start, words[:n]...)
	}
	return a
}

// FromScalar returns an array of no dimensions that holds s.
func FromScalar(h Host, s Scalar) *Array {
	a := New(h, s.Type)
	a.put(0, s.word)
	return a
}

// FromInts returns a vector of Int64.
func FromInts(h Host, values []int) *Array {
	return Generate(h, Int64, []int{len(values)}, func(i int) Scalar { return IntOf(values[i]) })
}

// Bytes returns the elements in C order, without a copy if they lie so.
func (a *Array) Bytes() []byte {
	if a.Size() == 0 {
		return nil
	}
	if !a.Contiguous() {
		a = a.Copy()
	}
	return slices.Clip(a.touch(false)[a.Offset : a.Offset+a.NBytes()])
}
