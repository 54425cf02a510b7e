package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// This file has the slots that a program's own allocator cuts from a block.

func (in partsDoor) PoolAlloc(ptr uint64, size int) (err error) {
	s := in.s
	defer s.leave(&err)
	if size <= 0 {
		return badSize()
	}
	const role = "the slot"
	a, err := s.resolveInBlock(Ptr(ptr), size, role)
	if err == nil && a.maker == byReserve {
		err = s.checkMapped(a, size, role)
	}
	if err != nil {
		return err
	}
	slot := newPart(a, int64(size), byPool, s.here())
	slots := &a.block.parts.slots
	for other := range slots.Within(slot.origin, slot.origin+slot.size) {
		if other.Value.state == live {
			return s.refuse(KindOverlap, other.Value,
				fmt.Sprintf("the new slot shares %s with a slot that is still in use", s.bytesOf(a.block.root, other.Lo, other.Hi)),
				fmt.Sprintf("check the pool's offsets, or call %s on the old slot first", s.callName(slot.site, "pool_free")))
		}
	}
	slots.Set(spans.Span[*region]{Lo: slot.origin, Hi: slot.origin + slot.size, Value: slot})
	if a.kind != Pageable { // the checker does not see a program's stores to its own memory
		s.makeUnwritten(slot)
	}
	return nil
}

func (in partsDoor) PoolFree(ptr uint64) (err error) {
	s := in.s
	defer s.leave(&err)
	const role = "the address to free"
	a, err := s.resolveInBlock(Ptr(ptr), 1, role)
	if err != nil {
		return err
	}
	slot := a.slot()
	if slot == nil {
		return s.refuse(KindInvalidFree, a.region, fmt.Sprintf("%s is in %s, but in none of its slots", role, s.regionName(a.region)),
			fmt.Sprintf("pass an address that was given to %s", s.callName(s.here(), "pool_alloc")))
	}
	if slot.state != live || slot.origin != a.start() {
		return s.badFree(slot, slot.base+Ptr(a.start()-slot.origin))
	}
	s.checkRelease(slot, s.here())
	slot.state, slot.endedAt = freed, s.here()
	return nil
}

// slot returns the slot, live or not, that a points into, or nil.
func (a address) slot() *region {
	if p := a.block.parts; p != nil {
		if span := p.slots.First(a.start(), a.start()+1, 0); span != nil {
			return span.Value
		}
	}
	return nil
}

// checkSlot holds a range that starts in a slot to that slot. The pool itself may
// still use its whole block, as when it clears it.
func (s *System) checkSlot(a address, size int, role string) error {
	slot := a.slot()
	switch {
	case slot == nil || int64(size) == a.block.root.size:
		return nil
	case slot.state != live:
		return s.usedAfterEnd(slot, role+" is in")
	case a.start()+int64(size) > slot.origin+slot.size:
		return s.outOfBounds(address{slot, a.start() - slot.origin}, size, role)
	}
	return nil
}
