package trace

import (
	"bufio"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

//go:embed page
var pageFiles embed.FS

func pageText(names ...string) (text string) {
	for _, name := range names {
		content, _ := pageFiles.ReadFile("page/" + name) // embedded, so it is there
		text += string(content)
	}
	return text
}

// WriteHTML writes the timeline as one page that needs no network.
//
// All that comes from the script is in one JSON value, with "<" escaped, and
// the page shows it only as text nodes or on the canvas.
func (t Trace) WriteHTML(w io.Writer) error {
	shell := strings.NewReplacer(
		"/*style*/", pageText("page.css"),
		"/*script*/", pageText("model.js", "draw.js", "text.js", "input.js"),
	).Replace(pageText("page.html"))
	before, after, _ := strings.Cut(shell, "/*data*/")
	out := bufio.NewWriter(w)
	fmt.Fprint(out, before)
	if err := json.NewEncoder(out).Encode(t.layOut().page()); err != nil {
		return err
	}
	fmt.Fprint(out, after)
	return out.Flush()
}

// page is what model.js reads. Times are in nanoseconds, and a place is an index of Places.
type page struct {
	Title   string        `json:"title"`
	Basis   string        `json:"basis"`
	Notes   []string      `json:"notes"` // on what the chart lacks
	End     time.Duration `json:"end"`
	Stats   [][2]string   `json:"stats"`
	Classes []pageClass   `json:"classes"`
	Lanes   []pageLane    `json:"lanes"`
	Names   []string      `json:"names"`
	Places  []pagePlace   `json:"places"`
	// Slices has six numbers for each: lane, start, length, class, name, step.
	Slices []int64 `json:"slices"`
	// Steps has three for each: place, bytes, and the lane of its task.
	Steps    []int64          `json:"steps"`
	Waits    [][2]timeline.ID `json:"waits"` // the awaited step, and the waiting one
	Verdict  pageVerdict      `json:"verdict"`
	Findings []*pageFinding   `json:"findings"`
	Advice   []pageAdvice     `json:"advice"`
	Costs    []pageCost       `json:"costs"`

	names numbering[string]
	lines numbering[Line]
}

type pageClass struct {
	Name  string `json:"name"`
	Color string `json:"color"`
}

type pageLane struct {
	lane
	Group string `json:"group"`
	Busy  string `json:"busy"`
}

type pagePlace struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Source string `json:"source"`
}

// A pageCost is a row of the table of costliest lines.
type pageCost struct {
	Place   int           `json:"place"`
	Name    string        `json:"name"`
	Time    time.Duration `json:"time"`
	Bytes   int64         `json:"bytes"`
	Steps   []timeline.ID `json:"steps"`
	Median  time.Duration `json:"median"`
	Longest timeline.ID   `json:"longest"`
}

// A numbering gives each distinct value the next number.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (n *numbering[T]) of(v T) int {
	i, ok := n.numbers[v]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		i = len(n.values)
		n.numbers[v], n.values = i, append(n.values, v)
	}
	return i
}

func (l *layout) page() *page {
	p := &page{Title: cmp.Or(printable(l.Title), "timeline"), Basis: l.basis(), Notes: l.notes(), End: l.end, Stats: l.stats()}
	for _, c := range classes {
		p.Classes = append(p.Classes, pageClass{c.name, c.color})
	}
	for i, busy := range l.busy() {
		p.Lanes = append(p.Lanes, pageLane{l.lanes[i], l.lanes[i].group(), percent(busy, l.end)})
	}
	for s := range l.slices() {
		p.addSlice(s, l.name(s))
	}
	for id, s := range l.Steps {
		p.addStep(l.line(s.Site), s.Bytes, l.home(id))
		for _, awaited := range l.Awaits(s) {
			p.Waits = append(p.Waits, [2]timeline.ID{awaited, id})
		}
	}
	l.addCards(p)
	l.addCosts(p)
	p.Names = p.names.values
	for _, line := range p.lines.values {
		p.Places = append(p.Places, pagePlace{printable(line.File), line.Number, l.wholeSource(line)})
	}
	return p
}

func (p *page) addSlice(s slice, name string) {
	p.Slices = append(p.Slices, int64(s.lane), int64(s.start), int64(s.length()), int64(s.class), int64(p.names.of(name)), int64(s.id))
}

func (p *page) addStep(at Line, bytes int64, home int) timeline.ID {
	p.Steps = append(p.Steps, int64(p.lines.of(at)), bytes, int64(home))
	return timeline.ID(len(p.Steps) / 3)
}

func (l *layout) addCosts(p *page) {
	for _, row := range l.hotLines() {
		byTime := slices.SortedStableFunc(slices.Values(row.steps), func(a, b timeline.ID) int {
			return cmp.Compare(took(l.Step(b)), took(l.Step(a)))
		})
		median := took(l.Step(byTime[len(byTime)/2]))
		p.Costs = append(p.Costs, pageCost{p.lines.of(row.line), row.name, row.time, row.bytes, row.steps, median, byTime[0]})
	}
}

func (l *layout) notes() (notes []string) {
	held := 0
	for _, s := range l.Steps {
		if s.Stream != 0 && !s.HasTask() {
			held++
		}
	}
	if held > 0 {
		notes = append(notes, "The chart leaves out "+english.Count(held, "task")+" that had not run when the script ended.")
	} else if l.tasks == 0 {
		notes = append(notes, "The script queued no work on a device, so there are no tasks to show.")
	}
	if note := l.omitted(); note != "" {
		notes = append(notes, note)
	}
	return notes
}

func (l *layout) stats() [][2]string {
	if l.tasks == 0 {
		return nil
	}
	sum := l.summarize()
	tasks, noun, _ := strings.Cut(english.Count(l.tasks, "task"), " ")
	return [][2]string{
		{english.ShortTime(l.end), "in all"},
		{tasks, noun},
		{percent(sum.working, l.end), "devices busy"},
		{percent(sum.overlapped, l.end), "overlapped"},
		{percent(sum.hostWaits, l.end), "host waiting"},
	}
}
