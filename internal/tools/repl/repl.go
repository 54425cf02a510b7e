// Package repl is the interactive prompt. It is the only importer of readline,
// which starts goroutines and a signal handler that no embedder should inherit.
//
//	repl.go      the loop, and entry.go what it reads
//	commands.go  the table of :commands; dump.go and image.go are two of them
//	state.go     the commands that show memory, streams, events and threads
//	debug.go     the prompt at a breakpoint, or after a failed test
//	complete.go  Tab
//	console.go   prompts and line editing, over keyboard.go, history.go and suspend_*.go
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/report/trace"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

// inputName is the file that typed lines belong to.
const inputName = "<stdin>"

// A Config describes a REPL.
type Config struct {
	// Session's streams are also the prompt's.
	Session session.Config
	Timeout time.Duration // for each entry
	Version string
	// Terminal turns on line editing. It needs the process's own streams.
	Terminal bool
	Style    func() trace.Style
}

// A Script is a program to run before the first prompt.
type Script struct {
	Name   string
	Source []byte
}

// A REPL reads, runs and prints until the end of its input.
type REPL struct {
	config  Config
	console *console
	out     io.Writer
	errOut  io.Writer
	s       *session.Session
	engine  atomic.Pointer[py.Engine] // that of s, for other goroutines

	stopped *sched.Thread // that waits at the prompt, as at a breakpoint
	rebound []string      // the variables of its function that the user has been told of
	// A guest belongs to a Debugger. Its session prints no findings as they arise.
	guest   bool
	hasQuit bool
	shown   int // findings of a guest's session
}

// New returns a REPL on a fresh session.
func New(config Config) (*REPL, error) {
	r := &REPL{config: config}
	if err := r.openConsole(config.Session); err != nil {
		return nil, err
	}
	c := &r.config.Session
	c.Stdin, c.Stdout, c.Stderr = session.Attended{Reader: &scriptInput{console: r.console}}, r.out, r.errOut
	c.Record = true
	c.Runtime.OnFinding = func(f runtime.Finding) { r.printFinding(r.errOut, f) }
	return r, r.open()
}

func (r *REPL) openConsole(streams session.Config) error {
	r.console = newConsole(streams.Stdin, streams.Stderr)
	r.out, r.errOut = r.console.watch(streams.Stdout), r.console.watch(streams.Stderr)
	if !r.config.Terminal {
		return nil
	}
	return r.console.edit(func(before string) ([]string, int) { return complete(r.engine.Load(), before) })
}

func (r *REPL) open() error {
	s, err := session.New(r.config.Session)
	if err == nil {
		r.s = s
		r.engine.Store(s.Engine)
	}
	return err
}

// Interrupt is Ctrl-C as a signal. Any goroutine may call it.
func (r *REPL) Interrupt() bool {
	r.engine.Load().Interrupt()
	r.console.interrupt()
	return true
}

// Run serves the prompt, and returns the last session, closed, with the reason
// for the end: nil at the end of input, else a call of exit or the end of ctx.
func (r *REPL) Run(ctx context.Context, script *Script) (*session.Session, error) {
	defer context.AfterFunc(ctx, r.console.abandon)()
	r.watch(ctx, r.s)
	if script != nil {
		// As with python -i, not even an exit in the script keeps the prompt away.
		_ = r.attempt(ctx, func(ctx context.Context) error { return r.s.Run(ctx, script.Name, script.Source) })
		r.settle(ctx)
	} else if r.config.Terminal {
		fmt.Fprintf(r.out, "aclsh %s on %s. Type :help for commands, or help(acl.rt.memcpy).\n", r.config.Version, r.s.System.Product())
	}
	var ended error
	for ended == nil {
		ended = r.serve(ctx)
	}
	if ctx.Err() != nil {
		ended = context.Cause(ctx)
	} else if errors.Is(ended, io.EOF) {
		ended = r.s.Ended(nil)
	}
	_ = r.attempt(ctx, r.s.Close) // attempt has printed any failure
	return r.s, ended
}

// serve reads one entry and runs it. An error ends the REPL.
func (r *REPL) serve(ctx context.Context) error {
	e, err := r.read()
	if errors.Is(err, errInterrupt) {
		fmt.Fprintln(r.errOut, "KeyboardInterrupt")
		return nil
	}
	if command := r.bareCommand(e.code); command != "" {
		e = entry{command: command}
	}
	if strings.TrimSpace(e.code) != "" {
		if exit := r.attempt(ctx, func(ctx context.Context) error {
			return r.s.Ended(r.s.Engine.Interactive(ctx, inputName, e.code))
		}); exit != nil {
			return exit
		}
	}
	if e.command == "" && err == nil {
		r.settle(ctx)
		r.catchUp()
	}
	if e.command != "" {
		return r.command(ctx, e.command)
	}
	return err
}

// settle lets the other threads do what they can, as they would while the user types.
func (r *REPL) settle(ctx context.Context) {
	if scheduler := r.s.Inside.Wiring.Scheduler(); scheduler.Live() > 1 {
		_ = r.attempt(ctx, func(ctx context.Context) error { return session.Classify(r.s.Engine.Do(ctx, scheduler.Settle)) })
	}
}

// catchUp tells of what an entry did that nothing else has printed.
func (r *REPL) catchUp() {
	if r.guest {
		for _, f := range r.s.System.Findings()[r.shown:] {
			r.printFinding(r.errOut, f)
			r.shown++
		}
	}
	rebound := r.s.Engine.Rebound()
	for _, name := range rebound {
		if !slices.Contains(r.rebound, name) {
			fmt.Fprintf(r.errOut, "note: %s has its new value only at this prompt; the function goes on with its own\n", name)
		}
	}
	r.rebound = rebound
}

// bareCommand takes exit, quit and help, and at a stop pdb's words for going on, for commands, unless they are variables.
func (r *REPL) bareCommand(code string) string {
	word := strings.TrimSpace(code)
	if r.stopped != nil && (word == "c" || word == "continue") && r.s.Engine.Lookup(word) == nil {
		return ":continue"
	}
	if r.s.Engine.Globals().Get(word) != nil {
		return ""
	}
	return map[string]string{"exit": ":quit", "quit": ":quit", "help": ":help"}[word]
}

// attempt runs fn under the time limit and prints its failure. It returns an
// error only if the script asked to exit.
func (r *REPL) attempt(ctx context.Context, fn func(context.Context) error) error {
	ctx, cancel := r.limit(ctx)
	defer cancel()
	err := fn(ctx)
	if errors.Is(err, ErrQuit) && r.stopped == nil {
		return nil // the program that was stopped has ended, and this prompt goes on
	}
	fmt.Fprint(r.out) // what the script has printed comes before the next prompt
	if traceback := r.s.Traceback(err); traceback != "" {
		r.console.startLine()
		fmt.Fprint(r.errOut, traceback)
	}
	e, ok := errors.AsType[*py.Error](err)
	switch {
	case ok && e.Kind == py.Exit:
		return err
	case ok && e.Kind == py.Interrupted:
		r.console.keys.discard()
	}
	return nil
}

// limit gives an entry its time limit. At a breakpoint, that of the program runs on instead.
func (r *REPL) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.stopped != nil {
		return ctx, func() {}
	}
	return session.WithTimeout(ctx, r.config.Timeout)
}

func (r *REPL) printFinding(w io.Writer, f runtime.Finding) {
	r.console.startLine()
	r.s.Printer(r.config.Style().Color).Print(w, f)
}
