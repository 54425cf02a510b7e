package timeline

import (
	"slices"
	"sort"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

const (
	pageSize = 64 << 10
	nowhere  = -2 // the side of pages that nothing has touched
)

// Pages tracks which side has each page of a managed block. On an integrated
// product nothing moves, and the side is the one whose cache holds the page.
type Pages struct {
	base uint64
	size int64
	runs []pageRun // in order, covering the block
}

// A pageRun reaches from the end of the one before it to the offset end.
type pageRun struct {
	end  int64
	side int
}

// NewPages returns the state of a fresh managed block at the address base.
func NewPages(base uint64, size int64) *Pages {
	return &Pages{base: base, size: size, runs: []pageRun{{size, nowhere}}}
}

// find returns the index of the run that holds offset.
func (p *Pages) find(offset int64) int {
	return sort.Search(len(p.runs)-1, func(i int) bool { return p.runs[i].end > offset })
}

// move gives side the pages under n bytes at addr. It returns how many bytes
// came from another side, and the last such side.
func (p *Pages) move(addr uint64, n int64, side int) (moved int64, from int) {
	offset := int64(addr - p.base)
	lo, hi := offset/pageSize*pageSize, min((offset+n+pageSize-1)/pageSize*pageSize, p.size)
	if n <= 0 || lo < 0 || lo >= hi {
		return 0, side
	}
	first, last := p.find(lo), p.find(hi-1)
	if first == last && p.runs[first].side == side {
		return 0, side
	}
	start := lo
	for _, r := range p.runs[first : last+1] {
		if r.side != side && r.side != nowhere {
			moved, from = moved+min(r.end, hi)-start, r.side
		}
		start = r.end
	}
	p.assign(first, last, lo, hi, side)
	return moved, from
}

// assign makes [lo, hi), which lies in runs first to last, one run of side.
func (p *Pages) assign(first, last int, lo, hi int64, side int) {
	runs := make([]pageRun, 0, 2)
	if lo > 0 && (first == 0 || p.runs[first-1].end < lo) {
		runs = append(runs, pageRun{lo, p.runs[first].side})
	}
	runs = append(runs, pageRun{hi, side})
	if p.runs[last].end == hi {
		last++
	}
	p.runs = slices.Replace(p.runs, first, last, runs...)
	for i := min(first+len(runs), len(p.runs)-1); i >= max(first, 1); i-- {
		if p.runs[i-1].side == p.runs[i].side {
			p.runs = slices.Delete(p.runs, i-1, i)
		}
	}
}

// resident returns the plain memory that a copy finds at p. A copy engine uses
// managed pages where they are, and does not move them.
func (m *Model) resident(p Place) Place {
	if p.Memory != Managed {
		return p
	}
	if side := p.Pages.runs[p.Pages.find(int64(p.Addr-p.Pages.base))].side; side >= 0 {
		return Place{Memory: Device, Device: side}
	}
	return Place{Memory: Pinned}
}

// demand returns how long side stalls when it uses n bytes at p.
func (m *Model) demand(p Place, n int64, side int) time.Duration {
	if p.Memory != Managed {
		return 0
	}
	moved, _ := p.Pages.move(p.Addr, n, side)
	return m.handOver(moved)
}

// handOver returns the time of page faults, or of cache upkeep, for n bytes.
func (m *Model) handOver(n int64) time.Duration {
	if n == 0 {
		return 0
	}
	return m.transfer(product.ManagedLatency, product.ManagedRate, n)
}

// costManagedView adds to the cost of cached traffic that of getting the pages.
func (m *Model) costManagedView(v View, device int, u viewCost) viewCost {
	moved, from := v.Pages.move(v.Addr, v.Bytes, device)
	u.stall = m.handOver(moved)
	if moved > 0 && !m.profile.Integrated {
		_, u.link, u.linkTime = m.direct(device, from, moved)
		u.remedy, u.gain = PrefetchManaged, u.stall-u.linkTime-m.latency(product.QueueLatency)
		u.linkTime = min(u.linkTime, u.stall)
	}
	return u
}

func (m *Model) costPrefetch(step *Step, at Place, n int64, to int) {
	step.Cost = m.marker()
	if at.Memory != Managed {
		return
	}
	moved, from := at.Pages.move(at.Addr, n, to)
	step.Bytes = moved
	if m.profile.Integrated {
		step.Cost.Task += m.handOver(moved)
	} else if moved > 0 {
		step.Route, step.Cost.Engine, step.Cost.Task = m.direct(to, from, moved)
	}
}
