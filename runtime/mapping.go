package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// Wrap gives Go bytes an address, as pageable memory, and keeps them until Unwrap.
// Copies into that address change data itself. The checker does not see the
// program's own use of data, so use Read and Write once it is registered.
func (s *System) Wrap(data []byte) Ptr {
	if s.closed {
		return 0
	}
	r := &region{size: int64(len(data)), kind: Pageable, maker: byWrap, device: Host}
	r.bytes.Memory = s.backend.Wrap(data)
	s.addBlock(r, s.here())
	return r.base
}

// Unwrap ends an address from Wrap.
func (s *System) Unwrap(ptr Ptr) (err error) {
	defer s.leave(&err)
	r := s.space.find(ptr)
	if !r.liveFrom(ptr) || r.maker != byWrap {
		return s.free("unwrap", ptr) // which says why not
	}
	at := s.here()
	s.checkRelease(r, at)
	s.end(r, freed, at)
	return nil
}

// HostRegister pins a range of host memory, and returns the address by which
// kernels reach it. The checker knows that both addresses are the same bytes. On the
// vendor's products the range must start at a page, as every block does.
func (s *System) HostRegister(ptr Ptr, size int) (mapped Ptr, err error) {
	defer s.leave(&err)
	switch {
	case ptr == 0:
		return 0, nullPointer("the address")
	case size == 0:
		return 0, errorf(ErrInvalidParam, "the size is 0")
	}
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	if !s.profile.HostRegister {
		return 0, s.lacks("way to register existing memory").hint("%s", s.mappingAdvice(&region{kind: Pageable}))
	}
	a, err := s.hostRange(ptr, size)
	if err != nil {
		return 0, err
	}
	if err := s.checkRegister(ptr, size); err != nil {
		return 0, err
	}
	c, root, lo := s.call("host_register"), a.block.root, a.start()
	for _, m := range root.block.mappings {
		if m.maker == byRegister && lo < m.origin+m.size && m.origin < lo+int64(size) {
			return 0, errorf(ErrAlreadyRegistered, "part of the range was registered at %s", s.line(m.site, c.Site))
		}
	}
	m := newMapping(root, byRegister, lo, int64(size), c.Site)
	m.context = ctx
	if root.kind == Pageable {
		if m.bytes.Memory, err = s.backend.Register(m.bytes, m.size); err != nil {
			return 0, err
		}
		m.bytes.Offset = 0
		pinned := *m
		pinned.kind, pinned.base = Pinned, ptr
		m.pinned = &pinned
	}
	s.addMapping(m)
	s.model.Call(c)
	return m.base, nil
}

func (s *System) hostRange(ptr Ptr, size int) (address, error) {
	a, err := s.resolve(ptr, size, "the range")
	if err == nil && !a.onHost() {
		return a, errorf(ErrInvalidValue, "%s is %s memory, and only a host address can be mapped", s.regionName(a.region), a.kind)
	}
	return a, err
}

func newMapping(root *region, by allocator, origin, size int64, at site.ID) *region {
	return &region{
		size: size, kind: Mapped, maker: by, device: Host,
		block: root.block, origin: origin, bytes: root.bytes.Add(origin), site: at,
	}
}

func (s *System) addMapping(m *region) {
	s.space.add(m)
	if s.process != nil {
		s.process.keepRegistered(m.block.root)
	}
	m.block.mappings = append(m.block.mappings, m)
}

// HostUnregister undoes the HostRegister of the range that starts at ptr. It
// waits for no stream.
func (s *System) HostUnregister(ptr Ptr) (err error) {
	defer s.leave(&err)
	a, err := s.hostRange(ptr, 0)
	if err != nil {
		return err
	}
	for _, m := range a.block.mappings {
		if m.maker == byRegister && m.origin == a.block.root.offsetOf(ptr) {
			c := s.call("host_unregister")
			s.checkRelease(m, c.Site)
			s.end(m, freed, c.Site)
			s.model.Call(c)
			return nil
		}
	}
	return errorf(ErrNotRegistered, "no registered range starts at this address in %s", s.regionName(a.region))
}

// HostDevicePointer returns the address by which kernels reach pinned or
// registered memory.
func (s *System) HostDevicePointer(ptr Ptr) (_ Ptr, err error) {
	defer s.leave(&err)
	a, err := s.hostRange(ptr, 1)
	if err != nil {
		return 0, err
	}
	root, offset := a.block.root, a.start()
	for _, m := range slices.Backward(root.block.mappings) {
		if offset >= m.origin && offset < m.origin+m.size {
			if !isRegistered(m) {
				s.warnOfUnregistered(root)
			}
			return m.base + Ptr(offset-m.origin), nil
		}
	}
	if root.kind == Pageable {
		return 0, errorf(ErrNotRegistered, "%s is pageable memory that has not been registered", s.regionName(root)).
			hint("%s", s.mappingAdvice(root))
	}
	s.warnOfUnregistered(root)
	m := newMapping(root, byDevicePointer, 0, root.size, s.here())
	s.addMapping(m)
	return m.base + Ptr(offset), nil
}
