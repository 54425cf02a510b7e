package runtime

// This file follows the addresses of script objects that have died.

func (in memoryDoor) Abandon(ptr uint64) {
	s := in.s
	r := s.space.find(Ptr(ptr))
	if s.closed || !r.liveFrom(Ptr(ptr)) || r.dangling {
		return
	}
	r.dangling, r.endedAt = true, s.here()
	// A copy has done with pageable memory when its call returns, unless it is registered.
	if len(r.block.mappings) > 0 {
		s.sched.ObserveAll() // it dies only once every thread has let go of it
		s.findings.episode++
		s.checkRelease(r, r.endedAt)
	}
}

// reportDangling blames the line that took the address, since the cure belongs there.
func (s *System) reportDangling(r *region) {
	used := s.here()
	r.dangling = false // once for each object
	s.report(subject{kind: KindDanglingHostPointer, at: r.site}, func(f *Finding) {
		f.Role = "address taken here"
		f.Message = "this address is used after CPython has freed the object that it came from"
		f.Hint = "keep the object in a variable or an attribute for as long as its address is in use"
		if r.endedAt == r.site {
			f.Message = "this address is used later, but CPython frees its object on this very line, as it does any temporary"
			f.Hint = "assign the object to a variable first, and keep it for as long as its address is in use"
		} else {
			f.Related = s.places(r.endedAt, "its last reference goes here")
		}
		if used != r.site {
			f.Related = append(f.Related, s.places(used, "used here")...)
		}
	})
}
