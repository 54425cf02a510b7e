package trace

import (
	"cmp"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/runtime"
)

// A pageVerdict says how the run ended.
type pageVerdict struct {
	Level    string      `json:"level"` // "clean", or a severity
	Ending   string      `json:"ending"`
	Findings string      `json:"findings"`
	Stops    []pageScene `json:"stops"`
}

type pageFinding struct {
	Kind     runtime.Kind     `json:"kind"`
	Severity runtime.Severity `json:"severity"`
	Message  string           `json:"message"`
	Times    int              `json:"times"`
	Fix      string           `json:"fix"`
	Story    []pageScene      `json:"story"`
	Races    [][2]pageSpot    `json:"races"`
}

type pageScene struct {
	Place  int    `json:"place"`
	Role   string `json:"role"`
	Caller bool   `json:"caller"`
}

// A pageSpot is one access of a race.
type pageSpot struct {
	Lane int           `json:"lane"`
	At   time.Duration `json:"at"`
	Step timeline.ID   `json:"step"`
}

type pageAdvice struct {
	Place   int           `json:"place"`
	Problem string        `json:"problem"`
	Fix     string        `json:"fix"`
	Saves   string        `json:"saves"`
	Steps   []timeline.ID `json:"steps"`
}

func lineOf(f runtime.Frame) Line { return Line{f.File, f.Line} }

// addCards adds the verdict, the findings and the advice.
func (l *layout) addCards(p *page) {
	p.Verdict = p.verdict(l.Report)
	for _, f := range l.Report.Findings {
		card := &pageFinding{Kind: f.Kind, Severity: f.Severity, Message: printable(f.Message), Fix: printable(f.Hint)}
		if f.Kind != runtime.KindLeak { // a leak's message has its count
			card.Times = f.Count
		}
		for _, scene := range report.Story(f) {
			card.Story = append(card.Story, pageScene{p.lines.of(lineOf(scene.Frame)), printable(scene.Role), scene.Caller})
		}
		p.Findings = append(p.Findings, card)
	}
	for _, r := range l.Races {
		if i := l.findingOf(r); i >= 0 {
			p.Findings[i].Races = append(p.Findings[i].Races, l.raceSpots(p, r))
		}
	}
	for _, a := range l.Advise() {
		saves := english.ShortTime(a.Saves) + " (" + percent(a.Saves, a.Of) + ")"
		p.Advice = append(p.Advice, pageAdvice{p.lines.of(a.Line), a.Problem, a.Fix, saves, a.Steps})
	}
}

// findingOf returns the index of the finding that a race is a case of, or -1.
// Two findings may have the same words, and differ in one line.
func (l *layout) findingOf(r timeline.Race) int {
	earlier, later := l.line(l.Step(r.Earlier).Site), l.line(r.Site)
	worded := func(f runtime.Finding) bool { return f.Message == r.Message && lineOf(f.Frame) == later }
	if i := slices.IndexFunc(l.Report.Findings, func(f runtime.Finding) bool {
		return worded(f) && len(f.Related) > 0 && lineOf(f.Related[0].Frame) == earlier
	}); i >= 0 {
		return i
	}
	return slices.IndexFunc(l.Report.Findings, worded)
}

// raceSpots gives the script's own access a step and a slice, which the recording has not.
func (l *layout) raceSpots(p *page, r timeline.Race) [2]pageSpot {
	earlier, later := l.raceEnds(r)
	if r.Later == 0 {
		r.Later = p.addStep(l.line(r.Site), 0, later.lane)
		p.addSlice(slice{later.lane, r.Later, later.at, later.at, classAccess}, classes[classAccess].name)
	}
	return [2]pageSpot{{earlier.lane, earlier.at, r.Earlier}, {later.lane, later.at, r.Later}}
}

func (p *page) verdict(r report.Report) pageVerdict {
	v := pageVerdict{Level: "clean", Ending: "The script ran to its end."}
	if r.Errors() > 0 || r.Incomplete {
		v.Level = string(runtime.SeverityError)
	} else if len(r.Findings) > 0 {
		v.Level = string(runtime.SeverityWarning)
	}
	none := "No findings"
	if r.Incomplete {
		v.Ending, none = "The run stopped early, so this page is incomplete.", "No findings up to there"
	}
	for _, stop := range r.Stops {
		v.Stops = append(v.Stops, pageScene{Place: p.lines.of(lineOf(stop.Frame)), Role: printable(clip(stop.Message, maxPageSource))})
	}
	r.Incomplete = false // Ending has said so
	v.Findings = cmp.Or(r.Summary(), none) + "."
	return v
}
