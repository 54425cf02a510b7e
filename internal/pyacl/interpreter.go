package pyacl

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// An interpreter is what calls the bindings: aclsh's own, or a stock one.
type interpreter interface {
	list(items []Value) Value
	dict(entries ...entry) (Value, error)
	bytes(data []byte) Value
	elements(iterable Value) ([]Value, error)

	// callback calls a script function on the current thread.
	callback(fn Value, args ...Value) error
	// pin keeps values from being finalized until the result is called.
	pin(values ...Value) (unpin func())
	// spawn runs body on a new thread.
	spawn(name string, body func() error) runtime.Thread
	// describe words an error that ended a thread, or returns false if it ends the whole run.
	describe(err error) (string, bool)

	log(line string)
	open(name string, flag int) (*os.File, error)
}

type entry struct {
	key   string
	value Value
}

// attach presents an interpreter to the call table and the runtime.
func (b *Bindings) attach(h interpreter, script bridge.Caller, poll func(steps int64) error) {
	b.interpreter = h
	b.caller = acl.Caller{Caller: script, Log: h.log, Open: b.openForTable, CallBack: b.callBack, Keep: b.keep}
	b.rt.Wiring.SetCaller(&b.caller.Caller)
	b.rt.Wiring.SetHooks(bridge.Hooks{Poll: poll, Releasing: b.releasing})
}

// openForTable words its error as the script would see it, since the table makes it the cause of a return code.
func (b *Bindings) openForTable(path string) (*os.File, error) {
	file, err := b.open(path, os.O_RDONLY)
	if err != nil {
		if why, isException := b.describe(err); isException {
			err = errors.New(why)
		}
	}
	return file, err
}

func (b *Bindings) callBack(t *acl.Type, fn acl.Value, args ...acl.Value) (err error) {
	values := make([]Value, len(args))
	for i := range args {
		if values[i], err = b.toScript(t.Params[i].Type, &args[i]); err != nil {
			return err
		}
	}
	return b.callback(fn.Own.(Value), values...)
}

func (b *Bindings) keep(values ...acl.Value) (release func()) {
	own := make([]Value, len(values))
	for i, v := range values {
		own[i] = v.Own.(Value)
	}
	return b.pin(own...)
}

// ownInterpreter is aclsh's own interpreter.
type ownInterpreter struct{ m *object.Machine }

func (ownInterpreter) list(items []Value) Value                   { return object.NewList(items) }
func (ownInterpreter) bytes(data []byte) Value                    { return object.NewBytes(data) }
func (h ownInterpreter) elements(iterable Value) ([]Value, error) { return h.m.Elements(iterable) }
func (h ownInterpreter) log(line string)                          { fmt.Fprintln(h.m.Stderr, line) }

func (h ownInterpreter) dict(entries ...entry) (Value, error) {
	d := object.NewDict()
	for _, e := range entries {
		if err := h.m.SetItem(d, Str(e.key), e.value); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (h ownInterpreter) callback(fn Value, args ...Value) error {
	_, err := h.m.Call(fn, args...)
	return err
}

func (h ownInterpreter) pin(values ...Value) func() { return h.m.Pin(Tuple(values)) }

func (h ownInterpreter) spawn(name string, body func() error) runtime.Thread {
	return runtime.Thread(h.m.Spawn(name, body).ID)
}

func (h ownInterpreter) describe(err error) (string, bool) {
	e := object.AsException(err)
	if e == nil || e.Unsupported {
		return "", false
	}
	return strings.TrimSpace(h.m.FormatMessage(e)), true
}

func (h ownInterpreter) open(name string, flag int) (*os.File, error) {
	if h.m.Files == nil {
		return nil, errNoFiles(name)
	}
	file, err := h.m.Files.OpenFile(name, flag, 0o666)
	if err != nil {
		return nil, object.NewOSError(err, name)
	}
	return file, nil
}

func errNoFiles(name string) error {
	return object.PermissionError.Errorf("cannot open %q: the host has granted no files", name)
}
