package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// parts are the ranges of a block that have lives of their own. One that has
// ended stays until another takes its place, so that a finding can describe it.
// An address always resolves to the block's root, so a task may span several.
type parts struct {
	slots    spans.Map[*region]         // of a pool: pool.go
	mappings spans.Map[*virtualMapping] // of reserved addresses: virtual.go
}

// partsDoor is bridge.Parts, which documents the methods.
type partsDoor struct{ s *System }

func (by allocator) makesParts() bool { return by == byPool || by == byMap }

// newPart returns a part of a's block.
func newPart(a address, size int64, by allocator, at site.ID) *region {
	b := a.block
	if b.parts == nil {
		b.parts = new(parts)
	}
	return &region{
		base: b.root.base + Ptr(a.start()), size: size, kind: b.root.kind, maker: by, device: a.device,
		block: b, origin: a.start(), site: at,
	}
}

// checkParts refuses size bytes at a, if the parts of their block do not allow them.
func (s *System) checkParts(a address, size int, role string) error {
	if size == 0 {
		return nil
	}
	if a.maker == byReserve {
		if err := s.checkMapped(a, size, role); err != nil {
			return err
		}
	}
	return s.checkSlot(a, size, role)
}

// makeUnwritten forgets the values of a new part's bytes.
func (s *System) makeUnwritten(part *region) {
	if !s.config.NoCheck {
		part.block.unwritten.Set(spans.Span[blank]{Lo: part.origin, Hi: part.origin + part.size, Value: blank{from: part}})
	}
}

// overlaps reports whether a use shares bytes with a part of its block.
func (u *use) overlaps(part *region) bool {
	from, to := u.firstShared(part.origin, part.origin+part.size)
	return from < to
}
