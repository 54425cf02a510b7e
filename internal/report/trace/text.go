package trace

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

const (
	maxTextLanes = 20
	maxLaneLabel = 28
)

// WriteTimeline draws the lanes in characters, at the same size for any recording.
func (t Trace) WriteTimeline(w io.Writer, style Style) error {
	out, l := bufio.NewWriter(w), t.layOut()
	l.writeHeading(out, style, "Timeline")
	l.writeChart(out, style)
	return out.Flush()
}

func (l *layout) writeHeading(w *bufio.Writer, style Style, title string) {
	fmt.Fprintf(w, "%s: %s, %s; times are %s\n", style.paint(bold, title), english.ShortTime(l.end), english.Count(l.tasks, "task"), l.basis())
	if note := l.omitted(); note != "" {
		fmt.Fprintln(w, note)
	}
}

// A cell is one character of a lane.
type cell struct {
	time [numClasses]float64 // the share of the cell that each class fills
	race bool
}

// class picks what the cell shows. Work wins over waiting however short it is,
// so that no task vanishes.
func (c *cell) class() (best class, ok bool) {
	for k := range numClasses {
		if k != classWait && c.time[k] > 0 && (!ok || c.time[k] > c.time[best]) {
			best, ok = k, true
		}
	}
	if waits := c.time[classWait]; waits > 0 && (!ok || best <= classEvent && waits > c.time[best]) {
		return classWait, true
	}
	return best, ok
}

func (l *layout) writeChart(w *bufio.Writer, style Style) {
	if l.tasks == 0 {
		return
	}
	busy := l.busy()
	shown := busiest(busy)
	labels, labelWidth := make([]string, len(shown)), 0
	for i, index := range shown {
		labels[i] = clip(l.lanes[index].label(), maxLaneLabel)
		labelWidth = max(labelWidth, utf8.RuneCountInString(labels[i]))
	}
	columns := min(max(cmp.Or(style.Width, 100)-labelWidth-10, 24), 160)
	rows := l.fill(shown, columns)

	half, whole := english.ShortTime(l.end/2), english.ShortTime(l.end)
	fmt.Fprintf(w, "\n  %*s  %-*s%-*s%s  busy\n", labelWidth, "", columns/2-len(half)/2, "0", columns-columns/2+len(half)/2-len(whole), half, whole)
	var seen [numClasses]bool
	for i, index := range shown {
		fmt.Fprintf(w, "  %-*s |%s| %4s\n", labelWidth, labels[i], drawRow(rows[index], style, &seen), percent(busy[index], l.end))
	}
	if hidden := len(l.lanes) - len(shown); hidden > 0 {
		fmt.Fprintf(w, "  and %s; --trace shows all\n", english.Count(hidden, "less busy lane"))
	}
	fmt.Fprintf(w, "  %*s  %s\n", labelWidth, "", legend(style, seen, len(l.Races) > 0))
}

func (l lane) label() string {
	switch {
	case l.Device == timeline.Host && l.Name == onlyThread:
		return "host"
	case l.Device == timeline.Host:
		return "host " + printable(l.Name)
	case l.Engine:
		return fmt.Sprintf("dev%d [%s]", l.Device, l.Name)
	}
	return fmt.Sprintf("dev%d %s", l.Device, printable(l.Name))
}

// busiest returns the first thread's lane and as many others as fit, in their order.
func busiest(busy []time.Duration) []int {
	order := make([]int, len(busy))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order[1:], func(a, b int) int { return cmp.Compare(busy[b], busy[a]) })
	order = order[:min(len(order), maxTextLanes)]
	slices.Sort(order)
	return order
}

// fill returns the cells of each shown lane, and nil for the others.
func (l *layout) fill(shown []int, columns int) [][]cell {
	rows := make([][]cell, len(l.lanes))
	for _, index := range shown {
		rows[index] = make([]cell, columns)
	}
	scale := float64(columns) / float64(max(l.end, 1))
	for s := range l.slices() {
		row, from, to := rows[s.lane], float64(s.start)*scale, float64(s.end)*scale
		for c := int(from); c < len(row) && float64(c) < to; c++ {
			row[c].time[s.class] += min(to, float64(c+1)) - max(from, float64(c))
		}
	}
	for _, r := range l.Races {
		earlier, later := l.raceEnds(r)
		for _, p := range []point{earlier, later} {
			if row := rows[p.lane]; row != nil {
				row[min(int(float64(p.at)*scale), columns-1)].race = true
			}
		}
	}
	return rows
}

func drawRow(row []cell, style Style, seen *[numClasses]bool) string {
	var out, run strings.Builder
	var runSGR string
	for i := range row {
		glyph, sgr := byte(' '), ""
		if k, ok := row[i].class(); row[i].race {
			glyph, sgr = '!', alarm
		} else if ok {
			glyph, sgr, seen[k] = classes[k].glyph, classes[k].sgr, true
		}
		if sgr != runSGR {
			out.WriteString(style.paint(runSGR, run.String()))
			run.Reset()
		}
		runSGR = sgr
		run.WriteByte(glyph)
	}
	return out.String() + style.paint(runSGR, run.String())
}

func legend(style Style, seen [numClasses]bool, races bool) string {
	var keys []string
	for k, c := range classes {
		if seen[k] {
			keys = append(keys, style.paint(c.sgr, string(c.glyph))+" "+c.name)
		}
	}
	if races {
		keys = append(keys, style.paint(alarm, "!")+" race")
	}
	return strings.Join(keys, "  ")
}
