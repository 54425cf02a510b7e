package trace

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// A class is a sort of slice. It picks the colour and the glyph.
type class uint8

const (
	classCall class = iota
	classWait
	classEvent
	classAccess // the script's own access to memory, shown only in a race
	classIn
	classOut
	classLocal
	classPeer
	classKernel
	classModel
	classPicture
	classReduce
	classFill
	classManaged
	numClasses
)

// classes is all that the views know of each class. Dark text must be legible on its colour.
var classes = [numClasses]struct {
	name  string
	glyph byte
	sgr   string
	color string // in CSS
}{
	classCall:    {"call", 'o', "37", "var(--call)"},
	classWait:    {"waiting", '.', faint, "var(--waiting)"},
	classEvent:   {"event", '\'', "37", "var(--event)"},
	classAccess:  {"host access", '!', alarm, "#ff8fa3"},
	classIn:      {"copy in", '>', "34", "#74aefc"},
	classOut:     {"copy out", '<', "35", "#c0a5fb"},
	classLocal:   {"copy within", '=', "36", "#55d3e4"},
	classPeer:    {"peer copy", '~', "96", "#fba871"},
	classKernel:  {"kernel", '#', "32", "#5ddba4"},
	classModel:   {"model or operator", 'M', "92", "#a9dc62"},
	classPicture: {"picture", 'P', "91", "#ffab91"},
	classReduce:  {"reduce", '+', "33", "#fbc752"},
	classFill:    {"fill", '0', "93", "#d9c9a8"},
	classManaged: {"managed upkeep", 'm', "95", "#f7a0cd"},
}

func taskClass(s *timeline.Step) class {
	switch {
	case s.IsJob && timeline.JPEGDecoder <= s.Cost.Engine.Unit && s.Cost.Engine.Unit <= timeline.ImageProcessor:
		return classPicture
	case s.IsJob:
		return classModel
	}
	switch s.Route {
	case timeline.HostToDevice, timeline.PageableToDevice:
		return classIn
	case timeline.DeviceToHost, timeline.DeviceToPageable:
		return classOut
	case timeline.WithinDevice, timeline.HostToHost:
		return classLocal
	case timeline.BetweenDevices:
		return classPeer
	case timeline.NoRoute:
	}
	return [...]class{
		timeline.Record: classEvent, timeline.Wait: classWait,
		timeline.Memset: classFill, timeline.Reduce: classReduce, timeline.Kernel: classKernel,
		timeline.Prefetch: classManaged, timeline.Attach: classManaged,
	}[s.Kind]
}

func callClass(s *timeline.Step) class {
	switch {
	case s.Kind == timeline.Sync || s.Cost.Blocks || s.Stalled:
		return classWait
	case s.Kind == timeline.HostAccess:
		return classManaged
	}
	return classCall
}

func taskName(s *timeline.Step) string {
	switch {
	case s.Kind == timeline.Kernel:
		return s.Name
	case s.Kind == timeline.Record || s.Kind == timeline.Wait:
		return callName(s)
	case s.ByKernel:
		return "kernel's copy " + s.Route.String()
	case s.Route != timeline.NoRoute:
		return s.Kind.String() + " " + s.Route.String()
	}
	return s.Kind.String()
}

func callName(s *timeline.Step) string { return cmp.Or(s.Call, s.Kind.String()) }

// isWork reports whether s made a task that does something, unlike a record or a wait.
func isWork(s *timeline.Step) bool { return s.HasTask() && s.Kind >= timeline.Copy }

// A lane is a row of slices that never overlap: a host thread, a stream or an engine.
type lane struct {
	Device int    `json:"device"` // timeline.Host for the host
	Name   string `json:"name"`
	Engine bool   `json:"engine"`
}

func (l lane) group() string {
	if l.Device == timeline.Host {
		return "host"
	}
	return fmt.Sprintf("device %d", l.Device)
}

// A slice is one step's stay on one lane.
type slice struct {
	lane       int
	id         timeline.ID
	start, end time.Duration
	class      class
}

func (s slice) length() time.Duration { return s.end - s.start }

// A layout puts the lanes that are used in order: the host's threads, then each device's
// streams and engines.
type layout struct {
	Trace
	lanes   []lane
	threads int   // the first lanes, by Step.Thread
	streams []int // lane by Step.Stream
	engines map[timeline.Engine]int
	end     time.Duration
	tasks   int
}

func (t Trace) layOut() *layout {
	l := &layout{Trace: t, streams: make([]int, len(t.Streams)+1), engines: map[timeline.Engine]int{}, end: t.End()}
	used := make([]bool, len(l.streams))
	for _, s := range t.Steps {
		if s.HasTask() {
			l.tasks++
			used[s.Stream] = true
			l.engines[s.Cost.Engine], l.engines[s.Cost.Link] = 0, 0
		}
	}
	delete(l.engines, timeline.Engine{})
	if t.Measured {
		clear(l.engines) // the driver does not say which engine it used
	}

	type entry struct {
		lane
		placed func(index int)
	}
	var entries []entry
	for i, name := range streamNames(t.Streams) {
		if used[i+1] {
			entries = append(entries, entry{lane{t.Streams[i].Device, name, false}, func(at int) { l.streams[i+1] = at }})
		}
	}
	for _, e := range slices.SortedFunc(maps.Keys(l.engines), compareEngines) {
		entries = append(entries, entry{lane{int(e.Device), e.String(), true}, func(at int) { l.engines[e] = at }})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Device - b.Device })
	l.lanes = threadLanes(t.Threads)
	l.threads = len(l.lanes)
	for _, e := range entries {
		e.placed(len(l.lanes))
		l.lanes = append(l.lanes, e.lane)
	}
	return l
}

// onlyThread names the lane of a host on which one thread makes all the calls.
const onlyThread = "calls"

func threadLanes(threads []timeline.Thread) (lanes []lane) {
	if len(threads) <= 1 {
		return []lane{{Device: timeline.Host, Name: onlyThread}}
	}
	for _, t := range threads {
		lanes = append(lanes, lane{Device: timeline.Host, Name: cmp.Or(t.Name, fmt.Sprint("thread ", t.ID))})
	}
	return lanes
}

func (l *layout) onHost(lane int) bool { return lane < l.threads }

// streamNames calls each stream by a variable that held no other. A parameter or
// a loop's variable names many, and so tells the reader nothing.
func streamNames(streams []timeline.StreamInfo) []string {
	holds := map[string]int{}
	for _, s := range streams {
		for _, v := range s.Variables {
			holds[v]++
		}
	}
	names := make([]string, len(streams))
	for i, s := range streams {
		names[i] = s.Name
		if own := slices.IndexFunc(s.Variables, func(v string) bool { return holds[v] == 1 }); own >= 0 {
			names[i] = s.Variables[own]
		}
	}
	return names
}

func compareEngines(a, b timeline.Engine) int {
	return cmp.Or(cmp.Compare(a.Device, b.Device), cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Peer, b.Peer))
}

// home returns the lane that arrows to the step id point at.
func (l *layout) home(id timeline.ID) int {
	s := l.Step(id)
	switch {
	case !s.HasTask():
		return int(s.Thread)
	case s.Stream != 0:
		return l.streams[s.Stream]
	}
	return l.engines[s.Cost.Engine]
}

// began returns a time within the slice of the step id on its home lane.
func (l *layout) began(id timeline.ID) time.Duration {
	if l.onHost(l.home(id)) {
		return l.Step(id).Called
	}
	return l.Step(id).Start
}

func (l *layout) name(s slice) string {
	if l.onHost(s.lane) {
		return callName(l.Step(s.id))
	}
	return taskName(l.Step(s.id))
}

// slices yields every slice, in the order of the calls.
func (l *layout) slices() iter.Seq[slice] {
	return func(yield func(slice) bool) {
		free := make([]time.Duration, len(l.streams))
		var own []slice
		for id := range l.Steps {
			own = l.appendSlices(own[:0], id, free)
			for _, s := range own {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// hasCall reports whether s has a slice on its thread's lane. The end of a callback
// takes no time, but a wait's arrow starts there.
func hasCall(s *timeline.Step) bool { return s.Returned > s.Called || s.Kind == timeline.HostCall }

// appendSlices adds the slices of one step. free holds the end of each stream so far.
func (l *layout) appendSlices(to []slice, id timeline.ID, free []time.Duration) []slice {
	s := l.Step(id)
	if hasCall(s) {
		to = append(to, slice{int(s.Thread), id, s.Called, s.Returned, callClass(s)})
	}
	if !s.HasTask() {
		return to
	}
	class := taskClass(s)
	if s.Stream != 0 {
		start := s.Start
		if s.Kind == timeline.Wait {
			start = min(start, s.Returned) // show the whole stall
		}
		start = max(start, free[s.Stream])
		free[s.Stream] = max(start, s.End)
		to = append(to, slice{l.streams[s.Stream], id, start, free[s.Stream], class})
	}
	if lane, ok := l.engines[s.Cost.Engine]; ok {
		to = append(to, slice{lane, id, s.Start, s.End, class})
	}
	if lane, ok := l.engines[s.Cost.Link]; ok {
		to = append(to, slice{lane, id, s.Start, s.Start + s.Cost.LinkTime, class})
	}
	return to
}

// busy returns the time that each lane spends on anything but waiting.
func (l *layout) busy() []time.Duration {
	busy := make([]time.Duration, len(l.lanes))
	for s := range l.slices() {
		if s.class != classWait {
			busy[s.lane] += s.length()
		}
	}
	return busy
}

// A point is a moment on a lane.
type point struct {
	lane int
	at   time.Duration
}

// raceEnds returns where the two accesses of a race are drawn.
func (l *layout) raceEnds(r timeline.Race) (earlier, later point) {
	within := func(id timeline.ID) point {
		if s := l.Step(id); !l.onHost(l.home(id)) {
			return point{l.home(id), s.Start + (s.End-s.Start)/8*7} // clear of the label
		}
		return point{l.home(id), l.Step(id).Called}
	}
	if r.Later == 0 {
		return within(r.Earlier), point{int(r.Thread), min(r.At, l.end)}
	}
	return within(r.Earlier), within(r.Later)
}
