package acl

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

var (
	userDataType = &Type{Kind: Object, C: "void *"}
	callbackType = &Type{Kind: Callback, C: "aclrtCallback", Params: []Result{{"user_data", userDataType}}}
)

var threadParam = Param{"thread_id", threadType, "a thread from acl.util.start_thread, or the ident of a threading.Thread"}

var callbackFunctions = []Func{{
	Name:    "acl.util.start_thread",
	Results: []Result{{"thread_id", threadType}},
	Params:  []Param{{"fn", objectType, "called as fn(args), or as fn() if args is None"}, {"args", objectType, "any value, usually a list"}},
	Doc:     "Runs a function on a new thread, which has no context until it calls set_context. Threads take turns in a repeatable order.",
}, {
	Name:   "acl.util.stop_thread",
	Params: []Param{{"thread_id", threadType, "a thread from start_thread"}},
	Doc:    "Waits for the thread's function to return; it does not cancel it. Raises RuntimeError if the function raised.",
}, {
	Name: "acl.rt.subscribe_report", CName: "aclrtSubscribeReport",
	Params: []Param{threadParam, streamParam},
	Doc:    "Names the thread that runs a stream's callbacks. A thread can serve many streams of one device.",
	run:    func(c *Call) (Value, error) { return done(c.sys.Subscribe(runtime.Thread(c.word(0)), c.stream(1))) },
}, {
	Name: "acl.rt.unsubscribe_report", CName: "aclrtUnSubscribeReport",
	Params: []Param{threadParam, streamParam},
	Doc:    "Undoes subscribe_report.",
	run:    unsubscribe,
}, {
	Name: "acl.rt.launch_callback", CName: "aclrtLaunchCallback",
	Params: []Param{
		{"fn", callbackType, "called as fn(user_data_list)"},
		{"user_data_list", userDataType, "any value; it is passed whole, not unpacked"},
		{"block_type", enum("aclrtCallbackBlockType"), "ACL_CALLBACK_BLOCK (1) holds the stream until fn returns; ACL_CALLBACK_NO_BLOCK (0) does not"},
		streamParam,
	},
	Doc: "Queues a call of fn, which the subscribed thread makes inside process_report. fn must not allocate, free, wait or queue work.",
	run: launchCallback,
}, {
	Name: "acl.rt.process_report", CName: "aclrtProcessReport",
	Params: []Param{timeoutParam},
	Doc: "Runs the callbacks that are due, or waits for one. It returns 507012 when the time is up and 107012 while " +
		"the thread serves no stream; neither is a finding.",
	idle: idleReports,
	run:  processReport,
}}

func launchCallback(c *Call) (Value, error) {
	if err := c.within(2, 0, 1, runtime.ErrInvalidParam); err != nil {
		return done(err)
	}
	return done(c.queueCallback(c.In[0], c.In[1], c.int(2) == 1, c.stream(3)))
}

func (c *Call) queueCallback(fn, data Value, blocks bool, stream runtime.Stream) error {
	library, caller := c.Library, c.Caller
	release := caller.Keep(fn, data)
	err := c.sys.LaunchCallback(func() error {
		defer release()
		thread := library.sys.CurrentThread()
		library.inCallback[thread] = true
		err := caller.CallBack(callbackType, fn, data)
		if !errors.Is(err, bridge.ErrHandedBack) {
			library.CallbackEnded(thread)
		}
		return err
	}, blocks, stream)
	if err != nil {
		release()
	}
	return err
}

// CallbackEnded follows a callback that a front end has had handed back.
func (l *Library) CallbackEnded(thread runtime.Thread) { delete(l.inCallback, thread) }

var idleReports = []runtime.Code{runtime.ErrReportTimeout, runtime.ErrThreadSubscribe}

func processReport(c *Call) (Value, error) { return done(c.sys.ProcessReport(c.millis(0))) }

func unsubscribe(c *Call) (Value, error) {
	return done(c.sys.Unsubscribe(runtime.Thread(c.word(0)), c.stream(1)))
}
