//go:build linux

package native_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/need"
)

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestEachHeaderCompilesAlone(t *testing.T) {
	include := filepath.Join(host.library(t), "include")
	var headers []string
	err := filepath.WalkDir(include, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			headers = append(headers, path)
		}
		return err
	})
	if err != nil || len(headers) < 10 {
		t.Fatalf("found %q: %v", headers, err)
	}
	for _, language := range [][]string{{"gcc", "-std=c99", "-xc"}, {"g++", "-std=c++11", "-xc++"}} {
		run(t, "", nil, slices.Concat(language, warnings, []string{"-fsyntax-only"}, headers)...).must(t, 0)
	}
}

func TestWhatIsLackingFailsToBuild(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.cc"), "#include \"acl/acl.h\"\nint main() { return aclmdlRICaptureBegin(0, 0); }\n")
	run(t, dir, nil, "g++", "-fsyntax-only", "-I", filepath.Join(host.library(t), "include"), "a.cc").must(t, 1, "aclmdlRICaptureBegin")
}

func TestToolkit(t *testing.T) {
	need.Programs(t, "gcc", "g++", "cmake", "make")
	dir := t.TempDir()
	built, copied := filepath.Join(dir, "built"), filepath.Join(dir, "it's copied")
	run(t, "", nil, command(t), "toolkit", built).must(t, 0, "set_env.sh")
	// With no Go on the path, a toolkit's own command can only copy. A second time is as good as the first.
	for range 2 {
		run(t, dir, []string{"PATH="}, filepath.Join(built, "bin/aclsh"), "toolkit", copied).must(t, 0)
	}
	run(t, "", nil, command(t), "toolkit", dir).must(t, 2, "is not empty")

	source, _ := filepath.Abs("testdata/memory.c")
	write(t, filepath.Join(dir, "CMakeLists.txt"), `cmake_minimum_required(VERSION 3.10)
project(app C)
include($ENV{ASCENDC_CMAKE_DIR}/ascendc.cmake)
include_directories($ENV{INSTALL_DIR}/runtime/include)
link_directories($ENV{INSTALL_DIR}/runtime/lib64/stub)
add_executable(app "`+source+`")
target_link_libraries(app ascendcl acl_dvpp)
`)
	const script = `. "$1/set_env.sh" && cmake -S . -B out && make -C out && atc --help && out/app load_under_a_copy`
	line := strings.Fields(findCase(t, "memory.c", "load_under_a_copy").findings[0])[0]
	run(t, dir, []string{"CFLAGS=", "CC=gcc"}, "sh", "-c", script, "sh", copied).must(t, 3, "--framework", "memory.c:"+line+": error: race")
}

func TestExec(t *testing.T) {
	memory, process, findings := host.program(t, "memory.c", "-g"), host.program(t, "process.c", "-g"), host.program(t, "findings.c", "-g")
	dir := t.TempDir()
	exec := func(args ...string) result { return run(t, dir, nil, append([]string{command(t), "exec"}, args...)...) }
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		return string(text)
	}

	exec("--report", "r.json", process, "a_child_races").must(t, 3, "error: race", "aclsh: 1 error")
	if got := reported(t, filepath.Join(dir, "r.json"), "process.c"); !slices.Equal(got, findCase(t, "process.c", "a_child_races").findings) {
		t.Errorf("the child's findings are %q", got)
	}

	// Each process keeps its own status, and changes folder without harm.
	exec("--report=r.sarif", "--trace", "t.html", "sh", "-c", `cd / && "$0" load_under_a_copy && "$0" load_under_a_copy && "$1" kind_mismatch`, memory, findings).
		must(t, 3, "aclsh: 1 error, 1 warning", "t.3.html")
	if !strings.Contains(read("r.sarif"), "kind-mismatch") || !strings.Contains(read("t.html"), "load_under_a_copy") || !strings.Contains(read("t.3.html"), "kind_mismatch") {
		t.Error("the report or a timeline is wrong")
	}

	exec("--fail", "aclrtMalloc:2=207001", findings, "a_call_is_made_to_fail").must(t, 0, "aclsh: 1 warning")
	exec(findings, "a_failure_keeps_its_status_and_leaks_nothing").must(t, 7, "aclsh: 1 error, 1 warning (incomplete")
	exec(process, "a_crash_stays_a_crash").must(t, 139, "segmentation fault", "aclsh: 1 error")
	exec("--timeout", "50ms", "sleep", "600").must(t, 5, "time limit")
	exec("true", "--strict", "--no-such-flag").must(t, 0, "nothing was checked")
	exec("sh", "-c", "yes | head -1; kill -PIPE $$").must(t, 141)
	exec("no-such-program").must(t, 2, "cannot run no-such-program")
	exec("--product", "no-such-product", "true").must(t, 2, "no-such-product")
	exec("--max-steps", "5", "true").must(t, 2, "are for scripts")
	exec().must(t, 2, "needs a command")
}

func TestAReportReplacesNoInput(t *testing.T) {
	dir := t.TempDir()
	profile := run(t, "", nil, command(t), "products", "a2", "--json").must(t, 0).output
	write(t, filepath.Join(dir, "p.json"), profile)
	run(t, dir, []string{"ACLSH_OPTIONS=--product p.json --report p.json"}, host.program(t, "memory.c", "-g"), "pageable_memory").must(t, 2, "is an input")
}

// The page's example is built as the page says, and must give what the page shows.
func TestTheManualsExample(t *testing.T) {
	page, err := os.ReadFile("../docs/c.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```c\n")
	source, rest, _ := strings.Cut(rest, "```\n")
	_, rest, _ = strings.Cut(rest, "```text\n")
	shown, _, _ := strings.Cut(rest, "```\n")
	dir, library := t.TempDir(), host.library(t)
	write(t, filepath.Join(dir, "app.c"), source)
	run(t, dir, nil, "gcc", "-g", "app.c", "-I"+library+"/include", "-L"+library+"/lib64", "-lascendcl", "-o", "app").must(t, 0)
	run(t, dir, []string{"LD_LIBRARY_PATH=" + library + "/lib64"}, "./app").must(t, 3, shown)
}

func TestALibraryWithNoLinesIsSkipped(t *testing.T) {
	dir, library := t.TempDir(), host.library(t)
	write(t, filepath.Join(dir, "wrap.c"), "#include \"acl/acl.h\"\nint wrapped(void) { return aclrtSetDevice(99) != 0; }\n")
	write(t, filepath.Join(dir, "app.c"), "int wrapped(void);\nint main(void) { return !wrapped(); }\n")
	const script = `gcc -shared -fPIC wrap.c -I"$0/include" -L"$0/lib64" -lascendcl -o libwrap.so && gcc -g app.c -L. -lwrap && ./a.out`
	run(t, dir, []string{"LD_LIBRARY_PATH=.:" + library + "/lib64"}, "sh", "-c", script, library).must(t, 0, "app.c:2: warning: failed-call")
}
