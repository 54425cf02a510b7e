// Package testrun is `aclsh test`. It finds the tests of scripts (discover.go),
// runs each in a session of its own (test.go), judges it (verdict.go), repeats it
// under other seeds (schedules.go) and can write the results for a CI service (junit.go).
// keep.go saves a test's variables for the prompt.
package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

// A Config describes a run of tests.
type Config struct {
	Session   session.Config
	Products  []string      // each test runs once on each
	Match     string        // if set, only tests whose name holds it
	Timeout   time.Duration // for each test
	Schedules int           // the seeds that a test with threads runs under, from Session's own up
	Out       io.Writer     // takes the verdicts
	Color     bool

	// Starting, if set, is given each session before it runs under ctx.
	Starting func(ctx context.Context, s *session.Session)
	// Inspect, if set, is given the session of a test that has failed, or that was asked for
	// by name, before its teardown. The test's variables are globals then.
	Inspect func(ctx context.Context, s *session.Session, r Result)
	// Abandoned, if set, reports whether the user wants no more tests run.
	Abandoned func() bool
	// Finished, if set, is given each result, with its timeline if Session.Record is set.
	Finished func(Result, trace.Trace)
}

// A Result is the outcome of one test on one product.
type Result struct {
	File, Name string // Name is empty if the file itself failed
	Line       int    // of the test, or of what failed the file
	Product    string // empty unless several were run
	Skipped    string // the reason, if it was
	// Failure is one line, or empty for a pass. Details has the findings and the traceback.
	Failure, Details string
	Found            report.Report // without the findings that the test expected
	Time             time.Duration

	timeline trace.Trace
	settled  bool // judged and printed before the prompt
}

// Results are in the order of their runs.
type Results []Result

// Failures returns the number of tests that failed.
func (rs Results) Failures() (n int) {
	for _, r := range rs {
		if r.Failure != "" {
			n++
		}
	}
	return n
}

// Report returns the findings of all tests. It is incomplete if any could not be tried to its end.
func (rs Results) Report() (all report.Report) {
	for _, r := range rs {
		all.Findings, all.Stops = append(all.Findings, r.Found.Findings...), append(all.Stops, r.Found.Stops...)
		all.Omitted, all.Incomplete = all.Omitted+r.Found.Omitted, all.Incomplete || r.Found.Incomplete
	}
	return all
}

func (rs Results) skips() (n int) {
	for _, r := range rs {
		if r.Skipped != "" {
			n++
		}
	}
	return n
}

// ID names the test as its verdict does.
func (r Result) ID() string { return r.File + "::" + r.label() }

func (r Result) label() string {
	label := cmp.Or(r.Name, "(top level)")
	if r.Product != "" {
		label += "[" + r.Product + "]"
	}
	return label
}

// Run runs the tests under paths until ctx ends. An error means that the run
// itself is wrong, as with a path that does not exist; a failed test is none.
func Run(ctx context.Context, paths []string, config Config) (Results, error) {
	files, err := findFiles(paths)
	if err != nil {
		return nil, err
	}
	r := runner{Config: config}
	for _, chosen := range files {
		r.only = chosen.name
		source, err := session.ReadScript(chosen.file)
		if err != nil {
			return r.results, err
		}
		before := len(r.results)
		for _, product := range config.Products {
			if err := r.runFile(ctx, chosen.file, source, product); err != nil {
				return r.results, err
			}
		}
		if r.only != "" && len(r.results) == before && r.goesOn(ctx) {
			return r.results, fmt.Errorf("%s has no test %s", chosen.file, r.only)
		}
	}
	if len(r.results) == 0 && ctx.Err() == nil {
		if r.Match != "" {
			return nil, fmt.Errorf("no tests found with %q in their name", r.Match)
		}
		return nil, errors.New("no tests found: they are the test_* functions of files named *_test.star or test_*.py")
	}
	failures, skips := r.results.Failures(), r.results.skips()
	summary := fmt.Sprintf("%d passed, %d failed", len(r.results)-failures-skips, failures)
	if skips > 0 {
		summary += fmt.Sprintf(", %d skipped", skips)
	}
	fmt.Fprintln(r.Out, summary)
	return r.results, nil
}

type runner struct {
	Config
	only    string // the name that the current selection asks for
	results Results
}

func (r *runner) goesOn(ctx context.Context) bool {
	return ctx.Err() == nil && (r.Abandoned == nil || !r.Abandoned())
}

// runFile runs a file's top level anew for each of its tests. The first of those
// runs also tells how many there are.
func (r *runner) runFile(ctx context.Context, file string, source []byte, product string) error {
	config := r.Session
	config.Runtime.Product, config.Args, config.ExplainAsserts = product, []string{file}, true
	for index, count := 0, 1; index < count && r.goesOn(ctx); index++ {
		s, err := session.New(config)
		if err != nil {
			return err
		}
		result := Result{File: file}
		if len(r.Products) > 1 {
			result.Product = product
		}
		if count = r.runTest(ctx, s, source, index, &result); index < count || result.Failure != "" || result.Skipped != "" {
			if err := r.trySchedules(ctx, s, config, source, index, &result); err != nil {
				return err
			}
			r.record(result)
		}
	}
	return nil
}

// runTest runs the file's test at index, closes s, and returns the number of tests.
func (r *runner) runTest(ctx context.Context, s *session.Session, source []byte, index int, result *Result) int {
	limited, cancel := session.WithTimeout(ctx, r.Timeout)
	defer cancel()
	if r.Starting != nil {
		r.Starting(limited, s)
	}
	var kept *keptLocals
	if r.Inspect != nil {
		kept = keepLocals(s)
	}
	start := time.Now()
	// As under pytest, a main guard keeps its code from running.
	s.Engine.Globals().Set("__name__", object.Str(strings.TrimSuffix(filepath.Base(result.File), filepath.Ext(result.File))))

	m := s.Engine.Machine()
	m.Path.Elems = append(m.Path.Elems, object.Str("")) // tests in a folder import the code beside that folder
	m.OnThreadFailure = func(e *object.Exception) {
		result.Failure = "an exception ended a thread"
		result.Details += "Exception in a thread:\n" + report.Plain(m.FormatException(e))
	}

	var tests []test
	var expected []string
	err := s.Run(limited, result.File, source)
	if err == nil {
		tests = slices.DeleteFunc(findTests(m, s.Engine.Globals()), func(t test) bool {
			return !t.isIn(r.only) || !strings.Contains(t.name, r.Match)
		})
	}
	var ready fixtures
	if index < len(tests) {
		t := tests[index]
		result.Name, result.Line, expected = t.name, t.line(m), t.expectations(s)
		err = s.Ended(s.Engine.Do(limited, func() error { return t.run(m, &ready) }))
	}
	if r.Inspect != nil && r.inspect(ctx, s, kept, result, err, expected) {
		limited, cancel = session.WithTimeout(ctx, r.Timeout) // the user's time is not the test's
		defer cancel()
	}
	result.finish(limited, s, &ready, err, expected)
	result.Time = time.Since(start)
	return len(tests)
}

// inspect opens the prompt if the test has failed so far, or was asked for by name. A
// failure is settled first, so that nothing typed can change it.
func (r *runner) inspect(ctx context.Context, s *session.Session, kept *keptLocals, result *Result, err error, expected []string) bool {
	defer kept.release()
	early := *result
	early.judge(s, err, slices.DeleteFunc(slices.Clone(expected), func(kind string) bool { return kind == string(runtime.KindLeak) }))
	if early.Failure == "" && (early.Name == "" || early.Name != r.only) || ctx.Err() != nil {
		return false
	}
	if early.Failure != "" {
		early.settled = true
		*result = early
		r.print(early)
	}
	if s.Engine.Do(ctx, func() error { return kept.publish(s) }) == nil {
		r.Inspect(ctx, s, early)
	}
	return true
}

func (r *runner) record(result Result) {
	if !result.settled {
		r.print(result)
	}
	if r.Finished != nil {
		r.Finished(result, result.timeline)
	}
	result.timeline = trace.Trace{} // it holds the whole session
	r.results = append(r.results, result)
}

func (r *runner) print(result Result) {
	verdict, color, reason := "ok  ", "32", ""
	if result.Failure != "" {
		verdict, color = "FAIL", "1;31"
	} else if result.Skipped != "" {
		verdict, color, reason = "skip", "33", " ("+result.Skipped+")"
	}
	if r.Color {
		verdict = "\x1b[" + color + "m" + verdict + "\x1b[0m"
	}
	fmt.Fprintf(r.Out, "%s  %s\n", verdict, report.Plain(result.ID()+reason))
	for line := range strings.Lines(result.Details) {
		fmt.Fprint(r.Out, "      ", line)
	}
}
