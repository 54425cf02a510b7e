package runtime_test

import (
	"errors"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// An operand is one way in which a kind of task uses a block, with all that
// should follow from it.
type operand struct {
	noun, role                     string
	reads, writes, needs, computes bool
	queue                          func(r *rig, block runtime.Ptr) error // on r.a
}

func operands() []operand {
	rows := runtime.Rect{DstPitch: 16, SrcPitch: 16, Width: 8, Height: 4}
	launch := func(view func(runtime.Ptr, int) runtime.View) func(*rig, runtime.Ptr) error {
		return func(r *rig, p runtime.Ptr) error {
			return r.Launch(runtime.Kernel{Views: []runtime.View{view(p, size)}, Func: func(int, [][]byte) {}}, 1, r.a)
		}
	}
	work := func(access bridge.Access) func(*rig, runtime.Ptr) error {
		return func(r *rig, p runtime.Ptr) error {
			return r.worker().Queue(&bridge.Work{Noun: "task", Uses: []bridge.Use{{Ptr: uint64(p), Size: size, Access: access}}}, uint64(r.a))
		}
	}
	return []operand{
		{noun: "copy", role: "source", reads: true, queue: func(r *rig, p runtime.Ptr) error { return r.CopyAsync(r.dev, p, size, r.a) }},
		{noun: "copy", role: "target", writes: true, queue: func(r *rig, p runtime.Ptr) error { return r.CopyAsync(p, r.dev, size, r.a) }},
		{noun: "2D copy", role: "source", reads: true, queue: func(r *rig, p runtime.Ptr) error {
			return r.Memcpy2DAsync(r.pin, p, rows, runtime.AnyDirection, r.a)
		}},
		{noun: "2D copy", role: "target", writes: true, queue: func(r *rig, p runtime.Ptr) error {
			return r.Memcpy2DAsync(p, r.pin, rows, runtime.AnyDirection, r.a)
		}},
		{noun: "memset", writes: true, queue: func(r *rig, p runtime.Ptr) error { return r.MemsetAsync(p, size, 0, size, r.a) }},
		{noun: "reduce", role: "source", reads: true, needs: true, computes: true, queue: func(r *rig, p runtime.Ptr) error {
			return r.ReduceAsync(r.dev, p, size, runtime.Sum, runtime.Int8, r.a)
		}},
		{noun: "reduce", role: "target", writes: true, needs: true, computes: true, queue: func(r *rig, p runtime.Ptr) error {
			return r.ReduceAsync(p, r.dev, size, runtime.Sum, runtime.Int8, r.a)
		}},
		{noun: "kernel", role: "input", reads: true, needs: true, computes: true, queue: launch(runtime.In)},
		{noun: "kernel", role: "output", writes: true, computes: true, queue: launch(runtime.Out)},
		{noun: "task", role: "input", reads: true, needs: true, computes: true, queue: work(bridge.Read)},
		{noun: "task", role: "output", writes: true, computes: true, queue: work(bridge.Write)},
		{noun: "prefetch", queue: func(r *rig, p runtime.Ptr) error { return r.PrefetchAsync(p, size, 0, r.a) }},
		{noun: "attach", queue: func(r *rig, p runtime.Ptr) error { return r.AttachAsync(p, runtime.OwnerDevices, r.a) }},
		{noun: "value write", writes: true, queue: func(r *rig, p runtime.Ptr) error { return r.WriteValue(p, 1, r.a) }},
	}
}

func kindIf(applies bool, kind runtime.Kind) runtime.Kind {
	if applies {
		return kind
	}
	return ""
}

func (r *rig) managed(owner runtime.Owner) runtime.Ptr {
	p := must(r.MallocManaged(size, owner))
	r.ok(r.Memset(p, size, 0, size))
	return p
}

// scenarios returns a program for each thing that follows from a use.
func (o operand) scenarios() []scenario {
	word := make([]byte, 8)
	read := func(r *rig, p runtime.Ptr) error { return r.Read(word, p) }
	write := func(r *rig, p runtime.Ptr) error { return r.Write(p, word) }
	free := func(r *rig, p runtime.Ptr) error { return r.Free(p) }
	then := func(held bool, act func(*rig, runtime.Ptr) error) func(*rig) {
		return func(r *rig) {
			p := r.managed(runtime.OwnerDevices)
			if held {
				r.ok(r.WaitNotify(must(r.CreateNotify()), r.a, time.Second))
			}
			if r.ok(errors.Join(o.queue(r, p), act(r, p))); held {
				r.ok(r.AbortStream(r.a))
			}
		}
	}
	return []scenario{
		{name: "read", run: then(false, read), kind: kindIf(o.writes, runtime.KindRace)},
		{name: "written", run: then(false, write), kind: kindIf(o.reads || o.writes, runtime.KindRace)},
		{name: "freed", run: then(false, free), kind: runtime.KindFreeInFlight, words: says(o.noun)},
		{name: "read while held", run: then(true, read), kind: kindIf(o.writes, runtime.KindRace)},
		{name: "written while held", run: then(true, write), kind: kindIf(o.reads || o.writes, runtime.KindRace)},
		{name: "freed while held", run: then(true, free), kind: runtime.KindFreeInFlight, words: says(o.noun)},
		{name: "never written", kind: kindIf(o.needs, runtime.KindUninitialized), run: func(r *rig) {
			p := must(r.MallocManaged(size, runtime.OwnerDevices))
			if r.ok(errors.Join(o.queue(r, p), r.SynchronizeStream(r.a))); o.writes {
				r.ok(read(r, p))
			}
		}},
		{name: "the host's", product: "jetson-xavier", kind: kindIf(o.computes, runtime.KindInvalidPointer), run: func(r *rig) {
			if err := o.queue(r, r.managed(runtime.OwnerHost)); o.computes {
				r.ok(err)
			}
		}},
	}
}

func TestEveryKindOfTaskIsChecked(t *testing.T) {
	tested := make(map[string]bool)
	for _, o := range operands() {
		tested[o.noun] = true
		t.Run(o.noun+" "+o.role, func(t *testing.T) { play(t, o.scenarios()) })
	}
	for _, noun := range runtime.WorkNouns() {
		if !tested[noun] {
			t.Errorf("no operand of a %s is tested", noun)
		}
	}
}
