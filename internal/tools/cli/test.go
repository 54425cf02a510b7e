package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/internal/tools/repl"
	"github.com/aclsh/aclsh/internal/tools/testrun"
)

func (a *app) test(paths []string) (int, error) {
	junitFile, junitErr := a.newOutFile(a.junit)
	reportFile, reportErr := a.newOutFile(a.Report)
	traceFile, traceErr := a.newOutFile(a.Trace)
	if err := cmp.Or(junitErr, reportErr, traceErr,
		reportFile.ApartFrom(junitFile), traceFile.ApartFrom(junitFile), traceFile.ApartFrom(reportFile)); err != nil {
		return statusUsage, err
	}
	timelines, debugger := &testTimelines{app: a, file: traceFile}, a.newDebugger()
	config := a.testConfig(debugger)
	config.Finished = timelines.add
	a.signals.handleInterrupts(debugger.Interrupt)
	results, err := testrun.Run(a.signals.ctx, paths, config)

	signalled, found := a.signals.ctx.Err() != nil, results.Report()
	found.Incomplete = found.Incomplete || err != nil || signalled || debugger.Quit()
	a.stdout.flush() // a file may be /dev/stdout
	err = cmp.Or(err, junitFile.Write(results.WriteJUnit), a.writeReport(reportFile, found), timelines.finish())
	switch {
	case signalled:
		return a.signals.status(), err
	case results.Failures() > 0:
		return statusFailed, err
	}
	return statusOK, err
}

func (a *app) testConfig(debugger repl.Debugger) testrun.Config {
	config := testrun.Config{
		Session: a.sessionConfig(), Match: a.match, Timeout: a.timeout, Schedules: a.schedules,
		Out: a.stdout, Color: runs.WantsColor(os.Stdout), Starting: debugger.Watch, Abandoned: debugger.Quit,
	}
	if config.Products = []string{config.Session.Runtime.Product}; config.Products[0] == "all" {
		config.Products = product.AtlasNames()
	}
	config.Session.Record = a.Profile || a.Trace != "" || a.interactive
	config.Session.Stdin = repl.ByteByByte(config.Session.Stdin) // the tests share it
	if a.interactive {
		config.Inspect = func(ctx context.Context, s *session.Session, r testrun.Result) {
			debugger.Inspect(ctx, s, "Stopped after "+r.ID()+", with its variables and memory")
		}
	}
	return config
}

// testName is the part of --trace's file name that asks for a file for each test.
const testName = "{test}"

// testTimelines serves --profile and --trace in a run of tests.
type testTimelines struct {
	*app
	file *runs.OutFile
	// chosen is the timeline of the first test that failed, or else of the latest.
	chosen trace.Trace
	failed bool
	tests  int
	err    error
}

func (t *testTimelines) add(r testrun.Result, timeline trace.Trace) {
	if t.Profile && r.Skipped == "" {
		t.err = cmp.Or(t.err, timeline.WriteProfile(t.stderr, runs.TerminalStyle(os.Stderr)))
	}
	switch {
	case t.file == nil || r.Skipped != "" && t.tests > 0:
	case strings.Contains(t.Trace, testName):
		file, err := t.newOutFile(strings.ReplaceAll(t.Trace, testName, fileNameOf(r.ID())))
		if err == nil {
			err = file.WriteTrace(timeline)
		}
		t.err = cmp.Or(t.err, err)
	case !t.failed:
		t.chosen, t.failed = timeline, r.Failure != ""
	}
	t.tests++
}

func (t *testTimelines) finish() error {
	if t.chosen.Recording == nil {
		return t.err
	}
	if t.tests > 1 {
		fmt.Fprintf(t.stderr, "aclsh: %s shows %s; put %s in its name to get a file for each test\n",
			report.Plain(t.Trace), report.Plain(t.chosen.Title), testName)
	}
	return cmp.Or(t.err, t.file.WriteTrace(t.chosen))
}

func fileNameOf(id string) string {
	return strings.Join(strings.FieldsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
	}), "-")
}
