package trace

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// WriteJSON streams the timeline in Chrome's trace format, which Perfetto opens.
// The host and each device are processes, and each lane is a thread.
func (t Trace) WriteJSON(w io.Writer) error {
	c := chrome{Writer: bufio.NewWriterSize(w, 1<<16), layout: t.layOut(), quoted: map[string]string{}, places: map[site.ID]string{}}
	fmt.Fprintf(c, `{"displayTimeUnit":"ns","otherData":{"generator":"aclsh","times":%s,"calls_left_out":%d},"traceEvents":[`,
		c.quote(t.basis()), t.Dropped)
	c.writeLanes()
	for s := range c.slices() {
		c.writeSlice(s)
	}
	for _, r := range t.Races {
		c.writeAccess(r)
	}
	// Perfetto ties each end of an arrow to a slice that it has read, and of two
	// events at one time it reads the first first. So all slices come before any arrow.
	for s := range c.slices() {
		if !c.onHost(s.lane) && s.lane == c.home(s.id) {
			c.writeArrowsTo(s)
		}
	}
	for _, r := range t.Races {
		c.writeRace(r)
	}
	fmt.Fprint(c, "\n]}\n")
	return c.Flush()
}

// chrome writes events by hand, because a million of them repeat a few strings.
type chrome struct {
	*bufio.Writer
	*layout
	quoted    map[string]string
	places    map[site.ID]string
	separator string
	flows     int64
}

func (c *chrome) quote(s string) string {
	q, ok := c.quoted[s]
	if !ok {
		encoded, _ := json.Marshal(s) // cannot fail for a string
		q = string(encoded)
		c.quoted[s] = q
	}
	return q
}

// place returns the members of an event's args that say where it came from.
func (c *chrome) place(id site.ID) string {
	p, ok := c.places[id]
	if !ok {
		l := c.line(id)
		p = fmt.Sprintf(`"file":%s,"line":%d`, c.quote(l.File), l.Number)
		if c.Last() <= maxStepsWithSource {
			p += `,"source":` + c.quote(c.source(l))
		}
		c.places[id] = p
	}
	return p
}

// text and number write the parts of an event. Flush reports any error.
func (c *chrome) text(parts ...string) {
	b := c.AvailableBuffer()
	for _, part := range parts {
		b = append(b, part...)
	}
	_, _ = c.Write(b)
}

func (c *chrome) number(key string, n int64) {
	_, _ = c.Write(strconv.AppendInt(append(c.AvailableBuffer(), key...), n, 10))
}

func (c *chrome) microseconds(key string, d time.Duration) {
	c.number(key, int64(d/1000))
	_, _ = c.Write(append(c.AvailableBuffer(), '.', digit(d/100), digit(d/10), digit(d)))
}

func digit(d time.Duration) byte { return '0' + byte(d%10) }

// open starts an event on a lane. The caller adds members and the closing brace.
func (c *chrome) open(phase, name string, at point) {
	c.text(c.separator, "\n", `{"ph":"`, phase, `","name":`, c.quote(name))
	c.number(`,"pid":`, int64(c.lanes[at.lane].Device+2))
	c.number(`,"tid":`, int64(at.lane+firstThread))
	c.microseconds(`,"ts":`, at.at)
	c.separator = ","
}

// firstThread keeps thread IDs clear of process IDs, which viewers would merge.
const firstThread = 100

// maxStepsWithSource is where source text would begin to dominate the file.
const maxStepsWithSource = 50_000

func (c *chrome) writeLanes() {
	meta := func(lane int, name, key, value string) {
		c.open("M", name, point{lane: lane})
		fmt.Fprintf(c, `,"args":{%q:%s}}`, key, value)
	}
	for i, l := range c.lanes {
		if i == 0 || l.Device != c.lanes[i-1].Device {
			meta(i, "process_name", "name", c.quote(l.group()+", times "+c.basis()))
			meta(i, "process_sort_index", "sort_index", fmt.Sprint(i))
		}
		name := l.Name
		if l.Engine {
			name = "engine: " + name
		}
		meta(i, "thread_name", "name", c.quote(name))
		meta(i, "thread_sort_index", "sort_index", fmt.Sprint(i))
	}
}

func (c *chrome) writeSlice(s slice) {
	step := c.Step(s.id)
	c.open("X", c.name(s), point{s.lane, s.start})
	c.microseconds(`,"dur":`, s.length())
	c.text(`,"cat":"`, classes[s.class].name, `","args":{`, c.place(step.Site))
	if step.Bytes > 0 {
		c.number(`,"bytes":`, step.Bytes)
	}
	c.text("}}")
}

// writeArrowsTo joins a task to its call, and a wait to its record.
func (c *chrome) writeArrowsTo(s slice) {
	step := c.Step(s.id)
	to := point{s.lane, max(s.start, step.Start)}
	if step.Returned > step.Called {
		c.writeArrow("queue", point{int(step.Thread), step.Called}, to)
	}
	for _, id := range c.Awaits(step) {
		// On a GPU a wait may be measured to start before its record, and no arrow may point back in time.
		if from := (point{c.home(id), c.began(id)}); from.at <= s.end {
			c.writeArrow("wait", from, point{to.lane, max(to.at, from.at)})
		}
	}
}

func (c *chrome) writeArrow(name string, from, to point) {
	c.flows++
	c.open("s", name, from)
	c.number(`,"id":`, c.flows)
	c.text(`,"cat":"`, name, `"}`)
	c.open("f", name, to)
	c.number(`,"id":`, c.flows)
	c.text(`,"cat":"`, name, `","bp":"e"}`)
}

// writeAccess gives the script's own access in a race a slice, for the arrow to end on.
func (c *chrome) writeAccess(r timeline.Race) {
	if _, at := c.raceEnds(r); r.Later == 0 {
		c.open("X", classes[classAccess].name, at)
		c.text(`,"dur":0,"cat":"`, classes[classAccess].name, `","args":{`, c.place(r.Site), "}}")
	}
}

func (c *chrome) writeRace(r timeline.Race) {
	earlier, later := c.raceEnds(r)
	for i, id := range [...]site.ID{c.Step(r.Earlier).Site, r.Site} {
		c.open("i", "race", [...]point{earlier, later}[i])
		fmt.Fprintf(c, `,"cat":"race","s":"t","args":{%s,"message":%s}}`, c.place(id), c.quote(r.Message))
	}
	if later.at < earlier.at {
		earlier, later = later, earlier // viewers drop an arrow that points back in time
	}
	c.writeArrow("race", earlier, later)
}
