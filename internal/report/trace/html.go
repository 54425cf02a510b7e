package trace

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/machine/timeline"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// WriteHTML writes the timeline as one page that needs no network.
//
// All that comes from the script is in one JSON value, with "<" escaped, and
// page.js shows it only as text nodes or on the canvas.
func (t Trace) WriteHTML(w io.Writer) error {
	shell := strings.NewReplacer("/*style*/", pageCSS, "/*script*/", pageJS).Replace(pageHTML)
	before, after, _ := strings.Cut(shell, "/*data*/")
	out := bufio.NewWriter(w)
	fmt.Fprint(out, before)
	if err := json.NewEncoder(out).Encode(t.layOut().page()); err != nil {
		return err
	}
	fmt.Fprint(out, after)
	return out.Flush()
}

// page is what page.js draws. Times are in nanoseconds.
type page struct {
	Basis   string        `json:"basis"`
	Omitted string        `json:"omitted"`
	End     time.Duration `json:"end"`
	Stats   [][2]string   `json:"stats"`
	Classes []string      `json:"classes"`
	Lanes   []pageLane    `json:"lanes"`
	Names   []string      `json:"names"`
	Places  []pagePlace   `json:"places"`
	// Slices has six numbers for each: lane, start, length, class, name, step.
	Slices []int64 `json:"slices"`
	// Steps has three for each: place, bytes, and the lane of its task.
	Steps  []int64          `json:"steps"`
	Waits  [][2]timeline.ID `json:"waits"` // the awaited step, and the waiting one
	Races  []pageRace       `json:"races"`
	Advice []pageAdvice     `json:"advice"`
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

type pageRace struct {
	Message string      `json:"message"`
	Ends    [2]pageSpot `json:"ends"`
}

type pageSpot struct {
	Lane  int           `json:"lane"`
	At    time.Duration `json:"at"`
	Place int           `json:"place"`
}

type pageAdvice struct {
	Place   int    `json:"place"`
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
	Saves   string `json:"saves"`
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
	p := &page{Basis: l.basis(), Omitted: l.omitted(), End: l.end, Stats: l.stats()}
	for _, c := range classes {
		p.Classes = append(p.Classes, c.name)
	}
	for i, busy := range l.busy() {
		p.Lanes = append(p.Lanes, pageLane{l.lanes[i], l.lanes[i].group(), percent(busy, l.end)})
	}
	var lines numbering[Line]
	l.addSteps(p, &lines)
	for _, r := range l.Races {
		earlier, later := l.raceEnds(r)
		p.Races = append(p.Races, pageRace{r.Message, [2]pageSpot{
			{earlier.lane, earlier.at, lines.of(l.line(l.Step(r.Earlier).Site))},
			{later.lane, later.at, lines.of(l.line(r.Site))},
		}})
	}
	for _, a := range l.Advise() {
		p.Advice = append(p.Advice, pageAdvice{lines.of(a.Line), a.Problem, a.Fix, duration(a.Saves)})
	}
	for _, line := range lines.values {
		p.Places = append(p.Places, pagePlace{line.File, line.Number, l.source(line)})
	}
	return p
}

func (l *layout) addSteps(p *page, lines *numbering[Line]) {
	var names numbering[string]
	for s := range l.slices() {
		p.Slices = append(p.Slices, int64(s.lane), int64(s.start), int64(s.length()), int64(s.class), int64(names.of(l.name(s))), int64(s.id))
	}
	p.Names = names.values
	for id, s := range l.Steps {
		p.Steps = append(p.Steps, int64(lines.of(l.line(s.Site))), s.Bytes, int64(l.home(id)))
		for _, awaited := range l.Awaits(s) {
			p.Waits = append(p.Waits, [2]timeline.ID{awaited, id})
		}
	}
}

func (l *layout) stats() [][2]string {
	sum := l.summarize()
	return [][2]string{
		{duration(l.end), "in all"},
		{fmt.Sprint(l.tasks), "tasks"},
		{percent(sum.working, l.end), "devices busy"},
		{percent(sum.overlapped, l.end), "overlapped"},
		{percent(sum.hostWaits, l.end), "host waiting"},
	}
}
