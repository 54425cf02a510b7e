package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/internal/tools/repl"
)

// runScript is the command without a subcommand.
func (a *app) runScript(operands []string) (int, error) {
	reportFile, reportErr := a.newOutFile(a.Report)
	traceFile, traceErr := a.newOutFile(a.Trace)
	if err := cmp.Or(reportErr, traceErr, reportFile.ApartFrom(traceFile)); err != nil {
		return statusUsage, err
	}
	s, ended, err := a.execute(operands)
	if err != nil {
		return statusUsage, err
	}
	found := s.Report()
	if a.Profile {
		err = s.Trace().WriteProfile(a.stderr, runs.TerminalStyle(os.Stderr))
	}
	a.stdout.flush() // a file may be /dev/stdout
	return statusOf(ended, found), cmp.Or(a.writeReport(reportFile, found), traceFile.WriteTrace(s.Trace()), err)
}

// execute runs the script or the REPL, and returns the closed session and how
// its program ended. err means that nothing could run.
func (a *app) execute(operands []string) (s *session.Session, ended, err error) {
	config := a.sessionConfig()
	config.Record = a.Profile || a.Trace != ""
	prompt := a.interactive || a.code == nil && len(operands) == 0 && isTerminal(os.Stdin)
	ctx, cancel := session.WithTimeout(a.signals.ctx, a.timeout)
	defer cancel()
	var script *repl.Script
	if script, config.Args, err = a.readScript(ctx, operands, prompt); err != nil {
		return nil, nil, err
	}
	if prompt {
		return a.interact(config, script)
	}
	config.Record = config.Record || bytes.Contains(script.Source, []byte("breakpoint()")) // for :timeline
	if s, err = session.New(config); err != nil {
		return nil, nil, err
	}
	ended = a.runToEnd(ctx, s, script)
	a.warnOfStrayFlag(s, config.Args)
	return s, ended, nil
}

// sessionConfig gives scripts what CPython would: the process's files, environment and streams.
func (a *app) sessionConfig() session.Config {
	config := a.config
	if a.cuda {
		config.OpenBackend = a.openCUDA
	}
	config.Stdin, config.Stdout, config.Stderr = a.stdout.before(os.Stdin), a.stdout, a.stderr
	config.Files, config.SuggestDefine = watchedFiles{inputs: a.inputs}, true
	config.Dir, _ = os.Getwd() // a script can run in a folder that is gone
	config.Env = map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		config.Env[name] = value
	}
	return config
}

// runToEnd runs a script and its exit handlers, and prints what went wrong.
// Findings wait for the end, so that repeats are counted, and come before a
// traceback, which they often explain.
func (a *app) runToEnd(ctx context.Context, s *session.Session, script *repl.Script) error {
	// The script may catch one Ctrl-C and clean up. The second is final.
	first, debugger := true, a.newDebugger()
	debugger.Watch(ctx, s)
	a.signals.handleInterrupts(func() bool {
		if debugger.Interrupt() {
			return true
		}
		if first {
			first = false
			s.Engine.Interrupt()
			return true
		}
		return false
	})

	printer, printed := s.Printer(runs.WantsColor(os.Stderr)), 0
	printFindings := func() {
		for _, f := range s.System.Findings()[printed:] {
			printer.Print(a.stderr, f)
			printed++
		}
	}
	printFailure := func(err error) {
		if _, quiet := errors.AsType[outputError](err); err != nil && !quiet && !errors.Is(err, repl.ErrQuit) {
			printFindings()
			fmt.Fprint(a.stderr, s.Traceback(err))
		}
	}

	ended := s.Run(ctx, script.Name, script.Source)
	printFailure(ended)
	closeErr := s.Close(exitContext(ctx, ended))
	printFailure(closeErr)
	printFindings()
	if summary := s.Report().Summary(); summary != "" {
		fmt.Fprintln(a.stderr, "aclsh:", summary)
	}
	if e, ok := errors.AsType[*py.Error](ended); ok && e.Kind == py.Exit && e.Code == 0 {
		ended = nil
	}
	return cmp.Or(ended, closeErr)
}

// exitContext keeps exit handlers from running after a stop that CPython has no word for.
func exitContext(ctx context.Context, ended error) context.Context {
	if session.CanGoOn(ended) {
		return ctx
	}
	over, cancel := context.WithCancel(ctx)
	cancel()
	return over
}

func (a *app) promptConfig(config session.Config) repl.Config {
	// The prompt must follow what was printed at once, so nothing is buffered.
	config.Stdout = a.stdout.unbuffered()
	return repl.Config{
		Session:  config,
		Timeout:  a.timeout,
		Version:  runs.Version(),
		Terminal: isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb",
		Style:    func() trace.Style { return runs.TerminalStyle(os.Stderr) },
	}
}

func (a *app) newDebugger() repl.Debugger {
	return repl.NewDebugger(a.promptConfig(session.Config{Stdin: os.Stdin, Stderr: a.stderr}))
}

func (a *app) interact(config session.Config, script *repl.Script) (s *session.Session, ended, err error) {
	r, err := repl.New(a.promptConfig(config))
	if err != nil {
		return nil, nil, err
	}
	a.signals.handleInterrupts(r.Interrupt)
	s, ended = r.Run(a.signals.ctx, script)
	return s, ended, nil
}

// warnOfStrayFlag catches `aclsh FILE --strict`, where the flag goes to the script.
func (a *app) warnOfStrayFlag(s *session.Session, argv []string) {
	for _, arg := range argv[1:] {
		if f, ok := a.lookup(arg); ok && !s.ReadArgs() {
			fmt.Fprintf(a.stderr, "aclsh: warning: %s stands after the file, so it went to the script, which never read it; put it before %s\n",
				f.spelling(), report.Plain(argv[0]))
			return
		}
	}
}

func (a *app) writeReport(file *runs.OutFile, found report.Report) error {
	a.reported = true
	return file.WriteReport(found)
}

func (a *app) newOutFile(name string) (*runs.OutFile, error) {
	return runs.NewOutFile(name, a.inputs.has)
}
