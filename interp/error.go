package interp

import (
	"context"
	"errors"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/runtime"
)

// ErrClosed is the error of a call on an Interpreter that has been closed.
var ErrClosed = errors.New("interp: the interpreter is closed")

// An ErrorKind says how a script failed.
type ErrorKind string

// The kinds of [Error].
const (
	Exception   ErrorKind = "exception"   // an exception that nothing caught
	Syntax      ErrorKind = "syntax"      // source text that is not Python or Starlark
	Unsupported ErrorKind = "unsupported" // valid Python or pyACL that aclsh lacks
	Exit        ErrorKind = "exit"        // sys.exit
	Limit       ErrorKind = "limit"       // time, steps or memory ran out
	Canceled    ErrorKind = "canceled"    // the context was cancelled
	Deadlock    ErrorKind = "deadlock"    // a wait could never end; a Finding has the chain
	Internal    ErrorKind = "internal"    // Go code panicked
)

// An Error describes a script that did not reach its end. It wraps the error of
// the context, or of the Go function, that caused it.
type Error struct {
	Kind    ErrorKind
	Type    string // the exception's class, such as "ValueError"; may be empty
	Message string
	// File and Line are where it arose, if that is known.
	File string
	Line int
	// Traceback is the text that the aclsh command would print.
	Traceback string
	ExitCode  int // of an Exit

	cause *py.Error
	owner *Interpreter
}

// Error returns one line, such as "job.py:3: ValueError: too big".
func (e *Error) Error() string {
	if e.cause == nil {
		return e.Message
	}
	return e.cause.Error()
}

// Unwrap returns the cause, for errors.Is and errors.As.
func (e *Error) Unwrap() error {
	if e.cause == nil {
		return nil
	}
	return e.cause
}

func (in *Interpreter) newError(err error) error {
	cause, ok := errors.AsType[*py.Error](err)
	if !ok {
		return err
	}
	at := cause.Where()
	return &Error{
		Kind: kindOf(cause), Type: cause.Type, Message: cause.Message, File: at.File, Line: at.Line,
		Traceback: cause.Traceback, ExitCode: cause.Code, cause: cause, owner: in,
	}
}

func kindOf(e *py.Error) ErrorKind {
	switch e.Kind {
	case py.Raised:
		return Exception
	case py.Syntax:
		return Syntax
	case py.Exit:
		return Exit
	case py.Unsupported:
		return Unsupported
	case py.Limit:
		return Limit
	case py.Interrupted:
		return Canceled
	}
	if errors.Is(e, runtime.ErrDeadlock) {
		return Deadlock
	}
	return Internal
}

// contextError is the error of a call whose context ended before its turn came.
func (in *Interpreter) contextError(ctx context.Context) error {
	kind := py.Interrupted
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		kind = py.Limit
	}
	return in.newError(&py.Error{Kind: kind, Message: ctx.Err().Error(), Err: ctx.Err()})
}
