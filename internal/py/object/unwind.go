package object

// This file is the border between Go and the VM, where errors gain their tracebacks.

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Frame is a place in a script.
type Frame struct {
	File      string
	Line, Col int
	Func      string // "<module>" at the top level
}

func frameAt(vmName string, pos syntax.Position) Frame {
	name, _, _ := strings.Cut(strings.TrimPrefix(vmName, Generated), Generated)
	return Frame{pos.Filename(), int(pos.Line), int(pos.Col), name}
}

// A trace is the frames that an error has left so far.
type trace struct {
	frames []Frame // innermost first
	// inBlock means that the last frame is a block, which stands for the next one too.
	inBlock bool
	locals  *tracedLocals // of those frames, while references are counted

	// The VM copies its whole stack for each error that it has not seen. Handing
	// back its own copy keeps the unwinding of a deep recursion linear.
	seen      *starlark.EvalError
	seenDepth int
}

// Frames returns the traceback, outermost call first.
func (t *trace) Frames() []Frame {
	frames := slices.Clone(t.frames)
	slices.Reverse(frames)
	return frames
}

// Caught notes that the error has stopped unwinding.
func (t *trace) Caught() { t.seen = nil }

// Raise notes that a script raises the error anew, which adds a traceback entry.
func (t *trace) Raise() { t.seen, t.inBlock = nil, false }

func (t *trace) add(stack starlark.CallStack) {
	for _, frame := range slices.Backward(stack) {
		if frame.Pos.Line == 0 || frame.Name == "<toplevel>" {
			continue
		}
		if !t.inBlock {
			t.frames = append(t.frames, frameAt(frame.Name, frame.Pos))
		}
		t.inBlock = strings.HasPrefix(frame.Name, Generated)
	}
}

// An Abort is an error that ends the run and that no script can catch, such as
// a [LimitError], an [UnsupportedError] or a deadlock, with the place it arose.
type Abort struct {
	trace
	Err error
}

func (a *Abort) Error() string { return a.Err.Error() }
func (a *Abort) Unwrap() error { return a.Err }

// Run calls lowered code. An error is an [*Exception] or an [*Abort].
func (m *Machine) Run(fn *starlark.Function, args Tuple) (Value, error) {
	if m.counting {
		return m.RunFrom(m.Thread().Height(), fn, args)
	}
	return m.run(fn, args)
}

func (m *Machine) run(fn *starlark.Function, args Tuple) (Value, error) {
	t := m.Thread()
	result, err := starlark.Call(t.vm, fn, args, nil)
	if err != nil {
		return nil, m.fromVM(t, err)
	}
	return result, nil
}

// Load runs the top level of a lowered program and returns its VM globals.
func (m *Machine) Load(program *starlark.Program, predeclared starlark.StringDict) (starlark.StringDict, error) {
	t := m.Thread()
	globals, err := program.Init(t.vm, predeclared)
	if err != nil {
		return nil, m.fromVM(t, err)
	}
	return globals, nil
}

func (m *Machine) fromVM(t *Thread, err error) error {
	seen := err.(*starlark.EvalError) //nolint:errorlint // starlark.Call returns nothing else
	cause := seen.Unwrap()
	if t.failure != nil {
		err, t.failure = t.failure, nil
		t.vm.Uncancel()
	} else {
		err = cause
	}
	err = m.Classify(err)
	trace := traceOf(err)
	if e, ok := err.(*Exception); ok && len(trace.frames) == 0 && e.Context == nil { //nolint:errorlint // classified
		e.Chain(t.Handled())
	}
	depth := t.vm.CallStackDepth()
	trace.add(seen.CallStack[depth:min(len(seen.CallStack), trace.unrecorded(seen))])
	trace.seen, trace.seenDepth = seen, depth
	if err != cause { //nolint:errorlint // identity is the point
		trace.seen = nil
	}
	return err
}

// unrecorded returns how many of the outer frames of seen are not yet in t.
func (t *trace) unrecorded(seen *starlark.EvalError) int {
	if t.seen == seen {
		return t.seenDepth
	}
	return len(seen.CallStack)
}

// ToVM returns err as a helper called by lowered code should return it.
func (m *Machine) ToVM(err error) error {
	if trace := traceOf(err); trace != nil && trace.seen != nil && trace.seenDepth == m.Thread().vm.CallStackDepth() {
		return trace.seen
	}
	return err
}

func traceOf(err error) *trace {
	switch err := err.(type) { //nolint:errorlint // only the outermost error counts
	case *Exception:
		return &err.trace
	case *Abort:
		return &err.trace
	}
	return nil
}

// Classify returns err as an [*Exception] or an [*Abort].
func (m *Machine) Classify(err error) error {
	if e := AsException(err); e != nil {
		return e
	}
	if abort, ok := errors.AsType[*Abort](err); ok {
		return abort
	}
	if errors.Is(err, ErrInterrupt) {
		m.Sched.ClearInterrupt()
		return KeyboardInterrupt.With()
	}
	// These are the only errors that lowered code leaves to the VM.
	text := err.Error()
	if name := unboundName(text); name != "" {
		return Unbound(name)
	}
	if text == "Starlark stack overflow" {
		return TooDeep()
	}
	return &Abort{Err: err}
}

// unboundName returns the variable that an error of the VM says is unbound, or "".
func unboundName(text string) string {
	if name, ok := strings.CutPrefix(text, "local variable "); ok {
		return strings.TrimSuffix(name, " referenced before assignment")
	}
	return ""
}

// FreeMark starts the name by which lowered code reads a [Cell] of an enclosing function.
const FreeMark = "^"

// Unbound returns the error of reading a local variable that has no value.
func Unbound(name string) error {
	if name, free := strings.CutPrefix(name, FreeMark); free {
		return NameError.Errorf("cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
	}
	return UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", name)
}
