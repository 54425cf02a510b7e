package report

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A sourceFile is a file that a finding names, as a code scanning service sees it.
type sourceFile struct {
	uri    string
	inRepo bool     // uri starts at the repository's root
	lines  []string // nil if it cannot be read
	hashes []string // by line; made on first use
}

// ReadSource returns the text of a file that a finding names, unless that cannot
// be read, is very large, or is a pipe or a device.
func ReadSource(name string) (text string, ok bool) {
	const largest = 16 << 20
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return "", false
	}
	data, err := os.ReadFile(name)
	return string(data), err == nil
}

func openSource(name string) *sourceFile {
	f := new(sourceFile)
	if text, ok := ReadSource(name); ok {
		f.lines = strings.SplitAfter(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	}
	name, f.inRepo = FromRepoRoot(name)
	uri := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	f.uri = uri.String()
	return f
}

// FromRepoRoot returns a file's path from the root of its repository, which is how CI
// services read paths. A file that is in none keeps its name.
func FromRepoRoot(name string) (path string, inRepo bool) {
	file, err := filepath.Abs(name)
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err != nil {
		return name, false
	}
	for dir := file; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			path, err = filepath.Rel(dir, file)
			return filepath.ToSlash(path), err == nil
		}
	}
	return name, false
}

// code returns a line without its margin and its comment, and the columns at which
// that starts and ends, in UTF-16 units from 1. They are 0 if that is not known.
func (f *sourceFile) code(line int) (code string, start, end int) {
	if line < 1 || line > len(f.lines) {
		return "", 0, 0
	}
	text := withoutComment(strings.TrimPrefix(f.lines[line-1], "\ufeff"))
	if code = strings.TrimSpace(text); code == "" || !utf8.ValidString(code) {
		return code, 0, 0
	}
	start = 1 + strings.Index(text, code)
	return code, start, start + len(utf16.Encode([]rune(code)))
}

// withoutComment cuts a line of Python or C at a comment that follows its code.
func withoutComment(line string) string {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote:
			quote = 0
		case quote == 0 && (c == '#' || strings.HasPrefix(line[i:], "//") && strings.HasSuffix(strings.TrimSpace(line[:i]), ";")):
			return line[:i]
		}
	}
	return line
}

// lineHash returns the fingerprint that GitHub keeps for a line, or "". It must equal
// the one that GitHub's upload action computes, which otherwise warns: a hash of
// the hundred characters from the line's start, less blanks, and a count of repeats.
func (f *sourceFile) lineHash(line int) string {
	const window, base, endOfFile = 100, 37, 0xffff
	if line < 1 || line > len(f.lines) {
		return ""
	}
	if f.hashes == nil {
		var units []uint16
		starts, blanks := make([]int, len(f.lines)), strings.NewReplacer(" ", "", "\t", "")
		for i, text := range f.lines {
			starts[i], units = len(units), append(units, utf16.Encode([]rune(blanks.Replace(text)))...)
		}
		units = append(append(units, endOfFile), make([]uint16, window)...)
		seen := map[uint64]int{}
		for _, start := range starts {
			var hash uint64
			for _, unit := range units[start:][:window] {
				hash = hash*base + uint64(unit)
			}
			seen[hash]++
			f.hashes = append(f.hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
		}
	}
	return f.hashes[line-1]
}
