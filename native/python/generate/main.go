// Command generate writes the parts of the Python package that come from the call
// table. The build back end runs it, and none of its output is committed.
//
//	go run ./native/python/generate DIR
//
//	rows.go   DIR/rows.c: the extension's functions, with their docstrings
//	table.go  DIR/aclsh/_table.py: what the package needs to word an error
//	stubs.go  DIR/acl/*.pyi and DIR/aclx/__init__.pyi
package main

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/aclsh/aclsh/internal/acl"
)

const notice = "Written at build time from aclsh's call table."

// kernelNames are the functions that only the interpreter has, since it compiles kernels from its own code.
var kernelNames = []string{"aclx.view", "aclx.launch", "aclx.copy_async"}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate DIR")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	files := map[string]string{"rows.c": rowsInC(), "aclsh/_table.py": tableInPython()}
	for _, m := range acl.Modules {
		files[stubName(m)] = stub(m)
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// rowsOf yields the functions that a module has in CPython, each with its position in the table.
func rowsOf(m acl.Module) iter.Seq2[int, *acl.Func] {
	return func(yield func(int, *acl.Func) bool) {
		for i, f := range slices.Collect(acl.Funcs()) {
			if module, _ := acl.Split(f.Name); module == m.Name && !slices.Contains(kernelNames, f.Name) && !yield(i, f) {
				return
			}
		}
	}
}

// required returns how many arguments a call must have.
func required(f *acl.Func) int {
	if n := len(f.Params); n > 0 && f.Params[n-1].Type.Optional {
		return n - 1
	}
	return len(f.Params)
}
