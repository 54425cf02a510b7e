package tests

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestCases runs the programs in cases/, whose first line says what must happen:
//
//	# expect: KIND [CODE]   that finding, at a line marked "# <-- here"
//	# expect: clean         status 0, and no finding but a leak
//	# expect-stdout: TEXT   that output, and no finding at all
//
// A line "# with: FLAGS | FLAGS" runs the program once for each set of flags.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("cases/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		source := readText(t, path)
		_, with, _ := strings.Cut(source, "\n# with:")
		with, _, _ = strings.Cut(with, "\n")
		for flags := range strings.SplitSeq(with, "|") {
			t.Run(filepath.Base(path)+strings.TrimRight(flags, " "), func(t *testing.T) {
				t.Parallel()
				got, findings := check(t, source, strings.Fields(flags)...)
				if expected, _, _ := strings.Cut(source, "\n"); !meets(source, got, findings) {
					t.Errorf("%s\ngot status %d:\n%s%s", expected, got.status, got.stdout, got.stderr)
				}
			})
		}
	}
}

// meets reports whether a run went as the first line of its source says.
func meets(source string, got result, findings []reported) bool {
	first, _, _ := strings.Cut(source, "\n")
	if stdout, ok := strings.CutPrefix(first, "# expect-stdout: "); ok {
		return got == result{stdout: stdout + "\n"}
	}
	kind, code, _ := strings.Cut(strings.TrimPrefix(first, "# expect: "), " ")
	if kind == "clean" {
		return got.status == 0 && !slices.ContainsFunc(findings, func(f reported) bool { return f.Kind != "leak" })
	}
	lines := strings.Split(source, "\n")
	return (got.status == 0 || got.status == 3) && slices.ContainsFunc(findings, func(f reported) bool {
		marked := 0 < f.Line && f.Line <= len(lines) && strings.Contains(lines[f.Line-1], "# <-- here")
		return f.Kind == kind && marked && (code == "" || code == strconv.Itoa(f.Code))
	})
}
