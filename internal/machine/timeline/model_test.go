package timeline

import (
	"math"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

const (
	us = time.Microsecond
	mb = 1_000_000
)

var (
	pinned   = Place{Memory: Pinned}
	pageable = Place{Memory: Pageable}
	dev0     = Place{Memory: Device}
	dev1     = Place{Memory: Device, Device: 1}
	call     = Call{Name: "test"}
)

// ideal returns a model with no latencies and round rates, for sums done by eye:
// a megabyte takes 100 us over the host link, and 10 us in device memory.
func ideal(edits ...func(*product.Profile)) *Model {
	p, _ := product.Builtin("a2")
	p.Figures = [product.NumQuantities]product.Figure{}
	for q, v := range map[product.Quantity]float64{
		product.CopyEngines: 3, product.DuplexShare: 100, product.H2DRate: 10, product.D2HRate: 10, product.PageableH2DRate: 5, product.PageableD2HRate: 4,
		product.HostRate: 8, product.HostPinnedRate: 8, product.D2DRate: 50, product.PeerRate: 20, product.MemsetRate: 100,
		product.ReduceRate: 25, product.ComputeRate: 1000, product.MemoryRate: 100, product.MappedRate: 10,
		product.RemoteRate: 20, product.ManagedRate: 2,
	} {
		p.Figures[q].Value = v
	}
	for _, edit := range edits {
		edit(p)
	}
	return New(p)
}

func with(q product.Quantity, v float64) func(*product.Profile) {
	return func(p *product.Profile) { p.Figures[q].Value = v }
}

func integrated(p *product.Profile) { p.Integrated = true }

func endsAt(t *testing.T, k Mark, want time.Duration) {
	t.Helper()
	if got, known := k.Time(); !known || got != want {
		t.Errorf("ends at %v (known: %v), want %v", got, known, want)
	}
}

func hostAt(t *testing.T, m *Model, want time.Duration) {
	t.Helper()
	if m.Now() != want {
		t.Errorf("the host is at %v, want %v", m.Now(), want)
	}
}

func reads(p Place, times int64) []View { return []View{{Place: p, Bytes: mb, Read: times * mb}} }

func TestCopyRoutes(t *testing.T) {
	for name, c := range map[string]struct {
		dst, src   Place
		task, host time.Duration
	}{
		"pinned in":    {dev0, pinned, 100 * us, 0},
		"pinned out":   {pinned, dev0, 100 * us, 0},
		"pageable in":  {dev0, pageable, 200 * us, 200 * us},
		"pageable out": {pageable, dev0, 250 * us, 250 * us},
		"local":        {dev0, dev0, 20 * us, 0},
		"peer":         {dev0, dev1, 50 * us, 0},
		"host":         {pinned, pinned, 125 * us, 0},
	} {
		t.Run(name, func(t *testing.T) {
			m := ideal()
			endsAt(t, m.Copy(call, m.NewStream(0, ""), c.dst, c.src, mb), c.task)
			hostAt(t, m, c.host)

			m = ideal()
			m.Copy(call, nil, c.dst, c.src, mb)
			hostAt(t, m, c.task)
		})
	}
}

func TestACacheSpeedsUpWhatFits(t *testing.T) {
	for n, want := range map[int64]time.Duration{mb: 10 * us, 3 * mb: 75 * us, 4 * mb: 160 * us} {
		m := ideal(with(product.CacheSize, 8.0*mb/(1<<20)), with(product.CacheRate, 200))
		endsAt(t, m.Reduce(call, m.NewStream(0, ""), dev0, dev0, n), want)
	}
}

func TestSmallPageableCopiesHaveTheirOwnRate(t *testing.T) {
	for n, want := range map[int64]time.Duration{mb: 500 * us, 3 * mb: 600 * us} {
		m := ideal(with(product.SmallPageableSize, 2), with(product.SmallPageableRate, 2))
		endsAt(t, m.Copy(call, nil, dev0, pageable, n), want)
	}
}

func TestLatenciesAddUp(t *testing.T) {
	m := ideal(with(product.QueueLatency, 3), with(product.H2DLatency, 8), with(product.SyncLatency, 5), with(product.CallLatency, 1))
	s := m.NewStream(0, "")
	endsAt(t, m.Copy(call, s, dev0, pinned, mb), 111*us)
	endsAt(t, m.KernelCopy(call, s, dev0, dev0, mb), 131*us)
	hostAt(t, m, 3*us)
	m.Timeout(call, 50*us)
	hostAt(t, m, 50*us)
	m.Sync(call, s.Tail())
	hostAt(t, m, 136*us)
	m.Sync(call, s.Tail())
	hostAt(t, m, 137*us)
}

func TestEnginesDecideOverlap(t *testing.T) {
	for engines, want := range map[float64][3]time.Duration{
		3: {200 * us, 100 * us, 40 * us},
		2: {200 * us, 100 * us, 240 * us},
		1: {200 * us, 300 * us, 340 * us},
	} {
		m := ideal(with(product.CopyEngines, engines))
		m.Copy(call, m.NewStream(0, ""), dev0, pinned, mb)
		endsAt(t, m.Copy(call, m.NewStream(0, ""), dev0, pinned, mb), want[0])
		endsAt(t, m.Copy(call, m.NewStream(0, ""), pinned, dev0, mb), want[1])
		endsAt(t, m.Reduce(call, m.NewStream(0, ""), dev0, dev0, mb), want[2])
		endsAt(t, m.Kernel(call, m.NewStream(0, ""), "k", 0, reads(dev0, 1)), 10*us)
		endsAt(t, m.Memset(call, m.NewStream(1, ""), dev1, mb), 10*us)
	}
}

func TestATaskThatIsReadyOvertakesOneThatIsNot(t *testing.T) {
	m := ideal()
	slow := m.NewStream(0, "")
	m.Kernel(call, slow, "k", 500*mb, nil)
	endsAt(t, m.Copy(call, slow, pinned, dev0, mb), 600*us)
	endsAt(t, m.Copy(call, m.NewStream(0, ""), pinned, dev0, mb), 100*us)
	endsAt(t, m.Copy(call, m.NewStream(0, ""), pinned, dev0, 5*mb), 1100*us) // too long for the gap
}

func TestOnlyCachedMemoryForgivesRepeatedReads(t *testing.T) {
	for _, c := range []struct {
		at          Place
		once, eight time.Duration
	}{{dev0, 10 * us, 10 * us}, {pinned, 100 * us, 800 * us}, {dev1, 50 * us, 400 * us}} {
		m := ideal()
		s := m.NewStream(0, "")
		endsAt(t, m.Kernel(call, s, "k", 0, reads(c.at, 1)), c.once)
		endsAt(t, m.Kernel(call, s, "k", 0, reads(c.at, 8)), c.once+c.eight)
	}
}

func TestMappedReadsShareTheLinkWithCopies(t *testing.T) {
	m := ideal()
	m.Copy(call, m.NewStream(0, ""), dev0, pinned, mb)
	endsAt(t, m.Kernel(call, m.NewStream(0, ""), "k", 0, reads(pinned, 1)), 200*us)
	endsAt(t, m.Copy(call, m.NewStream(0, ""), dev0, pinned, mb), 300*us)
}

func managed(m *Model) Place {
	p := Place{Memory: Managed, Addr: 1 << 40, Pages: NewPages(1<<40, mb)}
	m.HostAccess(call, p, mb)
	return p
}

func TestManagedMemoryPaysForEachMove(t *testing.T) {
	m := ideal()
	s, p := m.NewStream(0, ""), managed(m)
	hostAt(t, m, 0) // the first touch moves nothing
	endsAt(t, m.Kernel(call, s, "k", 0, reads(p, 8)), 510*us)
	endsAt(t, m.Kernel(call, s, "k", 0, reads(p, 8)), 520*us)
	endsAt(t, m.Copy(call, s, dev0, p, mb), 540*us)
	m.Sync(call, s.Tail())
	m.HostAccess(call, p, mb)
	hostAt(t, m, 1040*us)
	endsAt(t, m.Prefetch(call, s, p, mb, 0), 1140*us)
	endsAt(t, m.Kernel(call, s, "k", 0, reads(p, 8)), 1150*us)
	endsAt(t, m.Prefetch(call, s, p, mb, 1), 1200*us)
	endsAt(t, m.Attach(call, s, p.Pages, true), 1200*us)
}

func TestAttachDoesAJetsonsUpkeepAheadOfTime(t *testing.T) {
	m := ideal(integrated, with(product.ManagedRate, 50))
	s, p := m.NewStream(0, ""), managed(m)
	endsAt(t, m.Attach(call, s, p.Pages, false), 20*us)
	endsAt(t, m.Kernel(call, s, "k", 0, reads(p, 8)), 30*us)
	m.Sync(call, m.Attach(call, s, p.Pages, true))
	m.HostAccess(call, p, mb)
	hostAt(t, m, 50*us)
	endsAt(t, m.Kernel(call, s, "k", 0, reads(p, 8)), 80*us) // no attach, so the kernel pays
}

func TestUncachedPinnedMemorySlowsTheHost(t *testing.T) {
	m := ideal(with(product.HostPinnedRate, 1))
	m.HostAccess(call, pageable, mb)
	m.HostAccess(call, pinned, mb)
	hostAt(t, m, 875*us)
}

func TestAWaitBeforeItsRecordHoldsTheStream(t *testing.T) {
	m := ideal()
	a, b, c := m.NewStream(0, ""), m.NewStream(0, ""), m.NewStream(0, "")
	first, second := m.Promise(), m.Promise()
	m.Wait(call, c, second)
	last := m.Memset(call, c, dev0, mb)
	m.Wait(call, b, first)
	m.Fulfil(second, m.Copy(call, b, pinned, dev0, mb))
	if _, known := last.Time(); known {
		t.Fatal("a held task has a time")
	}
	m.Copy(call, a, dev0, pinned, mb)
	m.Fulfil(first, m.Record(call, a))
	endsAt(t, last, 210*us)
	endsAt(t, m.Memset(call, c, dev0, mb), 220*us)
}

func TestTimeSaturates(t *testing.T) {
	m := ideal()
	s := m.NewStream(0, "")
	for range 1000 {
		m.Kernel(call, s, "k", math.MaxInt64, []View{{Place: pinned, Bytes: mb, Read: math.MaxInt64, Written: math.MaxInt64}})
	}
	endsAt(t, s.Tail(), endOfTime)
	m.AdvanceTo(math.MaxInt64)
	hostAt(t, m, endOfTime)
}

func TestMeasuredTimesReplaceModelledOnes(t *testing.T) {
	m, now := ideal(), 7*us
	m.StartRecording(func() time.Duration { return now })
	s := m.NewStream(0, "")
	id := m.Copy(Call{Began: 2 * us}, s, dev0, pinned, mb).Step()
	step := m.Recording().Step(id)
	if step.HasTask() || step.Called != 2*us || step.Returned != now {
		t.Errorf("before Measure: %+v", step)
	}
	m.Measure(id, 9*us, 42*us)
	if !step.HasTask() || m.Recording().End() != 42*us || step.Cost.Task != 100*us {
		t.Errorf("after Measure: %+v", step)
	}
}

// round queues what a small pipeline does in one turn.
func round(m *Model, up, run *Stream, views []View) {
	m.Copy(call, up, dev0, pinned, 4096)
	m.Wait(call, run, m.Record(call, up))
	m.Kernel(call, run, "k", 1024, views)
}

func TestNoAllocationWithoutRecording(t *testing.T) {
	for _, sync := range []bool{true, false} {
		p, _ := product.Builtin("a2")
		m := New(p)
		up, run, views := m.NewStream(0, ""), m.NewStream(0, ""), reads(managed(m), 1)
		if n := testing.AllocsPerRun(1, func() {
			for range 10 * maxBookings {
				if round(m, up, run, views); sync {
					m.Sync(call, up.Tail(), run.Tail())
				}
			}
		}); n > 0 {
			t.Errorf("sync %v: %v allocations after warming up", sync, n)
		}
	}
}

func BenchmarkQueueCopy(b *testing.B) {
	p, _ := product.Builtin("a2")
	m := New(p)
	s := m.NewStream(0, "")
	for b.Loop() {
		m.Copy(call, s, dev0, pinned, 4096)
	}
}

func BenchmarkPipelineOfFourTasks(b *testing.B) {
	p, _ := product.Builtin("a2")
	m := New(p)
	up, run, views := m.NewStream(0, ""), m.NewStream(0, ""), reads(dev0, 1)
	for b.Loop() {
		round(m, up, run, views)
	}
}

func TestBothDirectionsShareTheLink(t *testing.T) {
	m := ideal(with(product.DuplexShare, 80))
	up, down := m.NewStream(0, "up"), m.NewStream(0, "down")
	endsAt(t, m.Copy(call, up, dev0, pinned, 2*mb), 200*us)
	endsAt(t, m.Copy(call, down, pinned, dev0, mb), 125*us) // all of it overlaps
	endsAt(t, m.Copy(call, down, pinned, dev0, mb), 225*us+75*us/4)
	endsAt(t, m.Copy(call, down, pinned, dev0, mb), 325*us+75*us/4) // none of it does
	endsAt(t, m.Copy(call, m.NewStream(1, "elsewhere"), pinned, dev1, mb), 100*us)
}

func TestAnIdleEngineStartsLate(t *testing.T) {
	m := ideal(with(product.StartLatency, 7))
	s := m.NewStream(0, "s")
	endsAt(t, m.Copy(call, s, dev0, pinned, mb), 107*us)
	endsAt(t, m.Copy(call, s, dev0, pinned, mb), 207*us) // it arrived while the first one ran
}
