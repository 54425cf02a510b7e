// Package vmem provides blocks of zeroed memory that cost nothing until they
// are touched, and counts the touched bytes against a limit.
//
// An imagined device has far more memory than the machine, so the limit cannot
// apply at allocation. It applies in [Block.Touch], before any page is used,
// which turns what would be the kernel's out-of-memory killer into an error.
//
// Small blocks live on the Go heap: a mapping costs about 12 µs, and Linux
// allows a process only 65,530 of them. Large blocks are mappings of their own,
// and a few are kept after Free, because clearing a resident page is some
// thirty times as fast as faulting in a new one.
//
//	vmem.go   the pool and its limit
//	block.go  one block, and which of its pages have been touched
//	os_*.go   each system's calls, with map_unix.go
package vmem

import (
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
)

const (
	pageSize     = 4 << 10   // the unit of accounting, the same on every machine
	mapThreshold = 1 << 20   // blocks of this size and more are mappings
	hugeTouch    = 4 << 20   // a first touch of this size asks for huge pages
	cacheBlocks  = 8         // freed mappings that are kept
	cacheBytes   = 512 << 20 // and the touched bytes that they may hold
)

// A LimitError reports that memory could not be touched.
type LimitError struct {
	Need  int64 // the bytes that would be in use
	Limit int64
	Err   error // the system's refusal, if it came before the limit
}

func (e *LimitError) Error() string {
	if e.Err != nil {
		return fmt.Sprintf("memory limit reached: the system refuses more memory (%v)", e.Err)
	}
	return fmt.Sprintf("memory limit of %s reached: device and pinned memory would occupy %s of this machine",
		english.Size(e.Limit), english.Size(e.Need))
}

// A Pool is a set of blocks that share a limit. It is not safe for concurrent use.
type Pool struct {
	limit  int64
	used   int64
	onHeap int64                 // the part of used that small blocks take from the Go heap
	mapped map[*mapping]struct{} // live and cached
	cache  []*mapping            // oldest first
}

// NewPool returns a pool that lets limit bytes be touched; 0 means [DefaultLimit].
func NewPool(limit int64) *Pool {
	if limit <= 0 {
		limit = DefaultLimit()
	}
	return &Pool{limit: limit, mapped: map[*mapping]struct{}{}}
}

// DefaultLimit is half of the memory that this process can have, which leaves
// room for the interpreter's own heap and for other programs.
func DefaultLimit() int64 {
	if size := machineMemory(); size > 0 {
		return size / 2
	}
	return 4 << 30
}

// Used returns the number of bytes that count against the limit.
func (p *Pool) Used() int64 { return p.used }

// OffHeap returns the part of Used that Go's heap statistics leave out.
func (p *Pool) OffHeap() int64 { return p.used - p.onHeap }

// Close unmaps everything. No block of the pool may be touched afterwards.
func (p *Pool) Close() {
	for m := range p.mapped {
		p.unmap(m)
	}
	p.cache = nil
}

// charge counts n more bytes, giving up cached mappings if that makes room.
func (p *Pool) charge(n int64) error {
	for n > p.limit-p.used && len(p.cache) > 0 {
		p.evictOldest()
	}
	if n > p.limit-p.used {
		return &LimitError{Need: p.used + n, Limit: p.limit}
	}
	p.used += n
	return nil
}

// obtain returns a zeroed mapping of size bytes.
func (p *Pool) obtain(size int64) (*mapping, error) {
	for i, m := range slices.Backward(p.cache) {
		if int64(len(m.data)) == size {
			p.cache = slices.Delete(p.cache, i, i+1)
			m.clear()
			return m, nil
		}
	}
	if size > math.MaxInt {
		return nil, &LimitError{Need: size, Limit: math.MaxInt}
	}
	data, err := reserve(int(size))
	if err != nil {
		return nil, &LimitError{Need: size, Limit: p.limit, Err: err}
	}
	m := newMapping(data)
	p.mapped[m] = struct{}{}
	return m, nil
}

// retire puts a freed mapping in the cache, or unmaps it.
func (p *Pool) retire(m *mapping) {
	if m.touched > cacheBytes {
		p.unmap(m)
		return
	}
	p.cache = append(p.cache, m)
	for len(p.cache) > cacheBlocks || p.cachedBytes() > cacheBytes {
		p.evictOldest()
	}
}

func (p *Pool) cachedBytes() (n int64) {
	for _, m := range p.cache {
		n += m.touched
	}
	return n
}

func (p *Pool) evictOldest() {
	p.unmap(p.cache[0])
	p.cache = slices.Delete(p.cache, 0, 1)
}

func (p *Pool) unmap(m *mapping) {
	release(m.data)
	p.used -= m.touched
	delete(p.mapped, m)
	*m = mapping{}
}
