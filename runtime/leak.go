package runtime

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A leak is the things of one sort that one line made, and nothing released.
type leak struct {
	site  site.ID
	noun  string
	undo  string // the call that would have released one
	first uint64 // the first one's address or handle
	count int
	bytes int64
}

// leaks groups things by the line that made them, in the order first seen.
type leaks struct {
	sites  *site.Table
	list   []*leak
	byLine map[leakLine]*leak
}

type leakLine struct {
	site.Frame
	noun string
}

func (s *System) newLeaks() *leaks { return &leaks{sites: &s.sites, byLine: make(map[leakLine]*leak)} }

func (ls *leaks) add(at site.ID, noun, undo string, value uint64, bytes int64) {
	line := leakLine{ls.sites.Frame(at), noun}
	l := ls.byLine[line]
	if l == nil {
		l = &leak{site: at, noun: noun, undo: undo, first: value}
		ls.byLine[line], ls.list = l, append(ls.list, l)
	}
	l.count++
	l.bytes += bytes
}

func (ls *leaks) addRegion(r *region) {
	switch r.maker {
	case byWrap, byDevicePointer:
	case byReserve:
		for span := range r.block.parts.mappings.Within(0, r.size) { // they must go first
			if m := span.Value; m.state == live {
				ls.add(m.site, m.noun(), "unmap_mem", uint64(m.base), m.size)
			}
		}
		ls.add(r.site, r.noun(), "release_mem_address", uint64(r.base), r.size)
	case byRegister:
		ls.add(r.site, "registered range", "host_unregister", uint64(r.block.root.base)+uint64(r.origin), r.size)
	default:
		ls.add(r.site, r.noun(), allocators[r.maker].undo, uint64(r.base), r.size)
	}
}

func (ls *leaks) addStream(st *stream) {
	if !st.isDefault {
		ls.add(st.site, "stream", "destroy_stream", uint64(st.handle), 0)
	}
}

func (ls *leaks) addEvent(e *event)   { ls.add(e.site, "event", "destroy_event", e.handle, 0) }
func (ls *leaks) addNotify(n *notify) { ls.add(n.site, "notify", "destroy_notify", n.handle, 0) }

// byAge returns the values of a table of handles, oldest first.
func byAge[H ~uint64, T any](table map[H]T) []T {
	values := make([]T, 0, len(table))
	for _, h := range slices.Sorted(maps.Keys(table)) {
		values = append(values, table[h])
	}
	return values
}

func (s *System) liveStreams() []*stream { return byAge(s.streams) }

// releaseAtReset reports and releases what goes with a device's default context.
// If that is its last context, everything on the device goes.
func (s *System) releaseAtReset(d *device, at site.ID) {
	goes := func(ctx *context) bool { return ctx.device == d && (ctx == d.primary || len(d.contexts) == 1) }
	ls := s.newLeaks()
	for _, r := range s.space.live() {
		if r.device == d.id && r.maker != byReserve && goes(r.context) {
			ls.addRegion(r)
			s.checkRelease(r, at)
			s.end(r, lost, at)
		}
	}
	for _, st := range d.primary.streams {
		ls.addStream(st)
	}
	for _, e := range byAge(s.events) {
		if goes(e.context) {
			ls.addEvent(e)
			s.dropEvent(e, "released with its device", at)
		}
	}
	for _, n := range byAge(s.notifies) {
		if goes(n.context) {
			ls.addNotify(n)
			s.dropNotify(n, "released with its device", at)
		}
	}
	s.reportLeaks(ls, at)
}

func (s *System) reportLeaksAtExit() {
	ls := s.newLeaks()
	for _, st := range s.liveStreams() {
		s.reportUnfinished(st)
		ls.addStream(st)
	}
	for _, r := range s.space.live() {
		ls.addRegion(r)
	}
	for _, e := range byAge(s.events) {
		ls.addEvent(e)
	}
	for _, n := range byAge(s.notifies) {
		ls.addNotify(n)
	}
	for _, p := range byAge(s.physicals) {
		ls.add(p.site, physicalNoun, "free_physical", p.handle, p.size)
	}
	for _, r := range byAge(s.works.objects) {
		if o := r.object; o.Destroy != "" {
			ls.add(r.site, o.Noun, o.Destroy, o.Handle, 0)
		}
	}
	for _, ctx := range byAge(s.contexts) {
		if ctx != ctx.device.primary {
			ls.add(ctx.site, "context", "destroy_context", uint64(ctx.handle), 0)
		}
	}
	s.reportLeaks(ls, 0)
}

// reportLeaks reports what is left at a reset, or if that is 0, at exit.
func (s *System) reportLeaks(ls *leaks, reset site.ID) {
	slices.SortStableFunc(ls.list, func(a, b *leak) int {
		x, y := s.sites.Frame(a.site), s.sites.Frame(b.site)
		return cmp.Or(cmp.Compare(x.File, y.File), x.Line-y.Line)
	})
	for _, l := range ls.list {
		s.findings.episode++
		fresh := false
		f := s.report(subject{kind: KindLeak, at: l.site, other: reset, variant: variantOf(l.noun)}, func(f *Finding) {
			s.wordLeak(f, l, reset)
			fresh = true
		})
		if f != nil && !fresh {
			f.Count += l.count - 1
		}
	}
}

// variantOf keeps apart the sorts of thing that one line makes.
func variantOf(noun string) (v int) {
	for _, c := range noun {
		v = v*31 + int(c)
	}
	return v
}

// reportUnfinished reports the work of st that the host never waited for. Trailing
// records and resets do not count: nothing is lost with them.
func (s *System) reportUnfinished(st *stream) {
	if st.work.stream == nil || s.over(st.work) {
		return
	}
	ls := s.newLeaks()
	for n := st.issued; n <= st.work.number; n++ {
		if t := st.tasks.at(n); t.op.works() {
			ls.add(t.site, s.noun(t.sort), "", 0, 0)
		}
	}
	if len(ls.list) == 0 { // it has been issued, as on an eager back end
		ls.add(st.workSite, s.noun(st.workSort), "", 0, 0)
	}
	for _, l := range ls.list {
		s.findings.episode++
		s.report(subject{kind: KindLeak, at: l.site, variant: variantOf(l.noun)}, func(f *Finding) {
			s.wordUnfinished(f, l, st)
		})
	}
}
