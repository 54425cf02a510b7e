package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// The checker cannot see a real process load or store. So the pages that a queued
// task covers wholly are protected until the host has waited for it, and a fault on
// one is always a real conflict. The other bytes get snapshots (process_snapshot.go).

// guards is the state of protection that no block owns.
type guards struct {
	pending map[pendingKey]*pending
	queues  []*pendingQueue // of the streams that have any
	changed []pageRange     // whose protection may be out of date
	opened  []*blockGuard   // by a fault, until the next call
	strays  []stray

	// Writes that the host could be watching with no fault to show for it.
	unguardedWrites int
	gatedWrites     bool
}

// A blockGuard is the protection of one block that the host can reach.
type blockGuard struct {
	root       *region
	bytes      []byte // as the runtime sees them; nil once the block has ended
	page       int64
	canProtect bool
	open       bool
	pages      []pageGuard           // made at first need
	snapshots  map[int64][]*snapshot // by the page that they lie in
}

type pageGuard struct {
	reads, writes int32 // the pending uses that cover it
	may           bridge.Permission
}

type pageRange struct {
	guard      *blockGuard
	first, end int64
}

// A pending is a use of a range by a stream, which the host has not waited for.
// A repeat only renews it, so a loop that never waits takes no more memory.
type pending struct {
	pendingKey
	task       access
	stamp      vclock.Stamp
	pages      pageRange
	snapshots  []*snapshot
	prev, next *pending
}

type pendingKey struct {
	guard  *blockGuard
	stream *stream
	lo, hi int64
	write  bool
}

// A pendingQueue holds the uses of one stream, in the order in which they will be done.
type pendingQueue struct {
	stream *stream
	ring   pending // before the first, and after the last
}

func (p *process) newGuard(root *region, bytes []byte, canProtect bool) *blockGuard {
	g := &blockGuard{root: root, bytes: bytes, page: p.page, canProtect: canProtect}
	if !canProtect {
		g.page = snapshotSize
	}
	return g
}

// guardRange follows a use of a block that the host can reach.
func (s *System) guardRange(by *actor, b *block, lo, hi int64, write bool) {
	p, st := s.process, by.stream
	if b.unwritten.Len() > 0 { // a copy brought them, and the host may have stored over them since
		b.unwritten.Clear()
	}
	switch {
	case st == nil:
		if write { // the checker has seen it, so no snapshot need
			b.guard.eachSnapshot(lo, hi, func(shot *snapshot) { shot.spoilt = true })
		}
		return
	case s.callbacks > 0 && s.isBehindCallback(st):
		p.gatedWrites = p.gatedWrites || write
		return
	}
	key := pendingKey{b.guard, st, lo, hi, write}
	u := p.pending[key]
	if u == nil {
		u = p.addPending(key)
	} else {
		u.unlink()
	}
	u.task, u.stamp = by.access, st.clock.Last()
	ring := &p.queueOf(st).ring
	u.prev, u.next = ring.prev, ring
	ring.prev.next, ring.prev = u, u
}

func (u *pending) unlink() { u.prev.next, u.next.prev = u.next, u.prev }

// isBehindCallback reports whether st's latest task may wait for a blocking
// callback, which may rightly use that task's memory.
func (s *System) isBehindCallback(st *stream) bool {
	for _, other := range s.streams {
		if other.gate != nil {
			return true
		}
		if cb := other.nextBlockingCallback(); cb != nil {
			if r := cb.record; r.admitted() && s.order.Follows(&st.clock, r.clock.Last()) {
				return true
			}
		}
	}
	return false
}

func (p *process) queueOf(st *stream) *pendingQueue {
	for _, q := range p.queues {
		if q.stream == st {
			return q
		}
	}
	q := &pendingQueue{stream: st}
	q.ring.prev, q.ring.next = &q.ring, &q.ring
	p.queues = append(p.queues, q)
	return q
}

func (p *process) addPending(key pendingKey) *pending {
	g, u := key.guard, &pending{pendingKey: key}
	p.pending[key] = u
	first, end := (key.lo+g.page-1)/g.page, key.hi/g.page
	if key.hi == g.root.size { // nothing else lies in the rest of the last page
		end = (key.hi + g.page - 1) / g.page
	}
	if g.canProtect && first < end {
		u.pages = pageRange{g, first, end}
		p.count(u, +1)
		u.takeSnapshots(key.lo, first*g.page)
		u.takeSnapshots(end*g.page, key.hi)
	} else {
		u.takeSnapshots(key.lo, key.hi)
	}
	if u.write && len(u.snapshots) > 0 {
		p.unguardedWrites++
	}
	return u
}

func (p *process) count(u *pending, change int32) {
	g := u.guard
	if g.pages == nil {
		g.pages = make([]pageGuard, p.wholePages(g.root.size)/g.page)
	}
	pages := g.pages[u.pages.first:u.pages.end]
	for i := range pages {
		if u.write {
			pages[i].writes += change
		} else {
			pages[i].reads += change
		}
	}
	p.changed = append(p.changed, u.pages)
}

// settleGuards lifts the guards of what the host has waited for, and sets those of new tasks.
func (s *System) settleGuards() {
	p := s.process
	if len(p.queues)+len(p.changed) == 0 {
		return
	}
	p.queues = slices.DeleteFunc(p.queues, func(q *pendingQueue) bool {
		for q.ring.next != &q.ring && s.order.Done(q.ring.next.stamp) {
			s.retirePending(q.ring.next)
		}
		return q.ring.next == &q.ring
	})
	for _, pages := range p.changed {
		p.protect(pages)
	}
	clear(p.changed)
	p.changed = p.changed[:0]
}

func (s *System) retirePending(u *pending) {
	p := s.process
	u.unlink()
	delete(p.pending, u.pendingKey)
	if u.pages.guard != nil {
		p.count(u, -1)
	}
	if u.write && len(u.snapshots) > 0 {
		p.unguardedWrites--
	}
	for _, shot := range u.snapshots {
		s.compareSnapshot(shot)
		shot.drop()
	}
}

func (g *blockGuard) wanted(page *pageGuard) bridge.Permission {
	switch {
	case g.open || !g.canProtect:
		return bridge.MayWrite
	case page.writes > 0:
		return bridge.MayNot
	case page.reads > 0:
		return bridge.MayRead
	}
	return bridge.MayWrite
}

// protect changes each run of pages whose protection is out of date.
func (p *process) protect(r pageRange) {
	g := r.guard
	for at := r.first; at < r.end && g.bytes != nil; {
		start, may := at, g.wanted(&g.pages[at])
		for ; at < r.end && g.pages[at].may != may && g.wanted(&g.pages[at]) == may; at++ {
			g.pages[at].may = may
		}
		if at == start {
			at++
		} else if !p.space.Protect(uint64(g.root.base)+uint64(start*g.page), (at-start)*g.page, may) {
			// The system has run out of mappings. Opening the whole block needs no new one.
			g.canProtect = false
			for i := range g.pages {
				g.pages[i].may = bridge.MayWrite
			}
			p.space.Protect(uint64(g.root.base), int64(len(g.pages))*g.page, bridge.MayWrite)
		}
	}
}

// refuses reports whether some page of a range is closed to an access.
func (g *blockGuard) refuses(lo, hi int64, write bool) bool {
	return g.pages != nil && slices.ContainsFunc(g.pages[lo/g.page:(hi-1)/g.page+1], func(page pageGuard) bool {
		return page.may == bridge.MayNot || write && page.may == bridge.MayRead
	})
}

func (g *blockGuard) allPages() pageRange { return pageRange{g, 0, int64(len(g.pages))} }

// openBlock lets the program go on after a race, with one finding for the block.
func (s *System) openBlock(g *blockGuard) {
	p := s.process
	g.open = true
	g.eachSnapshot(0, g.root.size, func(shot *snapshot) { shot.spoilt = true })
	p.opened, p.changed = append(p.opened, g), append(p.changed, g.allPages())
}

func (s *System) reguard() {
	p := s.process
	if len(p.opened)+len(p.strays) == 0 {
		return
	}
	for _, g := range p.opened {
		g.open = false
		p.changed = append(p.changed, g.allPages())
	}
	for _, open := range p.strays {
		p.space.Unmap(uint64(open.base), open.size)
	}
	p.opened, p.strays = nil, nil
}
