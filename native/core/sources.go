//go:build linux && cgo

package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/runs"
)

// sources are the program's files, read when a finding first names them.
type sources struct {
	dir   string // in which the process made its first call
	lines map[string][]string
}

// shorten names a file under the starting folder from there.
func (s *sources) shorten(file string) string {
	if rest, under := strings.CutPrefix(file, s.dir+"/"); under && s.dir != "" {
		return rest
	}
	return file
}

func (s *sources) sourceLine(file string, line int) string {
	lines, known := s.lines[file]
	if !known && line > 0 {
		path := file
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.dir, file)
		}
		if text, ok := report.ReadSource(path); ok {
			lines = strings.Split(text, "\n")
		}
		if s.lines == nil {
			s.lines = make(map[string][]string)
		}
		s.lines[file] = lines
	}
	if line < 1 || line > len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[line-1], "\r")
}

// ignored reports whether a line ends in a comment such as `// aclsh: ignore race`.
func (s *sources) ignored(kind string, at site.Frame) bool {
	line := s.sourceLine(at.File, at.Line)
	for _, opener := range []string{"#", "//", "/*"} {
		if _, comment, found := strings.Cut(line, opener); found {
			if slices.Contains(runs.Directive("ignore", strings.ReplaceAll(comment, "*/", " ")), kind) {
				return true
			}
		}
	}
	return false
}
