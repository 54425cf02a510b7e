// Package toolkit lays out a folder that passes for the vendor's toolkit, so that
// C and C++ projects build against aclsh with their own CMake files.
//
//	toolkit.go  the layout
//	source.go   where the headers and the libraries come from
//	set_env.sh  the variables that projects look for
package toolkit

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"

	"github.com/aclsh/aclsh/internal/runs"
)

//go:embed set_env.sh
var setEnv string

// links are the other places in which projects look, each with what it leads to.
var links = [...]struct{ name, target string }{
	{"runtime", "."},
	{"acllib", "."},
	{"x86_64-linux", "."},
	{"aarch64-linux", "."},
	{"arm64-linux", "."},
	{"devlib", "lib64"},
	{"lib64/stub", "."},
	{"lib64/x86_64", "."},
	{"lib64/aarch64", "."},
	{"lib64/libacl_rt.so", "libascendcl.so"},
	{"lib64/libacl_mdl.so", "libascendcl.so"},
	{"lib64/libacl_dvpp.so", "libascendcl.so"},
	{"lib64/libacl_cblas.so", "libascendcl.so"},
	{"lib64/libacl_op_compiler.so", "libascendcl.so"},
	{"bin/atc", "aclsh"},
	{"bin/setenv.bash", "../set_env.sh"},
}

// Projects include this file even if they have no kernel.
const (
	kernelRules     = "tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake"
	kernelRulesText = `function(ascendc_library)
  message(FATAL_ERROR "aclsh cannot build Ascend C kernels")
endfunction()
`
)

// marker shows that a folder is a toolkit of ours, which may be laid out again.
const marker = ".aclsh-toolkit"

// LayOut makes the toolkit in dir, and returns the script to source. A build's messages go to log.
func LayOut(ctx context.Context, dir string, log io.Writer) (script string, err error) {
	if goruntime.GOOS != "linux" {
		return "", errors.New("the C library is for Linux only")
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	fill, err := findSource(self)
	if err != nil {
		return "", err
	}
	if entries, _ := os.ReadDir(root); len(entries) > 0 && !exists(filepath.Join(root, marker)) {
		return "", fmt.Errorf("%s is not empty, and is no toolkit of aclsh's", dir)
	}
	err = writeText(filepath.Join(root, marker), runs.Version()+"\n")
	if err == nil {
		err = fill(ctx, root, log)
	}
	if err == nil {
		err = addLayout(root, self)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make the toolkit in %s: %w", dir, err)
	}
	return filepath.Join(dir, "set_env.sh"), nil
}

func addLayout(root, command string) error {
	errs := []error{
		copyFile(filepath.Join(root, "bin/aclsh"), command, 0o755),
		writeText(filepath.Join(root, "set_env.sh"), strings.Replace(setEnv, "@ROOT@", runs.JoinWords([]string{root}), 1)),
		writeText(filepath.Join(root, kernelRules), kernelRulesText),
	}
	for _, link := range links {
		if err := os.Symlink(link.target, filepath.Join(root, link.name)); !errors.Is(err, fs.ErrExist) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func writeText(path, text string) error {
	return replace(path, 0o644, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func copyFile(to, from string, mode fs.FileMode) error {
	return replace(to, mode, func(w io.Writer) error { return CopyTo(w, from) })
}

// replace never writes into a file that exists, as a running program may have it mapped.
func replace(path string, mode fs.FileMode, content func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := runs.NewOutFile(path, runs.NoInputs)
	if err == nil {
		err = file.Write(content)
	}
	if err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

// CopyTo writes the contents of a file to w.
func CopyTo(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	_, err = io.Copy(w, file)
	return err
}
