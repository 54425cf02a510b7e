// Package session joins a Python engine to an ACL runtime. The command, the
// REPL, the test runner and package interp are each a thin layer over it.
//
//	session.go  the life cycle
//	results.go  the report and the timeline
//	caller.go   what the runtime asks about the script
//	library.go  the modules that scripts can import, and cpython.go the way to others
//	files.go    the files that they can reach, and stdin.go their input
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/vmem"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/stdlib"
	"github.com/aclsh/aclsh/internal/pyacl"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/runtime"
)

// A Config describes a Session. The zero value works, and grants scripts nothing.
type Config struct {
	// Runtime describes the devices and the checker. Its MaxMemory also bounds
	// the script's own values.
	Runtime runtime.Config
	// OpenBackend, if set, replaces the CPU back end.
	OpenBackend func() (runtime.Backend, error)
	Faults      []acl.Fault
	// Record keeps the timeline, for Trace.
	Record bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Files          object.FileSystem
	Dir            string // the working directory, as scripts see it
	Env            map[string]string
	Args           []string

	// Defines are globals that exist before the first run.
	Defines map[string]object.Value
	// Modules are the host's own. They hide library modules of the same name.
	Modules map[string]*object.Module

	MaxSteps       uint64 // for each run
	SuggestDefine  bool   // a NameError mentions -D
	ExplainAsserts bool   // a failed assert shows its operands
}

// A Session is one script world: globals, threads, devices and findings.
// Every error from a run is a *py.Error.
type Session struct {
	Engine *py.Engine
	System *runtime.System
	// Inside holds the doors of System that only aclsh's own tools use.
	Inside *bridge.Doors

	bindings *pyacl.Bindings
	printer  report.Printer
	script   string    // the first that was run
	stopped  bool      // the last run ended before its last line
	stop     *py.Error // why, if that is known
}

// New returns a session in which nothing has run.
func New(config Config) (*Session, error) {
	if err := object.CheckStarlark(); err != nil {
		return nil, err
	}
	config.Runtime.MaxMemory = cmp.Or(config.Runtime.MaxMemory, vmem.DefaultLimit())
	if config.OpenBackend != nil {
		backend, err := config.OpenBackend()
		if err != nil {
			return nil, err
		}
		config.Runtime.Backend = backend
	}
	system, err := runtime.New(config.Runtime)
	if err != nil {
		return nil, err
	}
	s := &Session{System: system, Inside: bridge.Of(system)}
	if config.Record {
		s.Inside.Wiring.Record()
	}
	s.bindings = pyacl.New(system, config.Faults...)
	s.Engine = py.New(s.engineConfig(config))
	stdlib.Install(s.Engine.Machine())
	s.bindings.Attach(s.Engine.Machine(), s.caller())
	s.define(config.Defines)
	for _, dir := range ImportPath(config.Env) {
		path := s.Engine.Machine().Path
		path.Elems = append(path.Elems, object.Str(dir))
	}
	return s, nil
}

// Library returns the state of the vendor's library.
func (s *Session) Library() *acl.Library { return s.bindings.Library() }

func (s *Session) engineConfig(config Config) py.Config {
	predeclared := pyacl.PredeclaredNames
	if config.Runtime.Strict {
		predeclared = nil
	}
	heapBefore := object.HeapInUse() // a host's own data is not the script's
	return py.Config{
		Environment: object.Environment{
			Sched: s.Inside.Wiring.Scheduler(), Sites: s.Inside.Wiring.Sites(),
			Stdin: interruptible(config.Stdin, s.Inside.Wiring.Scheduler()), Stdout: config.Stdout, Stderr: config.Stderr,
			Files: config.Files, Dir: config.Dir, Env: config.Env, Args: config.Args,
			Limits: object.Limits{
				Steps:   config.MaxSteps,
				Memory:  config.Runtime.MaxMemory,
				Outside: func() int64 { return s.Inside.Wiring.OffHeap() - heapBefore },
			},
		},
		Library:          s.library(config.Modules),
		Predeclared:      s.bindings.Predeclared,
		PredeclaredNames: predeclared,
		SuggestDefine:    config.SuggestDefine,
		ExplainAsserts:   config.ExplainAsserts,
	}
}

// Run runs a file's contents on the session's globals.
func (s *Session) Run(ctx context.Context, name string, src []byte) error {
	s.script = cmp.Or(s.script, name)
	return s.Ended(s.Engine.Run(ctx, name, src))
}

// Ended notes how a program that ran directly on Engine ended, and returns Classify(err).
func (s *Session) Ended(err error) error {
	e, failed := errors.AsType[*py.Error](err)
	s.stopped = failed && (e.Kind != py.Exit || e.Code != 0)
	s.stop = e
	return Classify(err)
}

// Classify returns an error of Engine's with the runtime's own limits classed as such.
func Classify(err error) error {
	e, failed := errors.AsType[*py.Error](err)
	if _, ok := errors.AsType[*vmem.LimitError](err); ok && failed {
		e.Kind = py.Limit
	}
	return err
}

// Close ends the program: it waits for threads, runs atexit functions and
// __del__ methods, and reports leaks. If ctx has ended, no script code runs.
// A program that stopped early had no chance to clean up, so it leaks nothing.
func (s *Session) Close(ctx context.Context) error {
	stopped, stop := s.stopped, s.stop
	err := s.Ended(s.Engine.Close(ctx))
	if stopped {
		s.stop = stop
	}
	if s.stopped = s.stopped || stopped || ctx.Err() != nil; s.stopped {
		s.Inside.Wiring.Abandon()
	}
	return cmp.Or(err, s.System.Close())
}

// Traceback returns what to print for the error of a run. A deadlock has none,
// since its finding says more.
func (s *Session) Traceback(err error) string {
	if err == nil {
		return ""
	}
	if d, ok := errors.AsType[*sched.Deadlock](err); ok && !d.Suspected {
		for _, f := range s.System.Findings() {
			if f.Kind == runtime.KindDeadlock {
				return ""
			}
		}
	}
	e, ok := errors.AsType[*py.Error](err)
	if ok && e.Kind == py.Syntax && len(e.Frames) == 1 && strings.Count(e.Traceback, "\n") == 2 {
		return report.Plain(e.Error()) + "\n" // a binary or a huge file has no line to quote
	}
	if ok && (e.Traceback != "" || e.Kind == py.Exit || e.Type != "") {
		return report.Plain(e.Traceback + adviceAfter(e))
	}
	return "aclsh: " + report.Plain(err.Error()) + "\n"
}

// WithTimeout is context.WithTimeout with a cause that names the limit. A limit
// of zero means none.
func WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, limit, timeLimit(limit))
}

type timeLimit time.Duration

func (l timeLimit) Error() string {
	return fmt.Sprintf("the time limit of %v was reached", time.Duration(l))
}

func (timeLimit) Unwrap() error { return context.DeadlineExceeded }

// CanGoOn reports whether CPython too could end a run with err, and would then
// run exit handlers. After a limit or a deadlock they would only fail in turn.
func CanGoOn(err error) bool {
	return err == nil || object.AsException(errors.Unwrap(err)) != nil
}

// ReadArgs reports whether the script has looked at its arguments.
func (s *Session) ReadArgs() bool { return stdlib.ReadArgs(s.Engine.Machine()) }
