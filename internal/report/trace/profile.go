package trace

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

const (
	maxProfileRows = 8
	maxTaskName    = 44
)

// WriteProfile says where the time went, draws the timeline, and gives advice.
func (t Trace) WriteProfile(w io.Writer, style Style) error {
	out, l := bufio.NewWriter(w), t.layOut()
	l.writeHeading(out, style, "Profile")
	if l.tasks > 0 {
		sum := l.summarize()
		fmt.Fprintf(out, "  The host waits %s of the time. The devices work for %s of it, and tasks overlap for %s.\n",
			percent(sum.hostWaits, l.end), percent(sum.working, l.end), percent(sum.overlapped, l.end))
		l.writeHotLines(out, style)
		l.writeChart(out, style)
		l.writeAdvice(out, style)
	}
	return out.Flush()
}

// A summary divides up the run.
type summary struct {
	hostWaits  time.Duration
	working    time.Duration // at least one task runs
	overlapped time.Duration // at least two do
}

func (l *layout) summarize() summary {
	var sum summary
	var work [][2]time.Duration
	for _, s := range l.Steps {
		if callClass(s) == classWait {
			sum.hostWaits += s.Returned - s.Called
		}
		if isWork(s) {
			work = append(work, [2]time.Duration{s.Start, s.End})
		}
	}
	slices.SortFunc(work, func(a, b [2]time.Duration) int { return cmp.Compare(a[0], b[0]) })
	var once, twice time.Duration // how far the time is covered once, and twice
	for _, w := range work {
		start, end := w[0], w[1]
		sum.overlapped += max(min(end, once)-max(start, twice), 0)
		sum.working += max(end-max(start, once), 0)
		once, twice = max(once, end), max(twice, min(end, once))
	}
	return sum
}

// A hotLine is all the tasks of one sort that one line made.
type hotLine struct {
	line  Line
	name  string
	bytes int64
	time  time.Duration
	steps []timeline.ID
}

// took returns how long a step's work lasted.
func took(s *timeline.Step) time.Duration {
	if s.Kind == timeline.HostAccess {
		return s.Returned - s.Called
	}
	return s.End - s.Start
}

// hotLines returns the lines that made work, dearest first.
func (l *layout) hotLines() []*hotLine {
	type key struct {
		line Line
		name string
	}
	index := map[key]*hotLine{}
	var rows []*hotLine
	for id, s := range l.Steps {
		if s.Kind != timeline.HostAccess && !isWork(s) {
			continue
		}
		k := key{l.line(s.Site), taskName(s)}
		row := index[k]
		if row == nil {
			row = &hotLine{line: k.line, name: k.name}
			index[k], rows = row, append(rows, row)
		}
		row.steps = append(row.steps, id)
		row.bytes += s.Bytes
		row.time += took(s)
	}
	slices.SortStableFunc(rows, func(a, b *hotLine) int { return cmp.Compare(b.time, a.time) })
	return rows
}

func (l *layout) writeHotLines(w *bufio.Writer, style Style) {
	rows := l.hotLines()
	if len(rows) == 0 {
		return
	}
	shown, nameWidth := rows[:min(len(rows), maxProfileRows)], 20
	for _, r := range shown {
		nameWidth = max(nameWidth, min(utf8.RuneCountInString(r.name), maxTaskName))
	}
	format := fmt.Sprintf("  %%8s %%6s %%7s %%9s %%8s  %%-%ds %%s", nameWidth)
	fmt.Fprintf(w, "\n%s\n", style.paint(faint, fmt.Sprintf(format, "time", "share", "tasks", "bytes", "GB/s", "what", "where")))
	for _, r := range shown {
		rate := fmt.Sprintf("%.1f", float64(r.bytes)/float64(max(r.time, 1)))
		fmt.Fprintf(w, format+"\n", english.ShortTime(r.time), percent(r.time, l.end), fmt.Sprint(len(r.steps)), english.ShortSize(r.bytes), rate,
			printable(clip(r.name, maxTaskName)), r.line)
	}
	if more := len(rows) - maxProfileRows; more > 0 {
		fmt.Fprintf(w, "  and %s\n", english.Count(more, "cheaper line"))
	}
}

func (l *layout) writeAdvice(w *bufio.Writer, style Style) {
	advice := l.Advise()
	if len(advice) == 0 {
		fmt.Fprintf(w, "\n%s: none of the usual changes would save much here.\n", style.paint(bold, "Advice"))
		return
	}
	fmt.Fprintf(w, "\n%s (each saving is modelled, for that change alone)\n", style.paint(bold, "Advice"))
	for _, a := range advice {
		fmt.Fprintf(w, "  %s: %s\n", style.paint(bold, a.Line.String()), a.Problem)
		if text := l.source(a.Line); text != "" {
			fmt.Fprintf(w, "  %s\n", style.paint(faint, fmt.Sprintf("%5d | %s", a.Line.Number, text)))
		}
		saves := fmt.Sprintf("saves %s (%s)", english.ShortTime(a.Saves), percent(a.Saves, a.Of))
		fmt.Fprintf(w, "    %s: %s\n", style.paint("32", saves), a.Fix)
	}
}
