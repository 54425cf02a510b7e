package pyacl

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// A thread was started by start_thread and has not been stopped.
type thread struct{ err error }

func startThread(c *call) (Value, error) {
	if !object.Callable(c.args[0]) {
		return nil, object.TypeError.Errorf("parameter must be callable")
	}
	const maxThreads = 10_000 // each is a goroutine with an interpreter's stack
	if c.rt.Wiring.Scheduler().Live() > maxThreads {
		return nil, object.RuntimeError.Errorf("can't start new thread: %d are running", maxThreads)
	}
	h, fn, t := c.interpreter, c.args[0], new(thread)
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

func stopThread(c *call) (Value, error) {
	id := runtime.Thread(c.word(0))
	t := c.threads[id]
	if t == nil {
		return nil, invalid("%d is no thread of start_thread, or it has been stopped already", id)
	}
	if err := c.sys.Join(id); err != nil {
		return nil, err
	}
	delete(c.threads, id)
	c.ThreadEnded(id)
	if t.err == nil || object.Raised(t.err, object.SystemExit) {
		return nil, nil
	}
	if text, ok := c.describe(t.err); ok {
		return nil, object.RuntimeError.Errorf("%s: the thread's function raised %s", c.f.Name, text)
	}
	return nil, t.err
}
