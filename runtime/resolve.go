package runtime

// resolve finds size bytes at p, or raises the finding that says why not. A
// message calls the pointer by its role, such as "the source".
func (s *System) resolve(p Ptr, size int, role string) (address, error) {
	a, err := s.resolveInBlock(p, size, role)
	if err == nil && a.block.parts != nil {
		err = s.checkParts(a, size, role)
	}
	return a, err
}

// regionAt returns the region nearest to p, which in a real process may be the program's own memory.
func (s *System) regionAt(p Ptr, size int) *region {
	r := s.space.find(p)
	if r == nil && s.process != nil {
		return s.borrow(p, size)
	}
	return r
}

// resolveInBlock is resolve without regard to the parts of the block.
func (s *System) resolveInBlock(p Ptr, size int, role string) (address, error) {
	r := s.regionAt(p, size)
	if r == nil || r.state != live || size < 0 || uint64(p-r.base) > uint64(r.size) || int64(size) > r.size-int64(p-r.base) {
		return address{}, s.badRange(r, p, size, role)
	}
	if r.block.root.dangling {
		s.reportDangling(r.block.root)
	}
	a := address{r, int64(p - r.base)}
	if r.kind == Pageable {
		for _, m := range r.block.mappings {
			if a.offset >= m.origin && a.offset+int64(size) <= m.origin+m.size {
				return address{m.pinned, a.offset - m.origin}, nil
			}
		}
	}
	return a, nil
}

// deviceOperand resolves memory that a device computes on, rather than copies.
func (s *System) deviceOperand(d *device, op opcode, p Ptr, size int, role string) (address, error) {
	a, err := s.resolve(p, size, role)
	switch {
	case err != nil:
		return a, err
	case !s.deviceReaches(a.region):
		return a, s.refuseHostOperand(a, op.noun(), role)
	case op != opLaunch && a.kind == Device && a.device != d.id:
		return a, s.refuseRemoteOperand(d, op, a, role)
	}
	return a, s.checkPeer(d, op, a, role)
}

// checkPeer refuses another device's memory, unless d may use it.
func (s *System) checkPeer(d *device, op opcode, a address, role string) error {
	computes := op == opLaunch || op == opWork
	if a.kind != Device || a.device == d.id || d.peers[a.device] || !computes && s.profile.OpenPeerCopy || a.openTo(d) {
		return nil
	}
	return s.refusePeer(d, a, role)
}

// deviceReaches reports whether a device can compute on r at the address that it has.
func (s *System) deviceReaches(r *region) bool {
	return !r.onHost() || r.kind == Pinned && s.onDeviceCPU
}
