//go:build linux && !race

package python

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/need"
)

// TestWheel builds the wheel, and tries it where there is nothing of the checkout, Go or a compiler.
func TestWheel(t *testing.T) {
	t.Parallel()
	source, work := copyOfCheckout(t), t.TempDir()
	run(t, work, nil, "python3", "-m", "pip", "wheel", "--no-index", "--no-deps", source)
	wheels, _ := filepath.Glob(filepath.Join(work, "aclsh-*-cp311-abi3-manylinux_*.whl"))
	if len(wheels) != 1 {
		t.Fatalf("the wheels are %q", wheels)
	}

	t.Run("alone", func(t *testing.T) {
		python, noTools := environment(t), []string{"PATH=" + t.TempDir()}
		run(t, work, noTools, basePython(t), "-m", "pip", "--python", python, "install", "--no-index", wheels[0])
		example := filepath.Join(source, "scripts", "blocking_copy.py")
		want := run(t, work, noTools, filepath.Join(filepath.Dir(python), "aclsh"), example)
		if got := run(t, work, noTools, python, example); got != want || got == "" {
			t.Errorf("CPython printed %q, and the interpreter %q", got, want)
		}
	})
	t.Run("suite", func(t *testing.T) {
		python := environment(t, "--system-site-packages")
		run(t, work, nil, python, "-m", "pip", "install", "--no-index", "--ignore-installed", wheels[0])
		cases := t.TempDir()
		run(t, source, nil, "go", "test", "./tests", "-run", "^Test(Model|AIPP).*(Rules|Results)$", "-export", cases)
		pytest(t, python, []string{"ACLSH_EXPORTED_CASES=" + cases}, filepath.Join(source, "native", "python", "tests"))
		pytest(t, python, nil, filepath.Join(source, "tests", "acl"))
	})
}

func TestInstallFromGit(t *testing.T) {
	t.Parallel()
	needCommand(t, "git", "--version")
	source := copyOfCheckout(t)
	run(t, source, nil, "git", "init", "-q")
	run(t, source, nil, "git", "add", ".")
	run(t, source, nil, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Copy")
	python := environment(t, "--system-site-packages")
	run(t, t.TempDir(), nil, python, "-m", "pip", "install", "--no-index", "--ignore-installed", "git+file://"+source)
	pytest(t, python, nil, filepath.Join(source, "native", "python", "tests"), "-k", "test_plugin or scripts/")
}

func TestABuildSaysWhichToolIsMissing(t *testing.T) {
	t.Parallel()
	source := copyOfCheckout(t)
	for variable, want := range map[string]string{
		"PATH=" + t.TempDir(): "needs Go (there is no `go` on PATH) and a C compiler",
		"CC=absent-cc":        "needs a C compiler (there is no `absent-cc`",
	} {
		out, err := command(t, t.TempDir(), []string{variable}, basePython(t), "-m", "pip", "wheel", "--no-index", source).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("with %s: %v\n%s", variable, err, out)
		}
	}
}

// needCommand is need.Command in the environment of this test's commands.
func needCommand(t *testing.T, name string, args ...string) {
	t.Helper()
	if out, err := command(t, "", nil, name, args...).CombinedOutput(); err != nil {
		need.Thing(t, fmt.Sprintf("`%s %s` to work", name, strings.Join(args, " ")), fmt.Errorf("%w\n%s", err, out))
	}
}

// copyOfCheckout checks for the tools of a build, and returns a folder to build from.
// Reading the files here also tells go test's cache that the result depends on them.
func copyOfCheckout(t *testing.T) string {
	t.Helper()
	needCommand(t, "cc", "--version")
	needCommand(t, "python3", "-c", "import cv2, mypy, numpy, onnxruntime, PIL, pip, pytest, tomllib, venv, xdist")
	needCommand(t, "python3", "-c", "import sysconfig; open(sysconfig.get_path('include') + '/Python.h')")
	checkout, folder := os.DirFS("../.."), t.TempDir()
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (name == "build" || entry.Name() == "__pycache__" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(folder, name), 0o777)
		case !entry.Type().IsRegular() || name == ".git":
			return nil
		}
		data, err := fs.ReadFile(checkout, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), data, 0o666)
	})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func basePython(t *testing.T) string {
	t.Helper()
	return strings.TrimSpace(run(t, "", nil, "python3", "-c", "import sys; print(sys.executable)"))
}

// environment makes a virtual environment, and returns its python.
func environment(t *testing.T, flags ...string) string {
	t.Helper()
	folder := t.TempDir()
	run(t, folder, nil, "python3", append([]string{"-m", "venv", "--without-pip", "."}, flags...)...)
	return filepath.Join(folder, "bin", "python")
}

func pytest(t *testing.T, python string, variables []string, args ...string) {
	t.Helper()
	flags := []string{"-m", "pytest", "-q", "-n", "2", "-p", "no:cacheprovider", "--basetemp", filepath.Join(t.TempDir(), "t")}
	t.Log(run(t, t.TempDir(), variables, python, append(flags, args...)...))
}

func command(t *testing.T, dir string, variables []string, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PYTHONPATH=", "ACLSH_OPTIONS=", "PIP_DISABLE_PIP_VERSION_CHECK=1", "PIP_NO_CACHE_DIR=1", "CFLAGS=-Werror")
	cmd.Env = append(cmd.Env, variables...)
	return cmd
}

func run(t *testing.T, dir string, variables []string, name string, args ...string) string {
	t.Helper()
	out, err := command(t, dir, variables, name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}
