package runtime_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

func TestReturnCodes(t *testing.T) {
	r := newRig(t, runtime.Config{})
	ex, timed := must(r.CreateEventEx(runtime.EventSync)), must(r.CreateEventWithFlags(runtime.EventTimed))
	gone := must(r.CreateStream())
	r.ok(r.DestroyStream(gone))
	reduce := func(dst runtime.Ptr, n int, op runtime.ReduceOp, elem runtime.DataType) error {
		return r.ReduceAsync(dst, r.dev2, n, op, elem, r.a)
	}
	for i, c := range []struct {
		err  error
		want runtime.Code
	}{
		{second(r.Malloc(0)), 100000},
		{second(r.Malloc(-1)), 100000},
		{second(r.Malloc(1 << 62)), 207001},
		{second(r.MallocHost(1 << 40)), 207001},
		{r.Free(0), 100000},
		{r.SetDevice(-1), 107001},
		{r.ResetDevice(1), 507007},
		{r.SetContext(0), 100000},
		{r.DestroyContext(must(r.CurrentContext())), 107002},
		{r.Memcpy(0, 0, 0, 0, 99), 0},
		{r.Memcpy(0, 0, r.pin, 8, 99), 100000},
		{r.Memcpy(r.dev, 0, r.pin, 8, 6), 100000},
		{r.Memcpy(r.dev, 7, r.dev, 8, 3), 107000},
		{r.Memcpy(1, 8, 1, 8, 3), 0},
		{r.CopyAsync(r.pin, must(r.MallocHost(8)), 8, r.a), 207000},
		{r.Memcpy2D(r.dev, r.pin, runtime.Rect{DstPitch: 4, SrcPitch: 8, Width: 8, Height: 1}, 1), 100000},
		{r.Memset(r.dev, 7, 0, 8), 107000},
		{reduce(r.dev, 0, 9, 9), 100000},
		{reduce(r.dev, 0, runtime.Sum, runtime.Int8), 107000},
		{reduce(r.dev, 8, 14, runtime.Int8), 107000},
		{reduce(r.dev, 4<<30+1, runtime.Sum, runtime.Int8), 107000},
		{reduce(r.dev, 8, 13, runtime.Int8), 207000},
		{reduce(r.dev+1, 8, runtime.Sum, runtime.Uint16), 207000},
		{reduce(r.dev+2, 8, runtime.Sum, runtime.Int32), 107008},
		{r.DestroyStream(0), 100000},
		{r.SynchronizeStream(gone), 107017},
		{r.RecordEvent(runtime.Event(r.a), runtime.Stream(ex)), 107017},
		{r.RecordEvent(0, r.a), 100000},
		{r.SynchronizeStreamTimeout(r.a, 0), 107000},
		{r.ProcessReport(-2 * time.Millisecond), 100000},
		{second(r.CreateEventWithFlags(0)), 107000},
		{r.StreamWaitEvent(r.a, must(r.CreateEvent())), 107000},
		{r.StreamWaitEvent(r.a, timed), 207000},
		{r.ResetEvent(ex, r.a), 207000},
		{r.LaunchCallback(func() error { return nil }, true, r.a), 107015},
		{errors.Join(r.Subscribe(1, r.a), r.Subscribe(1, r.a)), 107011},
		{r.EnablePeerAccess(0), 100000},
		{errors.Join(r.SetDevice(1), r.SynchronizeStream(r.a)), 0},
		{r.RecordEvent(ex, r.a), 107003},
		{r.DestroyStream(r.a), 107003},
		{r.Subscribe(1, 0), 107012},
	} {
		var got runtime.Code
		if errors.As(c.err, &got); got != c.want {
			t.Errorf("row %d: got %v, want %d", i, c.err, c.want)
		}
	}
	r.found("")
}

func TestProductLimits(t *testing.T) {
	r := newRig(t, runtime.Config{Product: "200i"})
	r.fails(r.Copy(r.dev, r.dev2, size), runtime.ErrUnsupported)
	r.fails(r.AbortStream(r.a), runtime.ErrUnsupported)

	r = bareRig(t, runtime.Config{Product: "inference"})
	for _, c := range []struct {
		create func() error
		most   int
		code   runtime.Code
	}{
		{func() error { return second(r.CreateStream()) }, 1022, runtime.ErrTooManyStreams},
		{func() error { return second(r.CreateEventWithFlags(runtime.EventSync)) }, 1023, runtime.ErrTooManyEvents},
		{func() error { return second(r.CreateNotify()) }, 1024, runtime.ErrTooManyNotifies},
	} {
		for range c.most {
			r.ok(c.create())
		}
		r.fails(c.create(), c.code)
	}
}

func TestContexts(t *testing.T) {
	r := bareRig(t, runtime.Config{Strict: true})
	r.fails(second(r.Malloc(8)), runtime.ErrNoContext)

	r = bareRig(t, runtime.Config{})
	p := must(r.Malloc(8))
	r.ok(r.Join(r.Go(func() {
		if err := r.Memset(p, 8, 0, 8); !errors.Is(err, runtime.ErrNoContext) {
			t.Errorf("a new thread got %v", err)
		}
	})))
	r.found("")
	bridge.Of(r.System).Calls.NoteInit()
	r.ok(errors.Join(r.Memset(p, 8, 0, 8), r.Free(p)))
	r.found(runtime.KindPortability, "no device has been set")

	r.ok(r.DestroyContext(must(r.CreateContext(1))))
	r.fails(second(r.CurrentDevice()), runtime.ErrNoContext)
}

func TestReset(t *testing.T) {
	r := bareRig(t, runtime.Config{})
	r.ok(errors.Join(r.SetDevice(0), r.SetDevice(0)))
	dev, pin := must(r.Malloc(size)), must(r.MallocHost(size))
	r.set(pin, 9, runtime.DefaultStream)
	r.ok(r.ResetDevice(0))
	r.found("")
	r.ok(r.ResetDevice(0))
	r.holds(pin, 9)
	r.found(runtime.KindLeak, "a device block of 256 bytes is left when the device is reset")
	r.fails(r.Free(dev), refused)
	if f := r.Findings()[1]; f.Kind != runtime.KindUseAfterFree || !strings.Contains(f.Message, "reset") {
		t.Errorf("got %v", f)
	}
}

func TestLeaksAtExit(t *testing.T) {
	for _, config := range []runtime.Config{{}, {Backend: eager()}} {
		r := bareRig(t, config)
		var p runtime.Ptr
		for range 3 {
			p = must(r.Malloc(size))
		}
		r.set(p, 1, must(r.CreateStream()))
		r.ok(r.Close())
		var got []string
		for _, f := range r.Findings() {
			got = append(got, f.Message)
		}
		want := []string{"a memset is still queued on stream 1 at exit, and may never run",
			"3 device blocks, 768 bytes in all, are left at exit", "a stream is left at exit"}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got)
		}
	}
	r := newRig(t, runtime.Config{})
	bridge.Of(r.System).Wiring.Abandon()
	r.ok(r.Close())
	r.found("")
}

// After Close, every method returns, whatever it is given.
func TestCallsAfterClose(t *testing.T) {
	r := newRig(t, runtime.Config{})
	r.ok(r.Close())
	r.fails(r.Copy(r.dev, r.pin, 4), runtime.ErrClosed)
	r.fails(second(r.Malloc(4)), runtime.ErrClosed)
	for _, method := range reflect.ValueOf(r.System).Methods() {
		var args []reflect.Value
		for in := range method.Type().Ins() {
			arg := reflect.New(in).Elem()
			if arg.CanInt() {
				arg.SetInt(1)
			} else if arg.CanUint() {
				arg.SetUint(uint64(r.dev) + uint64(len(args)))
			}
			args = append(args, arg)
		}
		method.Call(args)
	}
}

func TestInterruptKeepsTheRestOfAQueue(t *testing.T) {
	r := newRig(t, runtime.Config{})
	threads, stop := bridge.Of(r.System).Wiring.Scheduler(), errors.New("stop")
	big := r.filled(1 << 20)
	for range 100 {
		r.ok(r.MemsetAsync(big, 1<<20, 1, 1<<20, r.a))
	}
	r.set(r.dev, 9, r.a)
	threads.Interrupt(stop)
	r.fails(r.SynchronizeStream(r.a), stop)
	threads.ClearInterrupt()
	r.ok(r.SynchronizeStream(r.a))
	r.holds(r.dev, 9)
	r.found("")
}

func TestNoCheckKeepsBounds(t *testing.T) {
	r := newRig(t, runtime.Config{NoCheck: true})
	r.set(r.dev, 9, r.a)
	r.holds(r.dev, 1)
	r.holds(must(r.Malloc(4)), 0)
	r.ok(r.Free(r.dev))
	r.fails(r.SynchronizeStream(r.a), runtime.ErrTransferFault)
	r.found("")
	r.fails(r.Copy(r.dev2+1, r.pin, size), refused)
	r.found(runtime.KindOutOfBounds)
}

func TestSeverities(t *testing.T) {
	for _, c := range []struct {
		config                  runtime.Config
		portability, failedCall runtime.Severity
	}{
		{runtime.Config{}, "warning", "warning"},
		{runtime.Config{Strict: true}, "error", "warning"},
		{runtime.Config{WarningsAsErrors: true}, "error", "error"},
	} {
		r := newRig(t, c.config)
		r.ok(r.CopyAsync(r.dev+4, r.pin, 4, r.a))
		r.fails(r.SetDevice(9), runtime.ErrInvalidDevice)
		f := r.Findings()
		if f[0].Severity != c.portability || f[1].Severity != c.failedCall || f[1].Code != 107001 || !strings.HasPrefix(f[1].Message, "SetDevice returned 107001") {
			t.Errorf("%+v: got %v", c.config, f)
		}
	}
}

func TestMergeIgnoreAndCap(t *testing.T) {
	told := 0
	r := newRig(t, runtime.Config{OnFinding: func(runtime.Finding) { told++ }})
	rt, line := bridge.Of(r.System), 1
	rt.Wiring.SetCaller(&bridge.Caller{
		Site:    func() site.ID { return rt.Wiring.Sites().Intern(0, site.Frame{File: "a.py", Line: line}) },
		Ignored: func(kind string, at site.Frame) bool { return kind == "race" && at.Line == 2 },
	})
	r.set(r.dev, 9, r.a)
	for line = 2; line < 10_003; line++ {
		r.ok(errors.Join(r.Write(r.dev, []byte{1}), r.Write(r.dev+1, []byte{1})))
	}
	f := r.Findings()
	if len(f) != 100 || told != 100 || r.Omitted() != 9900 || f[0].Line != 3 || f[0].Count != 2 {
		t.Errorf("%d kept, %d told, %d left out; the first is %v", len(f), told, r.Omitted(), f[0])
	}
	if want := "call acl.rt.synchronize_stream(<stream 1>) before line 3"; f[0].Hint != want {
		t.Errorf("the fix is %q", f[0].Hint)
	}
}

func TestSnapshotsDisturbNothing(t *testing.T) {
	r := newRig(t, runtime.Config{})
	rt := bridge.Of(r.System)
	r.set(r.dev, 9, r.a)
	r.ok(r.WaitNotify(named(r, "n", must(r.CreateNotify())), r.a, 0))
	data, now := make([]byte, size), r.Now()
	r.ok(rt.Inspector.Peek(data, uint64(r.dev)))
	queued, blocks := rt.Inspector.Streams()[1].Queued, rt.Inspector.Blocks()
	if data[0] != 1 || len(queued) != 2 || queued[0].Bytes != size || queued[1].WaitsFor != "`n`" || blocks[2].Name != "pin" || r.Now() != now {
		t.Errorf("peeked %d; queued %v; blocks %v", data[0], queued, blocks)
	}
	if rt.Inspector.Peek(data, uint64(r.dev+1)) == nil {
		t.Error("peeked past the end")
	}
	r.found("")
}
