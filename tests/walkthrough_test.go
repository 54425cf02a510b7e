package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/need"
)

func TestTutorial(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	must(t, os.CopyFS(filepath.Join(root, "scripts"), os.DirFS("../scripts")))
	must(t, os.Mkdir(filepath.Join(root, "work"), 0o777))
	follow(t, "../docs/tutorial.md", filepath.Join(root, "work"))
}

// The page's commands run in a checkout, so it gets a copy of this one.
func TestCIPage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	root, err := filepath.Abs("..")
	must(t, err)
	for _, name := range []string{"go.mod", "go.sum", "pyproject.toml", "README.md", "LICENSE"} {
		writeText(t, filepath.Join(dir, name), readText(t, filepath.Join(root, name)))
	}
	for _, name := range []string{"aclmod", "cmd", "internal", "interp", "native", "runtime"} {
		must(t, os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(root, name))))
	}
	follow(t, "../docs/ci.md", dir)
}

var pageStep = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```|<!-- needs: (\\w+) -->")

// follow does in dir what a page tells its reader to do:
//
//	```python   saves the block under the name in its first line
//	```diff     adds the lines marked "+" to that file, before the last line of the block
//	```console  runs the lines marked "$" in one shell, and wants the rest as their output
//
// At a comment that names a missing tool, the rest of the page is skipped.
func follow(t *testing.T, page, dir string) {
	need.Command(t, "sh", "-c", "true")
	text, env := readText(t, page), os.Environ()
	for _, step := range pageStep.FindAllStringSubmatch(text, -1) {
		kind, block := step[1], step[2]
		heading, rest, _ := strings.Cut(block, "\n")
		file := filepath.Join(dir, strings.TrimPrefix(heading, "# "))
		switch kind {
		case "":
			env = provide(t, step[3], env)
		case "python":
			writeText(t, file, block)
		case "diff":
			added, anchor, _ := strings.Cut(rest, "\n ")
			writeText(t, file, strings.Replace(readText(t, file), anchor, added[1:]+"\n"+anchor, 1))
		case "console":
			got := transcript(t, dir, env, block)
			if *update {
				text = strings.Replace(text, step[0], "```console \n"+got+"```", 1) // marked, since two blocks may be alike
			} else if got != block {
				t.Errorf("the page says\n%s\nbut a reader sees\n%s", block, got)
			}
		}
	}
	if *update {
		writeText(t, page, strings.ReplaceAll(text, "```console \n", "```console\n"))
	}
}

// transcript returns a block's commands, each followed by what it prints.
func transcript(t *testing.T, dir string, env []string, block string) string {
	var script strings.Builder
	for line := range strings.Lines(block) {
		if typed, ok := strings.CutPrefix(line, "$ "); ok {
			// Status 3 comes with a finding, which the output shows.
			fmt.Fprintf(&script, "cat <<'END'\n%sEND\n%ss=$?; [ $s = 0 ] || [ $s = 3 ] || { cat *.log; exit $s; }\n", line, typed)
		}
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script.String())
	cmd.Dir, cmd.Env = dir, env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	return string(out)
}

// provide returns the environment in which a page's next steps find a tool.
func provide(t *testing.T, tool string, env []string) []string {
	switch tool {
	case "onnxruntime":
		modeltest.NeedEngine(t)
	case "cc":
		need.Command(t, "sh", "-c", `[ "$(uname)" = Linux ] && cc --version`)
	case "python":
		provide(t, "cc", env)
		need.Command(t, "python3", "-c", "import pip, pytest, sys; assert sys.version_info >= (3, 11)")
		venv := t.TempDir()
		must(t, exec.Command("python3", "-m", "venv", "--without-pip", "--system-site-packages", venv).Run())
		return append(env, "PATH="+filepath.Join(venv, "bin")+":"+os.Getenv("PATH"), "PIP_ROOT_USER_ACTION=ignore")
	default:
		t.Fatalf("no way to provide %s", tool)
	}
	return env
}
