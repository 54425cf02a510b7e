package runtime_test

import (
	"errors"
	"testing"
	"time"

	"github.com/aclsh/aclsh/runtime"
)

const race = runtime.KindRace

func TestRaces(t *testing.T) {
	play(t, []scenario{
		{name: "a read before the synchronize is stale", run: func(r *rig) {
			r.ok(r.CopyAsync(r.pin, r.dev, size, r.a))
			r.holds(r.pin, 3)
		}, kind: race, words: says("the host reads bytes 0-3 of `pin` while a copy into them is still queued", "queued here, on `a`", "allocated here", "call SynchronizeStream(a) before line")},
		{name: "a sleep hides nothing", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.ok(r.Sleep(time.Hour))
			r.holds(r.dev, 1)
		}, kind: race},
		{name: "a blocking copy overtakes", run: func(r *rig) {
			r.set(r.dev, 9, runtime.DefaultStream)
			r.ok(r.Copy(r.pin, r.dev, size))
			r.holds(r.pin, 1)
		}, kind: race, words: says("a blocking copy reads", "on CUDA")},
		{name: "the default stream orders nothing", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.ok(r.CopyAsync(r.pin, r.dev, size, runtime.DefaultStream))
		}, kind: race, words: says("a copy on the default stream reads", "on CUDA the default stream")},
		{name: "adjacent ranges, two readers and empty ranges", run: func(r *rig) {
			r.ok(r.CopyAsync(r.dev, r.pin, 128, r.a))
			r.ok(r.CopyAsync(r.dev+128, r.pin, 128, r.b))
			r.ok(r.MemsetAsync(r.dev, 0, 0, 0, r.b))
			r.holds(r.pin, 3)
		}},
		{name: "one shared byte", run: func(r *rig) {
			r.ok(r.MemsetAsync(r.dev, size, 0, 129, r.a))
			r.ok(r.MemsetAsync(r.dev+128, size, 0, 128, r.b))
		}, kind: race, words: says("byte 128 of `dev`")},
		{name: "interleaved rows", run: func(r *rig) {
			rows := runtime.Rect{DstPitch: 32, SrcPitch: 16, Width: 16, Height: 8}
			r.ok(r.Memcpy2DAsync(r.dev, r.pin, rows, runtime.HostToDevice, r.a))
			r.ok(r.Memcpy2DAsync(r.dev+16, r.pin, rows, runtime.HostToDevice, r.b))
		}},
		{name: "very many interleaved rows", run: func(r *rig) {
			const height = 100_000
			dst, src := named(r, "dst", r.filled(4*height)), r.filled(2*height)
			rows := runtime.Rect{DstPitch: 4, SrcPitch: 2, Width: 2, Height: height}
			r.ok(r.Memcpy2DAsync(dst, src, rows, runtime.DeviceToDevice, r.a))
			r.ok(r.Memcpy2DAsync(dst+2, src, rows, runtime.DeviceToDevice, r.b))
			r.found("")
			r.ok(r.SynchronizeStream(r.b))
			r.ok(r.Write(dst+4*height-2, []byte{1, 1}))
			r.ok(r.Write(dst+4002, []byte{1, 1, 1}))
		}, kind: race, words: says("byte 4004 of `dst`")},
		{name: "two addresses for the same bytes", product: "h200", run: func(r *rig) {
			r.set(must(r.HostDevicePointer(r.pin)), 9, r.a)
			r.holds(r.pin, 3)
		}, kind: race, words: says("`pin`")},
		{name: "a pageable copy waits for its own stream only", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.set(r.dev2, 9, r.b)
			data := make([]byte, size)
			r.ok(r.CopyAsync(r.Wrap(data), r.dev, size, r.a))
			r.holds(r.dev, data[0])
			r.holds(r.dev, 9)
			r.holds(r.dev2, 2)
		}, kind: race, words: says("`dev2`")},
		{name: "registered memory is copied later", product: "h200", run: func(r *rig) {
			p := r.Wrap(make([]byte, size))
			must(r.HostRegister(p, size))
			r.ok(r.CopyAsync(p, r.dev, size, r.a))
			r.holds(p, 0)
			r.ok(r.SynchronizeStream(r.a))
			r.holds(p, 1)
		}, kind: race},
		{name: "destroying a stream waits", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.ok(r.DestroyStream(r.a))
			r.holds(r.dev, 9)
		}},
		{name: "a synchronize runs only what it needs", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			r.ok(r.SynchronizeStream(r.b))
			r.holds(r.dev, 1)
		}, kind: race},
		{name: "a full queue runs, and orders nothing", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			for range 3000 {
				r.set(r.dev2, 9, r.a)
			}
			r.holds(r.dev, 9)
		}, kind: race},
		{name: "spinning on a flag ends", run: func(r *rig) {
			r.set(r.pin, 9, r.a)
			for flag := []byte{0}; flag[0] != 9; {
				r.ok(r.Read(flag, r.pin))
			}
		}, kind: race},
		{name: "a wait before its record", run: func(r *rig) {
			n := must(r.CreateNotify())
			r.ok(r.WaitNotify(n, r.b, 0))
			r.ok(r.CopyAsync(r.pin, r.dev, size, r.b))
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordNotify(n, r.a))
			r.ok(r.SynchronizeStream(r.b))
			r.holds(r.pin, 9)
		}},
		{name: "the host fills a buffer, and then lets its copy go", run: func(r *rig) {
			n := must(r.CreateNotify())
			r.ok(errors.Join(r.WaitNotify(n, r.b, 0), r.CopyAsync(r.dev, r.pin, size, r.b)))
			r.ok(errors.Join(r.Memset(r.pin, size, 9, size), r.RecordNotify(n, r.a), r.SynchronizeStream(r.b)))
			r.holds(r.dev, 9)
		}},
		{name: "a timeout lets it go instead", run: func(r *rig) {
			r.ok(errors.Join(r.WaitNotify(must(r.CreateNotify()), r.b, time.Second), r.CopyAsync(r.dev, r.pin, size, r.b)))
			r.ok(r.Memset(r.pin, size, 9, size))
			r.fails(r.SynchronizeStream(r.b), runtime.ErrWaitTimeout)
		}, kind: race},
		{name: "nothing lets it go", run: func(r *rig) {
			r.ok(errors.Join(r.WaitNotify(must(r.CreateNotify()), r.b, 0), r.CopyAsync(r.pin, r.dev, size, r.b)))
			r.fails(r.SynchronizeStreamTimeout(r.b, time.Second), runtime.ErrStreamTimeout)
			r.holds(r.pin, 3)
			r.found("")
			r.ok(r.AbortStream(r.b))
		}, kind: race, words: says("timed out")},
		{name: "wait and reset, queued before each record", run: func(r *rig) {
			e := must(r.CreateEventWithFlags(runtime.EventSync))
			for i := range byte(3) {
				r.ok(r.StreamWaitEvent(r.b, e))
				r.ok(r.ResetEvent(e, r.b))
				r.ok(r.CopyAsync(r.pin, r.dev, size, r.b))
				r.set(r.dev, i, r.a)
				r.ok(r.RecordEvent(e, r.a))
				r.ok(r.SynchronizeStream(r.b))
				r.holds(r.pin, i)
			}
		}},
		{name: "a value orders its waiter", run: func(r *rig) {
			r.ok(r.WaitValue(r.dev2, 5, runtime.Equal, r.b))
			r.ok(r.CopyAsync(r.pin, r.dev, size, r.b))
			r.ok(r.WriteValue(r.dev2, 4, r.a))
			r.set(r.dev, 9, r.a)
			r.ok(r.WriteValue(r.dev2, 5, r.a))
			r.ok(r.SynchronizeStream(r.b))
			r.holds(r.pin, 9)
		}},
		{name: "the host writes the value", run: func(r *rig) {
			r.ok(r.WaitValue(r.dev2, 0, runtime.Equal, r.b))
			r.fails(r.SynchronizeStreamTimeout(r.b, time.Second), runtime.ErrStreamTimeout)
			r.ok(r.Memset(r.dev2, 8, 0, 8))
			r.ok(r.SynchronizeStream(r.b))
		}},
	})
}

func TestClassicCauses(t *testing.T) {
	event := func(r *rig) runtime.Event { return named(r, "e", must(r.CreateEvent())) }
	play(t, []scenario{
		{name: "recorded again elsewhere", run: func(r *rig) {
			e := event(r)
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordEvent(e, r.a))
			r.ok(r.RecordEvent(e, runtime.DefaultStream))
			r.ok(r.StreamWaitEvent(r.b, e))
			r.set(r.dev, 8, r.b)
		}, kind: race, words: says("`e` was recorded again", "is for that record")},
		{name: "recorded again too late", run: func(r *rig) {
			e := event(r)
			r.ok(r.RecordEvent(e, r.a))
			r.ok(r.StreamWaitEvent(r.b, e))
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordEvent(e, r.a))
			r.set(r.dev, 8, r.b)
		}, kind: race, words: says("`e` was recorded again", "too late")},
		{name: "recorded too early", run: func(r *rig) {
			e := event(r)
			r.ok(r.RecordEvent(e, r.a))
			r.set(r.dev, 9, r.a)
			r.ok(r.SynchronizeEvent(e))
			r.holds(r.dev, 1)
		}, kind: race, words: says("before the memset was queued")},
		{name: "one direction only", run: func(r *rig) {
			e := event(r)
			for range 2 {
				r.set(r.dev, 9, r.a)
				r.ok(r.RecordEvent(e, r.a))
				r.ok(r.StreamWaitEvent(r.b, e))
				r.ok(r.CopyAsync(r.pin, r.dev, size, r.b))
			}
		}, kind: race, words: says("one direction only: it holds `b` back, not `a`")},
		{name: "another context's device synchronize", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			must(r.CreateContext(0))
			r.ok(r.SynchronizeDevice())
			r.holds(r.dev, 1)
		}, kind: race, words: says("only the context that was current")},
		{name: "a wait with no record", run: func(r *rig) {
			r.ok(r.StreamWaitEvent(r.a, named(r, "e", must(r.CreateEventEx(runtime.EventSync)))))
			r.ok(r.SynchronizeStream(r.a))
		}, kind: runtime.KindUnrecordedEvent, words: says("`e`")},
	})
}

func TestPollsAndTimeouts(t *testing.T) {
	play(t, []scenario{
		{name: "one poll is no wait", run: func(r *rig) {
			r.set(r.dev, 9, r.a)
			if r.polls(r.QueryStream(r.a)) {
				r.t.Error("the first poll said complete")
			}
			r.holds(r.dev, 1)
		}, kind: race, words: says("not ready")},
		{name: "polling to the end is one", run: func(r *rig) {
			e := must(r.CreateEvent())
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordEvent(e, r.a))
			if r.polls(r.QueryEvent(e)) || !r.polls(r.QueryEvent(e)) || !r.polls(r.QueryStream(r.a)) {
				r.t.Error("want not ready, complete, and then the stream complete at once")
			}
			r.holds(r.dev, 9)
		}},
		{name: "polling an event's waits", run: func(r *rig) {
			e := must(r.CreateEvent())
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordEvent(e, r.a))
			r.ok(r.StreamWaitEvent(r.b, e))
			if r.polls(r.QueryEventWaits(e)) || !r.polls(r.QueryEventWaits(e)) {
				r.t.Error("want not ready, then complete")
			}
			r.holds(r.dev, 9)
		}},
		{name: "polls of a held stream may give up", run: func(r *rig) {
			n := must(r.CreateNotify())
			r.ok(r.WaitNotify(n, r.a, 0))
			for range 1000 {
				if r.polls(r.QueryStream(r.a)) {
					r.t.Fatal("complete while held")
				}
			}
			r.ok(r.RecordNotify(n, r.b))
			r.ok(r.SynchronizeStream(r.a))
		}},
		{name: "a timeout on a stuck stream", run: func(r *rig) {
			r.ok(r.WaitNotify(must(r.CreateNotify()), r.a, 0))
			start := r.Now()
			r.fails(r.SynchronizeStreamTimeout(r.a, time.Minute), runtime.ErrStreamTimeout)
			if took := r.Now() - start; took != time.Minute {
				r.t.Errorf("took %v", took)
			}
		}},
		{name: "a timeout on slow work orders nothing", run: func(r *rig) {
			big := must(r.Malloc(8 << 30))
			r.ok(r.MemsetAsync(big, 8<<30, 1, 8<<30, r.a))
			r.fails(r.SynchronizeStreamTimeout(r.a, time.Millisecond), runtime.ErrStreamTimeout)
			r.holds(big, 0)
		}, kind: race, words: says("timed out")},
		{name: "a stream's own wait expires", run: func(r *rig) {
			r.ok(r.WaitNotify(must(r.CreateNotify()), r.a, 2*time.Second))
			r.set(r.dev, 9, r.a)
			r.fails(r.SynchronizeStreamTimeout(r.a, time.Second), runtime.ErrStreamTimeout)
			r.fails(r.SynchronizeStream(r.a), runtime.ErrWaitTimeout)
			r.holds(r.dev, 9)
		}},
		{name: "an abort frees the waiter", run: func(r *rig) {
			r.ok(r.WaitNotify(must(r.CreateNotify()), r.a, 0))
			r.set(r.dev, 9, r.a)
			r.Go(func() { check(errors.Join(r.SetDevice(0), r.AbortStream(r.a))) })
			r.fails(r.SynchronizeStream(r.a), runtime.ErrStreamAborted)
			r.ok(r.SynchronizeStream(r.a))
			r.holds(r.dev, 1)
		}},
		{name: "elapsed time", run: func(r *rig) {
			start, end := must(r.CreateEvent()), must(r.CreateEvent())
			r.fails(second(r.ElapsedTime(start, end)), runtime.ErrNeverRecorded)
			r.ok(r.RecordEvent(start, r.a))
			r.set(r.dev, 9, r.a)
			r.ok(r.RecordEvent(end, r.a))
			r.fails(second(r.ElapsedTime(start, end)), runtime.ErrNoTimestamp)
			r.ok(r.SynchronizeEvent(end))
			if d := must(r.ElapsedTime(start, end)); d <= 0 || d > r.Now() {
				r.t.Errorf("%v of %v elapsed", d, r.Now())
			}
		}},
	})
}

// serve starts a thread that runs the callbacks of a stream until Close.
func (r *rig) serve(s runtime.Stream) {
	r.ok(r.Subscribe(r.Go(func() {
		for !errors.Is(r.ProcessReport(20*time.Millisecond), runtime.ErrClosed) {
		}
	}), s))
}

func TestDeadlocks(t *testing.T) {
	const deadlock = runtime.KindDeadlock
	notify := func(r *rig, name string) runtime.Notify { return named(r, name, must(r.CreateNotify())) }
	play(t, []scenario{
		{name: "a circle", run: func(r *rig) {
			x, y := notify(r, "x"), notify(r, "y")
			r.ok(errors.Join(r.WaitNotify(x, r.a, 0), r.RecordNotify(y, r.a), r.WaitNotify(y, r.b, 0), r.RecordNotify(x, r.b)))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrDeadlock)
		}, kind: deadlock, words: says("the main thread waits for `a`; `a` waits at", "for `y`", "closes the circle")},
		{name: "a wait after a reset", run: func(r *rig) {
			e := must(r.CreateEventWithFlags(runtime.EventSync))
			r.ok(errors.Join(r.RecordEvent(e, r.a), r.ResetEvent(e, r.a), r.StreamWaitEvent(r.b, e)))
			r.fails(r.SynchronizeDevice(), runtime.ErrDeadlock)
		}, kind: deadlock, words: says("since it was reset")},
		{name: "records of a notify do not add up", run: func(r *rig) {
			n := notify(r, "n")
			r.ok(errors.Join(r.RecordNotify(n, r.a), r.RecordNotify(n, r.a), r.SynchronizeStream(r.a), r.WaitNotify(n, r.b, 0), r.WaitNotify(n, r.b, 0)))
			r.fails(r.DestroyStream(r.b), runtime.ErrDeadlock)
		}, kind: deadlock, words: says("was lost")},
		{name: "polling for ever, with sleeps and an idle thread", run: func(r *rig) {
			r.serve(r.b)
			r.ok(r.WaitNotify(notify(r, "n"), r.a, 0))
			var err error
			for err == nil {
				r.ok(r.Sleep(time.Millisecond))
				_, err = r.QueryStream(r.a)
			}
			r.fails(err, runtime.ErrDeadlock)
		}, kind: deadlock, words: says("keeps polling `a`", "`n`, which nothing records")},
		{name: "polling an event that nothing records", run: func(r *rig) {
			e := must(r.CreateEvent())
			var err error
			for err == nil {
				_, err = r.QueryEvent(e)
			}
		}, kind: deadlock, words: says("keeps polling event 0")},
		{name: "an idle callback thread hides nothing", run: func(r *rig) {
			r.serve(r.b)
			r.ok(r.WaitNotify(notify(r, "n"), r.a, 0))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrDeadlock)
		}, kind: deadlock},
		{name: "nor is it a deadlock during a long wait", run: func(r *rig) {
			r.serve(r.b)
			r.ok(r.Sleep(10 * time.Minute))
			r.ok(r.WaitNotify(notify(r, "n"), r.a, 0))
			r.fails(r.SynchronizeStreamTimeout(r.a, 10*time.Minute), runtime.ErrStreamTimeout)
		}},
		{name: "nobody runs the callback", run: func(r *rig) {
			r.ok(r.Subscribe(r.CurrentThread(), r.a))
			r.ok(r.LaunchCallback(func() error { return nil }, true, r.a))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrDeadlock)
		}, kind: deadlock, words: says("only the main thread can run")},
		{name: "a callback waits for its own stream", run: func(r *rig) {
			r.serve(r.a)
			ctx := must(r.CurrentContext())
			r.ok(r.LaunchCallback(func() error { return errors.Join(r.SetContext(ctx), r.SynchronizeStream(r.a)) }, true, r.a))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrDeadlock)
		}, kind: deadlock, words: says("inside its own callback")},
	})
}

func TestCallbacks(t *testing.T) {
	write := func(r *rig, p runtime.Ptr) func() error {
		return func() error { return r.Write(p, []byte{7, 7, 7, 7}) }
	}
	play(t, []scenario{
		{name: "a blocking one stands between its neighbours", run: func(r *rig) {
			r.serve(r.a)
			fresh, e := must(r.MallocHost(4)), must(r.CreateEvent())
			r.set(r.pin, 9, r.a)
			r.ok(r.LaunchCallback(func() error { r.holds(r.pin, 9); return write(r, fresh)() }, true, r.a))
			r.ok(errors.Join(r.CopyAsync(r.dev, fresh, 4, r.a), r.RecordEvent(e, r.a), r.StreamWaitEvent(r.b, e), r.CopyAsync(r.dev2, fresh, 4, r.b)))
			r.ok(r.SynchronizeStream(r.b))
			r.holds(r.dev, 7)
			r.holds(r.dev2, 7)
		}},
		{name: "a non-blocking one does not", run: func(r *rig) {
			r.serve(r.a)
			r.ok(r.LaunchCallback(write(r, r.pin), false, r.a))
			r.ok(r.CopyAsync(r.dev, r.pin, 4, r.a))
			r.ok(r.Sleep(time.Second))
		}, kind: race},
		{name: "work behind one still races with the host", run: func(r *rig) {
			r.serve(r.a)
			r.ok(r.LaunchCallback(func() error { return nil }, true, r.a))
			r.set(r.dev, 9, r.a)
			r.holds(r.dev, 1)
		}, kind: race},
		{name: "one that frees", run: func(r *rig) {
			r.serve(r.a)
			r.ok(r.LaunchCallback(func() error { return r.Free(r.dev) }, true, r.a))
			r.set(r.dev, 9, r.a)
			r.fails(r.SynchronizeStream(r.a), runtime.ErrTransferFault)
		}, kind: runtime.KindFreeInFlight},
		{name: "one that fails lets the stream go on", run: func(r *rig) {
			failure := errors.New("failure")
			r.fails(r.ProcessReport(time.Second), runtime.ErrThreadSubscribe)
			r.ok(r.Subscribe(r.CurrentThread(), r.a))
			r.fails(r.ProcessReport(time.Second), runtime.ErrReportTimeout)
			r.ok(r.LaunchCallback(func() error { return failure }, true, r.a))
			r.fails(r.ProcessReport(time.Second), failure)
			r.ok(r.SynchronizeStream(r.a))
			if f := r.Findings(); len(f) > 0 {
				r.t.Errorf("an idle loop gave %v", f)
			}
		}},
	})
}
