package tests

import (
	"path/filepath"
	"slices"
	"testing"
)

// TestVetPassesWhatRuns guards against false alarms, with every program that other tests run.
func TestVetPassesWhatRuns(t *testing.T) {
	t.Parallel()
	var files []string
	for _, pattern := range []string{"../scripts/*.py", "../scripts/*/*.py", "../scripts/*/*.star", "corpus/*/*.py"} {
		found, err := filepath.Glob(pattern)
		must(t, err)
		files = append(files, found...)
	}
	// One uses an undefined name on purpose, and the other defines one in text that it runs.
	files = slices.DeleteFunc(files, func(file string) bool {
		return slices.Contains([]string{"corpus/language/exceptions.py", "corpus/language/generators.py"}, filepath.ToSlash(file))
	})
	if got := run(t, ".", append([]string{"vet"}, files...)...); got != (result{}) {
		t.Errorf("status %d\n%s%s", got.status, got.stdout, got.stderr)
	}
}
