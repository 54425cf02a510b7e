package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/session"
)

// ErrQuit is how the user leaves a stopped program for good.
var ErrQuit = errors.New("the run was ended from the prompt")

// errContinue lets a stopped program go on.
var errContinue = errors.New("continue")

// A Debugger opens the prompt on sessions that others run. Until then it does nothing.
type Debugger struct{ r *REPL }

// NewDebugger returns a debugger. Of config.Session it uses only the streams.
func NewDebugger(config Config) Debugger { return Debugger{&REPL{config: config, guest: true}} }

// Watch makes breakpoint() open the prompt, while s runs under ctx.
func (d Debugger) Watch(ctx context.Context, s *session.Session) { d.r.watch(ctx, s) }

// Inspect opens the prompt on a session in which nothing is running, until the user goes on or quits.
func (d Debugger) Inspect(ctx context.Context, s *session.Session, banner string) {
	d.r.hasQuit = d.r.stop(ctx, s, banner) != nil // exit() too
}

// Quit reports whether the user has asked to end the whole run.
func (d Debugger) Quit() bool { return d.r.hasQuit }

// Interrupt takes Ctrl-C if the prompt is open. Any goroutine may call it.
func (d Debugger) Interrupt() bool {
	engine := d.r.engine.Load()
	if engine != nil {
		engine.Interrupt()
	}
	return engine != nil
}

func (r *REPL) watch(ctx context.Context, s *session.Session) {
	s.Engine.Machine().Builtins.Set("breakpoint", object.NewBuiltin("breakpoint(*args, **kwargs)",
		func(*object.Machine, object.Tuple, object.Kwargs) (object.Value, error) {
			return object.None, r.breakpoint(ctx, s)
		}))
}

func (r *REPL) breakpoint(ctx context.Context, s *session.Session) error {
	m := s.Engine.Machine()
	if m.Env["PYTHONBREAKPOINT"] == "0" || r.stopped == m.Sched.Current() {
		return nil // as in pdb, what is typed at a stop does not stop again
	}
	free := sched.Wait{What: "the prompt, at a breakpoint", Site: m.Site(), Ready: func() bool { return r.stopped == nil }}
	if err := m.Sched.Wait(free); err != nil {
		return err
	}
	defer s.Engine.EnterCaller()()
	banner := "Stopped at a breakpoint"
	if m.Sched.Live() > 1 {
		banner += " in " + m.Sched.Current().Name
	}
	if at := m.Caller(); at != nil {
		banner += ", at " + describeCall(s, at)
	}
	return r.stop(ctx, s, banner)
}

func describeCall(s *session.Session, call *object.Call) string {
	return fmt.Sprintf("%s:%d in %s\n    %s", call.File, call.Line, call.Func, strings.TrimSpace(s.Engine.SourceLine(call.File, call.Line)))
}

// stop serves the prompt until the user goes on. An error ends the program.
func (r *REPL) stop(ctx context.Context, s *session.Session, banner string) error {
	if r.guest {
		leave, err := r.visit(ctx, s)
		if err != nil {
			return err
		}
		defer leave()
	}
	scheduler := s.Inside.Wiring.Scheduler()
	r.stopped = scheduler.Current()
	defer func() { r.stopped = nil }()

	r.console.startLine()
	fmt.Fprintln(r.errOut, report.Plain(banner))
	found := s.Report()
	if found.Incomplete = false; found.Summary() != "" {
		fmt.Fprintf(r.errOut, "So far: %s, which :findings shows.\n", found.Summary())
	}
	fmt.Fprintln(r.errOut, "Type :continue to go on, or :help for more.")
	for {
		err := r.serve(ctx)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, errContinue), errors.Is(err, io.EOF):
			return nil
		case err != nil:
			if exit, ok := errors.AsType[*py.Error](err); ok {
				return exit.Err // exit() is raised in the program
			}
			return err
		case scheduler.Interrupted() != nil:
			return scheduler.Interrupted()
		}
	}
}

// visit makes s the session of a guest, until leave is called.
func (r *REPL) visit(ctx context.Context, s *session.Session) (leave func(), err error) {
	streams := r.config.Session
	if r.console == nil || r.console.editor == nil || r.console.abandoned() {
		if !r.config.Terminal {
			streams.Stdin = ByteByByte(s.Engine.Machine().Stdin) // the script may have read ahead
		}
		if err := r.openConsole(streams); err != nil {
			return nil, err
		}
	}
	r.s, r.shown = s, len(s.System.Findings())
	r.engine.Store(s.Engine)
	keep := context.AfterFunc(ctx, r.console.abandon)
	return func() {
		keep()
		r.engine.Store(nil)
	}, nil
}

// ByteByByte returns a reader of r that takes nothing that belongs to the next reader.
func ByteByByte(r io.Reader) io.Reader { return byteReader{r} }

type byteReader struct{ io.Reader }

func (b byteReader) Read(p []byte) (int, error) { return b.Reader.Read(p[:min(len(p), 1)]) }

func (r *REPL) goOn(context.Context, []string) error {
	if r.stopped == nil {
		return errors.New("nothing is stopped; breakpoint() stops a program")
	}
	return errContinue
}

func (r *REPL) quit(context.Context, []string) error {
	if r.stopped != nil {
		r.hasQuit = true
		return ErrQuit
	}
	return io.EOF
}

func (r *REPL) where(context.Context, []string) error {
	var lines []string
	for call := range r.s.Engine.Machine().Calls() {
		if !object.IsLibraryFile(call.File) {
			lines = append([]string{describeCall(r.s, call)}, lines...)
		}
	}
	if len(lines) == 0 {
		return errors.New("no function is running; breakpoint() stops in one")
	}
	_, err := fmt.Fprintln(r.out, report.Plain(strings.Join(lines, "\n")))
	return err
}
