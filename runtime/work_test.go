package runtime_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/runtime"
)

const errDecode = runtime.Code(507018)

func (r *rig) worker() bridge.Worker { return bridge.Of(r.System).Worker }

// invert is work that writes the complement of one block to another.
func invert(dst, src runtime.Ptr, holds ...bridge.Hold) *bridge.Work {
	return &bridge.Work{
		Call: "invert_async", Noun: "inversion", FaultCode: int(errDecode), Holds: holds,
		Uses: []bridge.Use{
			{Role: "the input", Ptr: uint64(src), Size: size, Access: bridge.Read},
			{Role: "the output", Ptr: uint64(dst), Size: size, Access: bridge.Write},
		},
		Func: func(bytes [][]byte, _ func() error) error {
			for i, b := range bytes[0] {
				bytes[1][i] = ^b
			}
			return nil
		},
	}
}

func (r *rig) queue(w *bridge.Work, s runtime.Stream) {
	r.t.Helper()
	r.ok(r.worker().Queue(w, uint64(s)))
}

func (r *rig) model(access bridge.Access) bridge.Hold {
	info := bridge.ObjectInfo{Noun: "model", Handle: 1, Destroy: "unload", Ended: "unloaded", Rule: "a model runs on one stream at a time"}
	return bridge.Hold{Object: r.worker().NewObject(info), Access: access}
}

func TestWorkRunsInOrderOnEitherBackEnd(t *testing.T) {
	for _, config := range []runtime.Config{{}, {Backend: eager()}} {
		r := newRig(t, config)
		r.set(r.dev, 9, r.a)
		w := invert(r.dev2, r.dev)
		w.Uses[0].Size = size - 16 + 4
		w.Uses[1].Size, w.Uses[1].Rows, w.Uses[1].Pitch = 4, size/16, 16
		r.queue(w, r.a)
		r.ok(r.SynchronizeStream(r.a))
		r.holds(r.dev2+16, ^byte(9))
		r.ok(r.worker().Run(invert(r.dev2, r.dev)))
		r.holds(r.dev2+4, ^byte(9))
		r.found("")
	}
}

func TestWork(t *testing.T) {
	refusal := &bridge.Fault{Message: "the stride is odd", Hint: "round it up"}
	play(t, []scenario{
		{name: "refused", kind: runtime.KindDeviceFault, words: says("work_test.go", "the stride is odd", "fix: round it up"), run: func(r *rig) {
			w := invert(r.dev2, r.dev)
			w.Refusal = refusal
			r.queue(w, r.a)
			r.found(runtime.KindDeviceFault)
			r.fails(r.SynchronizeStream(r.a), errDecode)
			r.holds(r.dev2, 2)
			r.ok(r.SynchronizeStream(r.a))
		}},
		{name: "fails as it runs", kind: runtime.KindDeviceFault, words: says("the stride is odd"), run: func(r *rig) {
			w := invert(r.dev2, r.dev)
			w.Func = func([][]byte, func() error) error { return refusal }
			r.queue(w, r.a)
			r.fails(r.SynchronizeStream(r.a), errDecode)
		}},
		{name: "blocking work fails", kind: runtime.KindDeviceFault, run: func(r *rig) {
			w := invert(r.dev2, r.dev)
			w.Func = func([][]byte, func() error) error { return refusal }
			r.fails(r.worker().Run(w), errDecode)
		}},
		{name: "is interrupted", run: func(r *rig) {
			stop := errors.New("stop")
			bridge.Of(r.System).Wiring.SetHooks(bridge.Hooks{Poll: func(int64) error { return stop }})
			w := invert(r.dev2, r.dev)
			w.Func = func(_ [][]byte, poll func() error) error { return poll() }
			r.queue(w, r.a)
			r.fails(r.SynchronizeStream(r.a), stop)
		}},
		{name: "host memory", kind: runtime.KindInvalidPointer, words: says("the input, `pin`", "an inversion cannot reach"), run: func(r *rig) {
			r.queue(invert(r.dev, r.pin), r.a)
			r.fails(r.SynchronizeStream(r.a), errDecode)
		}},
		{name: "a short block", kind: runtime.KindOutOfBounds, words: says("the output covers"), run: func(r *rig) {
			r.fails(r.worker().Run(invert(r.dev+1, r.dev2)), errDecode)
		}},
		{name: "not from dvpp_malloc", kind: runtime.KindDeviceFault, words: says("`dev`, is not from DvppMalloc"), run: func(r *rig) {
			w := invert(r.dev2, r.dev)
			w.Uses[0].Memory = bridge.DvppMemory
			r.queue(w, r.a)
			r.fails(r.SynchronizeStream(r.a), errDecode)
		}},
		{name: "blocking work races", kind: runtime.KindRace, words: says("a blocking inversion reads bytes 0-255 of `dev`"), run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.ok(r.worker().Run(invert(r.dev2, r.dev)))
		}},
		{name: "gaps do not race", run: func(r *rig) {
			w := invert(r.dev2, r.dev)
			w.Func, w.Uses[1].Size, w.Uses[1].Rows, w.Uses[1].Pitch = nil, 4, 4, 16
			r.queue(w, r.a)
			r.holds(r.dev2+4, 2)
		}},
		{name: "padding may be unwritten", run: func(r *rig) {
			fresh := must(r.Malloc(size))
			r.ok(r.Memset(fresh, size, 0, 8))
			w := invert(r.dev, fresh)
			w.Uses[0].Access = bridge.ReadPadded
			r.queue(w, r.a)
		}},
		{name: "but not all of the input", kind: runtime.KindUninitialized, words: says("an inversion reads"), run: func(r *rig) {
			w := invert(r.dev, must(r.Malloc(size)))
			w.Uses[0].Access = bridge.ReadPadded
			r.queue(w, r.a)
		}},
		{name: "an object on two streams", kind: runtime.KindRace, words: says("on `b` uses model 1", "one stream at a time"), run: func(r *rig) {
			model := r.model(bridge.Write)
			r.queue(invert(r.dev2, r.dev, model), r.a)
			r.queue(invert(must(r.Malloc(size)), r.dev, model), r.b)
		}},
		{name: "an object read early", kind: runtime.KindRace, words: says("the host reads model 1 while an inversion"), run: func(r *rig) {
			model := r.model(bridge.Write)
			r.queue(invert(r.dev2, r.dev, model), r.a)
			r.worker().TouchObject(model.Object, false)
		}},
		{name: "an object destroyed in flight", kind: runtime.KindFreeInFlight, words: says("model 1 is unloaded while an inversion"), run: func(r *rig) {
			model := r.model(0)
			r.queue(invert(r.dev2, r.dev, model), r.a)
			r.worker().DestroyObject(model.Object)
			r.fails(r.SynchronizeStream(r.a), errDecode)
		}},
	})
}

func TestObjectsLeak(t *testing.T) {
	r := bareRig(t, runtime.Config{})
	r.worker().DestroyObject(r.model(0).Object)
	r.worker().NewObject(bridge.ObjectInfo{Noun: "work block"})
	r.model(0)
	r.ok(r.Close())
	r.found(runtime.KindLeak, "a model is left at exit", "call Unload")
}

func TestWorkTakesItsEngine(t *testing.T) {
	r := bareRig(t, runtime.Config{})
	wiring := bridge.Of(r.System).Wiring
	wiring.Record()
	for _, unit := range []timeline.Unit{timeline.JPEGDecoder, timeline.JPEGDecoder, timeline.ImageProcessor} {
		r.queue(&bridge.Work{Noun: "job", Engine: unit, Time: time.Second}, must(r.CreateStream()))
	}
	r.ok(r.SynchronizeDevice())
	if got := r.Now().Round(time.Second); got != 2*time.Second {
		t.Errorf("three jobs on two engines took %v", got)
	}
	for _, step := range wiring.Timeline().Recording().Steps {
		if step.Kind == timeline.Kernel && !strings.HasSuffix(step.Name, "(assumed time)") {
			t.Errorf("the job is shown as %q", step.Name)
		}
	}
}
