package acl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// A Misuse is a mistake for which pyACL has an exception and no return code.
type Misuse struct {
	Class   string // "TypeError" or "ValueError"
	Message string
}

func (m *Misuse) Error() string { return m.Message }

// An Unsupported is a request that is correct, but that aclsh cannot honour. It ends the run.
type Unsupported struct{ What string }

func (u *Unsupported) Error() string { return "aclsh does not support " + u.What }

func unsupported(format string, args ...any) error { return &Unsupported{fmt.Sprintf(format, args...)} }

// ParseError starts with pyACL's whole message for a bad argument, and adds what that leaves out.
func (c *Call) ParseError(format string, args ...any) error {
	return &Misuse{"TypeError", c.name() + " args parse failed: " + fmt.Sprintf(format, args...)}
}

// failure returns a non-zero return code with its cause.
func failure(code runtime.Code, format string, args ...any) *runtime.Error {
	return &runtime.Error{Code: code, Cause: fmt.Sprintf(format, args...)}
}

// An answer is a non-zero code that tells of no mistake, and so raises no finding.
type answer struct{ error }

func (a answer) Unwrap() error { return a.error }

func advise(e *runtime.Error, hint string) *runtime.Error {
	e.Hint = hint
	return e
}

// fail reports and remembers a return code, and sets the results that go with it.
// In a function that has no return code, it becomes a Misuse.
func (c *Call) fail(err error) error {
	e, isCode := errors.AsType[*runtime.Error](err)
	if !isCode {
		return err
	}
	for i, r := range c.Func.Results {
		c.Out[i] = r.Type.zero()
		if p := slices.IndexFunc(c.Func.Params, func(p Param) bool { return p.Name == r.Name }); p >= 0 {
			c.Out[i] = c.In[p] // pyACL hands the argument back
		}
	}
	if failed := c.Func.failed; failed.Null || failed.Word != 0 || failed.Items != nil {
		c.Out[0] = failed
	}
	var remark string
	if c.Remark != nil {
		remark = c.Remark()
	}
	if c.Func.NoCode {
		return &Misuse{"ValueError", c.name() + ": " + e.Cause + remark}
	}
	_, isAnswer := errors.AsType[answer](err)
	if c.Code = e.Code; !isAnswer && !slices.Contains(c.Func.idle, e.Code) {
		*c.lastError() = lastError{e.Code, c.reporter.FailedCall(c.name(), e, remark)}
	}
	return nil
}

func exhausted(err error) bool {
	code, _ := errors.AsType[runtime.Code](err)
	return code == runtime.ErrNoMemory || code == runtime.ErrTooManyStreams || code == runtime.ErrTooManyEvents || code == runtime.ErrTooManyNotifies
}

// Report raises a finding at the caller's line. The kind decides its severity.
func (c *Call) Report(kind runtime.Kind, message, hint string) {
	c.reporter.Report(bridge.Report{Kind: string(kind), Message: message, Hint: hint})
}

// nullHandle reports why a call that has no return code gives no handle.
func (c *Call) nullHandle(err error) Value {
	*c.lastError() = lastError{runtime.ErrInvalidParam, c.reporter.FailedCall(c.name(), err, "")}
	return Value{}
}
