package session

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/runtime"
)

// Report returns the findings so far, and what stopped the last run.
func (s *Session) Report() report.Report {
	found := report.Report{Findings: s.System.Findings(), Omitted: s.System.Omitted(), Incomplete: s.stopped}
	if s.stopped && s.stop != nil {
		found.Stops = []report.Stop{describeStop(*s.stop)}
	}
	return found
}

func describeStop(e py.Error) report.Stop {
	at := e.Where()
	stop := report.Stop{Frame: runtime.Frame{File: at.File, Line: at.Line}}
	e.Frames = nil // so that its text has no place
	if stop.Message = e.Error(); e.Kind == py.Exit {
		stop.Message = fmt.Sprintf("the script exited with status %d", e.Code)
	}
	return stop
}

// Printer returns the printer that quotes the session's scripts.
func (s *Session) Printer(color bool) *report.Printer {
	s.printer.Source, s.printer.Color = s.Engine.SourceLine, color
	return &s.printer
}

// Trace returns the timeline so far. It needs Config.Record.
func (s *Session) Trace() trace.Trace {
	return trace.Trace{
		Recording: s.Inside.Wiring.Timeline().Recording(), Sites: s.Inside.Wiring.Sites(), Source: s.Engine.SourceLine,
		Title: cmp.Or(s.script, "REPL"), Report: s.Report(),
	}
}
