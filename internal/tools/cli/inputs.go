package cli

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
)

// inputs are the files that the command reads. No output may replace one.
type inputs struct {
	named []string        // the arguments that may name a file to read
	read  map[string]bool // the files that scripts have opened to read
	made  map[string]bool // the files that scripts have made, which are no inputs
}

// outputFlags are the flags whose value is a file to write.
var outputFlags = []string{"report", "trace", "junit", "output"}

// newInputs takes any argument for an input, unless it is the value of an output
// flag. It does not parse them, since a report is written after wrong usage too.
func newInputs(args []string) *inputs {
	in := &inputs{read: map[string]bool{}, made: map[string]bool{}}
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-") || !slices.Contains(outputFlags, name):
			in.named = append(in.named, args[i])
			// A name may be part of an argument, as in --model=A.om=B.onnx or FILE::TEST.
			if parts := strings.Split(strings.ReplaceAll(args[i], "::", "="), "="); len(parts) > 1 {
				in.named = append(in.named, parts...)
			}
		case !hasValue:
			i++
		}
	}
	return in
}

// forget says that one of the arguments spelled so is an output.
func (in *inputs) forget(name string) {
	if i := slices.Index(in.named, name); i >= 0 {
		in.named = slices.Delete(in.named, i, i+1)
	}
}

// has reports whether path is an input, under any of its names.
func (in *inputs) has(path string) bool {
	file, fileErr := os.Stat(path)
	stdin, stdinErr := os.Stdin.Stat()
	return fileErr == nil && stdinErr == nil && os.SameFile(file, stdin) ||
		runs.SameFileAsAny(path, slices.AppendSeq(slices.Clone(in.named), maps.Keys(in.read)))
}

// watchedFiles are the process's files, with a note of each that a script reads.
type watchedFiles struct {
	session.AllFiles
	*inputs
}

func (w watchedFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	f, err := w.AllFiles.OpenFile(name, flag, perm)
	switch {
	case err != nil || w.made[name]:
	case flag&(os.O_TRUNC|os.O_EXCL) != 0:
		w.made[name] = true
	case flag&os.O_WRONLY == 0:
		w.read[name] = true
	}
	return f, err
}
