package runtime

import (
	"errors"
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Code is an ACL return code. It is an error, so that
// errors.Is(err, runtime.ErrNoMemory) works.
type Code int

// The codes that the runtime returns.
const (
	ErrInvalidParam      Code = 100000 // a null pointer or handle, a size of zero, an unknown enum
	ErrInvalidValue      Code = 107000 // an argument that the runtime or the driver refuses
	ErrInvalidDevice     Code = 107001
	ErrNoContext         Code = 107002
	ErrForeignStream     Code = 107003 // the stream belongs to another context
	ErrNoTimestamp       Code = 107006
	ErrUnaligned         Code = 107008
	ErrStreamSubscribe   Code = 107011
	ErrThreadSubscribe   Code = 107012
	ErrNoSubscriber      Code = 107015
	ErrInvalidHandle     Code = 107017
	ErrWaitTimeout       Code = 107019 // a stream gave up waiting for an event or a notify
	ErrStreamAborted     Code = 107023
	ErrUnsupportedFlags  Code = 200006
	ErrUnsupported       Code = 207000 // this product cannot do it
	ErrNoMemory          Code = 207001
	ErrTooManyEvents     Code = 207007
	ErrTooManyStreams    Code = 207008
	ErrTooManyNotifies   Code = 207009
	ErrNeverRecorded     Code = 507000
	ErrDeviceNotSet      Code = 507007
	ErrReportTimeout     Code = 507012
	ErrTransferFault     Code = 507013 // a queued copy, fill or reduce failed
	ErrKernelFault       Code = 507015
	ErrStreamTimeout     Code = 507046
	ErrEventTimeout      Code = 507047
	ErrAlreadyRegistered Code = 507910
	ErrNotRegistered     Code = 507911
)

// Error returns the number and the vendor's name for it.
func (c Code) Error() string {
	if known, ok := explain.LookupCode(int(c)); ok {
		return fmt.Sprintf("%d (%s)", int(c), known.Name)
	}
	return fmt.Sprint(int(c))
}

// An Error is a call's non-zero return code, with its cause. A call that returns
// one has changed nothing, unless it is a wait that reports a failed task.
type Error struct {
	Code  Code
	Cause string // in plain words
	Hint  string // what to do about it; may be empty

	reported bool    // a failed-call finding is not, or no longer, due
	failedAt site.ID // where a kernel failed, if that is the cause
	ended    *Place  // where a handle was destroyed, if that is the cause; a pointer keeps Error comparable
}

func (e *Error) Error() string { return e.Code.Error() + ": " + e.Cause }

// Unwrap returns the Code.
func (e *Error) Unwrap() error { return e.Code }

// Errors that no card returns. After one, the program cannot go on as written.
var (
	// ErrDeadlock ends a wait that could never end. A finding gives the chain.
	ErrDeadlock = sched.ErrDeadlock
	// ErrClosed is returned after Close, and ends the waits of threads that outlive it.
	ErrClosed = sched.ErrClosed
)

func errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Cause: fmt.Sprintf(format, args...)}
}

func (e *Error) hint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// fromBackend turns a failure of the machine into a return code. Limits and
// interrupts pass through.
func fromBackend(err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*backend.Error](err); ok {
		return &Error{Code: Code(e.Code), Cause: e.Text}
	}
	return err
}

// lacks is the error for something that this product cannot do.
func (s *System) lacks(feature string) *Error {
	return errorf(ErrUnsupported, "product %s has no %s", s.profile.Name, feature)
}

func badSize() error { return errorf(ErrInvalidParam, "the size must be above 0 and below 2**63") }
