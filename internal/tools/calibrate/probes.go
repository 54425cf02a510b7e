package calibrate

import (
	"errors"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

func (r *rig) copier(dst, src backend.Ref) func(n int64) error {
	return func(n int64) error { return r.queue.Copy(dst, src, n) }
}

func (r *rig) reduce(n int64) error {
	return r.queue.Reduce(r.other, r.device, n, simd.Sum, dtype.Int32)
}

// marks comes first, since the time between two marks includes that of the second.
func (r *rig) marks() {
	r.mark = r.backToBack(0, func() error {
		m, err := r.queue.Mark(true)
		r.ReleaseMark(m)
		return err
	}) * runs / (runs + 1)
	r.set(product.EventLatency, r.mark/1e3, "")
}

func (r *rig) transfers() {
	r.setLine(product.H2DLatency, product.H2DRate, r.sweep(smallest, r.size, r.copier(r.device, r.pinned)))
	r.setLine(product.D2HLatency, product.D2HRate, r.sweep(smallest, r.size, r.copier(r.pinned, r.device)))
	r.setLine(product.MemsetLatency, product.MemsetRate, r.sweep(smallest, r.size, func(n int64) error { return r.queue.Fill(r.other, 1, n) }))
}

// duplex times an upload and a download together, against each alone.
func (r *rig) duplex() {
	var second backend.Queue
	r.do(func() (err error) {
		second, err = r.NewQueue(0)
		return err
	})
	n := r.size / 4
	upload := func() error { return r.queue.Copy(r.device, r.pinned, n) }
	download := func() error { return second.Copy(r.pinned.Add(n), r.other, n) }
	timed := func(copies ...func() error) float64 {
		return median(func() time.Duration {
			start := r.clock.Now()
			for _, queue := range copies {
				r.do(queue)
			}
			r.do(func() error { return errors.Join(r.queue.Sync(), second.Sync()) })
			return r.clock.Now() - start
		})
	}
	// While both run, each keeps this share. The longer one then ends at its full rate.
	up, down := timed(upload), timed(download)
	shorter, longer := min(up, down), max(up, down)
	share := shorter / max(timed(upload, download)-(longer-shorter), shorter)
	r.set(product.DuplexShare, max(100*share, 10), "")
}

// pageableCopies fits one line to the copies that one core stages, one to those that
// end before the staging is at full speed, and one each way to the rest. It changes
// over where they cross.
func (r *rig) pageableCopies() {
	upload, fullSpeed := r.copier(r.device, r.pageable), max(r.size/16, 2*oneCore)
	small := r.setLine(product.SmallPageableLatency, product.SmallPageableRate, r.sweep(4<<10, oneCore, upload))
	medium := r.setLine(product.MediumPageableLatency, product.MediumPageableRate, r.sweep(2*oneCore, max(fullSpeed/2, 4*oneCore), upload))
	large := r.setLine(product.PageableH2DLatency, product.PageableH2DRate, r.sweep(fullSpeed, r.size, upload))
	r.setLine(product.PageableD2HLatency, product.PageableD2HRate, r.sweep(fullSpeed, r.size, r.copier(r.pageable, r.device)))
	r.set(product.SmallPageableSize, min(small.crossing(medium), 2*oneCore)/(1<<20), "")
	r.set(product.MediumPageableSize, min(max(medium.crossing(large), float64(fullSpeed/2)), float64(fullSpeed))/(1<<20), "")
}

// localWork measures the tasks that a cache speeds up.
func (r *rig) localWork() {
	r.set(product.CacheSize, float64(r.Info().Cache)/(1<<20), "")
	copying := r.local(product.D2DLatency, product.D2DRate, 1, r.copier(r.other, r.device))
	reducing := r.local(product.ReduceLatency, product.ReduceRate, 1, r.reduce)
	r.set(product.CacheRate, 4/(copying.perByte+reducing.perByte), "") // the mean, for two ranges
}

// local takes the latency from sizes that fit the cache, and returns their line.
// It takes the rate, in which each byte counts the given times, from those that do not.
func (r *rig) local(latency, rate product.Quantity, times float64, task func(n int64) error) line {
	cached := fit(r.sweep(smallest, max(min(r.Info().Cache, r.size)/4, 2*smallest), task))
	r.set(latency, cached.latency/1e3, "")
	r.set(rate, times/slope(r.sweep(r.size/4, r.size, task), cached.latency), "")
	return cached
}

func (r *rig) hostCosts() {
	microseconds := func(trial func() time.Duration) float64 { return medianOf(hostTrials, trial) / 1e3 }
	tiny := func() error { return r.reduce(smallest) }
	queue := microseconds(func() time.Duration { return r.onHost(100, tiny) })
	r.set(product.QueueLatency, queue, "")

	// How much longer a short copy takes between two marks on a stream that was just
	// synchronized than on a busy one.
	n := min(oneCore, r.size)
	short := func() error { return r.queue.Copy(r.other, r.device, n) }
	idle := microseconds(func() time.Duration {
		r.do(r.queue.Sync)
		return r.onDevice(1, short)
	})
	start := max(idle-queue-r.backToBack(n, short)/1e3, 0)
	r.set(product.StartLatency, start, "")

	// What a round trip takes beyond the queueing, the start and the task itself.
	roundTrip := microseconds(func() time.Duration {
		return r.onHost(20, func() error { r.do(tiny); return r.queue.Sync() })
	})
	r.set(product.SyncLatency, roundTrip-queue-start-r.profile.Value(product.ReduceLatency), "")

	hostCopy := func(block backend.Ref) float64 {
		half := r.size / 2
		return float64(half) / median(func() time.Duration {
			return r.onHost(1, func() error { return r.queue.Copy(block, block.Add(half), half) })
		})
	}
	r.set(product.HostRate, hostCopy(r.pageable), "")
	r.set(product.HostPinnedRate, hostCopy(r.pinned), "")
}

// squaring returns the kernel dst[i] = src[i] over float32, but for a loop in
// between that squares the value the given number of times, if any.
func squaring(turns int64) *ir.Kernel {
	const i, value, left, count = 0, 3, 4, 5
	k := &ir.Kernel{
		Params: []ir.Param{{View: true, Elem: dtype.Float32, Writes: true}, {View: true, Elem: dtype.Float32, Reads: true}},
		Regs:   []ir.Register{value: {Float: true}, count: {Const: true, Value: ir.Int(turns)}, count + 1: {}},
		Code:   []ir.Instr{{Op: ir.Load, Dst: value, B: i, Arg: 1}},
	}
	if turns > 0 {
		k.Code = append(k.Code,
			ir.Instr{Op: ir.Move, Dst: left, A: count},
			ir.Instr{Op: ir.FMul, Dst: value, A: value, B: value},
			ir.Instr{Op: ir.Next, Dst: count + 1, A: left, B: count, Arg: 2})
	}
	k.Code = append(k.Code, ir.Instr{Op: ir.Store, A: value, B: i}, ir.Instr{Op: ir.Return})
	return k
}

func launch(k *ir.Kernel, dst, src backend.Ref, size int64) *backend.Launch {
	n := size / 4
	return &backend.Launch{
		Kernel: k, N: n, Args: []ir.Value{ir.Int(n), ir.Int(n)},
		Views: []backend.View{{Ref: dst, Size: size}, {Ref: src, Size: size}},
	}
}

func (r *rig) timeLaunch(l *backend.Launch) float64 {
	return median(func() time.Duration { return r.onDevice(1, func() error { return r.queue.Launch(l) }) })
}

// readRate returns how fast a kernel reads memory that is far slower than its own.
func (r *rig) readRate(src backend.Ref) float64 {
	return float64(r.size/4) / r.timeLaunch(launch(squaring(0), r.other, src, r.size/4))
}

func (r *rig) kernels() {
	copier := squaring(0)
	r.local(product.KernelLatency, product.MemoryRate, 2, func(n int64) error {
		return r.queue.Launch(launch(copier, r.other, r.device, n))
	})
	r.set(product.MappedRate, r.readRate(r.pinned), "")

	busy := launch(squaring(200), r.other, r.device, r.size/16)
	r.set(product.ComputeRate, float64(busy.Kernel.Traffic(busy.N, busy.Args).Ops)/r.timeLaunch(busy), "")
}

// managed times a kernel that reads pages which the host has just written.
func (r *rig) managed() {
	copier, largest := squaring(0), r.size/16
	block := r.alloc(backend.Managed, 0, largest)
	var samples []sample
	for n := largest / 256; n <= largest; n *= 2 {
		samples = append(samples, sample{float64(n), median(func() time.Duration {
			r.do(func() error { return r.Write(block, make([]byte, n)) })
			return r.onDevice(1, func() error { return r.queue.Launch(launch(copier, r.other, block, n)) })
		})})
	}
	r.setLine(product.ManagedLatency, product.ManagedRate, samples)
}

func (r *rig) peer() {
	if r.profile.Devices < 2 || !r.CanAccessPeer(0, 1) {
		return
	}
	remote := r.alloc(backend.Device, 1, r.size)
	r.do(func() error { return r.SetPeerAccess(0, 1, true) })
	r.setLine(product.PeerLatency, product.PeerRate, r.sweep(smallest, r.size, r.copier(remote, r.device)))
	r.set(product.RemoteRate, r.readRate(remote), "")
}
