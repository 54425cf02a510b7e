package runtime

// Read fills dst from any live block, device memory included, and needs no
// context. It waits for no stream, and the checker sees it as the host's access.
func (s *System) Read(dst []byte, src Ptr) (err error) {
	defer s.leave(&err)
	if len(dst) == 0 {
		return nil
	}
	a, err := s.resolve(src, len(dst), "the host's read")
	if err != nil {
		return err
	}
	return s.read(dst, a)
}

func (s *System) read(dst []byte, a address) error {
	if err := s.touch(a, int64(len(dst)), false); err != nil {
		return err
	}
	return s.backend.Read(dst, a.ref())
}

// Write is the reverse of Read.
func (s *System) Write(dst Ptr, src []byte) (err error) {
	defer s.leave(&err)
	if len(src) == 0 {
		return nil
	}
	a, err := s.resolve(dst, len(src), "the host's write")
	if err != nil {
		return err
	}
	if err := s.touch(a, int64(len(src)), true); err != nil {
		return err
	}
	s.dropSharedCopy()
	if err := s.backend.Write(a.ref(), src); err != nil {
		return err
	}
	return s.wrote()
}

// wrote follows a write by the host, which a stream may be waiting for.
func (s *System) wrote() error {
	if s.sched.ChangedUnseen(); s.valueWaits == 0 {
		return nil
	}
	return s.admitHeld()
}

// touch is the program's own use of size > 0 bytes. As with a race, a managed
// block of the wrong owner raises a finding and the access goes ahead: a load or
// a store has no code to return.
func (s *System) touch(a address, size int64, write bool) error {
	by := hostActor()
	owned := s.owns(nil, by.access, a)
	s.model.HostAccess(s.briefCall("host access"), a.place(), size)
	if s.config.NoCheck {
		return nil
	}
	raced := owned && s.checkRange(&by, a.region, a.start(), a.start()+size, write)
	switch {
	case write:
		a.written(size)
	case raced:
		return s.spin(a)
	case owned:
		s.hostReads(&by, a.region, a.start(), a.start()+size)
	}
	return nil
}

// maxSpins is how often in a row the host may read the same stale bytes.
const maxSpins = 1000

// spin ends a loop that waits for a flag in memory. That is a race, and has been
// reported, but with lazy streams it would also be a hang.
func (s *System) spin(a address) error {
	if s.spinning != a {
		s.spinning, s.spins = a, 0
	}
	if s.spins++; s.spins%maxSpins != 0 {
		return nil
	}
	for _, st := range s.writersOf(a, 1) {
		if _, err := s.issue(st, st.admitted); err != nil {
			return err
		}
	}
	return nil
}

// hostAddress resolves memory that the CPU itself loads from or stores to.
func (s *System) hostAddress(ptr Ptr, size int) (address, error) {
	a, err := s.resolve(ptr, size, "the host's access")
	if err != nil || s.hostReaches(a.region) {
		return a, err
	}
	return a, s.refuseHostAccess(a)
}

// hostReaches reports whether the CPU can load and store at r's addresses.
func (s *System) hostReaches(r *region) bool {
	return r.onHost() || r.kind == Managed || r.kind == Device && s.onDeviceCPU
}

// unexpose takes a block's bytes back from the script, before they are freed.
func (s *System) unexpose(r *region) {
	if b := r.block; b.exposed && r == b.root {
		b.exposed = false
		if s.hooks.Releasing != nil {
			s.hooks.Releasing(uint64(r.base))
		}
	}
}

// writersOf returns the streams that may have an unfinished write to a range.
func (s *System) writersOf(a address, size int64) (writers []*stream) {
	lo := a.start()
	for _, c := range a.block.shadow.Conflicts(nil, s.order, nil, lo, lo+size, false) {
		if st := s.streams[Stream(c.Note.stream)]; st != nil {
			writers = append(writers, st)
		}
	}
	return writers
}
