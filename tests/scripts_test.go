package tests

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestScripts runs every example. One that is meant to show a bug must give a finding.
func TestScripts(t *testing.T) {
	err := filepath.WalkDir("../scripts", func(path string, _ fs.DirEntry, err error) error {
		if name := filepath.Base(path); name == "model" || name == "picture" {
			return fs.SkipDir // these take several commands; see TestModelExample and TestPictureExample
		}
		if ext := filepath.Ext(path); err != nil || ext != ".py" && ext != ".star" {
			return err
		}
		name := strings.TrimPrefix(filepath.ToSlash(path), "../scripts/")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := run(t, ".", append(scriptFlags(t, path), path)...)
			if strings.HasPrefix(name, "bugs/") || strings.Contains(name, "_bug.") {
				if got.status != 3 || !strings.Contains(got.stderr, ": error: ") {
					t.Errorf("want an error finding, got %+v", got)
				}
			} else if got.status != 0 || got.stderr != "" || got.stdout == "" {
				t.Errorf("want a clean run that prints something, got %+v", got)
			}
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// scriptFlags returns the flags of a first line such as "# aclsh --product 350".
func scriptFlags(t *testing.T, path string) []string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	first, _, _ := strings.Cut(string(source), "\n")
	if flags, ok := strings.CutPrefix(first, "# aclsh -"); ok {
		return strings.Fields("-" + flags)
	}
	return nil
}
