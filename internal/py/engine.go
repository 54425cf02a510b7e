// Package py runs Python programs on starlark-go.
//
// Source text goes through package parse, is lowered to Starlark by package
// lower, and runs with the helpers of package vm on the values of package
// object. This package ties those together:
//
//	engine.go    the Engine and its life cycle
//	error.go     how a run failed
//	import.go    modules, packages and load
//	lifetimes.go whether a program counts references
//	builtins.go  the built-ins that need the compiler or the call stack
//	prompt.go    the variables that typed code sees
//	forward.go   helpers that only pass a call on
//	inspect.go   looking at a script's state without running it
//	endless.go   whether a loop of polls can ever give up
package py

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/vm"
)

// A Config describes an [Engine]. Only Sched and Sites are required.
type Config struct {
	object.Environment

	// Library returns the module that aclsh ships under a full dotted name.
	Library func(name string) (Module, bool)
	// Predeclared is asked for a name that is neither a global nor a built-in,
	// and returns nil, nil if it has none. A value is asked for once.
	Predeclared func(name string) (object.Value, error)
	// PredeclaredNames lists those names, for suggestions and completion.
	PredeclaredNames func() []string
	// SuggestDefine makes a NameError mention the -D flag.
	SuggestDefine bool
	// ExplainAsserts makes a failed assert show the values of its operands.
	ExplainAsserts bool
}

// A Module is a library module, made on first import. If it has both fields,
// Source runs in the module that New returns.
type Module struct {
	New    func(m *object.Machine) (*object.Module, error)
	Source string
}

// An Engine is one interpreter with one lasting __main__ module. Only
// Interrupt may be called while another goroutine uses it. Every error that it
// returns is an [*Error], after which it can be used again.
type Engine struct {
	// Rewrite, if set, may change each file that Run is given, once it is parsed.
	Rewrite func(*parse.File)

	config      Config
	m           *object.Machine
	main        *object.Module
	comments    map[string][]parse.Comment
	forwarding  map[string][]parse.Span // by file
	typed       scope
	transcripts map[string]string
	loading     []*moduleLoad
	loops       loopFacts
	running     bool
	closed      bool
	// relativeNames means that the script was named from the working directory, as its modules then are.
	relativeNames bool
}

// New returns an engine.
func New(config Config) *Engine {
	e := &Engine{
		config:      config,
		m:           object.NewMachine(config.Environment),
		main:        object.NewModule("__main__"),
		comments:    make(map[string][]parse.Comment),
		forwarding:  make(map[string][]parse.Span),
		transcripts: make(map[string]string),
	}
	e.m.Import, e.m.Forwards, e.typed.vars = e.importModule, e.forwards, e.main.Vars
	e.m.Sched.LoopState = e.loopState
	e.installBuiltins()
	e.main.Set("__package__", object.None)
	e.main.Set("__spec__", object.None)
	e.main.Set("__builtins__", e.m.Builtins)
	e.m.Modules.SetStr("builtins", e.m.Builtins)
	e.m.Modules.SetStr("__main__", e.main)
	return e
}

// Machine returns the engine's machine. Whatever may run script code belongs inside [Engine.Do].
func (e *Engine) Machine() *object.Machine { return e.m }

// Globals returns the variables of __main__.
func (e *Engine) Globals() *object.Namespace { return e.main.Vars }

// Run runs a file's contents in __main__. The file's folder goes first on
// sys.path; for a name such as "<string>" that is the working directory.
func (e *Engine) Run(ctx context.Context, name string, src []byte) error {
	return e.Do(ctx, func() error {
		e.enterFile(name)
		file, err := parse.Module(name, src)
		if err == nil && e.Rewrite != nil {
			e.Rewrite(file)
		}
		if err == nil {
			_, err = e.exec(file, lower.Options{}, e.main.Vars)
		}
		return e.uncaught(syntaxError(err))
	})
}

func (e *Engine) enterFile(name string) {
	dir := ""
	if name != "" && name[0] != '<' {
		file := e.absolute(name)
		e.main.Set("__file__", object.Str(filepath.ToSlash(file)))
		dir = filepath.ToSlash(filepath.Dir(file))
		e.relativeNames = !filepath.IsAbs(name)
	}
	path := e.searchPath()
	if !slices.ContainsFunc(path.Elems, func(v object.Value) bool { return v == object.Str(dir) }) {
		path.Elems = slices.Insert(path.Elems, 0, object.Value(object.Str(dir)))
	}
}

// Interactive runs text typed at a prompt: it prints the value of each
// expression statement and keeps the last in _. Entries with the same name form
// one transcript, whose line numbers go on from one to the next. Text that needs more lines is
// the caller's to detect, with [parse.Interactive].
func (e *Engine) Interactive(ctx context.Context, name, text string) error {
	return e.Do(ctx, func() error {
		e.enterFile("")
		earlier := e.transcripts[name]
		e.transcripts[name] = earlier + strings.TrimSuffix(text, "\n") + "\n"
		file, err := parse.Text(name, strings.Repeat("\n", strings.Count(earlier, "\n"))+text)
		if err == nil {
			file.Source, file.Comments = e.transcripts[name], append(e.comments[name], file.Comments...)
			_, err = e.execTyped(file, lower.Interactive)
		}
		return syntaxError(err)
	})
}

// Eval returns the value of an expression in __main__.
func (e *Engine) Eval(ctx context.Context, name, expr string) (result object.Value, _ error) {
	err := e.Do(ctx, func() error {
		file, err := parse.Expression(name, expr)
		if err == nil {
			result, err = e.execTyped(file, lower.Expression)
			e.m.Abandon(result)
		}
		return syntaxError(err)
	})
	return result, err
}

// Call returns fn(args...).
func (e *Engine) Call(ctx context.Context, fn object.Value, args ...object.Value) (result object.Value, _ error) {
	err := e.Do(ctx, func() (err error) {
		result, err = e.m.Call(fn, args...)
		e.m.Abandon(result)
		return err
	})
	return result, err
}

// exec runs a parsed file, and keeps its text for messages.
func (e *Engine) exec(file *parse.File, options lower.Options, globals *object.Namespace) (object.Value, error) {
	e.noteForwarding(file)
	e.m.AddSource(file.Name, file.Source)
	e.comments[file.Name] = file.Comments
	for _, w := range file.Warnings {
		fmt.Fprintf(e.m.Stderr, "%s:%d: warning: %s\n", file.Name, w.Pos.Line, w.Msg)
	}
	return e.evaluate(file, options, globals, nil)
}

// bytesPerToken is about the memory that compiling takes.
const bytesPerToken = 150

// evaluate compiles and runs a parsed file. locals is nil except under exec and eval.
func (e *Engine) evaluate(file *parse.File, options lower.Options, globals *object.Namespace, locals object.Value) (object.Value, error) {
	options.Locals = locals != nil
	options.ExplainAsserts = e.config.ExplainAsserts
	options.HasLoad = globals.Get("load") != nil
	if options.Mode == lower.Interactive {
		e.m.StartCounting() // any later entry may need it
	} else if !options.Library {
		e.countIfNeeded(file)
	}
	options.Counted = e.m.Counting()
	// Compiling cannot be interrupted, so the limits are checked between its stages.
	if err := e.m.ReserveItems(file.Tokens, bytesPerToken); err != nil {
		return nil, err
	}
	unit := lower.File(file, options)
	if err := e.m.Poll(); err != nil {
		return nil, err
	}
	return vm.Run(e.m, host{e}, unit, globals, locals)
}

// syntaxError makes an exception of a parser's error, and leaves others alone.
func syntaxError(err error) error {
	if parseErr, ok := err.(*parse.Error); ok { //nolint:errorlint // the parser does not wrap
		return object.SourceError(parseErr)
	}
	return err
}

// Do calls fn as one run: under ctx and the limits, with any panic recovered.
// A Go function that a script has called may use it again.
func (e *Engine) Do(ctx context.Context, fn func() error) (err error) {
	if e.closed {
		return &Error{Kind: Aborted, Message: "the interpreter is closed"}
	}
	outermost := !e.running
	if outermost {
		e.running = true
		e.m.Sched.ClearInterrupt()
		e.m.ResetSteps()
		e.m.Sched.ObserveAll() // the host may have waited for a thread in some way of its own
		defer func() {
			e.running = false
			e.m.Sched.ClearInterrupt()
			e.m.Thread().Reset()
			clear(e.m.Registers[:]) // they may hold the very value that filled the memory
		}()
	}
	if ctx.Err() != nil {
		return e.describe(context.Cause(ctx))
	}
	defer e.watch(ctx)()
	defer func() {
		if r := recover(); r != nil {
			err = &Error{Kind: Aborted, Message: fmt.Sprint("internal error: ", r)}
		}
	}()
	mark := e.m.Thread().Begun()
	if err = fn(); outermost {
		err = e.m.EndRun(err)
	}
	if err == nil {
		// Another thread may have failed since the main one last looked.
		if pending := e.m.Sched.Interrupted(); pending != nil && !errors.Is(pending, context.Cause(ctx)) {
			err = pending
		}
	}
	err = e.describe(err)
	if failure, ok := errors.AsType[*Error](err); ok && object.AsException(failure.Err) == nil {
		e.m.UndoSince(mark)
	}
	return err
}

// watch interrupts the run when ctx ends, until the result is called.
func (e *Engine) watch(ctx context.Context) (stop func()) {
	if ctx.Done() == nil {
		return func() {}
	}
	fired := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		e.m.Sched.Interrupt(context.Cause(ctx))
		close(fired)
	})
	return func() {
		if !cancel() {
			<-fired
		}
	}
}

// Interrupt raises KeyboardInterrupt in the main thread, waking it if it waits.
// Any goroutine may call it. Between runs it does nothing.
func (e *Engine) Interrupt() { e.m.Sched.Interrupt(object.ErrInterrupt) }

// Close ends the program as CPython does: it waits for threads, by calling
// threading._shutdown, then runs atexit functions and the remaining __del__
// methods. Last it unwinds all other threads. If ctx has ended it does only that.
func (e *Engine) Close(ctx context.Context) (err error) {
	if e.closed {
		return nil
	}
	if ctx.Err() == nil {
		err = e.Do(ctx, func() error {
			if threading := e.m.Loaded("threading"); threading != nil && threading.Get("_shutdown") != nil {
				if _, err := e.m.Call(threading.Get("_shutdown")); err != nil {
					return err
				}
			}
			return e.m.Finalize()
		})
	}
	e.closed = true
	e.m.Sched.Close()
	return err
}
