package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
)

// This file has what each device may do with a mapping of virtual memory.

func (in partsDoor) SetAccess(ptr uint64, size, device int, access bridge.MappingAccess) (err error) {
	s := in.s
	defer s.leave(&err)
	m, err := s.mappingAt(Ptr(ptr))
	if err != nil {
		return err
	}
	if _, err := s.device(device); err != nil {
		return err
	}
	switch {
	case int64(size) != m.size:
		return errorf(ErrInvalidValue, "the size is %d, but the mapping has %d bytes", size, m.size)
	case device != m.device && access != bridge.NoAccess && !s.profile.PeerAccess:
		return s.lacks("peer access")
	case device != m.device && access != bridge.NoAccess && s.eager: // real GPUs open whole devices only
		if err := s.setPeer(s.devices[device], m.device, true); err != nil {
			return err
		}
	}
	m.access[device] = access
	s.model.Call(s.briefCall("mem_set_access"))
	return nil
}

func (in partsDoor) Access(ptr uint64, device int) (_ bridge.MappingAccess, err error) {
	s := in.s
	defer s.leave(&err)
	m, err := s.mappingAt(Ptr(ptr))
	if err != nil {
		return 0, err
	}
	if _, err := s.device(device); err != nil {
		return 0, err
	}
	return m.access[device], nil
}

// openTo reports whether SetAccess has let a device use the mapping at a.
func (a address) openTo(d *device) bool {
	if a.maker != byReserve {
		return false
	}
	m := a.block.parts.liveMapping(a.offset, a.offset+1)
	return m != nil && m.access[d.id] != bridge.NoAccess
}

// checkAccess reports a use of virtual memory that SetAccess has forbidden.
func (s *System) checkAccess(by *actor, u *use) {
	ctx := s.self().context
	if by.stream != nil {
		ctx = by.stream.context
	}
	if ctx == nil || !u.is(reads|writes) {
		return
	}
	for span := range u.block.parts.mappings.Within(u.start(), u.start()+u.extent()) {
		m := span.Value
		access := m.access[ctx.device.id]
		if m.state != live || access == bridge.ReadWrite || access == bridge.ReadOnly && !u.is(writes) ||
			access == bridge.NoAccess && ctx.device.id != m.device { // for checkPeer to judge
			continue
		}
		at := s.siteOf(by)
		s.report(subject{kind: KindInvalidPointer, at: at, other: m.site}, func(f *Finding) {
			verb := "read"
			if u.is(writes) {
				verb = "write"
			}
			f.Role, f.Related = "used here", s.history(m.region)
			f.Message = fmt.Sprintf("%s would %s %s, which device %d may not", english.Article(s.noun(by.sort)), verb, s.regionName(m.region), ctx.device.id)
			f.Hint = "grant ACL_RT_MEM_ACCESS_FLAGS_READWRITE with aclrtMemSetAccess first"
		})
	}
}
