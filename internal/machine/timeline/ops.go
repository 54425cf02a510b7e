package timeline

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

// Call charges the host for a call that queues nothing, such as malloc or a
// poll that says "not ready".
func (m *Model) Call(c Call) {
	m.run(c, nil, &Step{Kind: HostCall, Cost: Cost{Host: m.latency(product.CallLatency)}}, Mark{})
}

// Copy copies n bytes. With a nil stream it is a blocking copy. A copy with a
// pageable end blocks too, after the stream's earlier tasks.
func (m *Model) Copy(c Call, s *Stream, dst, src Place, n int64) Mark {
	step := Step{Kind: Copy, Bytes: n}
	m.costCopy(&step, m.resident(dst), m.resident(src), s == nil)
	m.touch(&step, dst, n)
	m.touch(&step, src, n)
	return m.run(c, s, &step, Mark{})
}

// KernelCopy is a copy started by the kernel just queued on s, in call c. It
// follows the kernel and costs the host nothing.
func (m *Model) KernelCopy(c Call, s *Stream, dst, src Place, n int64) Mark {
	step := Step{Kind: Copy, Bytes: n, ByKernel: true}
	m.costCopy(&step, m.resident(dst), m.resident(src), false)
	step.Cost.Host, step.Cost.Blocks, step.Remedy = 0, false, NoRemedy
	m.touch(&step, dst, n)
	m.touch(&step, src, n)
	return m.run(c, s, &step, Mark{})
}

// Memset fills n bytes. With a nil stream it blocks.
func (m *Model) Memset(c Call, s *Stream, dst Place, n int64) Mark {
	step := Step{Kind: Memset, Bytes: n, Cost: m.costMemset(m.resident(dst), n, s == nil)}
	m.touch(&step, dst, n)
	return m.run(c, s, &step, Mark{})
}

// Reduce combines n bytes of src into dst, on the engine for copies within the device.
func (m *Model) Reduce(c Call, s *Stream, dst, src Place, n int64) Mark {
	step := Step{Kind: Reduce, Bytes: n}
	step.Cost = m.queued(m.copyEngine(s.device, CopyLocal), m.local(product.ReduceLatency, product.ReduceRate, n))
	step.Cost.Task += m.demand(dst, n, s.device) + m.demand(src, n, s.device)
	m.touch(&step, dst, n)
	m.touch(&step, src, n)
	return m.run(c, s, &step, Mark{})
}

// Kernel runs the function called name, which does ops operations in all.
// It does not keep views.
func (m *Model) Kernel(c Call, s *Stream, name string, ops int64, views []View) Mark {
	step := Step{Kind: Kernel, Name: name}
	m.costKernel(&step, s.device, ops, views)
	for _, v := range views {
		m.touch(&step, v.Place, v.Bytes)
	}
	return m.run(c, s, &step, Mark{})
}

// Prefetch moves n bytes of managed memory to a device, or to Host.
func (m *Model) Prefetch(c Call, s *Stream, at Place, n int64, device int) Mark {
	step := Step{Kind: Prefetch}
	m.costPrefetch(&step, at, n, device)
	m.touch(&step, at, n)
	return m.run(c, s, &step, Mark{})
}

// Attach hands a whole managed block to the host, or else to the devices. Only
// on an integrated product is there anything to do: the cache upkeep.
func (m *Model) Attach(c Call, s *Stream, block *Pages, toHost bool) Mark {
	step := Step{Kind: Attach, Cost: m.marker()}
	if m.profile.Integrated {
		to := s.device
		if toHost {
			to = Host
		}
		m.costPrefetch(&step, Place{Memory: Managed, Addr: block.base, Pages: block}, block.size, to)
	}
	return m.run(c, s, &step, Mark{})
}

// Record queues a task that moves nothing, and returns when s is past it: the
// record of an event or a notify, a reset, a callback's trigger.
func (m *Model) Record(c Call, s *Stream) Mark {
	return m.run(c, s, &Step{Kind: Record, Cost: m.marker()}, Mark{})
}

// Wait holds back the later tasks of s until the given moment.
func (m *Model) Wait(c Call, s *Stream, until Mark) Mark {
	return m.run(c, s, &Step{Kind: Wait, Cost: m.marker()}, until)
}

// Promise returns a moment that is not known yet, for a stream that waits on a
// record still to come or on a blocking callback. Fulfil supplies it.
func (m *Model) Promise() Mark { return Mark{promise: new(promise)} }

// Fulfil says that the promised moment is at, which may itself be unknown yet.
// Only the first call for a promise counts.
func (m *Model) Fulfil(promised, at Mark) { m.fulfil(promised.promise, at) }

// HostMark returns the host's present, to fulfil a promise that the host keeps,
// as when a blocking callback returns. It costs nothing.
func (m *Model) HostMark(c Call) Mark {
	return m.run(c, nil, &Step{Kind: HostCall}, Mark{})
}

// Sync blocks the host until all the given moments. Call it when the wait is
// over: a moment that is still unknown is ignored.
func (m *Model) Sync(c Call, until ...Mark) {
	step := Step{Kind: Sync, Cost: Cost{Host: m.latency(product.CallLatency), Wake: m.latency(product.SyncLatency)}}
	m.sync(&step, until)
	if m.recording != nil {
		for _, k := range until {
			m.recording.await(&step, k)
		}
		m.keep(c, &step)
	}
}

// Timeout blocks the host until t, in a wait that ends without its work.
func (m *Model) Timeout(c Call, t time.Duration) {
	m.run(c, nil, &Step{Kind: Sync, Cost: Cost{Host: max(min(t, endOfTime)-m.now, 0)}}, Mark{})
}

// Stall keeps the host in its last call until t, because the stream was full.
// A replay leaves stalls out: they end before the stream can run dry.
func (m *Model) Stall(t time.Duration) {
	if t <= m.now {
		return
	}
	m.now = t
	if r := m.recording; r != nil && !r.Measured && r.Dropped == 0 && r.count > 0 {
		last := r.Step(r.Last())
		last.Returned, last.Stalled = t, true
	}
}

// HostAccess notes that the script reads or writes n bytes. That takes time only
// if managed pages must come back, or the CPU has no cache for the memory.
// Advice uses it to tell a needed synchronize from an idle one.
func (m *Model) HostAccess(c Call, at Place, n int64) {
	m.hostUsed = true
	if d := m.costHostAccess(at, n); d > 0 {
		m.run(c, nil, &Step{Kind: HostAccess, Bytes: n, Cost: Cost{Host: d}}, Mark{})
	}
}

// HostDepends notes that the script uses a result of its last wait other than
// memory, such as the time of an event.
func (m *Model) HostDepends() { m.hostUsed = true }

// run schedules step, and records it if recording is on.
func (m *Model) run(c Call, s *Stream, step *Step, after Mark) Mark {
	step.Cost.Wake = m.latency(product.SyncLatency)
	r := m.recording
	if r == nil {
		return m.submit(s, step, 0, after)
	}
	if s != nil {
		step.Stream = s.index
	}
	r.await(step, after)
	end := m.submit(s, step, r.nextID(), after)
	m.keep(c, step)
	return end
}
