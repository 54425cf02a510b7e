package tests

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var exportTo = flag.String("export", "", "write the cases that need models into this folder, and do not run them")

// exportCase saves a case with its files, for the test in native/python that runs it in CPython too.
func exportCase(t *testing.T, files, name, source string) {
	dir, err := os.MkdirTemp(*exportTo, "")
	must(t, err)
	must(t, os.CopyFS(dir, os.DirFS(files)))
	writeText(t, filepath.Join(dir, "case.txt"), name+"\n"+source)
}
