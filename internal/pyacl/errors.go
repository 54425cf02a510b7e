package pyacl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var (
	levelParams = []param{{"level", enum, "ACL_RT_THREAD_LEVEL (0)"}}
	infoParams  = []param{{"info", handle, "the argument of an exception callback, valid until it returns"}}
)

var errorFunctions = []function{{
	name: "acl.get_recent_err_msg", returns: "message",
	doc: "Returns the cause of this thread's last failed call and forgets it, or None.",
	run: func(c call) (Value, error) {
		last := c.lastError()
		if last.message == "" {
			return object.None, nil
		}
		message := last.message
		last.message = ""
		return Str(message), nil
	},
}, {
	name: "acl.rt.get_last_error", returns: "error_code",
	params: levelParams,
	doc:    "Returns the code of this thread's last failed call and forgets it, or 0.",
	run:    func(c call) (Value, error) { return number(c.lastCode(true), nil) },
}, {
	name: "acl.rt.peek_at_last_error", returns: "error_code",
	params: levelParams,
	doc:    "Like get_last_error, but keeps the code.",
	run:    func(c call) (Value, error) { return number(c.lastCode(false), nil) },
}, {
	name: "acl.rt.set_exception_info_callback", returns: "ret",
	params: []param{{"fn", optional, "called as fn(info); None removes it"}},
	doc:    "Sets the function that is told of each queued task that fails. It runs in the wait that reports the failure.",
	run:    setExceptionCallback,
}, {
	name: "acl.rt.get_error_code_from_exception_info", returns: "error_code",
	params: infoParams,
	doc:    "Returns the code of the task that failed.",
	run:    func(c call) (Value, error) { return number(c.exception().Code, nil) },
}, {
	name: "acl.rt.get_task_id_from_exception_info", returns: "task_id",
	params: infoParams,
	doc:    "Returns the task's number in its stream.",
	run:    func(c call) (Value, error) { return number(c.exception().TaskID, nil) },
}, {
	name: "acl.rt.get_stream_id_from_exception_info", returns: "stream_id",
	params: infoParams,
	doc:    "Returns the task's stream, numbered as by stream_get_id.",
	run:    func(c call) (Value, error) { return number(c.exception().StreamID, nil) },
}, {
	name: "acl.rt.get_thread_id_from_exception_info", returns: "thread_id",
	params: infoParams,
	doc:    "Returns the thread that queued the task.",
	run:    func(c call) (Value, error) { return number(c.exception().Thread, nil) },
}, {
	name: "acl.rt.get_device_id_from_exception_info", returns: "device_id",
	params: infoParams,
	doc:    "Returns the task's device.",
	run:    func(c call) (Value, error) { return number(c.exception().Device, nil) },
}}

// failure returns a non-zero return code with its cause.
func failure(code runtime.Code, format string, args ...any) *runtime.Error {
	return &runtime.Error{Code: code, Cause: fmt.Sprintf(format, args...)}
}

func advise(e *runtime.Error, hint string) *runtime.Error {
	e.Hint = hint
	return e
}

// A lastError is what a thread can still ask about its last failed call.
type lastError struct {
	code    runtime.Code
	message string
}

func (b *Bindings) lastError() *lastError {
	thread := b.sys.CurrentThread()
	if b.lastErrors[thread] == nil {
		b.lastErrors[thread] = new(lastError)
	}
	return b.lastErrors[thread]
}

func (c *call) lastCode(forget bool) runtime.Code {
	if c.int(0) != 0 {
		return runtime.ErrInvalidParam
	}
	last := c.lastError()
	code := last.code
	if forget {
		last.code = 0
	}
	return code
}

// fail turns an error into what the script sees. A return code is reported,
// remembered and returned with zeros for the other results; a function that has
// no ret raises it instead.
func (c *call) fail(err error) (Value, error) {
	e, isCode := errors.AsType[*runtime.Error](err)
	switch {
	case !isCode:
		return nil, err
	case c.results < 0:
		return nil, object.ValueError.Errorf("%s: %s%s", c.f.name, e.Cause, c.wrapped())
	case !c.idle(e.Code):
		message := fmt.Sprintf("%s returned %v: %s%s", c.f.name, e.Code, e.Cause, c.wrapped())
		*c.lastError() = lastError{e.Code, message}
		c.rt.Report(bridge.Report{Kind: string(runtime.KindFailedCall), Call: c.f.name, Message: message, Hint: e.Hint, Code: int(e.Code), Err: e})
	}
	results := make(Tuple, c.results, c.results+1)
	if len(results) == 0 {
		return integer(e.Code), nil
	}
	for i := range results {
		results[i] = integer(0)
	}
	if c.f.failed != nil {
		results[0] = c.f.failed
	}
	return append(results, integer(e.Code)), nil
}

func exhausted(err error) bool {
	code, _ := errors.AsType[runtime.Code](err)
	return code == runtime.ErrNoMemory || code == runtime.ErrTooManyStreams || code == runtime.ErrTooManyEvents || code == runtime.ErrTooManyNotifies
}

// idle reports whether code only means that a callback thread had nothing to do.
func (c *call) idle(code runtime.Code) bool {
	return c.f.name == "acl.rt.process_report" && (code == runtime.ErrReportTimeout || code == runtime.ErrThreadSubscribe)
}

// wrapped names, as they were typed, the arguments that the runtime saw as other numbers.
func (c *call) wrapped() string {
	var notes []string
	for i, p := range c.f.params {
		if p.kind > reserved {
			continue
		}
		if n, ok := asInt(c.args[i]); ok {
			if v, fits := n.Int64(); !fits || v < 0 {
				notes = append(notes, p.name+" is "+abbreviate(n))
			}
		}
	}
	if notes == nil {
		return ""
	}
	return "; " + strings.Join(notes, " and ") + ", which pyACL takes modulo 2**64"
}

func (c *call) warn(kind runtime.Kind, message, hint string) {
	c.rt.Report(bridge.Report{Kind: string(kind), Message: message, Hint: hint})
}

func setExceptionCallback(c call) (Value, error) {
	remove := len(c.args) == 0 || c.args[0] == object.None
	if !remove && !object.Callable(c.args[0]) {
		return nil, c.wrongType(0, "callable")
	}
	if c.unpinHandler != nil {
		c.unpinHandler()
	}
	if remove {
		c.sys.SetExceptionCallback(nil)
		return nil, nil
	}
	b, h, fn := c.Bindings, c.host, c.args[0]
	b.unpinHandler = h.pin(fn)
	b.sys.SetExceptionCallback(func(e runtime.Exception) error {
		info := b.exceptions.add(e)
		defer delete(b.exceptions.live, info)
		return h.callback(fn, integer(info))
	})
	return nil, nil
}

// exception returns all ones, as pyACL does, for a handle that is not valid.
func (c *call) exception() runtime.Exception {
	if e, ok := c.exceptions.live[c.words[0]]; ok {
		return e
	}
	const invalid = 0xFFFF_FFFF
	return runtime.Exception{Code: invalid, Device: invalid, StreamID: invalid, TaskID: invalid, Thread: invalid}
}
