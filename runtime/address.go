package runtime

import (
	"cmp"
	"math"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime/internal/race"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A block is some bytes, and all that the checker knows of them.
type block struct {
	root      *region // the address that it was made with
	shadow    race.Shadow[access]
	unwritten spans.Map[blank]
	mappings  []*region // the devices' addresses for parts of it
	parts     *parts    // nil if it has none
	exposed   bool      // a script holds the bytes themselves
	heldUses  int       // by tasks that are held back from the checker

	byThreads *hostHistory             // nil until it is used while there are several threads
	words     *spans.Map[*watchedWord] // nil until a stream writes or waits for a value in it
	guard     *blockGuard              // nil unless a real process can reach it

	// Managed memory only.
	pages    *timeline.Pages
	owner    Owner
	attached access // the attach that made it so, if any
	attachAt vclock.Stamp
}

// A region is a range of addresses for a block, or for a part of one.
type region struct {
	base   Ptr
	size   int64
	kind   MemoryKind
	maker  allocator
	device int // Host, unless kind is Device or Managed
	block  *block
	origin int64       // of base, in the block
	bytes  backend.Ref // at base
	// pinned, in a mapping of pageable memory, is the host's address for the
	// same range. It is found through the block, not the address space.
	pinned *region
	// object is set if the region has no addresses, and stands for a bridge.Object.
	object *bridge.ObjectInfo

	context   *context // that it was made in
	footprint int64    // what it counts for against its device or the host
	site      site.ID
	state     regionState
	endedAt   site.ID
	dangling  bool // the script object that owned the bytes died at endedAt
}

type regionState uint8

const (
	live regionState = iota
	freed
	lost // to a device reset
)

func (r *region) holds(p Ptr) bool { return uint64(p-r.base) < uint64(r.size) }

// liveAt reports whether r, which may be nil, is live and holds p.
func (r *region) liveAt(p Ptr) bool { return r != nil && r.state == live && r.holds(p) }

// liveFrom reports whether r, which may be nil, is live and starts at p.
func (r *region) liveFrom(p Ptr) bool { return r != nil && r.state == live && r.base == p }

func (r *region) onHost() bool { return r.kind == Pageable || r.kind == Pinned }

// An address is a pointer that has been found in a region.
type address struct {
	*region
	offset int64
}

// start returns the offset in the block.
func (a address) start() int64     { return a.origin + a.offset }
func (a address) ref() backend.Ref { return a.bytes.Add(a.offset) }

var modelledAs = [...]timeline.Memory{
	Pageable: timeline.Pageable, Pinned: timeline.Pinned, Mapped: timeline.Pinned,
	Device: timeline.Device, Managed: timeline.Managed,
}

func (a address) place() timeline.Place {
	b := a.block
	return timeline.Place{Memory: modelledAs[a.kind], Device: a.device, Addr: uint64(b.root.base) + uint64(a.start()), Pages: b.pages}
}

// An addressSpace gives out addresses once each. Every region stands in a plot
// many times its size, so that an offset in the wrong unit misses its neighbours.
type addressSpace struct {
	bounds
	plots   spans.Map[*region]
	next    int64
	highest int64      // that next has been
	recent  [4]*region // a cache of plots
	replace int        // the entry of recent to replace next
	ended   []*region  // a ring of the last regions that were freed
	oldest  int
	pinned  int64 // bytes of pinned memory
}

const (
	firstPlot = 0x1200_0000_0000
	margin    = 32 << 10 // before and after each region
	// keptAfterFree bounds the freed regions that a finding can still describe.
	// Older ones are known only to have been freed.
	keptAfterFree = 4096
)

// plot returns the range of addresses that are nearest to r.
func (r *region) plot() (lo, hi int64) {
	return int64(r.base) - margin, int64(r.base) + (8*r.size+2*margin-1)/margin*margin
}

// hasRoom reports whether addresses are left for a region of that size.
func (sp *addressSpace) hasRoom(size int64) bool {
	if sp.limit != 0 {
		return sp.findPlot(size)
	}
	return size < (math.MaxInt64/2-sp.next)/8
}

func (sp *addressSpace) add(r *region) {
	if sp.limit == 0 {
		sp.next = max(sp.next, firstPlot)
	} else if !sp.findPlot(r.size) { // only an address for the devices comes here unasked
		sp.next = max(sp.highest, beyondRealAddresses)
	}
	r.base = Ptr(sp.next + margin)
	lo, hi := r.plot()
	sp.plots.Set(spans.Span[*region]{Lo: lo, Hi: hi, Value: r})
	sp.next, sp.highest = hi, max(sp.highest, hi)
}

// retire remembers a region that has ended, and forgets the oldest such.
func (sp *addressSpace) retire(r *region) {
	if len(sp.ended) < keptAfterFree {
		sp.ended = append(sp.ended, r)
		return
	}
	sp.plots.Delete(sp.ended[sp.oldest].plot())
	sp.ended[sp.oldest] = r
	sp.oldest = (sp.oldest + 1) % keptAfterFree
}

// find returns the region, live or not, in whose plot p lies, or nil.
func (sp *addressSpace) find(p Ptr) *region {
	for _, r := range sp.recent {
		if r != nil && r.holds(p) {
			return r
		}
	}
	plot := sp.plots.First(int64(p), int64(p)+1, 0)
	if plot == nil {
		return nil
	}
	sp.replace = (sp.replace + 1) % len(sp.recent)
	sp.recent[sp.replace] = plot.Value
	return plot.Value
}

// used reports whether p lies in a plot that was ever given out.
func (sp *addressSpace) used(p Ptr) bool {
	return p >= Ptr(cmp.Or(sp.first, firstPlot)) && p < Ptr(sp.highest)
}

// live returns the live regions, oldest first.
func (sp *addressSpace) live() (regions []*region) {
	for plot := range sp.plots.Within(0, math.MaxInt64) {
		if plot.Value.state == live {
			regions = append(regions, plot.Value)
		}
	}
	return regions
}

func (r *region) offsetOf(p Ptr) int64 { return int64(p - r.base) }
