package interp_test

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/aclsh/aclsh/interp"
)

func TestCallsFromManyGoroutinesTakeTurns(t *testing.T) {
	in := start(t, interp.Config{Globals: map[string]any{"one": func() int { runtime.Gosched(); return 1 }}})
	run(t, in, "total = 0\ndef add():\n    global total\n    total += one()")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				if _, err := in.Call(t.Context(), "add"); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if got := eval(t, in, "total"); got != int64(400) {
		t.Errorf("total = %v", got)
	}
}

func TestCallingBackFromAnotherGoroutine(t *testing.T) {
	in := start(t, interp.Config{Globals: map[string]any{"aside": func(ctx context.Context, f interp.Func) (v any, err error) {
		var group sync.WaitGroup
		group.Go(func() { v, err = f(ctx) })
		group.Wait()
		return v, err
	}}})
	if got := eval(t, in, "aside(lambda: aside(lambda: 7))"); got != int64(7) {
		t.Errorf("got %v", got)
	}
}

func TestAnInnerDeadlineSparesTheOuterCall(t *testing.T) {
	in := start(t, interp.Config{Globals: map[string]any{"finishes": func(f interp.Func) bool {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
		defer cancel()
		_, err := f(ctx)
		return err == nil
	}}})
	run(t, in, "def spin():\n    while True: pass\ndone = finishes(spin)\nn = sum(i for i in range(100000))")
	if got := eval(t, in, "done"); got != false {
		t.Errorf("got %v", got)
	}
}

func TestCloseCancelsACallUnderWay(t *testing.T) {
	for _, source := range []string{"started()\nwhile True: pass", "while True: started()", "block()"} {
		running := make(chan struct{})
		started := sync.OnceFunc(func() { close(running) })
		in := start(t, interp.Config{Globals: map[string]any{
			"started": started,
			"block":   func(ctx context.Context) error { started(); <-ctx.Done(); return ctx.Err() },
		}})
		result := make(chan error)
		go func() { result <- in.Run(t.Context(), "test.py", []byte(source)) }()
		<-running
		check(t, in.Close())
		if e := failure(t, <-result); e.Kind != interp.Canceled {
			t.Errorf("%s: got %v", source, e)
		}
	}
}

func TestCloseFromInsideIsRefused(t *testing.T) {
	var in *interp.Interpreter
	in = start(t, interp.Config{Globals: map[string]any{"refused": func() bool { return in.Close() != nil }}})
	if eval(t, in, "refused()") != true || eval(t, in, "1") != int64(1) {
		t.Error("Close pulled the interpreter from under its script")
	}
}
