package toolkit

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
)

// A source puts include/ and lib64/ under root.
type source func(ctx context.Context, root string, log io.Writer) error

// findSource prefers the files that came with the command, as in a wheel or
// another toolkit, to a build in the checkout.
func findSource(command string) (source, error) {
	beside := filepath.Dir(filepath.Dir(command))
	for _, dir := range []string{filepath.Join(beside, "toolkit"), beside} {
		if exists(filepath.Join(dir, "lib64/libaclsh_core.so")) {
			return copyFrom(dir), nil
		}
	}
	// This file's path is known unless the command was built with -trimpath.
	_, thisFile, _, _ := goruntime.Caller(0)
	here, _ := os.Getwd()
	for _, dir := range []string{here, command, thisFile} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if exists(filepath.Join(dir, "native/lib/front.h")) {
				return buildIn(dir)
			}
		}
	}
	return nil, errors.New("this aclsh came without the C library: run it inside a checkout of aclsh, or install the wheel")
}

func copyFrom(dir string) source {
	return func(_ context.Context, root string, _ io.Writer) error {
		visit := func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			return copyFile(filepath.Join(root, name), filepath.Join(dir, name), 0o644)
		}
		return errors.Join(fs.WalkDir(os.DirFS(dir), "include", visit), fs.WalkDir(os.DirFS(dir), "lib64", visit))
	}
}

func buildIn(checkout string) (source, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("building the C library needs Go, which is not on the path; the wheel has the library ready")
	}
	return func(ctx context.Context, root string, log io.Writer) error {
		cmd := exec.CommandContext(ctx, "go", "run", "./native/build", root)
		cmd.Dir, cmd.Stdout, cmd.Stderr = checkout, log, log
		return cmd.Run()
	}, nil
}
