package runs

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/aclsh/aclsh/runtime"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"512MiB": 512 << 20, "2GB": 2e9, "1.5k": 1536, "64 mib": 64 << 20, "100": 100,
		"": 0, "0": 0, "-1G": 0, "NaN": 0, "1e30": 0, "5 parsecs": 0,
	} {
		var got int64
		if err := size(&got)(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "trace.json")
	if err := os.WriteFile(name, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := NewOutFile(name, func(string) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	err = file.Write(func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, io.ErrShortWrite)
	})
	text, _ := os.ReadFile(name)
	if left, _ := os.ReadDir(dir); !errors.Is(err, io.ErrShortWrite) || string(text) != "old" || len(left) != 1 {
		t.Errorf("got %v, and %q in %v", err, text, left)
	}
}

func TestOptionsSurviveTheEnvironment(t *testing.T) {
	words := []string{"--report=a b.json", `--trace=it's "x"\.html`, "--strict", ""}
	if got, err := splitWords(JoinWords(words)); err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := splitWords(` --a "b c" d\ e`); err != nil || !slices.Equal(got, []string{"--a", "b c", "d e"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := splitWords(`--a 'b`); err == nil {
		t.Error("an open quotation was accepted")
	}
}

func TestOutputsSpareTheFilesThatFlagsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	s := Settings{Runtime: &runtime.Config{Product: "p.json", Models: map[string]string{"a.om": "a.onnx"}}}
	for name, isInput := range map[string]bool{"p.json": true, "a.om": true, "a.onnx": true, "r.json": false} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := NewOutFile(name, s.IsInput); errors.Is(err, errIsInput) != isInput {
			t.Errorf("%s: %v", name, err)
		}
	}
}
