package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// unwrittenDoor is bridge.Unwritten, which documents the methods.
type unwrittenDoor struct{ s *System }

func (in unwrittenDoor) At(ptr uint64) bridge.Blanks {
	r := in.s.space.find(Ptr(ptr))
	if !r.liveAt(Ptr(ptr)) {
		return nil
	}
	return blanks{in.s, address{r, r.offsetOf(Ptr(ptr))}}
}

func (in unwrittenDoor) New(size int, unwritten bool) bridge.Blanks {
	s := in.s
	if s.config.NoCheck || s.closed || size == 0 {
		return nil
	}
	r := &region{size: int64(size), kind: Pageable, device: Host, site: s.here()}
	r.block = &block{root: r}
	if unwritten {
		r.block.unwritten.Set(spans.Span[blank]{Hi: r.size, Value: blank{from: r}})
	}
	return blanks{s, address{region: r}}
}

func (in unwrittenDoor) ReadFor(purpose bridge.Purpose) (done func()) { return in.s.readFor(purpose) }

func (s *System) readFor(purpose bridge.Purpose) (done func()) {
	self := s.self()
	outer := self.purpose
	self.purpose = max(outer, purpose)
	return func() { self.purpose = outer }
}

func (in unwrittenDoor) CopyOut(ptr uint64, size int) (c bridge.Copy, err error) {
	s := in.s
	defer s.leave(&err)
	a, err := s.hostAddress(Ptr(ptr), size)
	if err != nil {
		return c, err
	}
	if some, all := (blanks{s, a}).Within(0, size); some && !all {
		c.Source = blanks{s, a}
		defer s.readFor(bridge.ToCopy)()
	}
	if err := s.touch(a, int64(size), false); err != nil {
		return c, err
	}
	c.Data, c.Shared, err = s.copyOf(a, size)
	return c, err
}

// blanks is bridge.Blanks, which documents the methods.
type blanks struct {
	s *System
	address
}

func (b blanks) bounds(offset, n int) (lo, hi int64) {
	lo = b.start() + int64(offset)
	return lo, lo + int64(n)
}

func (b blanks) Read(offset, n int) {
	b.s.findings.episode++
	lo, hi := b.bounds(offset, n)
	b.s.hostReads(new(hostActor()), b.region, lo, hi)
}

func (b blanks) Write(offset, n int) (anyLeft bool) {
	unwritten := &b.block.unwritten
	if unwritten.Delete(b.bounds(offset, n)); unwritten.Len() > maxSeparateRows {
		unwritten.Clear() // a strided store would take many times the array's own memory
	}
	return unwritten.Len() > 0
}

func (b blanks) Within(offset, n int) (some, all bool) {
	lo, hi := b.bounds(offset, n)
	if b.block.unwritten.First(lo, hi, 0) == nil {
		return false, false
	}
	return true, b.block.allUnwritten(lo, hi)
}

func (b blanks) Inherit(at, n int, from bridge.Blanks, offset int) {
	src := from.(blanks)
	b.s.copyUnwritten(&actor{}, b.block, src.block, b.start()+int64(at), src.start()+int64(offset), int64(n), false)
}

func (b blanks) Adopt(from bridge.Blanks) {
	src := from.(blanks).block
	b.block.unwritten, src.unwritten = src.unwritten, spans.Map[blank]{}
}

func (b blanks) Spread(at, n int, from bridge.Blanks, offset int) {
	src := from.(blanks)
	lo, hi := src.bounds(offset, 1)
	if first := src.block.unwritten.First(lo, hi, 0); first != nil {
		lo, hi := b.bounds(at, n)
		b.block.unwritten.Set(spans.Span[blank]{Lo: lo, Hi: hi, Value: first.Value.copiedAt(b.s.here())})
	}
}
