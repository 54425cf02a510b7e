//go:build linux && cgo

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/runtime"
)

// results is what the process says and leaves.
type results struct {
	outputs               runs.Outputs
	reportFile, traceFile *runs.OutFile
	contributor           *runs.Contributor // nil unless `aclsh exec` gathers the results
	printer               report.Printer

	taken    []int // for each finding, its count when a front end last took it
	unshared bool  // the report that is on disk is out of date
	finished bool
	stopped  bool
	endsIn   int // the status for a program that would exit with 0
	stops    []report.Stop

	saidUnprotected, saidUnshared bool
	notedWaits                    map[site.ID]bool
}

// A rawFile is written with no help from Go, which would end the process if nobody read it.
type rawFile int

const stderr rawFile = 2

func (f rawFile) Write(text []byte) (n int, err error) {
	for n < len(text) {
		wrote, err := unix.Write(int(f), text[n:])
		if err != nil && !errors.Is(err, unix.EINTR) {
			return n, err
		}
		n += max(wrote, 0)
	}
	return n, nil
}

func say(format string, args ...any) {
	fmt.Fprintf(stderr, "aclsh: %s\n", report.Plain(fmt.Sprintf(format, args...)))
}

func (c *core) openResults(isInput func(path string) bool) error {
	c.printer = report.Printer{Source: c.sourceLine, Color: runs.WantsColor(os.Stderr)}
	reportName, traceName := c.outputs.Report, c.outputs.Trace
	if c.contributor = runs.Contribute(); c.contributor != nil {
		if reportName = ""; traceName != "" {
			traceName = c.contributor.TraceName(traceName)
		}
	}
	var reportErr, traceErr error
	c.reportFile, reportErr = runs.NewOutFile(reportName, isInput)
	c.traceFile, traceErr = runs.NewOutFile(traceName, isInput)
	return cmp.Or(reportErr, traceErr, c.reportFile.ApartFrom(c.traceFile))
}

// print shows a finding at once, since the program may crash before its end.
func (c *core) print(f runtime.Finding) {
	if c.finished {
		return
	}
	if c.unshared = true; !c.isQuiet() {
		c.printer.Print(stderr, f)
	}
}

func (c *core) report() report.Report {
	return report.Report{Findings: c.sys.Findings(), Omitted: c.sys.Omitted(), Incomplete: !c.finished || c.stopped, Stops: c.stops}
}

// failed reports whether there is an error that no front end has taken.
func (c *core) failed() bool {
	for i, f := range c.sys.Findings() {
		if f.Severity == runtime.SeverityError && (i >= len(c.taken) || f.Count > c.taken[i]) {
			return true
		}
	}
	return false
}

// share keeps the report on disk up to date, since the program may crash at any time.
func (c *core) share() (ok bool) {
	c.unshared = false
	var err error
	if found := c.report(); c.contributor != nil {
		err = c.contributor.Update(found, c.failed())
	} else if c.finished || c.reportFile.CanBeReplaced() {
		err = c.reportFile.WriteReport(found)
	}
	if err != nil && !c.saidUnshared {
		c.saidUnshared = true
		say("%v", err)
	}
	return err == nil
}

func (c *core) allFindings() string {
	var text strings.Builder
	_ = c.report().WriteJSON(&text) // a Builder takes everything
	return text.String()
}

func (c *core) takeFindings() string {
	type taken struct {
		Kind     runtime.Kind     `json:"kind"`
		Severity runtime.Severity `json:"severity"`
		File     string           `json:"file"`
		Line     int              `json:"line"`
		Text     string           `json:"text"`
	}
	news, printer := []taken{}, report.Printer{Source: c.sourceLine}
	for i, f := range c.sys.Findings() {
		if i == len(c.taken) {
			c.taken = append(c.taken, 0)
		}
		if f.Count, c.taken[i] = f.Count-c.taken[i], f.Count; f.Count > 0 {
			var text strings.Builder
			printer.Print(&text, f)
			news, c.unshared = append(news, taken{f.Kind, f.Severity, f.File, f.Line, text.String()}), true
		}
	}
	text, _ := json.Marshal(news) // of strings and numbers alone
	return string(text)
}

// finish ends the run of a process that is about to exit, and returns the status to exit
// with. A program that fails had no chance to clean up, so it leaks nothing.
func (c *core) finish(status int, why string) int {
	if why != "" {
		say("%s", why)
		c.stops = append(c.stops, report.Stop{Message: why})
	}
	if !c.finished {
		if c.stopped = status != 0; !c.stopped {
			c.doors.Process.ReportLeaks()
		}
		c.finished = true
		c.endsIn = c.writeResults()
	}
	return cmp.Or(status, c.endsIn)
}

// writeResults returns the status for a program that would exit with 0.
func (c *core) writeResults() (status int) {
	found := c.report()
	var err error
	if c.outputs.Profile || c.traceFile != nil {
		timeline := trace.Trace{
			Recording: c.doors.Wiring.Timeline().Recording(), Sites: c.doors.Wiring.Sites(), Source: c.sourceLine,
			Title: strings.Join(os.Args, " "), Report: found,
		}
		if err = c.traceFile.WriteTrace(timeline); err != nil {
			say("%v", err)
		}
		if c.outputs.Profile {
			_ = timeline.WriteProfile(stderr, runs.TerminalStyle(os.Stderr)) // there is nowhere to say that it failed
		}
	}
	if summary := found.Summary(); summary != "" && c.contributor == nil && !c.isQuiet() {
		say("%s", summary)
	}
	switch shared := c.share(); {
	case err != nil || !shared:
		return runs.StatusUsage
	case c.failed() && c.contributor == nil: // else `aclsh exec` has the last word
		return runs.StatusFindings
	}
	return 0
}
