package runtime

import "github.com/aclsh/aclsh/internal/machine/bridge"

// memoryDoor is bridge.HostMemory, which documents the methods.
type memoryDoor struct{ s *System }

func (in memoryDoor) ReadHost(ptr uint64, size int) (_ []byte, err error) {
	defer in.s.leave(&err)
	if size == 0 {
		return nil, nil
	}
	a, err := in.s.hostAddress(Ptr(ptr), size)
	if err != nil {
		return nil, err
	}
	defer in.s.readFor(bridge.ToSave)() // the copy cannot be followed
	data := make([]byte, size)
	return data, in.s.read(data, a)
}

func (in memoryDoor) Check(ptr uint64, size int) (err error) {
	defer in.s.leave(&err)
	if size != 0 {
		_, err = in.s.resolve(Ptr(ptr), size, "the host's access")
	}
	return err
}

func (in memoryDoor) Expose(ptr uint64, size int) (block []byte, base uint64, err error) {
	defer in.s.leave(&err)
	a, err := in.s.hostAddress(Ptr(ptr), size)
	if err != nil {
		return nil, 0, err
	}
	root := a.block.root
	if block, err = in.s.backend.Bytes(root.bytes, root.size); err != nil {
		return nil, 0, err
	}
	root.block.exposed = true
	return block, uint64(root.base), nil
}

func (in memoryDoor) Touch(ptr uint64, size int, write bool) {
	if size <= 0 || in.s.closed {
		return
	}
	in.s.findings.episode++
	if a, err := in.s.resolve(Ptr(ptr), size, "the array"); err == nil {
		// An error here is a limit or an interrupt, which the script meets again at its next step.
		_ = in.s.touch(a, int64(size), write)
	}
}
