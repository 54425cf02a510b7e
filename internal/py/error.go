package py

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A Kind says how a run ended.
type Kind uint8

// The kinds of [Error].
const (
	Raised      Kind = iota // an uncaught exception
	Syntax                  // an uncaught SyntaxError
	Exit                    // SystemExit or os._exit, whatever its code
	Unsupported             // valid Python or pyACL that aclsh lacks
	Limit                   // steps, memory, or the context's deadline
	Interrupted             // KeyboardInterrupt, or a cancelled context
	Aborted                 // any other Go error, such as a deadlock; see Err
)

// An Error describes a run that did not reach its end.
type Error struct {
	Kind    Kind
	Type    string         // the exception's class, or empty
	Message string         // without the type
	Frames  []object.Frame // outermost first; a syntax error's place is last
	Code    int            // for Exit, the status
	// Traceback is the whole text to print, which for an Exit is usually none.
	Traceback string
	// Err is the *object.Exception or the Go error behind it all.
	Err error
}

func (e *Error) Error() string {
	text := e.Message
	if e.Type != "" && text != "" {
		text = e.Type + ": " + text
	} else if text == "" {
		text = e.Type
	}
	if at := e.Where(); at.File != "" {
		return fmt.Sprintf("%s:%d: %s", at.File, at.Line, text)
	}
	return text
}

// Where returns the innermost frame in the program's own files, or the zero Frame.
func (e *Error) Where() object.Frame {
	for _, frame := range slices.Backward(e.Frames) {
		if !object.IsLibraryFile(frame.File) {
			return frame
		}
	}
	return object.Frame{}
}

func (e *Error) Unwrap() error { return e.Err }

// describe turns what ended a run into an *Error.
func (e *Engine) describe(err error) error {
	if _, described := err.(*Error); described || err == nil { //nolint:errorlint // only a nested run's own error
		return err
	}
	err = e.m.Classify(err)
	if exception := object.AsException(err); exception != nil {
		return e.describeException(exception)
	}
	abort, _ := errors.AsType[*object.Abort](err)
	d := &Error{Kind: Aborted, Message: abort.Error(), Frames: abort.Frames(), Err: abort.Err}
	if status, ok := errors.AsType[object.ExitError](err); ok {
		d.Kind, d.Code = Exit, int(status)
		return d
	}
	label := "error"
	if _, ok := errors.AsType[*object.UnsupportedError](err); ok {
		d.Kind, label = Unsupported, "unsupported"
	} else if _, ok := errors.AsType[*object.LimitError](err); ok {
		d.Kind, label = Limit, "stopped"
	} else if deadlock, ok := errors.AsType[*sched.Deadlock](err); ok && deadlock.Suspected {
		d.Kind, label = Limit, "stopped"
	} else if errors.Is(err, context.DeadlineExceeded) {
		d.Kind, label = Limit, "stopped"
		if d.Message == context.DeadlineExceeded.Error() {
			d.Message = "the time limit was reached"
		}
	} else if errors.Is(err, context.Canceled) {
		d.Kind, label = Interrupted, "stopped"
	}
	d.Traceback = e.m.FormatFrames(d.Frames) + label + ": " + d.Message + "\n"
	return d
}

func (e *Engine) describeException(x *object.Exception) *Error {
	d := &Error{Kind: Raised, Type: x.Class().Name, Message: e.m.Message(x), Frames: x.Frames(), Err: x}
	if object.Raised(x, object.SystemExit) {
		e.describeExit(d, x)
		return d
	}
	d.Traceback = e.m.FormatException(x)
	if object.Raised(x, object.SyntaxError) {
		d.Kind = Syntax
		if file, ok := x.Detail("filename").(object.Str); ok {
			line, _ := e.m.Index(x.Detail("lineno"))
			column, _ := e.m.Index(x.Detail("offset"))
			d.Frames = append(d.Frames, object.Frame{File: string(file), Line: line, Col: column})
		}
	}
	if x.Unsupported {
		d.Kind = Unsupported
	} else if object.Raised(x, object.KeyboardInterrupt) {
		d.Kind = Interrupted
	}
	return d
}

// uncaught describes what ended a program. An exception goes to the script's
// sys.excepthook, if it has set one, and then has no traceback left to print.
func (e *Engine) uncaught(err error) error {
	x, sys := object.AsException(err), e.m.Loaded("sys")
	if x == nil || sys == nil || x.Unsupported || object.Raised(x, object.SystemExit) {
		return err
	}
	hook := sys.Get("excepthook")
	if hook == nil || object.Is(hook, sys.Get("__excepthook__")) {
		return err
	}
	d := e.describeException(x)
	_, err = e.m.Call(hook, x.Class(), x, x.Traceback())
	switch failure := object.AsException(err); {
	case err == nil:
		d.Traceback = ""
	case failure == nil || failure.Unsupported || object.Raised(failure, object.SystemExit):
		return err
	default:
		d.Traceback = "Error in sys.excepthook:\n" + e.m.FormatException(failure) + "\nOriginal exception was:\n" + d.Traceback
	}
	return d
}

// describeExit follows CPython: a code that is not an integer is a message.
func (e *Engine) describeExit(d *Error, x *object.Exception) {
	d.Kind = Exit
	code, err := e.m.GetAttr(x, "code")
	if err != nil || code == object.None {
		return
	}
	if !object.IsInstance(code, object.IntType) {
		text, _ := e.m.Str(code)
		d.Code, d.Traceback = 1, text+"\n"
	} else if d.Code, err = e.m.Index(code); err != nil {
		d.Code = -1
	}
}
