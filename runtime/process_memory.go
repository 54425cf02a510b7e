package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A real process uses addresses as pointers. So they come from a range that it has
// reserved, the blocks that it can reach lie at their addresses, and any other
// pointer is its own pageable memory.

// bounds confines an address space to real addresses, which must then be used again.
type bounds struct {
	first, limit int64 // limit is 0 if there are no bounds
	align        int64
	lapped       bool // addresses have been used twice
}

const beyondRealAddresses = 1 << 60

func (sp *addressSpace) confine(first, limit, align int64) {
	sp.bounds, sp.next = bounds{first: first, limit: limit, align: align}, first
}

// findPlot moves next to where a region of that size fits. It forgets the freed
// regions only if they leave no room.
func (sp *addressSpace) findPlot(size int64) bool {
	if size > (sp.limit-sp.first)/8 {
		return false
	}
	if sp.lapped {
		clear(sp.recent[:])
	}
	if sp.searchFrom(sp.next, size) {
		return true
	}
	sp.lapped = true
	clear(sp.recent[:])
	if sp.searchFrom(sp.first, size) {
		return true
	}
	for _, r := range sp.ended {
		sp.plots.Delete(r.plot())
	}
	sp.ended, sp.oldest = nil, 0
	return sp.searchFrom(sp.first, size)
}

func (sp *addressSpace) searchFrom(at, size int64) bool {
	for {
		candidate := region{base: Ptr((at + margin + sp.align - 1) &^ (sp.align - 1)), size: size}
		lo, hi := candidate.plot()
		if hi > sp.limit {
			return false
		}
		taken := sp.plots.First(lo, hi, 0)
		if taken == nil {
			sp.next = lo
			return true
		}
		at = taken.Hi
	}
}

func (p *process) wholePages(size int64) int64 { return (size + p.page - 1) &^ (p.page - 1) }

// isMapped reports whether a real process finds r's bytes at r's address.
func (r *region) isMapped() bool {
	return r == r.block.root && r.block.guard != nil && r.maker != byWrap
}

// mapForProcess puts the bytes of a new block at its address, if the host can reach it.
func (s *System) mapForProcess(r *region) error {
	if !s.hostReaches(r) {
		return nil
	}
	p := s.process
	bytes, err := p.space.Map(uint64(r.base), r.size)
	if err != nil {
		return errorf(ErrNoMemory, "this machine refuses to map the block: %v", err)
	}
	own, err := s.backend.Register(backend.Ref{Memory: s.backend.Wrap(bytes)}, r.size)
	if err != nil {
		return err
	}
	s.backend.Free(r.bytes.Memory)
	r.bytes.Memory = own
	r.block.guard = p.newGuard(r, bytes, p.space.CanProtect())
	r.block.unwritten = spans.Map[blank]{}
	return nil
}

func (s *System) unmapForProcess(r *region) {
	if r.isMapped() {
		s.process.space.Unmap(uint64(r.base), r.size)
	}
	r.block.guard.bytes = nil
}

// borrowings are the regions that stand for the program's own memory. They have no
// place in the address space, and nothing ends them.
type borrowings struct {
	lately     [4]*region // so that a loop makes no new ones
	next       int        // the entry of lately to replace
	registered []*region  // those that have been given to HostRegister
}

// borrow returns a region for the program's own memory at ptr, or nil if there is none.
func (s *System) borrow(ptr Ptr, size int) *region {
	p := s.process
	if ptr == 0 || size < 0 || int64(ptr) >= s.space.first && int64(ptr) < s.space.limit {
		return nil
	}
	p.registered = slices.DeleteFunc(p.registered, func(r *region) bool { return len(r.block.mappings) == 0 })
	for _, r := range p.registered {
		if r.holds(ptr) && int64(size) <= r.size-r.offsetOf(ptr) {
			return r
		}
	}
	memory, ok := p.space.Borrow(uint64(ptr), size)
	if !ok {
		return nil
	}
	r := s.regionOver(memory.Base, memory.Bytes)
	if r.site, r.dangling, r.endedAt = memory.Taken, memory.Dropped, 0; memory.Temporary {
		r.endedAt = r.site
	}
	return r
}

func (s *System) regionOver(base uint64, bytes []byte) *region {
	p := s.process
	for _, r := range p.lately {
		if r != nil && r.base == Ptr(base) && r.size == int64(len(bytes)) {
			return r
		}
	}
	r := &region{base: Ptr(base), size: int64(len(bytes)), kind: Pageable, maker: byWrap, device: Host}
	r.bytes.Memory, r.block = s.backend.Wrap(bytes), &block{root: r}
	r.block.guard = p.newGuard(r, bytes, false)
	p.lately[p.next], p.next = r, (p.next+1)%len(p.lately)
	return r
}

func (p *process) keepRegistered(root *region) {
	if root.maker == byWrap && !slices.Contains(p.registered, root) {
		p.registered = append(p.registered, root)
	}
}

// A stray is a range that the host may not use, opened so that a load or a store can end.
type stray struct {
	base Ptr
	size int64
}

// openStray opens the page at ptr, or all of r if ptr is in it.
func (s *System) openStray(r *region, ptr Ptr) {
	p := s.process
	open := stray{ptr &^ Ptr(p.page-1), p.page}
	if r != nil && r.holds(ptr) {
		open = stray{r.base, r.size}
	}
	if _, err := p.space.Map(uint64(open.base), open.size); err == nil {
		p.strays = append(p.strays, open)
	}
}
