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

// A host is the interpreter that calls the bindings.
type host interface {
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

// attach presents a host to the call table and the runtime.
func (b *Bindings) attach(h host, script bridge.Caller, poll func(steps int64) error) {
	b.host = h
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

// pythonHost is aclsh's own interpreter.
type pythonHost struct{ m *object.Machine }

func (pythonHost) list(items []Value) Value                   { return object.NewList(items) }
func (pythonHost) bytes(data []byte) Value                    { return object.NewBytes(data) }
func (h pythonHost) elements(iterable Value) ([]Value, error) { return h.m.Elements(iterable) }
func (h pythonHost) log(line string)                          { fmt.Fprintln(h.m.Stderr, line) }

func (h pythonHost) dict(entries ...entry) (Value, error) {
	d := object.NewDict()
	for _, e := range entries {
		if err := h.m.SetItem(d, Str(e.key), e.value); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (h pythonHost) callback(fn Value, args ...Value) error {
	_, err := h.m.Call(fn, args...)
	return err
}

func (h pythonHost) pin(values ...Value) func() { return h.m.Pin(Tuple(values)) }

func (h pythonHost) spawn(name string, body func() error) runtime.Thread {
	return runtime.Thread(h.m.Spawn(name, body).ID)
}

func (h pythonHost) describe(err error) (string, bool) {
	e := object.AsException(err)
	if e == nil || e.Unsupported {
		return "", false
	}
	return strings.TrimSpace(h.m.FormatMessage(e)), true
}

func (h pythonHost) open(name string, flag int) (*os.File, error) {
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
