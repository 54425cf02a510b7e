package acl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/runtime"
)

// A Fault makes one call fail, so that a script's error branch can be tested.
// The call then does nothing else.
type Fault struct {
	Function string // the full name, as in "acl.rt.malloc"
	Call     int    // which call of it, counted from 1
	Code     runtime.Code
}

// ParseFault reads FUNC:N=CODE, as in "acl.rt.malloc:2=207001".
func ParseFault(spec string) (Fault, error) {
	name, rest, hasCall := strings.Cut(spec, ":")
	call, code, hasCode := strings.Cut(rest, "=")
	if !hasCall || !hasCode {
		return Fault{}, fmt.Errorf("%q is not of the form FUNC:N=CODE, as in acl.rt.malloc:2=207001", spec)
	}
	f := Find(name)
	if f == nil {
		return Fault{}, fmt.Errorf("aclsh has no function %q%s", name, didYouMean(name, functionNames()))
	}
	if f.NoCode {
		return Fault{}, fmt.Errorf("%s has no return code, so it cannot be made to fail", name)
	}
	n, err := strconv.Atoi(call)
	if err != nil || n < 1 {
		return Fault{}, fmt.Errorf("%q is not the number of a call; the first is 1", call)
	}
	value, err := strconv.ParseInt(code, 10, 32)
	if err != nil || value == 0 {
		return Fault{}, fmt.Errorf("%q is not a return code other than 0, such as 207001", code)
	}
	return Fault{name, n, runtime.Code(value)}, nil
}

// An injection is a Fault that is counting calls.
type injection struct {
	Fault
	f     *Func
	calls int
	by    string // what ordered it
}

// Inject makes a later call fail. Calls are counted from now.
func (l *Library) Inject(fault Fault) {
	l.faults = append(l.faults, injection{Fault: fault, f: Find(fault.Function), by: "--fail"})
}

func (l *Library) injectForScript(spec string) error {
	fault, err := ParseFault(spec)
	if err != nil {
		return &Misuse{"ValueError", "aclx.fail_call: " + err.Error()}
	}
	l.Inject(fault)
	l.faults[len(l.faults)-1].by = "aclx.fail_call"
	return nil
}

// injected counts a call, and returns the failure that was ordered for it, if any.
func (c *Call) injected() (err error) {
	for i := range c.faults {
		if fault := &c.faults[i]; fault.f == c.Func {
			if fault.calls++; fault.calls == fault.Call && err == nil {
				err = failure(fault.Code, "call %d was made to fail by %s", fault.Call, fault.by)
			}
		}
	}
	return err
}
