package runs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/report/trace"
)

// An OutFile is a report, a trace or a profile. It appears whole or not at all,
// and what was there before stays until then.
type OutFile struct {
	name    string // as the user gave it
	target  string // absolute, with links followed, since a script may change folder
	direct  bool   // a device or a pipe, which cannot be replaced
	mode    fs.FileMode
	isInput func(path string) bool
}

var errIsInput = errors.New("it is an input of this run")

// NewOutFile checks that name can be written, so that no long run ends in a
// refusal. It returns nil for an empty name. isInput names the files that it must not replace.
func NewOutFile(name string, isInput func(path string) bool) (*OutFile, error) {
	if name == "" {
		return nil, nil
	}
	target, err := filepath.Abs(name)
	f := &OutFile{name: name, target: target, isInput: isInput}
	if err != nil {
		return nil, f.wrap(err)
	}
	if ext := filepath.Ext(name); ext == ".py" || ext == ".star" {
		return nil, f.wrap(errors.New("that is a script's name; give the output file first, then the script"))
	}
	if info, err := os.Stat(target); err == nil {
		if info.IsDir() {
			return nil, f.wrap(errors.New("is a directory"))
		}
		if f.direct = !info.Mode().IsRegular() || strings.HasPrefix(target, "/dev/"); f.direct {
			return f, nil
		}
		if f.isInput(target) {
			return nil, f.wrap(errIsInput)
		}
		f.mode = info.Mode().Perm()
		if f.target, err = filepath.EvalSymlinks(target); err != nil {
			return nil, f.wrap(err)
		}
	}
	probe, err := f.createTemp()
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	return f, f.wrap(err)
}

// SameFileAsAny reports whether path exists, and one of names leads to the same file.
func SameFileAsAny(path string, names []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(names, func(name string) bool {
		other, err := os.Stat(name)
		return err == nil && os.SameFile(file, other)
	})
}

// ApartFrom refuses two outputs of which one would replace the other.
func (f *OutFile) ApartFrom(other *OutFile) error {
	if f != nil && other != nil && !f.direct && f.target == other.target {
		return f.wrap(errors.New("two flags name that file"))
	}
	return nil
}

// CanBeReplaced reports whether a second Write would undo the first.
func (f *OutFile) CanBeReplaced() bool { return f != nil && !f.direct }

// has reports whether the file's name ends in ext, in any case.
func (f *OutFile) has(ext string) bool { return strings.EqualFold(filepath.Ext(f.name), ext) }

// Write fills the file from content. A nil OutFile does nothing.
func (f *OutFile) Write(content func(io.Writer) error) error {
	if f == nil {
		return nil
	}
	if f.direct {
		file, err := os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0)
		if err == nil {
			err = fill(file, content)
		}
		return f.wrap(err)
	}
	if f.isInput(f.target) { // the script has read it since
		return f.wrap(errIsInput)
	}
	temp, err := f.createTemp()
	if err != nil {
		return f.wrap(err)
	}
	if err = fill(temp, content); err == nil && f.mode != 0 {
		err = os.Chmod(temp.Name(), f.mode)
	}
	if err == nil {
		err = os.Rename(temp.Name(), f.target)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
	}
	return f.wrap(err)
}

// WriteReport writes findings as JSON, or as SARIF if the file's name says so.
func (f *OutFile) WriteReport(found report.Report) error {
	if f != nil && f.has(".sarif") {
		return f.Write(func(w io.Writer) error { return found.WriteSARIF(w, Version()) })
	}
	return f.Write(found.WriteJSON)
}

// WriteTrace writes a timeline for Perfetto, or as a page if the file's name says so.
func (f *OutFile) WriteTrace(t trace.Trace) error {
	if f != nil && (f.has(".html") || f.has(".htm")) {
		return f.Write(t.WriteHTML)
	}
	return f.Write(t.WriteJSON)
}

// createTemp avoids os.CreateTemp, whose files only their owner can read.
func (f *OutFile) createTemp() (*os.File, error) {
	name := filepath.Join(filepath.Dir(f.target), fmt.Sprintf(".aclsh-%d.tmp", os.Getpid()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func fill(file *os.File, content func(io.Writer) error) error {
	w := bufio.NewWriter(file)
	err := content(w)
	if err == nil {
		err = w.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func (f *OutFile) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", f.name, WithoutPath(err))
}

// WithoutPath drops the system call and the path from a file error.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
