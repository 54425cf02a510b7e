//go:build linux

package native_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/need"
)

var sources = []string{"findings.c", "memory.c", "process.c", "threads.cc", "values.c"}

// A cCase is a case of a C program, and what its comments expect. testdata/cases.h explains them.
type cCase struct {
	source, name, flags string
	status              int
	findings            []string // as "LINE KIND"
	says, neverSays     []string
	skipsEmulator       string
}

func readCases(t *testing.T, source string) (cases []*cCase) {
	text, err := os.ReadFile(filepath.Join("testdata", source))
	if err != nil {
		t.Fatal(err)
	}
	start := regexp.MustCompile(`^(?:BARE_)?CASE\((\w+), (\d+), "(.*)"\)`)
	for i, line := range strings.Split(string(text), "\n") {
		if found := start.FindStringSubmatch(line); found != nil {
			status, _ := strconv.Atoi(found[2])
			cases = append(cases, &cCase{source: source, name: found[1], status: status, flags: found[3]})
		}
		_, comment, _ := strings.Cut(line, " // ")
		if len(cases) == 0 {
			continue
		}
		c := cases[len(cases)-1]
		if kinds, ok := strings.CutPrefix(comment, "<-- "); ok {
			for kind := range strings.FieldsSeq(kinds) {
				c.findings = append(c.findings, fmt.Sprint(i+1, " ", kind))
			}
		}
		switch verb, rest, _ := strings.Cut(comment, ": "); verb {
		case "says":
			c.says = append(c.says, rest)
		case "never says":
			c.neverSays = append(c.neverSays, rest)
		case "skip":
			c.skipsEmulator = rest
		}
	}
	return cases
}

func findCase(t *testing.T, source, name string) *cCase {
	cases := readCases(t, source)
	return cases[slices.IndexFunc(cases, func(c *cCase) bool { return c.name == name })]
}

// reported lists the findings of a JSON report as cCase does.
func reported(t *testing.T, path, source string) (findings []string) {
	var report struct {
		Findings []struct {
			Kind, File string
			Line       int
		}
	}
	if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &report) != nil {
		t.Fatalf("the report is no JSON: %s", text)
	}
	for _, f := range report.Findings {
		if filepath.Base(f.File) != source {
			f.Kind += " in " + f.File
		}
		findings = append(findings, fmt.Sprint(f.Line, " ", f.Kind))
	}
	slices.Sort(findings)
	return findings
}

func (c *cCase) check(t *testing.T, on target, program string, environment ...string) {
	if on.emulator != nil && c.skipsEmulator != "" {
		t.Skip(c.skipsEmulator)
	}
	dir := t.TempDir()
	if c.name == "a_model" {
		run(t, dir, nil, command(t), "model", "declare", "m.om", "--input", "data:fp32:1,16", "--output", "out:fp32:1,16").must(t, 0)
	}
	environment = append(environment, "MODEL=m.om", "ACLSH_OPTIONS=--report report.json "+on.options+" "+c.flags)
	got := run(t, dir, environment, slices.Concat(on.emulator, []string{program, c.name})...).must(t, c.status, c.says...)
	if found := reported(t, filepath.Join(dir, "report.json"), c.source); !slices.Equal(found, slices.Sorted(slices.Values(c.findings))) {
		t.Errorf("found %q, want %q:\n%s", found, c.findings, got.output)
	}
	for _, text := range c.neverSays {
		if strings.Contains(got.output, text) {
			t.Errorf("the output has %q:\n%s", text, got.output)
		}
	}
}

func checkAll(t *testing.T, on target) {
	for _, source := range sources {
		program := on.program(t, source, "-g")
		for _, c := range readCases(t, source) {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				c.check(t, on, program)
			})
		}
	}
}

func TestCases(t *testing.T) { checkAll(t, host) }

// Building Go's library for a second architecture takes minutes, so only CI does it unasked.
func TestCasesOnArm64(t *testing.T) {
	if host.arch == "arm64" {
		t.Skip("TestCases has run them")
	}
	if !need.InCI() && os.Getenv("ACLSH_TEST_ARM64") == "" {
		t.Skip("set ACLSH_TEST_ARM64=1 to run the C tests under qemu")
	}
	checkAll(t, arm64)
}

func TestEveryKindHasACase(t *testing.T) {
	tested := map[string]bool{"dangling-host-pointer": true, "non-contiguous": true} // these are about Python's objects
	for _, source := range sources {
		for _, c := range readCases(t, source) {
			for _, finding := range c.findings {
				tested[strings.Fields(finding)[1]] = true
			}
		}
	}
	for _, kind := range explain.Kinds {
		if !tested[kind.Name] {
			t.Errorf("no C case has a finding of kind %s", kind.Name)
		}
	}
}

func TestLinesSurviveTheCompilersFlags(t *testing.T) {
	for _, flags := range []string{"-O2 -g1", "-O2 -gdwarf-4 -no-pie", "-O2 -g -flto", "-g -gz", "-g -gsplit-dwarf"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			program := host.program(t, "threads.cc", strings.Fields(flags)...)
			findCase(t, "threads.cc", "a_thread_that_made_no_call_races").check(t, host, program)
			if !strings.Contains(flags, "split") { // the inlined calls are then in another file
				findCase(t, "threads.cc", "system_headers_are_not_blamed").check(t, host, program)
			}
		})
	}
}

func TestAProgramWithNoLines(t *testing.T) {
	got := run(t, "", nil, host.program(t, "memory.c", "-g0"), "load_under_a_copy").must(t, 3, "(load_under_a_copy+0x")
	if strings.Contains(got.output, ":0") || strings.Contains(got.output, "line 0") {
		t.Errorf("a line 0 is named:\n%s", got.output)
	}
}

func TestSanitizers(t *testing.T) {
	for _, sanitizer := range []string{"address,undefined", "thread"} {
		t.Run(sanitizer, func(t *testing.T) {
			t.Parallel()
			on := host
			if sanitizer == "thread" { // it cannot bear the random addresses of newer kernels
				need.Programs(t, "setarch")
				on.emulator = []string{"setarch", "-R"}
			}
			for source, names := range map[string][]string{
				"memory.c":   {"load_under_a_copy", "libc_is_not_blamed", "neighbours_of_a_queued_range", "pageable_memory"},
				"threads.cc": {"busy_threads", "a_callback_uses_the_buffers_around_it", "host_functions"},
				"values.c":   {"numbers_and_text"},
				"process.c":  {"signals_during_calls", "a_fork_after_it"},
			} {
				for _, name := range names {
					findCase(t, source, name).check(t, on, host.program(t, source, "-g", "-fsanitize="+sanitizer))
				}
			}
		})
	}
}

// With libc first, the library does not see handlers being installed, as when it is loaded by dlopen.
func TestALibraryThatComesAfterLibc(t *testing.T) {
	program := host.program(t, "process.c", "-g", "-Wl,--no-as-needed", "-lc")
	for _, name := range []string{"signals_during_calls", "a_handler_makes_calls_and_exits", "a_crash_stays_a_crash"} {
		findCase(t, "process.c", name).check(t, host, program)
	}
}

func TestADebuggerSeesNoSignalOfOurs(t *testing.T) {
	need.Programs(t, "gdb")
	program := host.program(t, "threads.cc", "-g")
	got := run(t, "", nil, "gdb", "-nx", "-batch", "-ex", "run", "--args", program, "a_callback_uses_the_buffers_around_it").must(t, 0, "exited normally")
	if strings.Contains(got.output, "received signal") {
		t.Errorf("the program was stopped:\n%s", got.output)
	}
}

func TestARaceIsWordedAlikeOnEveryRun(t *testing.T) {
	program := host.program(t, "memory.c", "-g")
	first := run(t, "", nil, program, "load_under_a_copy")
	for range 20 {
		if again := run(t, "", nil, program, "load_under_a_copy"); again != first {
			t.Fatalf("got\n%s\nand then\n%s", first.output, again.output)
		}
	}
}
