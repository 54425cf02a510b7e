package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aclsh/aclsh/interp"
)

// BenchmarkTraining runs the programs from which cmd/aclsh/default.pgo is made: the
// examples, the corpus and the cases that scale. None of them is measured by the
// comparison, which the profile would otherwise flatter.
func BenchmarkTraining(b *testing.B) {
	for _, pattern := range []string{"../../scripts/*.py", "../cases/growth_*.py", "../corpus/language/[a-z]*.py", "../corpus/builtins/[a-z]*.py"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			b.Fatalf("nothing matches %s: %v", pattern, err)
		}
		b.Run(filepath.Base(filepath.Dir(pattern)), func(b *testing.B) {
			for b.Loop() {
				for _, path := range paths {
					runScript(b, interp.Config{Dir: filepath.Dir(path)}, path)
				}
			}
		})
	}
}

func runScript(b *testing.B, config interp.Config, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	in, err := interp.New(config)
	if err != nil {
		b.Fatal(err)
	}
	if err := in.Run(b.Context(), filepath.Base(path), source); err != nil {
		b.Fatal(path, err)
	}
	if err := in.Close(); err != nil {
		b.Fatal(err)
	}
}
