//go:build linux

package native_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/need"
)

// scratch holds what the tests share: the command, the toolkits and the programs.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "aclsh-native-"); err != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// A target is an architecture, and how its programs are built and run.
type target struct {
	arch     string
	prefix   string   // of its compilers
	emulator []string // nil if it is this machine's
	options  string
}

var (
	host  = target{arch: runtime.GOARCH}
	arm64 = target{
		arch: "arm64", prefix: "aarch64-linux-gnu-", emulator: []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"},
		options: "--address-space 256MiB",
	}
)

type result struct {
	output string
	status int
}

func run(t *testing.T, dir string, environment []string, argv ...string) result {
	t.Helper()
	limit := time.Minute
	if argv[0] == "go" || slices.Contains(argv, "-werror") || slices.Contains(argv, "toolkit") { // Go may have an empty cache
		limit = 9 * time.Minute
	}
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), environment...)
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || ctx.Err() != nil {
		t.Fatalf("%s: %v\n%s", argv, err, output)
	}
	if how := cmd.ProcessState.Sys().(syscall.WaitStatus); how.Signaled() {
		return result{string(output), 128 + int(how.Signal())}
	}
	return result{string(output), cmd.ProcessState.ExitCode()}
}

func (r result) must(t *testing.T, status int, texts ...string) result {
	t.Helper()
	if r.status != status {
		t.Fatalf("the status is %d, not %d:\n%s", r.status, status, r.output)
	}
	for _, text := range texts {
		if !strings.Contains(r.output, text) {
			t.Errorf("the output lacks %q:\n%s", text, r.output)
		}
	}
	return r
}

var built sync.Map // of *sync.Once, by path

// once returns the path of something in scratch, which the first test to ask for it makes.
func once(t *testing.T, name string, build func(path string)) string {
	t.Helper()
	path := filepath.Join(scratch, name)
	first, _ := built.LoadOrStore(path, new(sync.Once))
	first.(*sync.Once).Do(func() { build(path) })
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s could not be built", name)
	}
	return path
}

func command(t *testing.T) string {
	need.Programs(t, "go")
	return once(t, "aclsh", func(path string) {
		run(t, "", []string{"CGO_ENABLED=0"}, "go", "build", "-pgo=off", "-o", path, "../cmd/aclsh").must(t, 0)
	})
}

// library returns a folder with include and lib64. Building it lints the C.
func (on target) library(t *testing.T) string {
	need.Programs(t, append([]string{"go", on.prefix + "gcc", on.prefix + "g++"}, on.emulator[:min(len(on.emulator), 1)]...)...)
	return once(t, "library-"+on.arch, func(path string) {
		builder := once(t, "build", func(path string) { run(t, "", nil, "go", "build", "-o", path, "./build").must(t, 0) })
		run(t, "", []string{"GOARCH=" + on.arch, "CC=" + on.prefix + "gcc"}, builder, "-werror", path+".new").must(t, 0)
		if err := os.Rename(path+".new", path); err != nil {
			t.Fatal(err)
		}
	})
}

var warnings = []string{"-Wall", "-Wextra", "-Wpedantic", "-Werror"}

// program builds a file of testdata.
func (on target) program(t *testing.T, source string, flags ...string) string {
	library := on.library(t)
	compiler := []string{on.prefix + "gcc", "-std=c11"}
	if filepath.Ext(source) == ".cc" {
		compiler = []string{on.prefix + "g++", "-std=c++11"}
	}
	return once(t, source+"-"+on.arch+strings.Join(flags, ""), func(path string) {
		link := []string{"-I", library + "/include", "-L", library + "/lib64", "-lascendcl", "-Wl,-rpath," + library + "/lib64", "-pthread", "-o", path}
		run(t, "", nil, slices.Concat(compiler, warnings, flags, []string{filepath.Join("testdata", source)}, link)...).must(t, 0)
	})
}
