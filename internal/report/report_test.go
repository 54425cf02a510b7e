package report

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/aclsh/aclsh/runtime"
)

func place(file string, line int, role string, callers ...runtime.Frame) runtime.Place {
	return runtime.Place{Frame: runtime.Frame{File: file, Line: line}, Role: role, Callers: callers}
}

func sample() Report {
	return Report{Omitted: 2, Findings: []runtime.Finding{{
		Kind: runtime.KindRace, Severity: runtime.SeverityError, Count: 3,
		Place:   place("my 文件.py", 16, "read here", runtime.Frame{File: "main.py", Line: 4}),
		Message: "the host reads `a[0](x)`", Hint: "wait",
		Related: []runtime.Place{place("my 文件.py", 15, "queued here", runtime.Frame{File: "main.py", Line: 4}), place("my 文件.py", 9, "allocated here")},
	}, {
		Kind: runtime.KindFailedCall, Severity: runtime.SeverityWarning, Count: 1, Code: 107002,
		Place: place("<stdin>", 1, ""), Message: "no context",
	}}}
}

func TestTextAlignsRolesAndEscapesTheScript(t *testing.T) {
	lines := map[int]string{4: "f()", 9: "a = 1 # 分配", 15: "\tcopy('\x1b[2J')", 16: "read()"}
	var b strings.Builder
	p := Printer{Source: func(_ string, line int) string { return lines[line] }}
	p.Print(&b, sample().Findings[0])
	want := "my 文件.py:16: error: race: the host reads `a[0](x)` (3 times)\n" + `             15 | copy('\x1b[2J')    queued here
             16 | read()             read here
      main.py:4 | f()                  called from here
   my 文件.py:9 | a = 1 # 分配       allocated here
  fix: wait
`
	if b.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &b, want)
	}
}

func TestTextGivesALongFolderOnce(t *testing.T) {
	dir := t.TempDir()
	f := sample().Findings[0]
	f.File, f.Related[0].File, f.Related[1].File = filepath.Join(dir, "image.py"), filepath.Join(dir, "utils.py"), filepath.Join(dir, "image.py")
	var b strings.Builder
	new(Printer).Print(&b, f)
	if got := b.String(); strings.Count(got, dir) != 1 || !strings.Contains(got, " utils.py:15 |") || !strings.Contains(got, " image.py:16 |") {
		t.Errorf("got\n%s", got)
	}
}

func TestSummary(t *testing.T) {
	r := sample()
	r.Incomplete = true
	if got, want := r.Summary(), "1 error, 1 warning, 2 more findings left out (incomplete: the run stopped early)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := (Report{Incomplete: true}).Summary(); got != "" {
		t.Errorf("a clean run has the summary %q", got)
	}
}

func compact(t *testing.T, doc *bytes.Buffer) string {
	t.Helper()
	var b bytes.Buffer
	if err := json.Compact(&b, doc.Bytes()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestJSONVersion1(t *testing.T) {
	for want, r := range map[string]Report{
		`{"version":1,"findings":[]}`: {},
		`{"version":1,"findings":[{"kind":"race","severity":"error","count":3,"file":"my 文件.py","line":16,` +
			"\"message\":\"the host reads `a[0](x)`\"," + `"hint":"wait","related":[{"file":"my 文件.py","line":15,"role":"queued here","callers":[{"file":"main.py","line":4}]},` +
			`{"file":"my 文件.py","line":9,"role":"allocated here"}],"callers":[{"file":"main.py","line":4}]},` +
			`{"kind":"failed-call","severity":"warning","count":1,"file":"\u003cstdin\u003e","line":1,"code":107002,` +
			`"message":"no context","hint":"","related":[]}],"omitted":2}`: sample(),
	} {
		var b bytes.Buffer
		if err := r.WriteJSON(&b); err != nil {
			t.Fatal(err)
		}
		if got := compact(t, &b); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestSARIFKeepsNamesLiteral(t *testing.T) {
	var b bytes.Buffer
	if err := sample().WriteSARIF(&b, "1.0"); err != nil {
		t.Fatal(err)
	}
	got := compact(t, &b)
	for _, want := range []string{
		`"ruleId":"race","ruleIndex":0,"level":"error"`,
		`a\\[0\\](x)`,
		`"uri":"my%20%E6%96%87%E4%BB%B6.py"},"region":{"startLine":16}`,
		`"uri":"%3Cstdin%3E"`,
		`2 more findings left out`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("missing %s in\n%s", want, got)
		}
	}
}

// sarifOf returns the SARIF of a race in app/job.py, seen from app, in a repository.
func sarifOf(t *testing.T, margin int) sarifResult {
	t.Helper()
	root := t.TempDir()
	for _, dir := range []string{".git", "app"} {
		if err := os.Mkdir(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "app"))
	if err := os.WriteFile("job.py", []byte(strings.Repeat("pass\n", margin)+"copy()\nif x:\n    read('#😀')  # why\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	f := sample().Findings[0]
	f.Place, f.Related = place("job.py", margin+3, "read here"), []runtime.Place{place(filepath.Join(root, "app", "job.py"), margin+1, "queued here")}
	var b bytes.Buffer
	var log sarifLog
	if err := (Report{Findings: []runtime.Finding{f}}).WriteSARIF(&b, "1.0"); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(b.Bytes(), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0].Results[0]
}

func TestSARIFIsWhatGitHubReads(t *testing.T) {
	got := sarifOf(t, 0)
	at, related := got.Locations[0].Physical, got.Related[0]
	if at.Artifact.URI != "app/job.py" || related.Physical.Artifact != at.Artifact {
		t.Errorf("the paths are %+v and %+v", at.Artifact, related.Physical.Artifact)
	}
	if at.Region.StartColumn != 5 || at.Region.EndColumn != 16 {
		t.Errorf("the region is %+v", at.Region)
	}
	if related.ID != 1 || !strings.HasSuffix(got.Message.Text, " See [job.py:1](1) (queued here).") {
		t.Errorf("the message is %q", got.Message.Text)
	}
	if moved := sarifOf(t, 7); moved.Fingerprints != got.Fingerprints || got.Fingerprints.Line == "" {
		t.Errorf("lines added above change %+v to %+v", got.Fingerprints, moved.Fingerprints)
	}
}

// The values are those that GitHub's upload action gives for the same text.
func TestLineHashesAreGitHubs(t *testing.T) {
	f := sourceFile{lines: strings.SplitAfter(" a\nb\n  \t\tc\n d", "\n")}
	for i, want := range []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"} {
		if got := f.lineHash(i + 1); got != want {
			t.Errorf("line %d: got %s, want %s", i+1, got, want)
		}
	}
}

func TestSARIFFitsItsSchema(t *testing.T) {
	path := os.Getenv("SARIF_SCHEMA")
	if path == "" {
		t.Skip("set SARIF_SCHEMA to a copy of the OASIS schema, as .ci/run does")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []Report{{}, sample(), {Incomplete: true, Stops: []Stop{{Message: "a"}, {runtime.Frame{File: "report.go", Line: 1}, "b"}}}} {
		var b bytes.Buffer
		if err := r.WriteSARIF(&b, "1.0"); err != nil {
			t.Fatal(err)
		}
		doc, err := jsonschema.UnmarshalJSON(&b)
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(doc); err != nil {
			t.Error(err)
		}
	}
}

func TestFailedCallDoesNotRepeatItsError(t *testing.T) {
	var b strings.Builder
	var p Printer
	at := place("a.py", 3, "")
	p.Print(&b, runtime.Finding{Kind: runtime.KindOverlap, Place: at, Message: "they overlap"})
	b.Reset()
	p.Print(&b, runtime.Finding{Kind: runtime.KindFailedCall, Severity: runtime.SeverityWarning, Place: at, Message: "f returned 1: they overlap"})
	if want := "a.py:3: warning: failed-call: f returned 1\n"; b.String() != want {
		t.Errorf("got %q, want %q", &b, want)
	}
}
