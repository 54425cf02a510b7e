package runtime

// A loop that looks at more and more of a pinned block, which nothing changes
// meanwhile, would copy its start again at every turn. Such copies share their bytes.

// A sharedCopy is a copy of host memory from an address on. Whatever may write to
// memory drops it.
type sharedCopy struct {
	address
	bytes []byte // nil until the same address is read a second time
}

// minShared is the size below which a copy is too cheap to share.
const minShared = 4 << 10

// copyOf returns a copy of size bytes at a, and reports whether it is shared.
func (s *System) copyOf(a address, size int) (data []byte, shared bool, err error) {
	unseenWrites := s.eager || a.maker != byMallocHost || a.block.exposed
	if last := &s.sharedCopy; size >= minShared && !unseenWrites {
		if last.address == a {
			if len(last.bytes) < size {
				ahead := make([]byte, min(int64(size+size/8), a.size-a.offset))
				if err := s.backend.Read(ahead, a.ref()); err != nil {
					return nil, false, err
				}
				last.bytes = ahead
			}
			return last.bytes[:size:size], true, nil
		}
		*last = sharedCopy{address: a}
	}
	data = make([]byte, size)
	return data, false, s.backend.Read(data, a.ref())
}

func (s *System) dropSharedCopy() {
	if s.sharedCopy.region != nil {
		s.sharedCopy = sharedCopy{}
	}
}
