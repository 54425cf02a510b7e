// Package interp embeds aclsh in a Go program.
//
//	in, err := interp.New(interp.Config{Stdout: os.Stdout, Globals: map[string]any{"n": 4}})
//	defer in.Close()
//	err = in.Run(ctx, "job.py", src)
//	v, err := in.Eval(ctx, "n * 2")
//	v, err = in.Call(ctx, "step", 1, "x")
//	for _, f := range in.Findings() { ... }
//
// An [Interpreter] is one script world with its own simulated devices, which
// [Interpreter.Runtime] shares with the host. A script that fails gives an
// [*Error]. A mistake that the checker sees is a [Finding], and never an error.
// Interpreters share nothing, so any number may run in parallel.
//
// # Values
//
// Values are copied as they cross, so neither side sees the other's later changes.
//
//	Script                   To Go            From Go
//	None                     nil              nil, a nil pointer
//	bool                     bool             bool
//	int                      int64, *big.Int  any integer, *big.Int
//	float                    float64          float32, float64
//	str                      string           string
//	bytes, bytearray         []byte           []byte
//	list, tuple, set, array  []any            any other slice or array
//	dict                     map[string]any   any map or struct
//	function                 Func             any function
//	anything else            *Object          *Object
//
// A dict with a key that is not a string becomes a map[any]any.
//
// A Go function may take a leading context.Context, which is that of the run,
// and may return a final error, which scripts see as a RuntimeError. Its
// arguments are converted to its parameters' types, or the call raises a
// TypeError. It may call back into the Interpreter: with any context from its own
// goroutine, and with the one that it was given from others.
package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

// A Config describes an Interpreter. The zero value works, and gives scripts no
// files, environment, input or output.
type Config struct {
	// Product is the name of a device profile, or the path of its JSON file.
	// The default is "a2".
	Product string
	// Devices is the number of devices. The default is the product's own.
	Devices int
	// Strict turns off the conveniences, such as predeclared constants, and
	// makes portability warnings errors.
	Strict bool
	// NoCheck turns off ordering and initialisation tracking.
	NoCheck bool
	// Models maps .om files to the ONNX files that give their results, as in
	// runtime.Config. Dir does not restrict the latter.
	Models map[string]string
	// RunMode is "host", the default, or "device", in which scripts can reach device memory.
	RunMode string
	// Seed picks the order in which the script's threads take turns. Each seed
	// gives the same run every time.
	Seed uint64
	// Backend is where bytes live and tasks run. The default is the CPU; package
	// runtime/cuda offers another. The Interpreter closes it.
	Backend runtime.Backend

	// Globals are variables that exist before the first run.
	Globals map[string]any
	// Modules are the host's own, for scripts to import: each maps the names in
	// a module to their values.
	Modules map[string]map[string]any

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Dir grants a folder, which becomes the scripts' working directory. They can
	// read, write and import below it, and cannot leave it through ".." or a link.
	Dir string
	// Env is os.environ, and Args is sys.argv.
	Env  map[string]string
	Args []string

	// Timeout and MaxSteps bound each call of Run, Eval, Call and Close.
	// Zero means no bound.
	Timeout  time.Duration
	MaxSteps uint64
	// MaxMemory bounds the device bytes touched plus the growth of the Go heap
	// since New, which is the whole process's. It stops a runaway script and is
	// no sandbox. The default is half of the machine's memory.
	MaxMemory int64
}

// A Finding is a mistake that the checker saw.
type Finding = runtime.Finding

// exitGrace bounds Close when Config.Timeout does not, since Close takes no context.
const exitGrace = 5 * time.Second

// An Interpreter runs scripts on globals and devices that last from call to call.
// Calls from several goroutines take turns. After any error it can be used again.
type Interpreter struct {
	s       *session.Session
	folder  io.Closer // nil unless one was granted
	timeout time.Duration
	turns   turns
	ctx     context.Context // of the innermost call under way, or else one that end cancels
	end     context.CancelFunc
	closed  bool
}

// New returns an Interpreter, which the caller must Close.
func New(config Config) (*Interpreter, error) {
	if config.Timeout < 0 || config.MaxMemory < 0 {
		return nil, errors.New("interp: a limit is negative")
	}
	in := &Interpreter{timeout: config.Timeout}
	in.ctx, in.end = context.WithCancel(context.Background())
	in.turns.open()
	setup := session.Config{
		Runtime: runtime.Config{
			Product: config.Product, Devices: config.Devices, Backend: config.Backend,
			Strict: config.Strict, NoCheck: config.NoCheck, MaxMemory: config.MaxMemory, Seed: config.Seed, RunMode: config.RunMode,
			Models: config.Models,
		},
		Stdin: config.Stdin, Stdout: config.Stdout, Stderr: config.Stderr,
		Env: maps.Clone(config.Env), Args: slices.Clone(config.Args),
		Modules:  map[string]*object.Module{},
		MaxSteps: config.MaxSteps,
	}
	if config.Dir != "" {
		folder, err := session.OpenFolder(config.Dir)
		if err != nil {
			return nil, fmt.Errorf("interp: %w", err)
		}
		in.folder, setup.Files, setup.Dir = folder, folder, folder.Dir()
	}
	var err error
	if in.s, err = session.New(setup); err != nil {
		return nil, errors.Join(fmt.Errorf("interp: %w", err), in.closeFolder())
	}
	if err := in.define(config, setup.Modules); err != nil {
		return nil, errors.Join(fmt.Errorf("interp: %w", err), in.Close())
	}
	return in, nil
}

func (in *Interpreter) define(config Config, modules map[string]*object.Module) error {
	fill := func(vars *object.Namespace, prefix string, values map[string]any) error {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			v, err := in.toScript(name, values[name])
			if err != nil {
				return fmt.Errorf("%s%s: %w", prefix, name, err)
			}
			vars.Set(name, v)
		}
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(config.Modules)) {
		modules[name] = object.NewModule(name)
		if err := fill(modules[name].Vars, name+".", config.Modules[name]); err != nil {
			return err
		}
		for i := strings.LastIndexByte(name, '.'); i > 0; i = strings.LastIndexByte(name[:i], '.') {
			modules[name[:i]] = cmp.Or(modules[name[:i]], object.NewModule(name[:i]))
		}
	}
	return fill(in.s.Engine.Globals(), "", config.Globals)
}

// Run runs a script. name appears in tracebacks and findings, and its folder is
// where the script's imports are looked for. sys.exit(0) is no error.
func (in *Interpreter) Run(ctx context.Context, name string, src []byte) error {
	err := in.enter(ctx, func(ctx context.Context) error { return in.s.Run(ctx, name, src) })
	if e, ok := errors.AsType[*Error](err); ok && e.Kind == Exit && e.ExitCode == 0 {
		return nil
	}
	return err
}

// Eval returns the value of an expression.
func (in *Interpreter) Eval(ctx context.Context, expr string) (any, error) {
	return in.compute(ctx, func(ctx context.Context) (object.Value, error) { return in.s.Engine.Eval(ctx, "<eval>", expr) })
}

// Call calls the function that a global holds. The name may have dots, as in
// "acl.rt.malloc" or "model.step".
func (in *Interpreter) Call(ctx context.Context, name string, args ...any) (any, error) {
	return in.compute(ctx, func(context.Context) (_ object.Value, err error) {
		path := strings.Split(name, ".")
		fn := in.s.Engine.Lookup(path[0])
		if fn == nil {
			return nil, object.NameError.Errorf("name '%s' is not defined%s", path[0], object.DidYouMean(path[0], in.s.Engine.Names()))
		}
		for _, attr := range path[1:] {
			if fn, err = in.machine().GetAttr(fn, attr); err != nil {
				return nil, err
			}
		}
		return in.call(fn, args)
	})
}

// Findings returns the findings so far, in the order they arose. Leaks are added by Close.
func (in *Interpreter) Findings() []Finding {
	defer in.turns.wait()()
	return in.s.System.Findings()
}

// Runtime returns the devices that the scripts use, so that the host can fill
// and read their memory or queue work of its own, under the same checker.
// Use it between calls, or inside a Go function that a script has called.
// The Interpreter closes it.
func (in *Interpreter) Runtime() *runtime.System { return in.s.System }

// Close ends the program: it waits for its threads, runs atexit functions and
// the last __del__ methods, reports leaks, and releases everything. The script's
// part of that has Config.Timeout, or else five seconds. A call that another
// goroutine has under way is cancelled first. Inside a Go function that a script
// has called, Close does nothing and returns an error.
func (in *Interpreter) Close() error {
	if in.turns.inside(context.Background()) {
		return errors.New("interp: Close was called by a Go function that a script is waiting for")
	}
	in.end()
	defer in.turns.wait()()
	if in.closed {
		return nil
	}
	ctx, cancel := session.WithTimeout(context.Background(), cmp.Or(in.timeout, exitGrace))
	defer cancel()
	in.ctx = ctx
	err := in.newError(in.s.Close(ctx))
	in.closed = true
	return cmp.Or(err, in.closeFolder())
}

func (in *Interpreter) closeFolder() error {
	if in.folder == nil {
		return nil
	}
	return in.folder.Close()
}

func (in *Interpreter) machine() *object.Machine { return in.s.Engine.Machine() }

// enter runs fn on the caller's turn, under the time limit.
func (in *Interpreter) enter(ctx context.Context, fn func(context.Context) error) error {
	if ctx == nil {
		return errors.New("interp: the context is nil")
	}
	leave := in.turns.take(ctx)
	if leave == nil {
		return in.contextError(ctx)
	}
	defer leave()
	outer := in.ctx
	if in.closed {
		return ErrClosed
	}
	ctx, cancel := session.WithTimeout(ctx, in.timeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(outer, func() { stop(context.Cause(outer)) })()
	in.ctx = ctx
	defer in.resume(outer)
	return in.newError(fn(ctx))
}

// resume returns to the outer call, which must not suffer the inner one's cancellation.
func (in *Interpreter) resume(outer context.Context) {
	if threads := in.s.Inside.Wiring.Scheduler(); in.ctx.Err() != nil {
		if threads.ClearInterrupt(); outer.Err() != nil {
			threads.Interrupt(context.Cause(outer))
		}
	}
	in.ctx = outer
}

// compute is enter for a value, whose conversion is part of the run.
func (in *Interpreter) compute(ctx context.Context, fn func(context.Context) (object.Value, error)) (result any, _ error) {
	err := in.enter(ctx, func(ctx context.Context) error {
		return session.Classify(in.s.Engine.Do(ctx, func() error {
			v, err := fn(ctx)
			if err == nil {
				result, err = in.toGo(v)
			}
			return err
		}))
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (in *Interpreter) call(fn object.Value, args []any) (object.Value, error) {
	values := make([]object.Value, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = in.toScript("function", arg); err != nil {
			return nil, object.TypeError.Errorf("argument %d: %v", i+1, err)
		}
	}
	return in.machine().Call(fn, values...)
}
