package runtime

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// This file has virtual memory. A reservation is one block, so that a task can run
// across several mappings. Physical memory has no bytes of its own while it is
// mapped: they are moved into the block by Map, and out again by Unmap.

// physical is device memory that has a handle in place of an address.
type physical struct {
	handle  uint64
	size    int64
	device  *device
	site    site.ID
	mapping *virtualMapping // nil while it has none
	freed   bool            // by the program; it lasts until it is unmapped

	saved   backend.Memory // what it held when it was last unmapped; nil if nothing
	written []byteSpan     // the parts of saved that have values
}

type byteSpan struct{ lo, hi int64 }

// A virtualMapping is a part of a reservation with physical memory behind it.
type virtualMapping struct {
	*region
	memory *physical
	access []bridge.MappingAccess // by device
}

func wholeGranules(size int64) int64 {
	return (min(size, 1<<60) + bridge.Granule - 1) &^ (bridge.Granule - 1)
}

func (s *System) checkVirtualSize(size int) (*context, error) {
	if size <= 0 {
		return nil, badSize()
	}
	if s.onDeviceCPU {
		return nil, errorf(ErrUnsupported, "a program that runs on the device has no virtual memory").hint("use %s", s.callName(s.here(), "malloc"))
	}
	return s.context()
}

func (in partsDoor) Reserve(size int) (_ uint64, err error) {
	s := in.s
	defer s.leave(&err)
	ctx, err := s.checkVirtualSize(size)
	if err != nil {
		return 0, err
	}
	r := &region{size: wholeGranules(int64(size)), kind: Device, maker: byReserve, device: ctx.device.id, context: ctx}
	const most = 8 << 40 // the range that a card's driver sets aside
	if r.size > most || !s.space.hasRoom(r.size+bridge.Granule) {
		return 0, errorf(ErrNoMemory, "%s of addresses cannot be reserved", english.Size(r.size))
	}
	s.space.next = wholeGranules(max(s.space.next, firstPlot)+margin) - margin
	c := s.call("reserve_mem_address")
	s.addBlock(r, c.Site)
	r.block.parts = new(parts)
	s.model.Call(c)
	return uint64(r.base), nil
}

func (in partsDoor) Release(ptr uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	if r := s.space.find(Ptr(ptr)); r.liveFrom(Ptr(ptr)) && r.maker == byReserve {
		if m := r.block.parts.liveMapping(0, r.size); m != nil {
			return s.refuse(KindInvalidFree, m.region, fmt.Sprintf("%s still has memory mapped into it", s.regionName(r)),
				fmt.Sprintf("call %s on each mapping first", s.callName(s.here(), "unmap_mem")))
		}
	}
	return s.free("release_mem_address", Ptr(ptr))
}

func (in partsDoor) MallocPhysical(size, device int) (_ uint64, err error) {
	s := in.s
	defer s.leave(&err)
	if _, err := s.checkVirtualSize(size); err != nil {
		return 0, err
	}
	d, err := s.device(device)
	if err != nil {
		return 0, err
	}
	needed := wholeGranules(int64(size))
	if free, total := s.memInfo(d); needed > free {
		return 0, errorf(ErrNoMemory, "device %d has %s free of %s, which is too little for %s", d.id, english.Size(free), english.Size(total), english.Size(needed))
	}
	c := s.call("malloc_physical")
	p := &physical{handle: s.newHandle(), size: needed, device: d, site: c.Site}
	s.physicals[p.handle] = p
	d.used += p.size
	s.model.Call(c)
	return p.handle, nil
}

const physicalNoun = "physical memory handle"

func (s *System) physical(handle uint64) (*physical, error) {
	if p := s.physicals[handle]; p != nil {
		return p, nil
	}
	return nil, s.badHandle(ErrInvalidValue, handle, physicalNoun)
}

func (in partsDoor) FreePhysical(handle uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	p, err := s.physical(handle)
	if err != nil {
		return err
	}
	c := s.call("free_physical")
	delete(s.physicals, handle)
	s.noteDestroyed(handle, physicalNoun, "freed", c.Site)
	if p.freed = true; p.mapping == nil {
		s.dropPhysical(p)
	}
	s.model.Call(c)
	return nil
}

func (s *System) dropPhysical(p *physical) {
	p.device.used -= p.size
	s.forgetSaved(p)
}

func (s *System) forgetSaved(p *physical) {
	if p.saved != nil {
		s.backend.Free(p.saved)
	}
	p.saved, p.written = nil, nil
}

// reserved finds size bytes of reserved addresses, mapped or not.
func (s *System) reserved(ptr Ptr, size int) (address, error) {
	a, err := s.resolveInBlock(ptr, size, "the range")
	if err == nil && a.maker != byReserve {
		return a, errorf(ErrInvalidValue, "%s did not come from %s", s.regionName(a.region), s.callName(s.here(), "reserve_mem_address"))
	}
	return a, err
}

func (in partsDoor) Map(ptr uint64, size int, handle uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	if size == 0 {
		return errorf(ErrInvalidParam, "the size is 0")
	}
	p, err := s.physical(handle)
	if err != nil {
		return err
	}
	a, err := s.reserved(Ptr(ptr), size)
	if err != nil {
		return err
	}
	if err := s.checkMap(a, int64(size), p); err != nil {
		return err
	}
	if root := a.region; root.bytes.Memory == nil || root.device != p.device.id {
		memory, err := s.backend.Alloc(backend.Device, p.device.id, root.size)
		if err != nil {
			return err
		}
		if root.bytes.Memory != nil {
			s.backend.Free(root.bytes.Memory)
		}
		root.bytes.Memory, root.device = memory, p.device.id
	}
	c := s.call("map_mem")
	m := &virtualMapping{newPart(a, p.size, byMap, c.Site), p, make([]bridge.MappingAccess, len(s.devices))}
	m.access[p.device.id] = bridge.ReadWrite
	s.makeUnwritten(m.region)
	for _, w := range p.written {
		if err := s.backend.Host(p.device.id).Copy(a.ref().Add(w.lo), backend.Ref{Memory: p.saved, Offset: w.lo}, w.hi-w.lo); err != nil {
			return err
		}
		a.block.unwritten.Delete(m.origin+w.lo, m.origin+w.hi)
	}
	s.forgetSaved(p)
	p.mapping = m
	a.block.parts.mappings.Set(spans.Span[*virtualMapping]{Lo: m.origin, Hi: m.origin + m.size, Value: m})
	s.model.Call(c)
	return nil
}

func (s *System) checkMap(a address, size int64, p *physical) error {
	at, parts := s.here(), a.block.parts
	if a.offset%bridge.Granule != 0 || size%bridge.Granule != 0 {
		return errorf(ErrInvalidValue, "the address and the size must be multiples of %s", english.Size(bridge.Granule)).
			hint("round both up to what %s returns", s.callName(at, "mem_get_allocation_granularity"))
	}
	if size != p.size {
		return errorf(ErrInvalidValue, "the size is %s, but the physical memory has %s", english.Size(size), english.Size(p.size)).
			hint("map all of it, or allocate it in smaller pieces")
	}
	if m := parts.liveMapping(a.offset, a.offset+size); m != nil {
		return errorf(ErrInvalidValue, "part of the range was mapped at %s", s.line(m.site, at)).
			hint("call %s on it first", s.callName(at, "unmap_mem"))
	}
	if a.device != p.device.id && parts.liveMapping(0, a.size) != nil {
		return errorf(ErrInvalidValue, "%s already holds memory of device %d", s.regionName(a.region), a.device).
			hint("reserve addresses for each device")
	}
	if p.mapping != nil {
		return bridge.ErrAliased
	}
	return nil
}

// liveMapping returns the first mapping in a range of the block, or nil.
func (p *parts) liveMapping(lo, hi int64) *virtualMapping {
	for span := range p.mappings.Within(lo, hi) {
		if span.Value.state == live {
			return span.Value
		}
	}
	return nil
}

// mappingAt returns the mapping that starts at ptr.
func (s *System) mappingAt(ptr Ptr) (*virtualMapping, error) {
	a, err := s.reserved(ptr, 1)
	if err != nil {
		return nil, err
	}
	if m := a.block.parts.liveMapping(a.offset, a.offset+1); m != nil && m.base == ptr {
		return m, nil
	}
	return nil, errorf(ErrInvalidValue, "no mapping starts at byte %d of %s", a.offset, s.regionName(a.region)).
		hint("pass an address that was given to %s, and unmap it once", s.callName(s.here(), "map_mem"))
}

func (in partsDoor) Unmap(ptr uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	m, err := s.mappingAt(Ptr(ptr))
	if err != nil {
		return err
	}
	c, p := s.call("unmap_mem"), m.memory
	s.checkRelease(m.region, c.Site)
	if p.freed {
		s.dropPhysical(p)
	} else if err := s.saveMapping(m); err != nil {
		return err
	}
	m.state, m.endedAt, p.mapping = freed, c.Site, nil
	s.model.Call(c)
	return nil
}

// saveMapping moves the written bytes of a mapping to its physical memory.
func (s *System) saveMapping(m *virtualMapping) (err error) {
	p, next := m.memory, int64(0)
	var written []byteSpan
	for gap := range m.block.unwritten.Within(m.origin, m.origin+m.size) {
		written, next = append(written, byteSpan{next, gap.Lo - m.origin}), gap.Hi-m.origin
	}
	written = slices.DeleteFunc(append(written, byteSpan{next, m.size}), func(w byteSpan) bool { return w.lo == w.hi })
	if len(written) == 0 {
		return nil
	}
	if p.saved, err = s.backend.Alloc(backend.Device, p.device.id, p.size); err != nil {
		return err
	}
	for _, w := range written {
		if err := s.backend.Host(p.device.id).Copy(backend.Ref{Memory: p.saved, Offset: w.lo}, m.block.root.bytes.Add(m.origin+w.lo), w.hi-w.lo); err != nil {
			s.forgetSaved(p)
			return err
		}
	}
	p.written = written
	return nil
}

// checkMapped refuses reserved addresses that have no memory behind them.
func (s *System) checkMapped(a address, size int, role string) error {
	next, end := a.offset, a.offset+int64(size)
	gapEnd := end
	for span := range a.block.parts.mappings.Within(next, end) {
		if span.Lo != next {
			gapEnd = span.Lo
			break
		}
		if span.Value.state != live {
			return s.usedAfterEnd(span.Value.region, role+" reaches into")
		}
		next = span.Hi
	}
	if next == end {
		return nil
	}
	kind := KindOutOfBounds
	if next == a.offset {
		kind = KindInvalidPointer
	}
	return s.refuse(kind, a.region, fmt.Sprintf("%s covers %s, where no memory is mapped", role, s.bytesOf(a.region, next, gapEnd)),
		fmt.Sprintf("call %s for that range first", s.callName(s.here(), "map_mem")))
}
