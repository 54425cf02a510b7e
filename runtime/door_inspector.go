package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
)

// inspectorDoor is bridge.Inspector, which documents the methods.
type inspectorDoor struct{ s *System }

func (in inspectorDoor) Blocks() (blocks []bridge.Block) {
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

func (in inspectorDoor) Streams() (streams []bridge.Stream) {
	s := in.s
	for _, st := range s.liveStreams() {
		info := bridge.Stream{Handle: uint64(st.handle), Name: s.streamName(st), Device: st.device().id, Default: st.isDefault, Site: st.site}
		if cb := st.gate; cb != nil {
			info.Queued = []bridge.Task{{Call: opCallback.kind().call, WaitsFor: "the callback to return", Site: cb.site}}
		}
		for n := st.issued; n < st.queued; n++ {
			t := st.tasks.at(n)
			task := bridge.Task{Call: t.callOf(), Bytes: t.size, Site: t.site}
			if t.op.waits() {
				task.WaitsFor = s.awaited(t)
			}
			info.Queued = append(info.Queued, task)
		}
		streams = append(streams, info)
	}
	return streams
}

func (in inspectorDoor) Peek(dst []byte, ptr uint64) error {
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
