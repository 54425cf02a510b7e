package pyacl

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var threadParam = param{"thread_id", handle, "a thread from acl.util.start_thread, or the ident of a threading.Thread"}

var callbackFunctions = []function{{
	name: "acl.util.start_thread", returns: "thread_id, ret",
	params: []param{{"fn", anything, "called as fn(args), or as fn() if args is None"}, {"args", anything, "any value, usually a list"}},
	doc:    "Runs a function on a new thread, which has no context until it calls set_context. Threads take turns in a repeatable order.",
	run:    startThread,
}, {
	name: "acl.util.stop_thread", returns: "ret",
	params: []param{{"thread_id", handle, "a thread from start_thread"}},
	doc:    "Waits for the thread's function to return; it does not cancel it. Raises RuntimeError if the function raised.",
	run:    stopThread,
}, {
	name: "acl.rt.subscribe_report", returns: "ret",
	params: []param{threadParam, streamParam},
	doc:    "Names the thread that runs a stream's callbacks. A thread can serve many streams of one device.",
	run:    func(c call) (Value, error) { return nil, c.sys.Subscribe(runtime.Thread(c.words[0]), c.stream(1)) },
}, {
	name: "acl.rt.unsubscribe_report", returns: "ret",
	params: []param{threadParam, streamParam},
	doc:    "Undoes subscribe_report.",
	run:    func(c call) (Value, error) { return nil, c.sys.Unsubscribe(runtime.Thread(c.words[0]), c.stream(1)) },
}, {
	name: "acl.rt.launch_callback", returns: "ret",
	params: []param{
		{"fn", anything, "called as fn(user_data_list)"},
		{"user_data_list", anything, "any value; it is passed whole, not unpacked"},
		{"block_type", enum, "ACL_CALLBACK_BLOCK (1) holds the stream until fn returns; ACL_CALLBACK_NO_BLOCK (0) does not"},
		streamParam,
	},
	doc: "Queues a call of fn, which the subscribed thread makes inside process_report.",
	run: launchCallback,
}, {
	name: "acl.rt.process_report", returns: "ret",
	params: []param{timeoutParam},
	doc: "Runs the callbacks that are due, or waits for one. It returns 507012 when the time is up and 107012 while " +
		"the thread serves no stream; neither is a finding.",
	run: func(c call) (Value, error) { return nil, c.sys.ProcessReport(c.millis(0)) },
}}

// A thread was started by start_thread and has not been stopped.
type thread struct{ err error }

func startThread(c call) (Value, error) {
	if err := c.checkCallable(0); err != nil {
		return nil, err
	}
	const maxThreads = 10_000 // each is a goroutine with an interpreter's stack
	if c.rt.Scheduler().Live() > maxThreads {
		return nil, object.RuntimeError.Errorf("can't start new thread: %d are running", maxThreads)
	}
	h, fn, t := c.host, c.args[0], new(thread)
	var args []Value
	if c.args[1] != object.None {
		args = []Value{c.args[1]}
	}
	c.started++
	unpin := h.pin(fn, c.args[1])
	id := h.spawn(fmt.Sprintf("AclThread-%d", c.started), func() error {
		defer unpin()
		t.err = h.callback(fn, args...)
		return t.err
	})
	c.threads[id] = t
	return number(id, nil)
}

func stopThread(c call) (Value, error) {
	id := runtime.Thread(c.words[0])
	t := c.threads[id]
	if t == nil {
		return nil, failure(runtime.ErrInvalidParam, "%d is no thread of start_thread, or it has been stopped already", id)
	}
	if err := c.sys.Join(id); err != nil {
		return nil, err
	}
	delete(c.threads, id)
	delete(c.lastErrors, id)
	if t.err == nil || object.Raised(t.err, object.SystemExit) {
		return nil, nil
	}
	if text, ok := c.describe(t.err); ok {
		return nil, object.RuntimeError.Errorf("%s: the thread's function raised %s", c.f.name, text)
	}
	return nil, t.err
}

func launchCallback(c call) (Value, error) {
	if err := c.checkCallable(0); err != nil {
		return nil, err
	}
	if err := c.within(2, 0, 1, runtime.ErrInvalidParam); err != nil {
		return nil, err
	}
	h, fn, data := c.host, c.args[0], c.args[1]
	unpin := h.pin(fn, data)
	err := c.sys.LaunchCallback(func() error {
		defer unpin()
		return h.callback(fn, data)
	}, c.int(2) == 1, c.stream(3))
	if err != nil {
		unpin()
	}
	return nil, err
}
