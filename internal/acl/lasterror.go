package acl

import "github.com/aclsh/aclsh/runtime"

var (
	exceptionType         = &Type{Kind: Handle, C: "aclrtExceptionInfo *", Noun: "exception"}
	exceptionCallbackType = &Type{Kind: Callback, C: "aclrtExceptionInfoCallback", Optional: true, Params: []Result{{"info", exceptionType}}}
)

var (
	levelParams = []Param{{"level", enum("aclrtLastErrLevel"), "ACL_RT_THREAD_LEVEL (0)"}}
	infoParams  = []Param{readOnly(Param{"info", exceptionType, "the argument of an exception callback, valid until it returns"})}
)

var errorFunctions = []Func{{
	Name: "acl.get_recent_err_msg", CName: "aclGetRecentErrMsg",
	Results: []Result{{"message", textType}}, NoCode: true,
	Doc: "Returns the cause of this thread's last failed call and forgets it, or None.",
	run: func(c *Call) (Value, error) {
		last := c.lastError()
		if last.message == "" {
			return Null, nil
		}
		message := last.message
		last.message = ""
		return text(message), nil
	},
}, {
	Name: "acl.rt.get_last_error", CName: "aclrtGetLastError",
	Results: []Result{{"error_code", enum("aclError")}}, NoCode: true,
	Params: levelParams,
	Doc:    "Returns the code of this thread's last failed call and forgets it, or 0.",
	run:    func(c *Call) (Value, error) { return number(c.lastCode(true), nil) },
}, {
	Name: "acl.rt.peek_at_last_error", CName: "aclrtPeekAtLastError",
	Results: []Result{{"error_code", enum("aclError")}}, NoCode: true,
	Params: levelParams,
	Doc:    "Like get_last_error, but keeps the code.",
	run:    func(c *Call) (Value, error) { return number(c.lastCode(false), nil) },
}, {
	Name: "acl.rt.set_exception_info_callback", CName: "aclrtSetExceptionInfoCallback",
	Params: []Param{{"fn", exceptionCallbackType, "called as fn(info); None removes it"}},
	Doc:    "Sets the function that is told of each queued task that fails. It runs in the wait that reports the failure.",
	run:    setExceptionCallback,
}, {
	Name: "acl.rt.get_error_code_from_exception_info", CName: "aclrtGetErrorCodeFromExceptionInfo",
	Results: []Result{{"error_code", uint32Type}}, NoCode: true,
	Params: infoParams,
	Doc:    "Returns the code of the task that failed.",
	run:    func(c *Call) (Value, error) { return number(c.exception().Code, nil) },
}, {
	Name: "acl.rt.get_task_id_from_exception_info", CName: "aclrtGetTaskIdFromExceptionInfo",
	Results: []Result{{"task_id", uint32Type}}, NoCode: true,
	Params: infoParams,
	Doc:    "Returns the task's number in its stream.",
	run:    func(c *Call) (Value, error) { return number(c.exception().TaskID, nil) },
}, {
	Name: "acl.rt.get_stream_id_from_exception_info", CName: "aclrtGetStreamIdFromExceptionInfo",
	Results: []Result{{"stream_id", uint32Type}}, NoCode: true,
	Params: infoParams,
	Doc:    "Returns the task's stream, numbered as by stream_get_id.",
	run:    func(c *Call) (Value, error) { return number(c.exception().StreamID, nil) },
}, {
	Name: "acl.rt.get_thread_id_from_exception_info", CName: "aclrtGetThreadIdFromExceptionInfo",
	Results: []Result{{"thread_id", uint32Type}}, NoCode: true,
	Params: infoParams,
	Doc:    "Returns the thread that queued the task.",
	run:    func(c *Call) (Value, error) { return number(c.exception().Thread, nil) },
}, {
	Name: "acl.rt.get_device_id_from_exception_info", CName: "aclrtGetDeviceIdFromExceptionInfo",
	Results: []Result{{"device_id", uint32Type}}, NoCode: true,
	Params: infoParams,
	Doc:    "Returns the task's device.",
	run:    func(c *Call) (Value, error) { return number(c.exception().Device, nil) },
}}

// A lastError is what a thread can still ask about its last failed call.
type lastError struct {
	code    runtime.Code
	message string
}

func (l *Library) lastError() *lastError {
	thread := l.sys.CurrentThread()
	if l.lastErrors[thread] == nil {
		l.lastErrors[thread] = new(lastError)
	}
	return l.lastErrors[thread]
}

func (c *Call) lastCode(forget bool) runtime.Code {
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

func setExceptionCallback(c *Call) (Value, error) {
	if c.releaseHandler != nil {
		c.releaseHandler()
	}
	l, caller, fn := c.Library, c.Caller, c.In[0]
	if fn.Null {
		l.releaseHandler = nil
		l.sys.SetExceptionCallback(nil)
		return done(nil)
	}
	l.releaseHandler = caller.Keep(fn)
	l.sys.SetExceptionCallback(func(e runtime.Exception) error {
		info := l.handles.add(e)
		defer l.handles.remove(info)
		return caller.CallBack(exceptionCallbackType, fn, integer(info))
	})
	return done(nil)
}

// exception returns all ones, as pyACL does, for a handle that is not valid.
func (c *Call) exception() runtime.Exception {
	if e, err := object[runtime.Exception](c, 0); err == nil {
		return e
	}
	const invalid = 0xFFFF_FFFF
	return runtime.Exception{Code: invalid, Device: invalid, StreamID: invalid, TaskID: invalid, Thread: invalid}
}

// ThreadEnded forgets what the library kept for a thread.
func (l *Library) ThreadEnded(thread runtime.Thread) { delete(l.lastErrors, thread) }
