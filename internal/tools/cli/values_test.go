package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"512MiB": 512 << 20, "2GB": 2e9, "1.5k": 1536, "64 mib": 64 << 20, "100": 100,
		"": 0, "0": 0, "-1G": 0, "NaN": 0, "1e30": 0, "5 parsecs": 0,
	} {
		var o options
		if err := o.setMaxMemory(text); o.config.Runtime.MaxMemory != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v; want %d", text, o.config.Runtime.MaxMemory, err, want)
		}
	}
}

func TestFlagsAmongOperands(t *testing.T) {
	var o options
	operands, err := o.parseMixed("test", []string{"a", "-Dn=1", "-k", "x", "b", "--strict", "--", "--werror"})
	if rt := o.config.Runtime; err != nil || !slices.Equal(operands, []string{"a", "b", "--werror"}) ||
		o.match != "x" || o.config.Defines["n"] == nil || !rt.Strict || rt.WarningsAsErrors {
		t.Errorf("got %q, %+v, %v", operands, o, err)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "trace.json")
	if err := os.WriteFile(name, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := newOutFile(name)
	if err != nil {
		t.Fatal(err)
	}
	err = file.write(func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, io.ErrShortWrite)
	})
	text, _ := os.ReadFile(name)
	if left, _ := os.ReadDir(dir); !errors.Is(err, io.ErrShortWrite) || string(text) != "old" || len(left) != 1 {
		t.Errorf("got %v, and %q in %v", err, text, left)
	}
}
