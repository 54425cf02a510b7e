package vmem

import (
	"iter"
	"math/bits"
)

// A Block is a run of bytes that start as zeros.
type Block struct {
	pool    *Pool
	size    int64
	whole   []byte   // all the bytes, once none is left to account for
	mapping *mapping // nil for a small block, and before the first touch
}

// NewBlock returns a block of size bytes, none of which exists yet.
func (p *Pool) NewBlock(size int64) Block { return Block{pool: p, size: size} }

// Touch returns n bytes at offset, which are valid until Free. Its error is a [*LimitError].
func (b *Block) Touch(offset, n int64) ([]byte, error) {
	if b.whole != nil {
		return b.whole[offset : offset+n : offset+n], nil
	}
	return b.firstTouch(offset, n)
}

func (b *Block) firstTouch(offset, n int64) ([]byte, error) {
	if b.size < mapThreshold {
		if err := b.pool.charge(b.size); err != nil {
			return nil, err
		}
		b.whole = make([]byte, b.size)
		b.pool.onHeap += b.size
		return b.Touch(offset, n)
	}
	if b.mapping == nil {
		m, err := b.pool.obtain(pagesFor(b.size) * pageSize)
		if err != nil {
			return nil, err
		}
		b.mapping = m
	}
	m := b.mapping
	if err := m.touch(b.pool, offset/pageSize, pagesFor(offset+n)); err != nil {
		return nil, err
	}
	if m.touched == int64(len(m.data)) {
		b.whole = m.data[:b.size]
	}
	return m.data[offset : offset+n : offset+n], nil
}

// Free gives the block's memory back. The block is then as good as new.
func (b *Block) Free() {
	if b.mapping != nil {
		b.pool.retire(b.mapping)
	} else {
		b.pool.used -= int64(len(b.whole))
		b.pool.onHeap -= int64(len(b.whole))
	}
	b.whole, b.mapping = nil, nil
}

func pagesFor(size int64) int64 { return (size + pageSize - 1) / pageSize }

// A mapping is address space from the system, and the pages of it that are in use.
type mapping struct {
	data    []byte
	pages   []uint64 // one bit for each touched page
	touched int64    // in bytes
}

func newMapping(data []byte) *mapping {
	return &mapping{data: data, pages: make([]uint64, (len(data)/pageSize+63)/64)}
}

// touch makes pages first to end-1 usable, or changes nothing.
func (m *mapping) touch(pool *Pool, first, end int64) error {
	var fresh int64
	for word, mask := range wordMasks(first, end) {
		fresh += int64(bits.OnesCount64(mask&^m.pages[word])) * pageSize
	}
	if fresh == 0 {
		return nil
	}
	if err := pool.charge(fresh); err != nil {
		return err
	}
	span := m.data[first*pageSize : end*pageSize]
	if err := commit(span); err != nil {
		pool.used -= fresh
		return &LimitError{Need: pool.used + fresh, Limit: pool.limit, Err: err}
	}
	if fresh >= hugeTouch {
		// Only here: on a whole block, one stray byte would cost a huge page.
		adviseHuge(span)
	}
	for word, mask := range wordMasks(first, end) {
		m.pages[word] |= mask
	}
	m.touched += fresh
	return nil
}

// clear zeroes the touched pages, which stay resident and so stay counted.
func (m *mapping) clear() {
	for word, set := range m.pages {
		for set != 0 {
			skip := bits.TrailingZeros64(set)
			run := bits.TrailingZeros64(^(set >> skip))
			start := (word*64 + skip) * pageSize
			clear(m.data[start : start+run*pageSize])
			set &^= (1<<run - 1) << skip
		}
	}
}

// wordMasks yields the words of a bit set that hold bits first to end-1, each with those bits.
func wordMasks(first, end int64) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		for bit := first; bit < end; {
			n := min(64-bit%64, end-bit)
			if !yield(bit/64, (1<<n-1)<<(bit%64)) {
				return
			}
			bit += n
		}
	}
}
