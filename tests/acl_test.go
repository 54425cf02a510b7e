package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A reported is a finding as --report gives it.
type reported struct {
	Kind, File, Message, Hint string
	Line, Code                int
}

// check runs source as demo.py in a folder of its own, and returns its findings too.
func check(t *testing.T, source string, flags ...string) (result, []reported) {
	t.Helper()
	return checkIn(t, t.TempDir(), source, flags...)
}

func checkIn(t *testing.T, dir, source string, flags ...string) (result, []reported) {
	t.Helper()
	writeText(t, filepath.Join(dir, "demo.py"), source)
	got := run(t, dir, slices.Concat(flags, []string{"--report", "report.json", "demo.py"})...)
	var report struct{ Findings []reported }
	if err := json.Unmarshal([]byte(readText(t, filepath.Join(dir, "report.json"))), &report); err != nil {
		t.Fatal(err)
	}
	return got, report.Findings
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// TestACL runs the cases in acl/*.py, each on its own after importing checks.py.
//
// A case starts with "## title", or "## title | flags". It must run to its end
// and raise exactly the findings that its lines name after "###". A call that
// goes through fails() needs no mention, since that helper checks its finding.
func TestACL(t *testing.T) {
	files, err := filepath.Glob("acl/*.py")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		for heading, source := range readCases(t, file, "checks") {
			title, flags, _ := strings.Cut(heading, " | ")
			t.Run(filepath.Base(file)+"/"+title, func(t *testing.T) {
				t.Parallel()
				runCase(t, source, strings.Fields(flags)...)
			})
		}
	}
}

// readCases returns the source of each case by its heading, which an import of helpers replaces.
func readCases(t *testing.T, file, helpers string) map[string]string {
	cases, line := map[string]string{}, 0
	for _, text := range strings.Split("\n"+readText(t, file), "\n## ")[1:] {
		heading, body, _ := strings.Cut(text, "\n")
		if cases[heading] != "" {
			t.Fatalf("%s has two cases called %q", file, heading)
		}
		cases[heading] = strings.Repeat("\n", line) + "from " + helpers + " import *\n" + body // keeps the file's line numbers
		line += strings.Count(text, "\n") + 1
	}
	return cases
}

func runCase(t *testing.T, source string, flags ...string) {
	t.Helper()
	runCaseIn(t, t.TempDir(), source, flags...)
}

func runCaseIn(t *testing.T, dir, source string, flags ...string) {
	t.Helper()
	helpers, _ := filepath.Glob("acl/_*.py") // modules that some cases import
	for _, helper := range append(helpers, "acl/checks.py") {
		writeText(t, filepath.Join(dir, filepath.Base(helper)), readText(t, helper))
	}
	got, findings := checkIn(t, dir, source+"\nprint('end')\n", flags...)
	if got.stdout != "end\n" {
		t.Fatalf("stopped early:\n%s", got.stderr)
	}
	var want, raised []string
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		_, kinds, _ := strings.Cut(line, "###")
		for kind := range strings.FieldsSeq(kinds) {
			want = append(want, fmt.Sprint(i+1, ": ", kind))
		}
	}
	for _, f := range findings {
		at := fmt.Sprint(f.Line, ": ", f.Kind)
		if f.File != "demo.py" {
			at = f.File + ":" + at
		} else if f.Kind == "failed-call" && strings.Contains(lines[f.Line-1], "fails(") && !slices.Contains(want, at) {
			continue
		}
		raised = append(raised, at)
	}
	slices.Sort(want)
	slices.Sort(raised)
	if !slices.Equal(slices.Compact(raised), want) {
		t.Errorf("got findings %q, want %q:\n%s", raised, want, got.stderr)
	}
}

// TestReduceOnEveryProduct tries every kind with every type that the API accepts.
func TestReduceOnEveryProduct(t *testing.T) {
	const script = `from checks import *
for dtype in [INT8, INT16, INT32, UINT32, FP16, FP32, BF16, UINT8, ACL_UINT16]:
    size = 37 * acl.data_type_size(dtype)
    left, right = list(range(37)), [(i * 7) %% 40 for i in range(37)]
    for kind, op in [(SUM, lambda a, b: a + b), (MAX, max), (MIN, min)]:
        dst, src = device(size), device(size)
        aclx.write(dst, dtype, left)
        aclx.write(src, dtype, right)
        ret = rt.reduce_async(dst, src, size, kind, dtype, 0, 0)  ### failed-call %s
        ok(rt.synchronize_stream(0))
        supported = dtype in [%s]
        eq((dtype, kind, ret), (dtype, kind, 0 if supported else 207000))
        assert aclx.read(dst, dtype, 37) == (list(map(op, left, right)) if supported else left)
        assert aclx.read(src, dtype, 37) == right
`
	const a2, all = "INT8, INT16, INT32, FP16, FP32, BF16", "INT8, INT16, INT32, UINT32, FP16, FP32, BF16"
	for product, c := range map[string]struct{ types, finding string }{
		"a2": {a2, ""}, "a3": {a2, ""}, "350": {all, ""},
		"200i":       {"INT8, INT16, INT32, FP16, FP32", ""},
		"inference":  {"INT16, FP16, FP32", "portability"},
		"training":   {"FP32", "portability"},
		"jetson-tx1": {all, ""}, "jetson-xavier": {all, ""}, "h200": {all, ""},
	} {
		t.Run(product, func(t *testing.T) {
			t.Parallel()
			runCase(t, fmt.Sprintf(script, c.finding, c.types), "--product", product)
		})
	}
}
