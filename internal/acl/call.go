package acl

import (
	"os"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// A Caller is the program that makes a call, as its front end presents it.
type Caller struct {
	// The runtime's part: the language, the place in the program and its variables.
	bridge.Caller

	// Log writes a line where the program's errors go.
	Log func(line string)
	// Open opens a file for reading, if the program may.
	Open func(path string) (*os.File, error)
	// LookupEnv, if set, reads the program's environment as it is now.
	LookupEnv func(name string) (value string, set bool)
	// CallBack calls one of the program's functions, of type t, on the current thread.
	CallBack func(t *Type, fn Value, args ...Value) error
	// Keep keeps the program's functions and objects alive until release is called.
	Keep func(values ...Value) (release func())
	// Collect, if set, finalizes the objects that only cycles keep alive.
	Collect func() error
	// HelperThread returns the library's nth thread for host functions, or 0 if it cannot
	// be started. Such a thread calls aclrtProcessHostFunc until that fails. Only C has it.
	HelperThread func(n int) runtime.Thread
}

// A Call is the use of a function. Once Invoke has returned, it may be used again,
// so a loop allocates nothing.
type Call struct {
	*Library
	Func   *Func
	Caller *Caller
	In     []Value // by parameter
	// Remark, if set, returns what to add to the cause of a failure, about the
	// arguments as the program wrote them.
	Remark func() string

	Out  []Value      // by result
	Code runtime.Code // 0 if the call succeeded
}

// NewCall returns a call of f whose arguments are yet to be filled in.
func (l *Library) NewCall(f *Func, caller *Caller) *Call {
	values := make([]Value, len(f.Params)+len(f.Results))
	return &Call{Library: l, Func: f, Caller: caller, In: values[:len(f.Params)], Out: values[len(f.Params):]}
}

// Invoke runs the function on the scheduler's current thread, and sets Out and Code.
// A non-zero code is not an error. An error is a *Misuse, an *Unsupported, one
// that a callback returned, or one that ends the run, such as a deadlock.
func (c *Call) Invoke() error { return c.InvokeWith(c.Func.run) }

// InvokeWith is Invoke for a function that the front end runs for itself.
func (c *Call) InvokeWith(run func(*Call) (Value, error)) error {
	outer := c.wiring.Enter(&c.Caller.Caller)
	result, err := c.attempt(run)
	switch c.Code = 0; {
	case err != nil:
		err = c.fail(err)
	case len(c.Out) == 1:
		c.Out[0] = result
	default:
		copy(c.Out, result.Items)
	}
	c.wiring.Enter(outer)
	return err
}

func (c *Call) attempt(run func(*Call) (Value, error)) (Value, error) {
	if !c.devices.chosen {
		c.chooseDevices()
	}
	if len(c.inCallback) > 0 {
		c.warnIfInCallback()
	}
	if len(c.faults) > 0 {
		if err := c.injected(); err != nil {
			return done(err)
		}
	}
	result, err := run(c)
	if collect := c.Caller.Collect; err != nil && collect != nil && exhausted(err) { // a finalizer may make room
		if err = collect(); err == nil {
			return run(c)
		}
	}
	return result, err
}
