package interp_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aclsh/aclsh/interp"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, config interp.Config) *interp.Interpreter {
	t.Helper()
	in, err := interp.New(config)
	check(t, err)
	t.Cleanup(func() { check(t, in.Close()) })
	return in
}

func run(t *testing.T, in *interp.Interpreter, source string) {
	t.Helper()
	check(t, in.Run(t.Context(), "test.py", []byte(source)))
}

func eval(t *testing.T, in *interp.Interpreter, expr string) any {
	t.Helper()
	v, err := in.Eval(t.Context(), expr)
	check(t, err)
	return v
}

func failure(t *testing.T, err error) *interp.Error {
	t.Helper()
	e, ok := errors.AsType[*interp.Error](err)
	if !ok {
		t.Fatalf("got %v, want an *interp.Error", err)
	}
	return e
}

func TestEveryFailureLeavesItUsable(t *testing.T) {
	in := start(t, interp.Config{MaxSteps: 1e6, MaxMemory: 1 << 30})
	for source, want := range map[string]interp.ErrorKind{
		"1 / 0":                             interp.Exception,
		"x = (":                             interp.Syntax,
		"import torch":                      interp.Unsupported,
		"exit(2)":                           interp.Exit,
		"while True: pass":                  interp.Limit,
		"bytes(1 << 35)":                    interp.Limit,
		"import queue; queue.Queue().get()": interp.Deadlock,
	} {
		e := failure(t, in.Run(t.Context(), "test.py", []byte("\n"+source)))
		if e.Kind != want || e.File != "test.py" || e.Line != 2 {
			t.Errorf("%s: got %s at %s:%d, want %s on line 2", source, e.Kind, e.File, e.Line, want)
		}
		if got := eval(t, in, "1 + 1"); got != int64(2) {
			t.Errorf("after %s, 1 + 1 = %v", source, got)
		}
	}
	run(t, in, "exit(0)")
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in := start(t, interp.Config{Globals: map[string]any{"cancel": cancel}})
	err := in.Run(ctx, "test.py", []byte("n = 7\ncancel()\nwhile True: pass"))
	if !errors.Is(err, context.Canceled) || failure(t, err).Kind != interp.Canceled || eval(t, in, "n") != int64(7) {
		t.Errorf("got %v", err)
	}

	in = start(t, interp.Config{Timeout: 500 * time.Millisecond})
	if _, err = in.Eval(t.Context(), "max(range(1 << 60))"); !errors.Is(err, context.DeadlineExceeded) || failure(t, err).Kind != interp.Limit {
		t.Errorf("got %v", err)
	}
}

func TestZeroConfigGrantsNothing(t *testing.T) {
	in := start(t, interp.Config{})
	run(t, in, "import os, sys")
	if got := eval(t, in, "repr((dict(os.environ), sys.stdin.read(), os.path.exists('interp.go')))"); got != "({}, '', False)" {
		t.Errorf("got %v", got)
	}
	for _, source := range []string{
		"open('interp.go')", "open('new.txt', 'w')", "os.listdir('.')", "load('interp.go', 'x')",
		"read_file('interp.go', acl.rt.malloc(8, 0)[0], 8)", "import numpy; numpy.fromfile('interp.go')",
	} {
		if err := in.Run(t.Context(), "test.py", []byte(source)); failure(t, err).Type != "PermissionError" {
			t.Errorf("%s gave %v", source, err)
		}
	}
}

func TestGrantedFolderCannotBeLeft(t *testing.T) {
	outside := t.TempDir()
	dir, secret := filepath.Join(outside, "granted"), filepath.Join(outside, "secret.py")
	check(t, os.Mkdir(dir, 0o700))
	check(t, os.WriteFile(secret, []byte("x = 1"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "lib.py"), []byte("x = 2"), 0o600))
	if err := os.Symlink(outside, filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	in := start(t, interp.Config{Dir: dir, Globals: map[string]any{"secret": secret}})
	run(t, in, "import os, sys, lib\nwith open(os.path.abspath('out.txt'), 'w') as f: f.write(str(lib.x))")
	if got, err := os.ReadFile(filepath.Join(dir, "out.txt")); string(got) != "2" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, source := range []string{
		"open('../secret.py')", "open('link/secret.py')", "open(secret)", "open('link/new', 'w')", "os.listdir('..')",
		"os.rename('lib.py', '../lib.py')", "os.remove('link/secret.py')", "os.chdir('..'); open('secret.py')",
		"load('../secret.py', 'x')", "sys.path.append('..'); import secret",
	} {
		if err := in.Run(t.Context(), "test.py", []byte(source)); err == nil {
			t.Errorf("%s left the folder", source)
		}
	}
}

const busyScript = `
import threading
dev, _ = acl.rt.malloc(4 << 20, 0)
acl.rt.memset(dev, 4 << 20, n, 4 << 20)
def numbers():
    yield from aclx.read(dev, ACL_INT8, 3)
unfinished = numbers()
first = next(unfinished)
threading.Thread(target=threading.Event().wait, daemon=True).start()
`

func TestAHundredInParallelLeaveNothingBehind(t *testing.T) {
	before := runtime.NumGoroutine()
	var group sync.WaitGroup
	for n := range 100 {
		group.Go(func() {
			in, err := interp.New(interp.Config{Globals: map[string]any{"n": n}})
			if err != nil {
				t.Error(err)
				return
			}
			runErr := in.Run(t.Context(), "busy.py", []byte(busyScript))
			got, evalErr := in.Eval(t.Context(), "first")
			if err := errors.Join(runErr, evalErr, in.Close()); err != nil || got != int64(n) {
				t.Errorf("interpreter %d read %v: %v", n, got, err)
			}
		})
	}
	group.Wait()
	// A goroutine that has signalled its end may not be gone yet.
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestCloseEndsTheProgram(t *testing.T) {
	var out strings.Builder
	in := start(t, interp.Config{Stdout: &out})
	run(t, in, `
import atexit
class Buffer:
    def __del__(self): print("del")
keep = Buffer()
atexit.register(print, "atexit")
acl.rt.malloc(8, 0)
`)
	before := fmt.Sprint(out.String(), len(in.Findings()))
	check(t, in.Close())
	if after := fmt.Sprint(out.String(), len(in.Findings())); before != "0" || after != "atexit\ndel\n1" {
		t.Errorf("before Close %q, after it %q", before, after)
	}
	if _, err := in.Eval(t.Context(), "1"); !errors.Is(err, interp.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestBadConfig(t *testing.T) {
	for _, config := range []interp.Config{{Product: "a9"}, {Devices: -1}, {Dir: "no/such"}, {Timeout: -1}} {
		if _, err := interp.New(config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}

type panicky struct{}

func (panicky) Read([]byte) (int, error)  { panic("host bug") }
func (panicky) Write([]byte) (int, error) { panic("host bug") }

func TestAHostsPanicIsAnError(t *testing.T) {
	for _, fn := range []string{"print", "sys.stdin.read", "boom"} {
		for _, call := range []string{"%s()", "t = threading.Thread(target=%s); t.start(); t.join()", "list(%s() for _ in 'a')"} {
			var stderr strings.Builder
			in := start(t, interp.Config{
				Stdin: panicky{}, Stdout: panicky{}, Stderr: &stderr,
				Globals: map[string]any{"boom": func() { panic("host bug") }},
			})
			source := fmt.Sprintf(call, fn)
			err := in.Run(t.Context(), "test.py", []byte("import sys, threading\n"+source))
			// A thread's exception is printed, as in Python, and is not the run's.
			if !strings.Contains(fmt.Sprint(err, &stderr), "host bug") || eval(t, in, "1") != int64(1) {
				t.Errorf("%s: got %v", source, err)
			}
		}
	}
}

func TestNilsAndArraysCross(t *testing.T) {
	in := start(t, interp.Config{Globals: map[string]any{
		"nils": []any{(*interp.Object)(nil), (*big.Int)(nil)},
		"area": func(shape [2]int) int { return shape[0] * shape[1] },
	}})
	if got := eval(t, in, "repr((nils, area((3, 4))))"); got != "([None, None], 12)" {
		t.Errorf("got %v", got)
	}
	if _, err := in.Eval(t.Context(), "area([1])"); !strings.Contains(failure(t, err).Message, "expected 2 elements") {
		t.Errorf("got %v", err)
	}
}
