package pyacl

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/runtime"
)

// This file holds the threads of start_thread to the limits of a stock interpreter's own.

// shareLimits makes child count its steps against the embedder's thread, and stop when
// that is cancelled. That thread is parked whenever child runs.
func (h *stockInterpreter) shareLimits(child, starter *starlark.Thread) {
	const stepsPerLook = 256
	threads := h.rt.Wiring.Scheduler()
	child.SetMaxExecutionSteps(stepsPerLook)
	child.OnMaxSteps = func(*starlark.Thread) {
		owner, waiting := h.running[runtime.Thread(threads.Main().ID)]
		if !waiting {
			owner = starter
		}
		owner.Steps += child.Steps
		child.Steps = 0
		if err := h.cancellation(owner); err != nil {
			child.Cancel(strings.TrimPrefix(err.Error(), "Starlark computation cancelled: "))
			if waiting {
				threads.Interrupt(err)
				h.interrupted = true
			}
		}
	}
}

// cancellation returns the error with which t would stop. starlark-go shows neither
// a thread's limit nor its cancellation, so t is given a trivial function to run.
func (h *stockInterpreter) cancellation(t *starlark.Thread) (err error) {
	if h.trivial == nil {
		if h.trivial, err = starlark.ExprFuncOptions(new(syntax.FileOptions), "<limits>", "None", nil); err != nil {
			return err
		}
	}
	_, err = starlark.Call(t, h.trivial, nil, nil)
	if failure, ok := err.(*starlark.EvalError); ok { //nolint:errorlint // Call returns nothing else
		return failure.Unwrap()
	}
	return err
}

// resume lets the embedder use the System again, once its thread has been told of the cancellation.
func (h *stockInterpreter) resume() {
	if threads := h.rt.Wiring.Scheduler(); threads.Current() == threads.Main() {
		threads.ClearInterrupt()
		h.interrupted = false
	}
}
