package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// TestCorpus holds aclsh to the output that corpus/regenerate.sh took from CPython.
func TestCorpus(t *testing.T) {
	programs, err := filepath.Glob("corpus/*/[^_]*.py")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, program := range programs {
		stem := strings.TrimSuffix(program, ".py")
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), "corpus/"), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(stem + ".out")
			if err != nil {
				t.Fatal(err)
			}
			got := run(t, filepath.Dir(program), filepath.Base(program))
			if got.status != 0 {
				t.Errorf("exit status %d:\n%s", got.status, got.stderr)
			}
			if d := diff.Diff("CPython", want, "aclsh", []byte(got.stdout)); d != nil {
				t.Errorf("%s", d)
			}
		})
	}
}
