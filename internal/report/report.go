// Package report writes findings out: as text for people (text.go), as JSON
// (json.go) and as SARIF for code scanning services (sarif.go, with source.go).
// story.go puts the lines of a finding in order, for the text and the timeline page.
package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/runtime"
)

// A Report is the findings of one run.
type Report struct {
	Findings []runtime.Finding
	// Omitted is the number of distinct findings that the cap left out.
	Omitted int
	// Incomplete means that the run stopped before the script's end, so there
	// may be more to find.
	Incomplete bool
	// Stops say why, where that is known. A run of tests may have several.
	Stops []Stop
}

// A Stop is what ended a run early: an exception, a limit or a signal.
type Stop struct {
	runtime.Frame // may be zero
	Message       string
}

// Errors returns the number of findings that are errors.
func (r Report) Errors() int {
	n := 0
	for _, f := range r.Findings {
		if f.Severity == runtime.SeverityError {
			n++
		}
	}
	return n
}

// Summary returns a line such as "1 error, 2 warnings", or "" if nothing was found.
func (r Report) Summary() string {
	var parts []string
	if n := r.Errors(); n > 0 {
		parts = append(parts, english.Count(n, "error"))
	}
	if n := len(r.Findings) - r.Errors(); n > 0 {
		parts = append(parts, english.Count(n, "warning"))
	}
	if r.Omitted > 0 {
		parts = append(parts, english.Count(r.Omitted, "more finding")+" left out")
	}
	line := strings.Join(parts, ", ")
	if line != "" && r.Incomplete {
		line += " (incomplete: the run stopped early)"
	}
	return line
}

// Plain escapes whatever in s a terminal would obey or reorder rather than
// show, so that a script's text stays text. Line breaks and tabs stay.
func Plain(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\n' || r == '\t':
			b.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
