// Package testrun is `aclsh test`. It finds the tests of scripts (discover.go),
// runs each in a session of its own (test.go), judges it (verdict.go), repeats it
// under other seeds (schedules.go) and can write the results for a CI service (junit.go).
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
	"github.com/aclsh/aclsh/internal/session"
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
}

// A Result is the outcome of one test on one product.
type Result struct {
	File, Name string // Name is empty if the file itself failed
	Product    string // empty unless several were run
	// Failure is one line, or empty for a pass. Details has the findings and the traceback.
	Failure, Details string
	Found            report.Report // without the findings that the test expected
	Time             time.Duration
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
		if r.only != "" && len(r.results) == before && ctx.Err() == nil {
			return r.results, fmt.Errorf("%s has no test %s", chosen.file, r.only)
		}
	}
	if len(r.results) == 0 && ctx.Err() == nil {
		if r.Match != "" {
			return nil, fmt.Errorf("no tests found with %q in their name", r.Match)
		}
		return nil, errors.New("no tests found: they are the test_* functions of files named *_test.star or test_*.py")
	}
	failures := r.results.Failures()
	fmt.Fprintf(r.Out, "%d passed, %d failed\n", len(r.results)-failures, failures)
	return r.results, nil
}

type runner struct {
	Config
	only    string // the name that the current selection asks for
	results Results
}

// runFile runs a file's top level anew for each of its tests. The first of those
// runs also tells how many there are.
func (r *runner) runFile(ctx context.Context, file string, source []byte, product string) error {
	config := r.Session
	config.Runtime.Product, config.Args, config.ExplainAsserts = product, []string{file}, true
	for index, count := 0, 1; index < count && ctx.Err() == nil; index++ {
		s, err := session.New(config)
		if err != nil {
			return err
		}
		result := Result{File: file}
		if len(r.Products) > 1 {
			result.Product = product
		}
		if count = r.runTest(ctx, s, source, index, &result); index < count || result.Failure != "" {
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
	ctx, cancel := session.WithTimeout(ctx, r.Timeout)
	defer cancel()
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
	err := s.Run(ctx, result.File, source)
	if err == nil {
		tests = slices.DeleteFunc(findTests(m, s.Engine.Globals()), func(t test) bool {
			return !t.isIn(r.only) || !strings.Contains(t.name, r.Match)
		})
	}
	if index < len(tests) {
		t := tests[index]
		result.Name, expected = t.name, t.expectations(s)
		err = s.Ended(s.Engine.Do(ctx, func() error { return t.run(m) }))
	}
	err = cmp.Or(err, s.Close(ctx))
	result.judge(s, err, expected)
	result.Time = time.Since(start)
	return len(tests)
}

func (r *runner) record(result Result) {
	r.results = append(r.results, result)
	verdict, color := "ok  ", "32"
	if result.Failure != "" {
		verdict, color = "FAIL", "1;31"
	}
	if r.Color {
		verdict = "\x1b[" + color + "m" + verdict + "\x1b[0m"
	}
	fmt.Fprintf(r.Out, "%s  %s::%s\n", verdict, report.Plain(result.File), report.Plain(result.label()))
	for line := range strings.Lines(result.Details) {
		fmt.Fprint(r.Out, "      ", line)
	}
}
