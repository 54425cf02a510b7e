package tests

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/explain"
)

var fencedBlock = regexp.MustCompile("(?s)```(?:python|text)\n(.*?)```")

func fencedBlocks(page string) (blocks []string) {
	for _, match := range fencedBlock.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// TestFindingsPage holds each kind's section to a script, its report and a clean twin.
func TestFindingsPage(t *testing.T) {
	const path = "../docs/findings.md"
	sections := strings.Split(readText(t, path), "\n## ")
	if len(sections) != len(explain.Kinds)+2 { // with the table before them, and what is missed after
		t.Fatalf("%d sections for %d kinds", len(sections)-2, len(explain.Kinds))
	}
	for i, kind := range explain.Kinds {
		section, blocks := &sections[i+1], fencedBlocks(sections[i+1])
		if !strings.HasPrefix(*section, kind.Name+"\n") || len(blocks) != 3 {
			t.Fatalf("section %d is not about %s, or lacks its three blocks", i+1, kind.Name)
		}
		if !strings.Contains(sections[0], kind.Severity+" | "+kind.Summary) {
			t.Errorf("%s: the table does not say what `aclsh explain` says", kind.Name)
		}
		dir := t.TempDir()
		if _, rest, found := strings.Cut(*section, "\n    aclsh "); found { // a command that prepares the scripts
			line, _, _ := strings.Cut(rest, "\n")
			run(t, dir, strings.Fields(line)...)
		}
		got, findings := checkIn(t, dir, blocks[0])
		if !slices.ContainsFunc(findings, func(f reported) bool { return f.Kind == kind.Name }) || (got.status == 3) != (kind.Severity == "error") {
			t.Errorf("%s: the failing script gave %+v", kind.Name, got)
		}
		if *update {
			*section = strings.Replace(*section, "```text\n"+blocks[1], "```text\n"+got.stderr, 1)
		} else if got.stderr != blocks[1] {
			t.Errorf("%s: the report is out of date; run with -update:\n%s", kind.Name, got.stderr)
		}
		if got, _ := checkIn(t, dir, blocks[2]); got.status != 0 || got.stderr != "" {
			t.Errorf("%s: the twin is not clean:\n%s", kind.Name, got.stderr)
		}
	}
	if *update {
		writeText(t, path, strings.Join(sections, "\n## "))
	}
}

func TestExtensionsPage(t *testing.T) {
	blocks := fencedBlocks(readText(t, "../docs/aclx.md"))
	if len(blocks) == 0 {
		t.Fatal("no examples")
	}
	for pair := range slices.Chunk(blocks, 2) {
		if got, _ := check(t, pair[0]); got.status != 0 || got.stdout != pair[1] {
			t.Errorf("%s\ngave %+v", pair[0], got)
		}
	}
}

var (
	waitCall     = regexp.MustCompile(`acl\.rt\.(synchronize_\w+|stream_wait_event)\([^()]*\)`)
	suggestedFix = regexp.MustCompile(`^call (acl\S+\([^()]*\)) before line (\d+)`)
)

// TestEveryWaitIsMissed deletes the examples' waits one at a time. Each must be
// reported, and doing as the reports say must give a clean run again.
func TestEveryWaitIsMissed(t *testing.T) {
	top, _ := filepath.Glob("../scripts/*.py")
	memory, _ := filepath.Glob("../scripts/memory/*")
	for _, path := range append(top, memory...) {
		if strings.Contains(path, "_bug.") {
			continue
		}
		source, flags := readText(t, path), scriptFlags(t, path)
		for _, at := range waitCall.FindAllStringIndex(source, -1) {
			line := 1 + strings.Count(source[:at[0]], "\n")
			t.Run(fmt.Sprint(filepath.Base(path), ":", line), func(t *testing.T) {
				t.Parallel()
				followAdvice(t, source[:at[0]]+"0"+source[at[1]:], flags)
			})
		}
	}
}

func followAdvice(t *testing.T, source string, flags []string) {
	got, findings := check(t, source, flags...)
	if len(findings) == 0 {
		t.Fatalf("no finding: %+v", got)
	}
	for range 4 {
		fix := suggestedFix.FindStringSubmatch(findings[0].Hint)
		if fix == nil {
			t.Fatalf("no fix to apply:\n%s", got.stderr)
		}
		n, _ := strconv.Atoi(fix[2])
		lines := strings.Split(source, "\n")
		indent := strings.TrimSuffix(lines[n-1], strings.TrimLeft(lines[n-1], " "))
		source = strings.Join(slices.Insert(lines, n-1, indent+fix[1]), "\n")
		if got, findings = check(t, source, flags...); len(findings) == 0 {
			break
		}
	}
	if got.status != 0 || got.stderr != "" {
		t.Errorf("the fixes did not help:\n%s", got.stderr)
	}
}

// TestSnippets runs code in the style of the vendor's manual, which defines neither
// its constants nor read_file. The manual's own snippets are not ours to commit, and
// join ours where they lie beside the checkout.
func TestSnippets(t *testing.T) {
	manual, _ := filepath.Glob("../../shared/snippets/*.star")
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for _, path := range append(manual, "testdata/snippet.star") {
		dir, source := t.TempDir(), readText(t, path)
		writeText(t, filepath.Join(dir, "data.bin"), string(data))
		if got, _ := checkIn(t, dir, source, "-D", "fileName=data.bin"); got != (result{}) {
			t.Errorf("%s: want silence, got %+v", path, got)
		}
		const free = "ret = acl.rt.free(dev_ptr_b)"
		got, _ := checkIn(t, dir, strings.Replace(source, free, "write_file('copy.bin', dev_ptr_b, size)\n"+free, 1), "-D", "fileName=data.bin")
		if copied, err := os.ReadFile(filepath.Join(dir, "copy.bin")); err != nil || got != (result{}) || !slices.Equal(copied, data) {
			t.Errorf("%s: the destination does not hold the file: %v, %+v", path, err, got)
		}
	}
}
