package onnxruntime

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/engine"
)

func TestALibraryThatWasNamedMustWork(t *testing.T) {
	t.Setenv(engine.Variable, filepath.Join(t.TempDir(), "absent.so"))
	if _, err := find(); err == nil || errors.As(err, new(*engine.Absent)) || !strings.Contains(err.Error(), engine.Variable) {
		t.Errorf("got %v", err)
	}
}

func TestTheActiveEnvironmentComesFirst(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the names here are Linux's")
	}
	var want []string
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		prefix := filepath.Join(t.TempDir(), "env[1]")
		path := filepath.Join(prefix, "lib/python3.12/site-packages/onnxruntime/capi/libonnxruntime.so.1.20.0")
		if err := os.MkdirAll(path, 0o777); err != nil {
			t.Fatal(err)
		}
		t.Setenv(variable, prefix)
		want = append(want, path)
	}
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		if got := inEnvironments(); !slices.Equal(got, want[:1]) {
			t.Errorf("got %q, want %q", got, want[0])
		}
		t.Setenv(variable, "")
		want = want[1:]
	}
}
