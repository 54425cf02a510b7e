package runtime

import (
	"fmt"
	"maps"
	"slices"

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

func (in inspectorDoor) Events() (events []bridge.Event) {
	s, byHandle := in.s, map[uint64]*bridge.Event{}
	add := func(sig *signal, kind string, id int, ctx *context, last *record) {
		e := &bridge.Event{Name: s.objectName(sig.handle, kind, id), Kind: kind, Device: ctx.device.id, State: "clear"}
		if last != nil {
			e.State, e.RecordedOn, e.RecordedAt = "set", s.streamName(last.stream), last.site
			if !last.issued() {
				e.State = "queued"
			}
		}
		byHandle[sig.handle] = e
	}
	for _, e := range s.events {
		last := e.last
		if e.kind == flagEvent {
			last = e.set
		}
		add(&e.signal, "event", e.id, e.context, last)
	}
	for _, n := range s.notifies {
		add(&n.signal, "notify", n.id, n.context, n.set)
	}
	s.eachQueued(func(st *stream, t *task) {
		if t.signal == nil || byHandle[t.signal.handle] == nil {
			return
		}
		if e, name := byHandle[t.signal.handle], s.streamName(st); t.op == opRecordEvent || t.op == opRecordNotify {
			e.State, e.RecordedOn, e.RecordedAt = "queued", name, t.site
		} else if t.op.waits() && !slices.Contains(e.Waiting, name) {
			e.Waiting = append(e.Waiting, name)
		}
	})
	for _, handle := range slices.Sorted(maps.Keys(byHandle)) {
		events = append(events, *byHandle[handle])
	}
	return events
}

// eachQueued visits the tasks that have not run.
func (s *System) eachQueued(visit func(*stream, *task)) {
	for _, st := range s.liveStreams() {
		for n := st.issued; n < st.queued; n++ {
			visit(st, st.tasks.at(n))
		}
	}
}

func (in inspectorDoor) Written(ptr uint64, size int) []bridge.Written {
	r := in.s.space.find(Ptr(ptr))
	states, lo := make([]bridge.Written, size), address{r, r.offsetOf(Ptr(ptr))}.start()
	mark := func(from, to int64, state bridge.Written) {
		for at := max(from, lo); at < min(to, lo+int64(size)); at++ {
			states[at-lo] = state
		}
	}
	for span := range r.block.unwritten.Within(lo, lo+int64(size)) {
		mark(span.Lo, span.Hi, bridge.NeverWritten)
	}
	// The checker counts a task's bytes as written from when it is queued.
	in.s.eachQueued(func(_ *stream, t *task) {
		for _, u := range t.uses() {
			for row := int64(0); u.block == r.block && u.is(writes) && row < u.height(); row++ {
				mark(u.start()+row*u.pitch(), u.start()+row*u.pitch()+u.length, bridge.ToBeWritten)
			}
		}
	})
	return states
}

func (in inspectorDoor) Peek(dst []byte, ptr uint64) error {
	r := in.s.space.find(Ptr(ptr))
	if !r.liveAt(Ptr(ptr)) {
		return fmt.Errorf("%#x is in no live block", ptr)
	}
	a := address{r, r.offsetOf(Ptr(ptr))}
	if room := r.size - a.offset; int64(len(dst)) > room {
		return fmt.Errorf("the block has only %s from %#x on", english.Count(room, "byte"), ptr)
	}
	return in.s.backend.Read(dst, a.ref())
}
