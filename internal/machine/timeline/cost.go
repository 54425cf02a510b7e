package timeline

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

// A Cost is what an operation asks of the host and the engines.
type Cost struct {
	Host  time.Duration // spent in the call before the task can start
	Start time.Duration // and then until an engine can have it
	Task  time.Duration
	Wake  time.Duration // from the end of the task until a blocked host goes on
	// A kernel that reaches outside its device also holds a link, for the
	// first LinkTime of its run.
	LinkTime     time.Duration
	Engine, Link Engine
	// Slowdown is the time that a copy to or from the host loses for each unit of
	// time that it overlaps with copies the other way, which share its link.
	Slowdown float32
	Blocks   bool // the host waits for the task
}

// A Route says between which memories a copy or prefetch goes.
type Route uint8

// The routes.
const (
	NoRoute Route = iota
	HostToHost
	HostToDevice
	DeviceToHost
	PageableToDevice
	DeviceToPageable
	WithinDevice
	BetweenDevices
)

func (r Route) String() string {
	return [...]string{"", "H2H", "H2D", "D2H", "H2D pageable", "D2H pageable", "D2D", "peer"}[r]
}

// A Remedy is a change of memory that would make an operation cheaper.
type Remedy uint8

// The remedies.
const (
	NoRemedy        Remedy = iota
	PinMemory              // copy from or to pinned memory
	CopyMapped             // copy mapped memory to the device once
	CopyRemote             // copy another device's memory here once
	PrefetchManaged        // prefetch rather than fault
)

func (m *Model) latency(q product.Quantity) time.Duration {
	return time.Duration(m.profile.Value(q) * 1e3)
}

// at returns the time that n bytes or operations take at a rate. One GB/s is
// one byte per nanosecond.
func (m *Model) at(rate product.Quantity, n int64) time.Duration {
	if d := float64(n) / m.profile.Value(rate); d < float64(longestTask) {
		return time.Duration(d)
	}
	return longestTask
}

func (m *Model) transfer(latency, rate product.Quantity, n int64) time.Duration {
	return m.latency(latency) + m.at(rate, n)
}

// local is transfer for a task between two ranges of one device, which are
// taken to be in its cache as far as they fit.
func (m *Model) local(latency, rate product.Quantity, n int64) time.Duration {
	d, both, cache := m.at(rate, n), 2*float64(n), m.profile.Value(product.CacheSize)*(1<<20)
	if both < cache {
		hits := min(2-2*both/cache, 1)
		d -= time.Duration(hits * float64(max(d-m.at(product.CacheRate, 2*n), 0)))
	}
	return m.latency(latency) + d
}

// staged is transfer for a copy with a pageable end.
func (m *Model) staged(latency, rate product.Quantity, n int64) time.Duration {
	switch mib := float64(n) / (1 << 20); {
	case mib < m.profile.Value(product.SmallPageableSize):
		latency, rate = product.SmallPageableLatency, product.SmallPageableRate
	case mib < m.profile.Value(product.MediumPageableSize):
		latency, rate = product.MediumPageableLatency, product.MediumPageableRate
	}
	return m.transfer(latency, rate, n)
}

// queued returns the cost of a task that the host only queues.
func (m *Model) queued(e Engine, d time.Duration) Cost {
	cost := Cost{Host: m.latency(product.QueueLatency), Task: d, Engine: e}
	if e.Unit != NoUnit {
		cost.Start = m.latency(product.StartLatency)
	}
	return cost
}

// marker returns the cost of a task that needs no engine.
func (m *Model) marker() Cost { return m.queued(Engine{}, m.latency(product.EventLatency)) }

// copyEngine returns the engine that does the work of unit on this product.
func (m *Model) copyEngine(device int, unit Unit) Engine {
	switch engines := m.profile.Count(product.CopyEngines); {
	case engines == 1:
		unit = CopyAny
	case engines == 2 && unit == CopyLocal:
		unit = CopyIn
	}
	return Engine{Unit: unit, Device: int16(device)}
}

// direct returns how a DMA engine moves n bytes between two sides, each a
// device or Host with pinned memory.
func (m *Model) direct(to, from int, n int64) (Route, Engine, time.Duration) {
	switch {
	case to == Host && from == Host:
		return HostToHost, Engine{}, m.at(product.HostRate, n)
	case from == Host:
		return HostToDevice, m.copyEngine(to, CopyIn), m.transfer(product.H2DLatency, product.H2DRate, n)
	case to == Host:
		return DeviceToHost, m.copyEngine(from, CopyOut), m.transfer(product.D2HLatency, product.D2HRate, n)
	case to == from:
		return WithinDevice, m.copyEngine(to, CopyLocal), m.local(product.D2DLatency, product.D2DRate, n)
	}
	link := Engine{Unit: PeerLink, Device: int16(from), Peer: int16(to)}
	return BetweenDevices, link, m.transfer(product.PeerLatency, product.PeerRate, n)
}

// side returns the device that holds p, or Host.
func (p Place) side() int {
	if p.Memory == Device {
		return p.Device
	}
	return Host
}

func (m *Model) costCopy(step *Step, dst, src Place, blocking bool) {
	route, engine, d := m.direct(dst.side(), src.side(), step.Bytes)
	step.Route, step.Cost = route, m.queued(engine, d)
	step.Cost.Blocks = blocking
	if (route == HostToDevice || route == DeviceToHost) && engine.Unit != CopyAny {
		step.Cost.Slowdown = float32(100/m.profile.Value(product.DuplexShare) - 1)
	}
	switch {
	case route == HostToHost && blocking:
		step.Cost = Cost{Host: m.latency(product.CallLatency) + d}
	case route == HostToDevice && src.Memory == Pageable:
		stage(step, PageableToDevice, m.staged(product.PageableH2DLatency, product.PageableH2DRate, step.Bytes))
	case route == DeviceToHost && dst.Memory == Pageable:
		stage(step, DeviceToPageable, m.staged(product.PageableD2HLatency, product.PageableD2HRate, step.Bytes))
	}
}

// stage turns a pinned copy into one that the CPU feeds through a staging buffer.
func stage(step *Step, route Route, d time.Duration) {
	step.Remedy, step.Remedied = PinMemory, step.Cost.Task
	step.Route, step.Cost.Task, step.Cost.Blocks = route, d, true
}

func (m *Model) costMemset(dst Place, n int64, blocking bool) Cost {
	var cost Cost
	switch {
	case dst.Memory == Device:
		cost = m.queued(m.copyEngine(dst.Device, CopyLocal), m.transfer(product.MemsetLatency, product.MemsetRate, n))
	case blocking:
		return Cost{Host: m.latency(product.CallLatency) + m.at(product.HostRate, n)}
	default:
		cost = m.queued(Engine{}, m.transfer(product.MemsetLatency, product.HostRate, n))
	}
	cost.Blocks = blocking
	return cost
}

// costKernel charges a kernel its start, the managed pages it must wait for, and
// the longer of its arithmetic and its memory traffic, which overlap.
func (m *Model) costKernel(step *Step, device int, ops int64, views []View) {
	var traffic, stalls, gain, bestGain time.Duration
	step.Cost = m.queued(Engine{Unit: Compute, Device: int16(device)}, 0)
	for _, v := range views {
		if v.Read+v.Written == 0 {
			continue
		}
		u := m.costView(v, device)
		step.Bytes += u.bytes
		traffic = min(traffic+u.traffic, longestTask)
		stalls += u.stall
		if u.link == step.Cost.Link {
			step.Cost.LinkTime = min(step.Cost.LinkTime+u.linkTime, longestTask)
		} else if u.linkTime > step.Cost.LinkTime {
			step.Cost.Link, step.Cost.LinkTime = u.link, u.linkTime
		}
		gain += max(u.gain, 0)
		if u.gain > bestGain {
			step.Remedy, bestGain = u.remedy, u.gain
		}
	}
	start, arithmetic := m.latency(product.KernelLatency), m.at(product.ComputeRate, ops)
	step.Cost.Task = start + stalls + max(traffic, arithmetic)
	step.Remedied = max(step.Cost.Task-gain, start+arithmetic)
}

// viewCost is one view's share of a kernel's cost.
type viewCost struct {
	bytes          int64 // that cross to the memory
	traffic, stall time.Duration
	link           Engine
	linkTime       time.Duration
	remedy         Remedy
	gain           time.Duration // what the remedy would save
}

func (m *Model) costView(v View, device int) viewCost {
	if v.Touched > 0 {
		v.Bytes = min(v.Bytes, v.Touched)
	}
	v.Read, v.Written = min(v.Read, mostTraffic), min(v.Written, mostTraffic)
	read, written := min(v.Read, v.Bytes), min(v.Written, v.Bytes)
	cached := viewCost{bytes: read + written, traffic: m.at(product.MemoryRate, read+written)}
	if v.Memory == Managed {
		return m.costManagedView(v, device, cached)
	}
	owner := v.side()
	if owner == device {
		return cached
	}

	// Nothing caches mapped or remote memory, so every access crosses.
	rate, remedy := product.RemoteRate, CopyRemote
	if owner == Host {
		rate, remedy = product.MappedRate, CopyMapped
	}
	u := viewCost{bytes: v.Read + v.Written, traffic: m.at(rate, v.Read+v.Written), remedy: remedy}
	_, in, copyIn := m.direct(device, owner, v.Bytes)
	_, out, copyOut := m.direct(owner, device, v.Bytes)
	u.gain = u.traffic - cached.traffic
	if read > 0 {
		u.gain -= copyIn + m.latency(product.QueueLatency)
	}
	if written > 0 {
		u.gain -= copyOut + m.latency(product.QueueLatency)
	}
	if !m.profile.Integrated {
		u.link, u.linkTime = in, u.traffic
		if v.Written > v.Read {
			u.link = out
		}
	}
	return u
}

func (m *Model) costHostAccess(at Place, n int64) time.Duration {
	if at.Memory == Pinned {
		return max(m.at(product.HostPinnedRate, n)-m.at(product.HostRate, n), 0)
	}
	return m.demand(at, n, Host)
}
