package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime/internal/race"
)

// To the checker an object is a block of one byte that has no address. All that
// it can say of memory, it can then say of a model or a descriptor.

func (in workDoor) NewObject(info bridge.ObjectInfo) bridge.Object {
	s := in.s
	r := &region{size: 1, kind: Pinned, device: Host, object: &info, site: s.here()}
	r.block = &block{root: r}
	if s.works.objects == nil {
		s.works.objects = make(map[bridge.Object]*region)
	}
	s.works.lastObject++
	s.works.objects[s.works.lastObject] = r
	return s.works.lastObject
}

func (in workDoor) TouchObject(o bridge.Object, write bool) {
	s := in.s
	if r := s.works.objects[o]; r != nil && !s.config.NoCheck && !s.closed {
		s.findings.episode++
		s.model.HostDepends()
		s.checkRange(new(hostActor()), r, 0, 1, write)
	}
}

func (in workDoor) DestroyObject(o bridge.Object) {
	s := in.s
	if r := s.works.objects[o]; r != nil && !s.closed {
		at := s.here()
		s.findings.episode++
		s.checkRelease(r, at)
		r.state, r.endedAt, r.block.shadow = freed, at, race.Shadow[access]{}
		delete(s.works.objects, o)
	}
}
