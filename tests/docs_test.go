package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pageText(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", page))
	must(t, err)
	return string(text)
}

// codeBlock returns a page's first fenced block in a language.
func codeBlock(t *testing.T, page, language string) string {
	t.Helper()
	_, rest, found := strings.Cut(pageText(t, page), "```"+language+"\n")
	if !found {
		t.Fatalf("%s has no %s block", page, language)
	}
	block, _, _ := strings.Cut(rest, "```\n")
	return block
}

func TestReadmeShowsARealReport(t *testing.T) {
	line, want, _ := strings.Cut(codeBlock(t, "README.md", "text"), "\n")
	if got := run(t, "..", strings.Fields(line)[2:]...); got.stdout+got.stderr != want {
		t.Errorf("%s gives\n%s%s", line, got.stdout, got.stderr)
	}
}

// The Chinese README must have the English one's commands, links and numbers.
func TestTheReadmesAgree(t *testing.T) {
	for what, pattern := range map[string]string{
		"commands": "(?s)```.*?```", "links": `\]\((?:docs|scripts|LICENSE)[^)]*\)`, "numbers": `\d+(?:\.\d+)?`, "sections": "\n## ",
	} {
		var found [2][]string
		for i, page := range []string{"README.md", "README.zh-CN.md"} {
			text := regexp.MustCompile(` +# .*`).ReplaceAllString(pageText(t, page), "") // comments are translated
			found[i] = slices.Sorted(slices.Values(regexp.MustCompile(pattern).FindAllString(text, -1)))
		}
		if len(found[0]) == 0 || !slices.Equal(found[0], found[1]) {
			t.Errorf("the %s differ:\n%q\n%q", what, found[0], found[1])
		}
	}
}

func TestTestingPage(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "copy_test.star"), []byte(codeBlock(t, "docs/testing.md", "python")), 0o600))
	if got := run(t, dir, "test"); "$ aclsh test\n"+got.stdout != codeBlock(t, "docs/testing.md", "text") {
		t.Errorf("got %+v", got)
	}
}

func TestREPLPage(t *testing.T) {
	var typed, want strings.Builder
	for line := range strings.Lines(codeBlock(t, "docs/repl.md", "text")) {
		if entry, ok := strings.CutPrefix(line, ">>> "); ok {
			typed.WriteString(entry)
		} else {
			want.WriteString(line)
		}
	}
	cmd := command(t, ".", "-i")
	cmd.Stdin = strings.NewReader(typed.String())
	if got, err := cmd.Output(); string(got) != want.String() {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestCommandPageHasEveryFlag(t *testing.T) {
	page := pageText(t, "docs/cli.md")
	for _, name := range regexp.MustCompile(`(?m)^  (-\S+|aclsh [a-z]+)`).FindAllStringSubmatch(run(t, ".", "--help").stdout, -1) {
		if !strings.Contains(page, name[1]) {
			t.Errorf("%s is missing", name[1])
		}
	}
}

// TestEmbeddingPage builds the page's program as a module of its own.
func TestEmbeddingPage(t *testing.T) {
	root, dir := goList(t, "-m", "-f", "{{.Dir}}")[0], t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(codeBlock(t, "docs/embedding.md", "go")), 0o600))
	// The checksums stand in for go mod tidy, which would need the network.
	must(t, os.WriteFile(filepath.Join(dir, "go.sum"), []byte(pageText(t, "go.sum")), 0o600))
	var out []byte
	for _, args := range [][]string{
		{"mod", "init", "example.com/host"},
		{"mod", "edit", "-replace", "github.com/aclsh/aclsh=" + root, "-require", "github.com/aclsh/aclsh@v0.0.0"},
		{"run", "-mod=mod", "."},
	} {
		var stderr strings.Builder
		var err error
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Stderr = dir, &stderr
		if out, err = cmd.Output(); err != nil {
			t.Fatalf("go %s: %v\n%s", args, err, &stderr)
		}
	}
	if string(out) != codeBlock(t, "docs/embedding.md", "text") {
		t.Errorf("the program prints\n%s", out)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	must(t, err)
	for _, page := range append(pages, "../README.md", "../README.zh-CN.md") {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.\w+|[\w./-]+/)[#)]`).FindAllStringSubmatch(pageText(t, page[3:]), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
