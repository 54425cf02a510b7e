// Package tests runs the aclsh command as its users do.
//
//	testdata/AREA/*.txtar  one short testscript archive for each behaviour
//	corpus/AREA/*.py       programs whose output must equal CPython's
//
// Run `go test ./tests -update` to rewrite the archives' expected files.
package tests

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aclsh/aclsh/internal/tools/cli"
	"github.com/aclsh/aclsh/runtime"
)

var update = flag.Bool("update", false, "rewrite the expected output in the archives")

// hangAfter only keeps a hang from stalling the suite. No test depends on speed.
const hangAfter = 2 * time.Minute

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second at each exit.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	noCUDA := func() (runtime.Backend, error) { return nil, errors.New("these tests use no GPU") }
	aclsh := func() { os.Exit(cli.Main(os.Args[1:], noCUDA)) }
	if os.Args[0] == "atc" { // the command's other name, which must not be on the path
		aclsh()
	}
	testscript.Main(m, map[string]func(){"aclsh": aclsh})
}

func TestArchives(t *testing.T) {
	areas, err := filepath.Glob("testdata/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, area := range areas {
		if archives, _ := filepath.Glob(filepath.Join(area, "*.txtar")); len(archives) == 0 {
			continue
		}
		t.Run(filepath.Base(area), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:           area,
				UpdateScripts: *update,
				Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
			})
		})
	}
}

// wantStatus is the archives' command `status N PROGRAM ARG...`.
func wantStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got, err := exitStatus(ts.Exec(args[1], args[2:]...))
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func exitStatus(err error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

type result struct {
	stdout, stderr string
	status         int
}

// command returns aclsh, ready to start in dir.
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), hangAfter)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "aclsh", args...)
	cmd.Dir = dir
	return cmd
}

// run runs aclsh in dir, to its end.
func run(t *testing.T, dir string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := command(t, dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	status, err := exitStatus(cmd.Run())
	if err != nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), status}
}
