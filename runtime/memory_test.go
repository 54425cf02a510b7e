package runtime_test

import (
	"errors"
	"math"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/vmem"
	"github.com/aclsh/aclsh/runtime"
)

const refused = runtime.ErrInvalidValue

func TestBadPointers(t *testing.T) {
	read := func(p func(*rig) runtime.Ptr, n int) func(*rig) {
		return func(r *rig) { r.fails(r.Memcpy(r.pin, -1, p(r), n, runtime.DeviceToHost), refused); r.holds(r.pin, 3) }
	}
	at := func(p runtime.Ptr) func(*rig) runtime.Ptr { return func(*rig) runtime.Ptr { return p } }
	dev := func(offset int) func(*rig) runtime.Ptr {
		return func(r *rig) runtime.Ptr { return r.dev + runtime.Ptr(offset) }
	}
	const wild, bounds, stale, badFree = runtime.KindInvalidPointer, runtime.KindOutOfBounds, runtime.KindUseAfterFree, runtime.KindInvalidFree
	play(t, []scenario{
		{name: "1", run: read(at(1), 4), kind: wild},
		{name: "-1", run: read(at(math.MaxUint64), 4), kind: wild},
		{name: "2^63-1", run: read(at(math.MaxInt64), 4), kind: wild},
		{name: "a handle", run: read(func(r *rig) runtime.Ptr { return runtime.Ptr(r.a) }, 4), kind: wild, words: says("`a`, is a stream")},
		{name: "just before", run: read(dev(-8), 4), kind: wild, words: says("8 bytes before `dev`")},
		{name: "an offset in the wrong unit", run: read(dev(4*size), 4), kind: wild, words: says("768 bytes past the end of `dev`")},
		{name: "one byte too many", run: read(dev(1), size), kind: bounds, words: says("bytes 1-256 of `dev`")},
		{name: "at the end", run: read(dev(size), 1), kind: bounds},
		{name: "a count that overflows", run: read(dev(0), -1), kind: bounds},
		{name: "rows that overflow", run: func(r *rig) {
			r.fails(r.Memcpy2D(r.dev, r.pin, runtime.Rect{DstPitch: 1 << 62, SrcPitch: 1, Width: 1, Height: 5}, runtime.HostToDevice), refused)
		}, kind: bounds},
		{name: "elements, not bytes", run: func(r *rig) {
			r.fails(r.Copy(must(r.Malloc(size/4)), r.pin, size), refused)
		}, kind: bounds, words: says("64 elements of 4 bytes")},
		{name: "stale after a like allocation", run: func(r *rig) {
			r.ok(r.Free(r.dev))
			must(r.Malloc(size))
			read(dev(0), 4)(r)
		}, kind: stale, words: says("freed here", "allocated here")},
		{name: "stale after many", run: func(r *rig) {
			r.ok(r.Free(r.dev))
			for range 10_000 {
				r.ok(r.Free(must(r.Malloc(size))))
			}
			r.ok(r.Memset(r.pin, size, 3, size))
			read(dev(0), 4)(r)
		}, kind: stale},
		{name: "a double free", run: func(r *rig) { r.ok(r.Free(r.dev)); r.fails(r.Free(r.dev), refused) }, kind: badFree, words: says("already freed")},
		{name: "an interior free", run: func(r *rig) { r.fails(r.Free(r.dev+8), refused); r.holds(r.dev, 1) }, kind: badFree},
		{name: "the host's free", run: func(r *rig) { r.fails(r.FreeHost(r.dev), refused) }, kind: badFree, words: says("call Free(dev)")},
		{name: "the device's free", run: func(r *rig) { r.ok(r.Free(r.pin)) }, kind: badFree, words: says("call FreeHost(pin)")},
		{name: "a free in flight", run: func(r *rig) {
			r.ok(r.CopyAsync(r.dev, r.pin, size, r.a))
			r.ok(r.FreeHost(r.pin))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrTransferFault)
			r.ok(r.SynchronizeStream(r.a))
			r.holds(r.dev, 1)
		}, kind: runtime.KindFreeInFlight, words: says("`pin` is freed while a copy", "on CUDA")},
		{name: "an unregister in flight", product: "h200", run: func(r *rig) {
			p := r.Wrap(make([]byte, 2*size))
			r.set(must(r.HostRegister(p+size, size)), 9, r.a)
			r.fails(second(r.HostRegister(p, size+1)), runtime.ErrAlreadyRegistered)
			r.fails(r.HostUnregister(p), runtime.ErrNotRegistered)
			r.ok(r.HostUnregister(p + size))
		}, kind: runtime.KindFreeInFlight, words: says("unregistered")},
		{name: "the host reads the device", run: func(r *rig) {
			r.fails(second(bridge.Of(r.System).HostMemory.ReadHost(uint64(r.dev), 4)), refused)
		}, kind: wild, words: says("the host cannot reach device memory: the address is in `dev`")},
	})
}

func TestBadTransfers(t *testing.T) {
	remote := func(r *rig) runtime.Ptr {
		r.ok(r.SetDevice(1))
		p := named(r, "remote", must(r.Malloc(size)))
		r.ok(errors.Join(r.Memset(p, size, 5, size), r.SetDevice(0)))
		return p
	}
	sum := func(r *rig, dst, src runtime.Ptr, n int) error {
		return r.ReduceAsync(dst, src, n, runtime.Sum, runtime.Float32, r.a)
	}
	const blank = runtime.KindUninitialized
	play(t, []scenario{
		{name: "overlap", run: func(r *rig) { r.fails(r.Copy(r.dev+8, r.dev, 16), refused) }, kind: runtime.KindOverlap, words: says("bytes 8-15")},
		{name: "rows of one block that only interleave", product: "h200", run: func(r *rig) {
			r.ok(r.Memcpy2D(r.dev+8, r.dev, runtime.Rect{DstPitch: 16, SrcPitch: 16, Width: 8, Height: 4}, runtime.DeviceToDevice))
		}},
		{name: "a reduce of a block with itself", run: func(r *rig) { r.ok(sum(r, r.dev, r.dev, size)) }},
		{name: "a ragged count", run: func(r *rig) { r.fails(sum(r, r.dev, r.dev2, 6), refused) }, kind: runtime.KindPartialElement, words: says("pass 24")},
		{name: "a reduce of host memory", run: func(r *rig) { r.fails(sum(r, r.dev, r.pin, 8), refused) }, kind: runtime.KindInvalidPointer},
		{name: "a reduce of a peer's memory", run: func(r *rig) {
			r.ok(r.EnablePeerAccess(1))
			r.fails(sum(r, r.dev, remote(r), 8), refused)
		}, kind: runtime.KindWrongDevice},
		{name: "a peer copy", run: func(r *rig) {
			p := remote(r)
			r.fails(r.Copy(r.dev, p, size), refused)
			r.ok(r.EnablePeerAccess(1))
			r.ok(r.Copy(r.dev, p, size))
			r.holds(r.dev, 5)
		}, kind: runtime.KindWrongDevice, words: says("call EnablePeerAccess(1)")},
		{name: "a peer copy on the A3", product: "a3", run: func(r *rig) { r.ok(r.Copy(r.dev, remote(r), size)) }},
		{name: "the wrong kind", run: func(r *rig) {
			r.ok(r.Memcpy(r.dev, size, r.pin, size, runtime.DeviceToHost))
			r.holds(r.dev, 3)
		}, kind: runtime.KindMismatch, words: says("pass HostToDevice")},
		{name: "the wrong kind with pageable memory", run: func(r *rig) {
			r.fails(r.MemcpyAsync(r.dev, size, r.Wrap(make([]byte, size)), size, runtime.DeviceToHost, r.a), refused)
		}, kind: runtime.KindMismatch},
		{name: "an unaligned queued copy", run: func(r *rig) { r.ok(r.CopyAsync(r.dev+4, r.pin, 4, r.a)) }, kind: runtime.KindPortability},
		{name: "MAX on a SUM-only product", product: "training", run: func(r *rig) {
			r.ok(r.ReduceAsync(r.dev, r.dev2, size, runtime.Max, runtime.Float32, r.a))
			r.ok(r.SynchronizeStream(r.a))
			r.holds(r.dev, 2)
		}, kind: runtime.KindPortability},
		{name: "copying blank padding", run: func(r *rig) {
			p := must(r.Malloc(size))
			r.ok(errors.Join(r.Memset(p, size, 9, 100), r.Copy(r.pin, p, size)))
			r.holds(r.pin, 9)
		}},
		{name: "reading it", run: func(r *rig) {
			p := named(r, "p", must(r.Malloc(size)))
			r.ok(errors.Join(r.Memset(p, size, 9, size/4), r.Copy(r.pin, p, size), r.Read(make([]byte, size), r.pin)))
		}, kind: blank, words: says("bytes 64-255 of `pin`, a copy of bytes of `p`", "copied here", "in elements")},
		{name: "a blank destination of a reduce", run: func(r *rig) { r.ok(sum(r, must(r.Malloc(size)), r.dev, size)) },
			kind: blank, words: says("reads its destination too")},
	})
}

func TestKernels(t *testing.T) {
	launch := func(r *rig, v runtime.View, n int, s runtime.Stream) error {
		return r.Launch(runtime.Kernel{Name: "mark", Views: []runtime.View{v}, Func: func(i int, v [][]byte) { v[0][i] = 7 }}, n, s)
	}
	managed := func(r *rig) runtime.Ptr { return named(r, "m", must(r.MallocManaged(size, runtime.OwnerHost))) }
	const wild = runtime.KindInvalidPointer
	play(t, []scenario{
		{name: "an index out of range", run: func(r *rig) {
			var told []runtime.Exception
			r.SetExceptionCallback(func(e runtime.Exception) error { told = append(told, e); return nil })
			r.ok(launch(r, runtime.Out(r.dev, 4), 5, r.a))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrKernelFault)
			r.holds(r.dev+4, 1)
			if len(told) != 1 || told[0].Code != runtime.ErrKernelFault || told[0].Thread != r.CurrentThread() {
				r.t.Errorf("the callback heard %v", told)
			}
		}, kind: runtime.KindOutOfBounds, words: says("kernel `mark` at i = 4", "memory_test.go", "launched here")},
		{name: "stop on failure", run: func(r *rig) {
			r.ok(r.SetStopOnFailure(r.a, true))
			r.ok(launch(r, runtime.Out(r.dev, 4), 5, r.a))
			r.set(r.dev2, 9, r.a)
			r.fails(r.SynchronizeStream(r.a), runtime.ErrKernelFault)
			r.fails(r.CopyAsync(r.pin, r.dev, 4, r.b), runtime.ErrKernelFault)
			r.holds(r.dev2, 2)
		}, kind: runtime.KindOutOfBounds},
		{name: "a host address", product: "h200", run: func(r *rig) { r.fails(launch(r, runtime.Out(r.pin, 4), 4, r.a), refused) },
			kind: wild, words: says("HostDevicePointer")},
		{name: "blank input", run: func(r *rig) { r.ok(launch(r, runtime.InOut(must(r.Malloc(4)), 4), 4, r.a)) }, kind: runtime.KindUninitialized},
		{name: "managed memory on a card has no owner", run: func(r *rig) {
			m := managed(r)
			r.ok(errors.Join(r.PrefetchAsync(m, size, 0, r.a), launch(r, runtime.Out(m, 4), 4, r.a), r.SynchronizeStream(r.a)))
			r.holds(m, 7)
		}},
		{name: "a free overtakes a prefetch", run: func(r *rig) {
			m := managed(r)
			r.ok(errors.Join(r.PrefetchAsync(m, size, 0, r.a), r.Write(m, []byte{1}), r.Free(m)))
		}, kind: runtime.KindFreeInFlight},
		{name: "a Jetson hands it back and forth", product: "jetson-xavier", run: func(r *rig) {
			m := managed(r)
			r.ok(errors.Join(r.AttachAsync(m, runtime.OwnerDevices, r.a), launch(r, runtime.Out(m, 4), 4, r.a),
				r.AttachAsync(m, runtime.OwnerHost, r.a), r.SynchronizeStream(r.a)))
			r.holds(m, 7)
		}},
		{name: "the device still holds it", product: "jetson-xavier", run: func(r *rig) {
			m := managed(r)
			r.ok(errors.Join(r.AttachAsync(m, runtime.OwnerDevices, r.a), r.SynchronizeStream(r.a), r.Write(m, []byte{1})))
		}, kind: wild, words: says("`m`, a managed block that the device holds")},
		{name: "the attach is on another stream", product: "jetson-xavier", run: func(r *rig) {
			m := managed(r)
			r.ok(errors.Join(r.AttachAsync(m, runtime.OwnerDevices, r.b), launch(r, runtime.Out(m, 4), 4, r.a)))
			r.fails(r.SynchronizeStream(r.a), runtime.ErrKernelFault)
		}, kind: wild, words: says("the host holds until the attach", "SynchronizeStream(b)")},
	})
}

func TestMemoryIsSparseAndCapped(t *testing.T) {
	const huge = 60 << 30
	r := newRig(t, runtime.Config{MaxMemory: 64 << 20})
	p := must(r.Malloc(huge))
	r.fails(second(r.Malloc(huge)), runtime.ErrNoMemory)
	r.ok(r.Memset(p+huge-16, 16, 9, 16))
	r.holds(p+huge-4, 9)
	if _, ok := errors.AsType[*vmem.LimitError](r.Memset(p, huge, 1, huge)); !ok {
		t.Error("filling it did not meet the limit")
	}
	r.ok(r.Free(p))
	r.ok(r.Free(must(r.Malloc(huge))))
	r.found("")
}

func TestExposedBytesAreTakenBack(t *testing.T) {
	r := newRig(t, runtime.Config{})
	rt := bridge.Of(r.System)
	data, base, err := rt.HostMemory.Expose(uint64(r.pin+8), 4)
	r.ok(err)
	var last byte
	rt.Wiring.SetHooks(bridge.Hooks{Releasing: func(at uint64) { last = data[at-base] }})
	r.ok(r.Memset(r.pin, 1, 9, 1))
	r.ok(r.FreeHost(r.pin))
	if last != 9 || len(data) != size {
		t.Errorf("the hook saw %d of %d bytes", last, len(data))
	}
	rt.HostMemory.Touch(base, 1, false)
	r.found(runtime.KindUseAfterFree)
}
