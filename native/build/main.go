// Command build makes the headers and the libraries for C programs:
//
//	go run ./native/build DIR
//
// It writes DIR/include and DIR/lib64. GOARCH and CC choose the target and its compiler.
//
//	main.go     compiling
//	headers.go  the headers, from the call table and extra/
//	types.go    the declarations of C's types
//	exports.go  the library's functions, from the same table
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/native"
)

func main() {
	strict := flag.Bool("werror", false, "make the C compiler's warnings errors")
	flag.Parse()
	err := errors.New("usage: go run ./native/build [-werror] DIR")
	if flag.NArg() == 1 {
		err = build(flag.Arg(0), *strict)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func build(root string, strict bool) error {
	named, err := exec.Command("go", "env", "CC").Output()
	if err != nil {
		return fmt.Errorf("cannot run Go: %w", err)
	}
	compiler := strings.Fields(string(named))
	if _, err := exec.LookPath(compiler[0]); err != nil {
		return fmt.Errorf("the library needs a C compiler, and %s is not on the path; install it, or set CC", compiler[0])
	}
	work, err := os.MkdirTemp("", "aclsh-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // a temporary folder

	for name, text := range headers() {
		if err := writeFile(filepath.Join(root, "include", name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	if err := buildLibrary(compiler, work, filepath.Join(root, "include"), strict); err != nil {
		return err
	}
	if err := buildCore(work); err != nil {
		return err
	}
	for _, name := range []string{"libascendcl.so", "libaclsh_core.so"} {
		library, err := os.ReadFile(filepath.Join(work, name))
		if err == nil {
			err = writeFile(filepath.Join(root, "lib64", name), library, 0o755)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeFile never writes into a file that exists, as a running program may have it mapped.
func writeFile(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", content, mode); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func buildLibrary(compiler []string, work, include string, strict bool) error {
	if err := os.CopyFS(work, native.Library); err != nil {
		return err
	}
	for name, text := range map[string]string{"exports.c": exports(), "video.c": videoExports()} {
		if err := os.WriteFile(filepath.Join(work, "lib", name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	sources, _ := fs.Glob(os.DirFS(work), "lib/*.c")
	for i, name := range sources {
		sources[i] = filepath.Join(work, name)
	}
	// A callback may throw through the library, which must never be unloaded while Go's threads run.
	flags := []string{
		"-std=c11", "-D_GNU_SOURCE", "-O2", "-fPIC", "-fexceptions", "-fvisibility=hidden", "-pthread", "-I", include,
		"-shared", "-Wl,-soname,libascendcl.so,-z,nodelete,-z,now", "-o", filepath.Join(work, "libascendcl.so"),
	}
	if strict {
		flags = append(flags, "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wstrict-prototypes", "-Werror")
	}
	return run(exec.Command(compiler[0], slices.Concat(compiler[1:], flags, sources, []string{"-ldl"})...))
}

// buildCore turns off Go's preemption by signal, as the core has no handler for that.
func buildCore(work string) error {
	cmd := exec.Command("go", "build", "-buildmode=c-shared", "-ldflags=-s -w -X runtime.godebugDefault=asyncpreemptoff=1",
		"-o", filepath.Join(work, "libaclsh_core.so"), "github.com/aclsh/aclsh/native/core")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1")
	return run(cmd)
}

func run(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return nil
}
