package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/aclsh/aclsh/runtime"
)

const (
	maxLineRunes = 160 // a generated script may have very long lines
	maxAligned   = 80  // a wider line does not push the other rows' roles along
)

// Terminal colours, as SGR parameters.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "36"
)

// A Printer writes findings for people to read.
type Printer struct {
	// Source returns a line of a script, or "" if it is not known.
	Source func(file string, line int) string
	Color  bool

	previous runtime.Finding
}

// A row is one source line under a finding.
type row struct{ label, code, role string }

// Print writes f: one sentence, the lines involved, and the fix.
func (p *Printer) Print(w io.Writer, f runtime.Finding) {
	// A call that fails with the error just printed need not say it all again.
	short, repeats := strings.CutSuffix(f.Message, ": "+p.previous.Message)
	repeats = repeats && f.Kind == runtime.KindFailedCall && f.Frame == p.previous.Frame
	if p.previous = f; repeats {
		f.Message, f.Hint = short, ""
	}
	var b strings.Builder
	severity := yellow
	if f.Severity == runtime.SeverityError {
		severity = red
	}
	if f.File != "" {
		b.WriteString(p.paint(bold, PlaceName(f.Frame)+":") + " ")
	}
	fmt.Fprintf(&b, "%s %s", p.paint(severity, fmt.Sprintf("%s: %s:", f.Severity, f.Kind)), oneLine(f.Message))
	if f.Count > 1 && f.Kind != runtime.KindLeak { // a leak's message has its count
		fmt.Fprintf(&b, " (%d times)", f.Count)
	}
	b.WriteByte('\n')
	if !repeats {
		p.writeRows(&b, p.rows(f))
	}
	if f.Hint != "" {
		fmt.Fprintf(&b, "  %s %s\n", p.paint(green, "fix:"), oneLine(f.Hint))
	}
	fmt.Fprint(w, b.String())
}

func (p *Printer) rows(f runtime.Finding) (rows []row) {
	away := false // a row has been in another file, so a bare line number would mislead
	for _, scene := range Story(f) {
		if scene.Caller {
			scene.Role = "  " + scene.Role
		}
		if scene.File == "" {
			rows = append(rows, row{code: "...", role: scene.Role})
			continue
		}
		r := p.row(scene.Frame, scene.Role)
		if away = away || scene.File != f.File; away || scene.Line == 0 {
			scene.File = shortPath(scene.File, f.File)
			r.label = PlaceName(scene.Frame)
		}
		rows = append(rows, r)
	}
	return rows
}

// shortPath leaves out an absolute folder that the finding's first line has given.
func shortPath(file, home string) string {
	if filepath.IsAbs(file) && filepath.Dir(file) == filepath.Dir(home) {
		return filepath.Base(file)
	}
	return file
}

func (p *Printer) row(at runtime.Frame, role string) row {
	r := row{label: strconv.Itoa(at.Line), role: oneLine(role)}
	if p.Source != nil {
		code := []rune(strings.TrimSpace(p.Source(at.File, at.Line)))
		if len(code) > maxLineRunes {
			code = append(code[:maxLineRunes], []rune("...")...)
		}
		r.code = oneLine(string(code))
	}
	return r
}

func (p *Printer) writeRows(b *strings.Builder, rows []row) {
	labelWidth, codeWidth := 2, 0
	for _, r := range rows {
		labelWidth = max(labelWidth, columns(r.label))
		if n := columns(r.code); n <= maxAligned {
			codeWidth = max(codeWidth, n)
		}
	}
	for _, r := range rows {
		gutter := strings.Repeat(" ", 3+labelWidth-columns(r.label)) + r.label + " |"
		b.WriteString(p.paint(faint, gutter) + " " + r.code)
		if r.role != "" {
			b.WriteString(strings.Repeat(" ", 4+max(codeWidth-columns(r.code), 0)) + p.paint(cyan, r.role))
		}
		b.WriteByte('\n')
	}
}

func (p *Printer) paint(color, s string) string {
	if !p.Color {
		return s
	}
	return "\x1b[" + color + "m" + s + "\x1b[0m"
}

// PlaceName returns FILE:LINE, with no line for C that was built without debug information.
func PlaceName(at runtime.Frame) string {
	if at.Line == 0 {
		return oneLine(at.File)
	}
	return fmt.Sprintf("%s:%d", oneLine(at.File), at.Line)
}

func oneLine(s string) string {
	return strings.NewReplacer("\t", " ", "\n", `\n`).Replace(Plain(s))
}

// columns returns the width of s on a terminal, where Chinese characters take two.
func columns(s string) int {
	n := 0
	for _, r := range s {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
