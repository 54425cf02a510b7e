package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestAwkwardSources holds what an archive cannot: huge, binary or oddly encoded text.
func TestAwkwardSources(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		status int
		output string // a pattern for standard output, then standard error
	}{
		"CRLF":               {"x = 1\r\ny = = 2\r\n", 1, `line 2\n    y = = 2\n        \^\n`},
		"BOM":                {"\xef\xbb\xbfprint(1)", 0, `^1\n$`},
		"UTF-16":             {"\xff\xfep\x00r\x00i\x00n\x00t\x00(\x001\x00)\x00", 0, `^1\n$`},
		"GBK":                {"print('\xd6\xd0\xce\xc4')", 0, `^中文\n$`},
		"NUL":                {"print(1)\n\x00print(2)\n", 1, `(?s)^[^1]*2.*SyntaxError`},
		"no-break space":     {"x =\u00a01", 1, `(?i)no-break space`},
		"binary":             {"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00", 1, `^s.py:1: .*binary file.*\n$`},
		"too large":          {strings.Repeat("#", 17<<20), 1, `^s.py:1: .*16 MiB\n$`},
		"two million terms":  {strings.Repeat("1+", 2e6) + "1", 1, `too complex`},
		"a million calls":    {"f" + strings.Repeat("()", 1e6), 1, `too complex`},
		"60 brackets":        {"print" + strings.Repeat("(", 60) + "1" + strings.Repeat(")", 60), 0, `^1\n$`},
		"1,000 brackets":     {strings.Repeat("(", 1000) + strings.Repeat(")", 1000), 1, `SyntaxError`},
		"endless recursion":  {"def f(): f()\nf()", 1, `repeated \d+ more times.\nRecursionError`},
		"deep list":          {"x = []\nfor i in range(200000): x = [x]\nstr(x)", 1, `RecursionError`},
		"list in itself":     {"a = []; a.append(a); b = []; b.append(b); print(a); a == b", 1, `(?s)^\[\[\.\.\.\]\]\n.*RecursionError`},
		"bytes of a range":   {"bytes(range(1 << 40))", 5, `memory limit`},
		"name never reached": {"if False: nothing\nprint(b'ab'[0], len('中文'))", 0, `^97 2\n$`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, "s.py"), []byte(c.source), 0o600))
			got := run(t, dir, "s.py")
			if output := got.stdout + got.stderr; got.status != c.status || len(output) > 4096 || !regexp.MustCompile(c.output).MatchString(output) {
				t.Errorf("status %d, want %d and a short match for %s in:\n%.1000s", got.status, c.status, c.output, output)
			}
		})
	}
}

func TestFullDisk(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { must(t, full.Close()) })
	for _, args := range [][]string{{"-c", "while True: print(1)"}, {"-i", "-c", "while True: print(1)"}, {"products"}} {
		var stderr strings.Builder
		cmd := command(t, t.TempDir(), args...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		if status, _ := exitStatus(cmd.Run()); status != 2 || !strings.Contains(stderr.String(), "cannot write standard output: no space") {
			t.Errorf("%q: status %d, %s", args, status, &stderr)
		}
	}
}

func TestTimeoutCoversAScriptThatNeverArrives(t *testing.T) {
	cmd := command(t, t.TempDir(), "--timeout", "50ms")
	_, err := cmd.StdinPipe()
	must(t, err)
	if status, err := exitStatus(cmd.Run()); status != 5 {
		t.Errorf("status %d, %v", status, err)
	}
}
