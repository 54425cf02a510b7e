package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/product"
)

// callsDoor is bridge.Calls, which documents the methods.
type callsDoor struct{ s *System }

func (in callsDoor) NoteInit() { in.s.warnIfImplicit = true }

func (in callsDoor) SetDefaultDevice(device int) error {
	d, err := in.s.device(device)
	if err == nil {
		in.s.defaultDevice, in.s.implicit = d, false
	}
	return err
}

func (in callsDoor) MallocAlign32(size int) (_ uint64, err error) {
	defer in.s.leave(&err)
	ptr, err := in.s.allocate(byMalloc, size, false)
	return uint64(ptr), err
}

func (in callsDoor) DvppMalloc(size int) (_ uint64, err error) {
	defer in.s.leave(&err)
	ptr, err := in.s.allocate(byDvpp, size, in.s.profile.PaddedMalloc)
	return uint64(ptr), err
}

func (in callsDoor) DvppFree(ptr uint64) (err error) {
	defer in.s.leave(&err)
	return in.s.free("dvpp_free", Ptr(ptr))
}

func (in callsDoor) Launch(k *ir.Kernel, n int, args []bridge.Arg, stream uint64) (err error) {
	defer in.s.leave(&err)
	return in.s.launchIR(k, n, args, Stream(stream))
}

func (in callsDoor) Available() (streams, events int, err error) {
	s := in.s
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, 0, err
	}
	d := ctx.device
	return s.profile.Count(product.MaxStreams) - d.streams.live, max(s.profile.Count(product.MaxEvents)-d.events.live, 0), nil
}

func (in callsDoor) Active(device int) (bool, error) {
	d, err := in.s.device(device)
	return err == nil && d.primary != nil, err
}

func (in callsDoor) StreamID(stream uint64) (int, error) {
	st, err := in.s.stream(Stream(stream))
	if err != nil {
		return 0, err
	}
	return st.id, nil
}

func (in callsDoor) EventID(event uint64) (int, error) {
	e, err := in.s.event(Event(event))
	if err != nil {
		return 0, err
	}
	return e.id, nil
}

func (in callsDoor) NotifyID(notify uint64) (int, error) {
	n, err := in.s.notify(Notify(notify))
	if err != nil {
		return 0, err
	}
	return n.id, nil
}
