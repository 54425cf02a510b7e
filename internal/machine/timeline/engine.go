package timeline

import (
	"fmt"
	"slices"
	"sort"
	"time"
)

// A Unit is a kind of engine.
type Unit uint8

// The units.
const (
	NoUnit Unit = iota
	CopyIn
	Compute
	CopyLocal // also fills and reduces
	CopyOut
	CopyAny // a product's only copy engine
	JPEGDecoder
	JPEGEncoder
	PNGDecoder
	ImageProcessor // crops, resizes and converts pictures
	PeerLink       // last, as each peer has one
)

// An Engine does one task at a time. The zero Engine is none at all.
type Engine struct {
	Device int16
	Peer   int16 // where a PeerLink leads
	Unit   Unit
}

// String names the engine within its device.
func (e Engine) String() string {
	if e.Unit == PeerLink {
		return fmt.Sprintf("link to device %d", e.Peer)
	}
	return [...]string{"", "copy in", "compute", "copy within", "copy out", "copy", "JPEG decode", "JPEG encode", "PNG decode", "crop and resize"}[e.Unit]
}

// maxBookings bounds a calendar when the host runs far ahead of the devices.
const maxBookings = 4096

// A calendar holds the times at which an engine is taken. Tasks are booked in
// the order of the calls, which is not the order in which they become ready, so
// a task may go into a gap before those booked earlier.
type calendar struct {
	taken []interval    // in order, and apart
	total time.Duration // of all that was ever booked; kept for Compute only
}

type interval struct{ start, end time.Duration }

// after returns the index of the first interval that ends after t.
func (c *calendar) after(t time.Duration) int {
	n := len(c.taken)
	if n == 0 || c.taken[n-1].end <= t {
		return n
	}
	if n == 1 || c.taken[n-2].end <= t {
		return n - 1
	}
	return sort.Search(n, func(i int) bool { return c.taken[i].end > t })
}

// firstFree returns the first time from t on at which the engine is free for d.
func (c *calendar) firstFree(t, d time.Duration) time.Duration {
	for _, b := range c.taken[c.after(t):] {
		if t+d <= b.start {
			break
		}
		t = b.end
	}
	return t
}

// busy returns for how much of an interval the engine is taken.
func (c *calendar) busy(in interval) (total time.Duration) {
	for _, b := range c.taken[c.after(in.start):] {
		if b.start >= in.end {
			break
		}
		total += min(b.end, in.end) - max(b.start, in.start)
	}
	return total
}

// book takes a free interval.
func (c *calendar) book(b interval) {
	i := c.after(b.start)
	joinsLeft := i > 0 && c.taken[i-1].end == b.start
	joinsRight := i < len(c.taken) && c.taken[i].start == b.end
	switch {
	case joinsLeft && joinsRight:
		c.taken[i-1].end = c.taken[i].end
		c.taken = slices.Delete(c.taken, i, i+1)
	case joinsLeft:
		c.taken[i-1].end = b.end
	case joinsRight:
		c.taken[i].start = b.start
	case i == len(c.taken):
		c.taken = append(c.taken, b)
	default:
		c.taken = slices.Insert(c.taken, i, b)
	}
}

// bookLast is a short cut for the two usual cases: the task follows the engine's
// last one at once, or the engine is idle.
func (c *calendar) bookLast(ready, d, now time.Duration) (start time.Duration, ok bool) {
	if len(c.taken) == 0 {
		return 0, false
	}
	switch last := &c.taken[len(c.taken)-1]; {
	case last.start <= ready && ready <= last.end:
		last.end += d
		return last.end - d, true
	case last.end <= now:
		*last = interval{ready, ready + d}
		return ready, true
	}
	return 0, false
}

// forget makes room when the calendar is full. It drops the past, and past the
// bound it gives up the earliest gaps, so that no engine is ever booked twice.
func (c *calendar) forget(now time.Duration) {
	if len(c.taken) < cap(c.taken) {
		return
	}
	if past := c.after(now); past >= len(c.taken)/2 {
		c.taken = slices.Delete(c.taken, 0, past)
	} else if len(c.taken) >= maxBookings {
		c.taken[0].end = c.taken[maxBookings/4].end
		c.taken = slices.Delete(c.taken, 1, maxBookings/4+1)
	}
}

// engines holds the calendars of each device: its units, then its links.
type engines [][]*calendar

func (all *engines) calendar(e Engine) *calendar {
	device, slot := int(e.Device), int(e.Unit)+int(e.Peer)
	for len(*all) <= device {
		*all = append(*all, nil)
	}
	own := &(*all)[device]
	for len(*own) <= slot {
		*own = append(*own, new(calendar))
	}
	return (*own)[slot]
}

// book returns the first interval from ready on in which cost's engines have room
// for it, and takes them.
func (all *engines) book(cost *Cost, ready, now time.Duration) (start, end time.Duration) {
	if cost.Engine.Unit == NoUnit || cost.Task == 0 || ready >= endOfTime {
		return ready, ready + cost.Task
	}
	engine := all.calendar(cost.Engine)
	if cost.Slowdown > 0 {
		return all.bookDuplex(cost, ready, now)
	}
	if cost.LinkTime == 0 {
		if start, ok := engine.bookLast(ready, cost.Task, now); ok {
			return start, start + cost.Task
		}
	}
	engine.forget(now)
	start = engine.firstFree(ready, cost.Task)
	if cost.LinkTime > 0 {
		link := all.calendar(cost.Link)
		link.forget(now)
		for free := link.firstFree(start, cost.LinkTime); free != start; free = link.firstFree(start, cost.LinkTime) {
			start = engine.firstFree(free, cost.Task)
		}
		link.book(interval{start, start + cost.LinkTime})
	}
	engine.book(interval{start, start + cost.Task})
	return start, start + cost.Task
}

// bookDuplex is book for a copy that copies the other way slow down. On a card both
// would slow. Here the one that was booked first keeps its end, which others may
// already depend on, and the later one ends when the two would have.
func (all *engines) bookDuplex(cost *Cost, ready, now time.Duration) (start, end time.Duration) {
	other := Engine{Device: cost.Engine.Device, Unit: CopyIn}
	if cost.Engine.Unit == CopyIn {
		other.Unit = CopyOut
	}
	engine, opposite := all.calendar(cost.Engine), all.calendar(other)
	engine.forget(now)
	for start = engine.firstFree(ready, cost.Task); ; {
		overlap := opposite.busy(interval{start, start + cost.Task})
		d := min(cost.Task+time.Duration(float64(cost.Slowdown)*float64(overlap)), longestTask)
		free := engine.firstFree(start, d)
		if free == start {
			engine.book(interval{start, start + d})
			return start, start + d
		}
		start = free
	}
}
