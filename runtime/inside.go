package runtime

import (
	"errors"

	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// inside is a System as the interpreter sees it. Package bridge documents the methods.
type inside struct{ s *System }

func (in inside) SetHooks(h bridge.Hooks)     { in.s.hooks = h }
func (in inside) Scheduler() *sched.Scheduler { return in.s.sched }
func (in inside) Sites() *site.Table          { return &in.s.sites }
func (in inside) Profile() *product.Profile   { return in.s.profile }
func (in inside) Strict() bool                { return in.s.config.Strict }
func (in inside) NoteInit()                   { in.s.initialised = true }
func (in inside) Abandon()                    { in.s.abandoned = true }

func (in inside) Timeline() *timeline.Model {
	in.s.readTimings()
	return in.s.model
}

func (in inside) Record() {
	if in.s.eager {
		in.s.model.StartRecording(in.s.Now)
	} else {
		in.s.model.StartRecording(nil)
	}
}

func (in inside) OffHeap() int64 {
	if host, ok := in.s.backend.(interface{ OffHeap() int64 }); ok {
		return host.OffHeap()
	}
	return 0
}

func (in inside) Report(r bridge.Report) {
	s := in.s
	s.findings.episode++
	var origin site.ID
	if e, ok := errors.AsType[*Error](r.Err); ok {
		origin = e.origin
	}
	s.report(subject{kind: Kind(r.Kind), at: s.here(), other: origin, variant: r.Code, culprit: culprit{call: r.Call}}, func(f *Finding) {
		f.Role, f.Message, f.Hint, f.Code = "called here", r.Message, r.Hint, Code(r.Code)
		f.Related = s.places(origin, kernelFailedHere)
	})
}

func (in inside) SetDefaultDevice(device int) error {
	d, err := in.s.device(device)
	if err == nil {
		in.s.defaultDevice, in.s.implicit = d, false
	}
	return err
}

func (in inside) MallocAlign32(size int) (_ uint64, err error) {
	defer in.s.leave(&err)
	ptr, err := in.s.allocate(byMalloc, size, false)
	return uint64(ptr), err
}

func (in inside) DvppMalloc(size int) (_ uint64, err error) {
	defer in.s.leave(&err)
	ptr, err := in.s.allocate(byDvpp, size, in.s.profile.PaddedMalloc)
	return uint64(ptr), err
}

func (in inside) DvppFree(ptr uint64) (err error) {
	defer in.s.leave(&err)
	return in.s.free("dvpp_free", Ptr(ptr))
}

func (in inside) ReadHost(ptr uint64, size int) (_ []byte, err error) {
	defer in.s.leave(&err)
	if size == 0 {
		return nil, nil
	}
	a, err := in.s.hostAddress(Ptr(ptr), size)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	return data, in.s.read(data, a)
}

func (in inside) Check(ptr uint64, size int) (err error) {
	defer in.s.leave(&err)
	if size != 0 {
		_, err = in.s.resolve(Ptr(ptr), size, "the host's access")
	}
	return err
}

func (in inside) Expose(ptr uint64, size int) (block []byte, base uint64, err error) {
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

func (in inside) Touch(ptr uint64, size int, write bool) {
	if size <= 0 || in.s.closed {
		return
	}
	in.s.findings.episode++
	if a, err := in.s.resolve(Ptr(ptr), size, "the array"); err == nil {
		// An error here is a limit or an interrupt, which the script meets again at its next step.
		_ = in.s.touch(a, int64(size), write)
	}
}

func (in inside) Launch(k *ir.Kernel, n int, args []bridge.Arg, stream uint64) (err error) {
	defer in.s.leave(&err)
	return in.s.launchIR(k, n, args, Stream(stream))
}

func (in inside) Available() (streams, events int, err error) {
	s := in.s
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, 0, err
	}
	d := ctx.device
	return s.profile.Count(product.MaxStreams) - d.streams.live, max(s.profile.Count(product.MaxEvents)-d.events.live, 0), nil
}

func (in inside) Active(device int) (bool, error) {
	d, err := in.s.device(device)
	return err == nil && d.primary != nil, err
}

func (in inside) StreamID(stream uint64) (int, error) {
	st, err := in.s.stream(Stream(stream))
	if err != nil {
		return 0, err
	}
	return st.id, nil
}

func (in inside) EventID(event uint64) (int, error) {
	e, err := in.s.event(Event(event))
	if err != nil {
		return 0, err
	}
	return e.id, nil
}

func (in inside) NotifyID(notify uint64) (int, error) {
	n, err := in.s.notify(Notify(notify))
	if err != nil {
		return 0, err
	}
	return n.id, nil
}

func (in inside) Blocks() (blocks []bridge.Block) {
	for _, r := range in.s.space.live() {
		kind := r.kind.String()
		if r.maker == byDvpp {
			kind = "dvpp"
		}
		blocks = append(blocks, bridge.Block{
			Ptr: uint64(r.base), Size: r.size, Kind: kind, Device: r.device, Name: in.s.variable(uint64(r.base)), Site: r.site,
		})
	}
	return blocks
}

func (in inside) Streams() (streams []bridge.Stream) {
	s := in.s
	for _, st := range s.liveStreams() {
		info := bridge.Stream{Handle: uint64(st.handle), Name: s.streamName(st), Device: st.device().id, Default: st.isDefault, Site: st.site}
		if cb := st.gate; cb != nil {
			info.Queued = []bridge.Task{{Call: opNames[opCallback].call, WaitsFor: "the callback to return", Site: cb.site}}
		}
		for n := st.issued; n < st.queued; n++ {
			t := st.tasks.at(n)
			task := bridge.Task{Call: opNames[t.op].call, Bytes: t.size, Site: t.site}
			if t.op.waits() {
				task.WaitsFor = s.awaited(t)
			}
			info.Queued = append(info.Queued, task)
		}
		streams = append(streams, info)
	}
	return streams
}

func (in inside) Peek(dst []byte, ptr uint64) error {
	r := in.s.space.find(Ptr(ptr))
	if r == nil || r.state != live || !r.holds(Ptr(ptr)) {
		return fmt.Errorf("%#x is in no live block", ptr)
	}
	a := address{r, r.offsetOf(Ptr(ptr))}
	if room := r.size - a.offset; int64(len(dst)) > room {
		return fmt.Errorf("the block has only %s from %#x on", english.Count(room, "byte"), ptr)
	}
	return in.s.backend.Read(dst, a.ref())
}
