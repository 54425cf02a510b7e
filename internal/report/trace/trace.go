// Package trace shows a timeline's recording to people.
//
// lanes.go lays the steps out as slices on lanes, and every view draws those:
// text.go for a terminal, chrome.go for Perfetto, and html.go and cards.go with the
// files of page/ for a browser. profile.go sums up where the time went. advice.go finds
// changes, by rules.go and double.go, and replays the recording to learn what each would save.
package trace

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/report"
)

// A Trace is a recording together with what is needed to name its places.
type Trace struct {
	*timeline.Recording
	Sites *site.Table
	// Source, if set, returns a line of a script, or "" if it has none.
	Source func(file string, line int) string
	// Title names what ran, and Report is what was found and how the run ended.
	// Only the page shows them.
	Title  string
	Report report.Report
}

// A Style says how to write to a terminal. The zero Style is plain and 100 wide.
type Style struct {
	Width int
	Color bool
}

// paint wraps text in an SGR sequence, if colour is on.
func (s Style) paint(sgr, text string) string {
	if !s.Color || sgr == "" {
		return text
	}
	return "\x1b[" + sgr + "m" + text + "\x1b[0m"
}

const bold, faint, alarm = "1", "2", "1;31"

// A Line is a line of a script. The zero Line is unknown.
type Line struct {
	File   string
	Number int
}

func (l Line) String() string {
	if l.File == "" {
		return "?"
	}
	return printable(l.File) + ":" + strconv.Itoa(l.Number)
}

func (t Trace) line(id site.ID) Line {
	if t.Sites == nil {
		return Line{}
	}
	f := t.Sites.Frame(id)
	return Line{f.File, f.Line}
}

// maxSource keeps a generated line of megabytes from swamping a view.
const maxSource = 200

// maxPageSource is that for the page, which wraps lines.
const maxPageSource = 2000

func (t Trace) source(l Line) string { return clip(t.wholeSource(l), maxSource) }

func (t Trace) wholeSource(l Line) string {
	if t.Source == nil || l.File == "" {
		return ""
	}
	return printable(clip(strings.TrimSpace(t.Source(l.File, l.Number)), maxPageSource))
}

// basis says where the times come from. Every view carries it.
func (t Trace) basis() string {
	if t.Measured {
		return "measured on the GPU"
	}
	return fmt.Sprintf("modelled for %s (%s)", t.Product.Name, t.Product.Title)
}

// omitted says what the recording had no room for, or returns "".
func (t Trace) omitted() string {
	if t.Dropped == 0 {
		return ""
	}
	return fmt.Sprintf("Only the first %d calls were recorded; %d more are left out.", t.Last(), t.Dropped)
}

// printable replaces what could drive a terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

func clip(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return string(runes[:n-3]) + "..."
	}
	return s
}

func percent(part, whole time.Duration) string {
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(max(whole, 1)))
}
