package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/runtime/internal/race"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// An allocator is a call that makes addresses. Each has one way to end them.
type allocator uint8

const (
	byMalloc allocator = iota
	byDvpp
	byMallocHost
	byManaged
	byWrap
	byRegister
	byDevicePointer
	byReserve
	byMap
	byPool
	byStaging
)

var allocators = [...]struct {
	call, undo string
	kind       MemoryKind
	backing    backend.Kind
}{
	byMalloc:        {"malloc", "free", Device, backend.Device},
	byDvpp:          {"dvpp_malloc", "dvpp_free", Device, backend.Device},
	byMallocHost:    {"malloc_host", "free_host", Pinned, backend.Pinned},
	byManaged:       {"malloc_managed", "free", Managed, backend.Managed},
	byWrap:          {call: "wrap", undo: "unwrap"},
	byRegister:      {call: "host_register", undo: "host_unregister"},
	byDevicePointer: {call: "host_get_device_pointer", undo: "free_host"},
	byReserve:       {call: "reserve_mem_address", undo: "release_mem_address"},
	byMap:           {call: "map_mem", undo: "unmap_mem"},
	byPool:          {call: "pool_alloc", undo: "pool_free"},
	byStaging:       {call: "memcpy_async"},
}

// maxPinned stands for the memory of an imagined host.
const maxPinned = 512 << 30

// Malloc returns uninitialised memory on the current device. It costs the machine
// nothing until it is touched.
func (s *System) Malloc(size int) (_ Ptr, err error) {
	defer s.leave(&err)
	return s.allocate(byMalloc, size, s.profile.PaddedMalloc)
}

// MallocHost returns uninitialised pinned memory, which copies can use without
// blocking and HostDevicePointer can map.
func (s *System) MallocHost(size int) (_ Ptr, err error) {
	defer s.leave(&err)
	return s.allocate(byMallocHost, size, false)
}

// Free releases memory from Malloc or MallocManaged. It waits for no stream.
func (s *System) Free(ptr Ptr) (err error) {
	defer s.leave(&err)
	return s.free("free", ptr)
}

// FreeHost releases memory from MallocHost. It waits for no stream.
func (s *System) FreeHost(ptr Ptr) (err error) {
	defer s.leave(&err)
	return s.free("free_host", ptr)
}

func (s *System) allocate(by allocator, size int, padded bool) (Ptr, error) {
	if size <= 0 {
		return 0, badSize()
	}
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	how := allocators[by]
	r := &region{size: int64(size), kind: how.kind, maker: by, device: ctx.device.id, context: ctx}
	if r.kind == Pinned {
		r.device = Host
	}
	if r.footprint = (min(r.size, 1<<60) + 31) &^ 31; padded {
		r.footprint += 32
	}
	if err := s.checkRoom(r); err != nil {
		return 0, err
	}
	if r.bytes.Memory, err = s.backend.Alloc(how.backing, ctx.device.id, r.size); err != nil {
		return 0, err
	}
	c := s.call(how.call)
	s.addBlock(r, c.Site)
	*s.account(r) += r.footprint
	if !s.config.NoCheck {
		r.block.unwritten.Set(spans.Span[blank]{Hi: r.size, Value: blank{from: r}})
	}
	if s.process != nil {
		if err := s.mapForProcess(r); err != nil {
			s.end(r, freed, c.Site)
			return 0, err
		}
	}
	s.model.Call(c)
	return r.base, nil
}

func (s *System) addBlock(r *region, at site.ID) {
	r.site, r.block = at, &block{root: r}
	s.space.add(r)
	if r.kind == Managed {
		r.block.pages = timeline.NewPages(uint64(r.base), r.size)
	}
}

// onDevice reports whether r takes from the memory of its context's device.
func (s *System) onDevice(r *region) bool { return r.kind != Pinned || s.profile.Integrated }

func (s *System) account(r *region) *int64 {
	if s.onDevice(r) {
		return &r.context.device.used
	}
	return &s.space.pinned
}

func (s *System) checkRoom(r *region) error {
	free, total := int64(maxPinned)-s.space.pinned, int64(maxPinned)
	if s.onDevice(r) {
		free, total = s.memInfo(r.context.device)
	}
	if r.footprint <= free && s.space.hasRoom(r.size) {
		return nil
	}
	return s.noRoom(r, free, total)
}

// free is every call that ends an allocation.
func (s *System) free(call string, ptr Ptr) error {
	r := s.space.find(ptr)
	if !r.liveFrom(ptr) {
		return s.badFree(r, ptr)
	}
	c := s.call(call)
	if allocators[r.maker].undo != call || r.kind == Mapped {
		err := s.wrongFree(r, c)
		if !freesAnyway(call, r.maker) {
			return err
		}
	}
	s.checkRelease(r, c.Site)
	s.end(r, freed, c.Site)
	s.model.Call(c)
	return nil
}

// freesAnyway reports whether a card lets the wrong call free a block. The vendor's
// manual forbids each of these, but its runtime has no check for them.
func freesAnyway(call string, maker allocator) bool {
	return call == "free" && (maker == byMallocHost || maker == byDvpp) || call == "dvpp_free" && maker == byMalloc
}

// end takes away a region, and with a block's root, the block.
func (s *System) end(r *region, state regionState, at site.ID) {
	r.state, r.endedAt = state, at
	s.space.retire(r)
	b := r.block
	if r != b.root {
		b.mappings = without(b.mappings, r)
		if p := r.pinned; p != nil {
			p.state, p.endedAt = state, at
			s.backend.Free(p.bytes.Memory)
			p.bytes = backend.Ref{}
		}
		r.bytes = backend.Ref{}
		return
	}
	for len(b.mappings) > 0 {
		s.end(b.mappings[0], state, at)
	}
	s.unexpose(r)
	if b.guard != nil {
		s.unmapForProcess(r)
	}
	if r.bytes.Memory != nil { // a reservation has none until something is mapped
		s.backend.Free(r.bytes.Memory)
	}
	if r.footprint > 0 {
		*s.account(r) -= r.footprint
	}
	r.bytes, b.shadow, b.unwritten = backend.Ref{}, race.Shadow[access]{}, spans.Map[blank]{}
	b.byThreads, b.words = nil, nil
}

// PointerAttributes describes the live block that holds ptr.
func (s *System) PointerAttributes(ptr Ptr) (_ Attributes, err error) {
	defer s.leave(&err)
	if ptr == 0 {
		return Attributes{}, nullPointer("the address")
	}
	if r := s.regionAt(ptr, 1); !r.liveAt(ptr) {
		return Attributes{}, errorf(ErrInvalidValue, "%#x is in no live block", ptr)
	}
	a, err := s.resolve(ptr, 1, "the address")
	if err != nil {
		return Attributes{}, err
	}
	s.warnOfMappedAddress(a)
	return Attributes{Kind: a.kind, Device: a.device, Base: a.base, Size: int(a.size)}, nil
}
