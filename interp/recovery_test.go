package interp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/interp"
)

// A step limit cuts a run short as a cancellation does, but at a place that a test can choose.
func TestARunCutShortLeavesTheLibraryInOrder(t *testing.T) {
	const setup = `
import contextlib, io, queue, sys, threading
q, lock, rlock, slots = queue.Queue(), threading.Lock(), threading.RLock(), threading.Semaphore(1)
kept = threading.Lock()
kept.acquire()
def spin():
    while True:
        with lock, rlock, rlock, slots, contextlib.redirect_stdout(io.StringIO()):
            q.put(1); q.get()
def in_thread(fn):
    t = threading.Thread(target=fn); t.start(); t.join()
def take_all():
    with lock, rlock, slots:
        q.put(2)
        print(q.unfinished_tasks >= q.qsize() > 0, kept.locked())
`
	for steps := uint64(50_000); steps < 53_000; steps += 128 {
		var out strings.Builder
		in := start(t, interp.Config{MaxSteps: steps, Stdout: &out})
		run(t, in, setup)
		for _, source := range []string{"spin()", "in_thread(spin)"} {
			if e := failure(t, in.Run(t.Context(), "spin.py", []byte(source))); e.Kind != interp.Limit {
				t.Fatalf("%s: %v", source, e)
			}
			out.Reset()
			run(t, in, "take_all(); in_thread(take_all)")
			if out.String() != "True True\nTrue True\n" {
				t.Fatalf("after %d steps of %s, the output is %q", steps, source, &out)
			}
		}
	}
}

func TestACancelledWaitTakesNoLaterItem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in := start(t, interp.Config{Globals: map[string]any{"cancel": cancel}})
	run(t, in, "import queue, threading, time\nq = queue.Queue()\ndef stop():\n time.sleep(1); cancel()\n while not done: time.sleep(1)\ndone = False")
	if e := failure(t, in.Run(ctx, "wait.py", []byte("threading.Thread(target=stop).start()\nq.get()"))); e.Kind != interp.Canceled {
		t.Fatal(e)
	}
	run(t, in, "done = True\nthreading.Timer(1, q.put, [2]).start()\nassert q.get() == 2")
}

func TestAGoFunctionThatCallsItselfRaisesRecursionError(t *testing.T) {
	var in *interp.Interpreter
	in = start(t, interp.Config{Globals: map[string]any{
		"again":   func(ctx context.Context) (any, error) { return in.Eval(ctx, "again()") },
		"by_name": func(ctx context.Context) (any, error) { return in.Call(ctx, "by_name") },
		"wrapped": func(ctx context.Context) error { _, err := in.Eval(ctx, "wrapped()"); return fmt.Errorf("%w", err) },
	}})
	run(t, in, "import sys; sys.setrecursionlimit(100000)")
	for _, expr := range []string{"again()", "by_name()", "wrapped()"} {
		if _, err := in.Eval(t.Context(), expr); err == nil || !strings.Contains(err.Error(), "RecursionError") {
			t.Errorf("%s: %.200v", expr, err)
		}
	}
}
