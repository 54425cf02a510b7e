package pyacl

import (
	"fmt"
	"os"
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// Stock returns acl, aclx and, unless sys is strict, the constants, for an
// interpreter that is plain starlark-go. It sets the runtime's hooks.
func Stock(sys *runtime.System) starlark.StringDict {
	b := New(sys)
	h := &stockInterpreter{Bindings: b, running: map[runtime.Thread]*starlark.Thread{}}
	b.attach(h, bridge.Caller{Site: h.site, Name: h.name}, nil)
	names := starlark.StringDict{"acl": b.module("acl", h.function), "aclx": b.module("aclx", h.function)}
	if !b.strict {
		for name, value := range constants {
			names[name] = integer(value)
		}
	}
	return names
}

// A stockInterpreter makes stock values, and finds call sites on stock threads.
type stockInterpreter struct {
	*Bindings
	running map[runtime.Thread]*starlark.Thread // those that are inside a call

	trivial     *starlark.Function // see cancellation
	interrupted bool               // a thread has told the scheduler of a cancellation
}

func (h *stockInterpreter) function(f *acl.Func) Value {
	bound := &binding{Bindings: h.Bindings, f: f}
	return starlark.NewBuiltin(f.Name, func(thread *starlark.Thread, _ *starlark.Builtin, args Tuple, kwargs []Tuple) (Value, error) {
		defer h.enter(h.enter(thread))
		result, err := bound.invoke(args, len(kwargs))
		if h.interrupted {
			h.resume()
		}
		return result, err
	})
}

// enter records which Starlark thread has the turn, and returns the one before.
func (h *stockInterpreter) enter(thread *starlark.Thread) *starlark.Thread {
	id := h.sys.CurrentThread()
	before := h.running[id]
	if h.running[id] = thread; thread == nil {
		delete(h.running, id)
	}
	return before
}

func (h *stockInterpreter) thread() *starlark.Thread { return h.running[h.sys.CurrentThread()] }

// frames ranges over the script's calls, outermost first, less those that only forward a call.
func (h *stockInterpreter) frames(yield func(*starlark.Function, starlark.DebugFrame) bool) {
	thread := h.thread()
	if thread == nil {
		return
	}
	hasCaller := false
	for depth := thread.CallStackDepth() - 1; depth >= 0; depth-- {
		frame := thread.DebugFrame(depth)
		fn, ok := frame.Callable().(*starlark.Function)
		if !ok || hasCaller && depth > 0 && stockForwards(fn, frame, thread.DebugFrame(depth-1).Callable()) {
			continue
		}
		if hasCaller = true; !yield(fn, frame) {
			return
		}
	}
}

func (h *stockInterpreter) site() (id site.ID) {
	for fn, frame := range h.frames {
		pos := frame.Position()
		at := site.Frame{File: pos.Filename(), Line: int(pos.Line)}
		if fn.Name() != "<toplevel>" {
			at.Func = fn.Name()
		}
		id = h.rt.Wiring.Sites().Intern(id, at)
	}
	return id
}

// name returns the innermost variable that holds value.
func (h *stockInterpreter) name(value uint64) (name string) {
	holds := func(v Value) bool {
		n, ok := v.(starlark.Int)
		return ok && low64(n) == value
	}
	for fn, frame := range h.frames {
		globals := fn.Globals()
		keys := globals.Keys()
		if i := slices.IndexFunc(keys, func(k string) bool { return holds(globals[k]) }); i >= 0 && name == "" {
			name = keys[i]
		}
		for i := range frame.NumLocals() {
			if local, v := frame.Local(i); holds(v) {
				name = local.Name
			}
		}
	}
	return name
}

func (*stockInterpreter) list(items []Value) Value                 { return starlark.NewList(items) }
func (*stockInterpreter) bytes(data []byte) Value                  { return starlark.Bytes(data) }
func (*stockInterpreter) elements(iterable Value) ([]Value, error) { return stockElements(iterable) }
func (*stockInterpreter) pin(...Value) func()                      { return func() {} }
func (*stockInterpreter) describe(err error) (string, bool)        { return err.Error(), true }

func (*stockInterpreter) open(name string, _ int) (*os.File, error) { return nil, errNoFiles(name) }

func stockElements(v Value) ([]Value, error) {
	const most = 1 << 26 // a stock interpreter has no memory limit to stop range(1 << 40)
	iterable, ok := v.(starlark.Iterable)
	if !ok {
		return nil, object.TypeError.Errorf("'%s' object is not iterable", v.Type())
	}
	if n := starlark.Len(v); n > most {
		return nil, object.MemoryError.Errorf("%d values are too many for one call", n)
	}
	return slices.Collect(starlark.Elements(iterable)), nil
}

func (*stockInterpreter) dict(entries ...entry) (Value, error) {
	d := starlark.NewDict(len(entries))
	for _, e := range entries {
		if err := d.SetKey(Str(e.key), e.value); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (h *stockInterpreter) callback(fn Value, args ...Value) error {
	thread := h.thread()
	if thread == nil { // Go code is waiting, not a script
		thread = new(starlark.Thread)
	}
	_, err := starlark.Call(thread, fn, args, nil)
	return err
}

func (h *stockInterpreter) spawn(name string, body func() error) runtime.Thread {
	parent := h.thread()
	return h.sys.Go(func() {
		child := &starlark.Thread{Name: name, Print: parent.Print, Load: parent.Load}
		h.shareLimits(child, parent)
		defer h.enter(h.enter(child))
		_ = body() // stop_thread reports it
	})
}

// log goes where the thread's print does.
func (h *stockInterpreter) log(line string) {
	if thread := h.thread(); thread.Print != nil {
		thread.Print(thread, line)
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}
