package tests

import (
	"bufio"
	"os"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/interp"
)

// followModelsPage types the first commands of docs/models.md in a copy of the example, and returns the last one's result.
func followModelsPage(t *testing.T) (dir string, last result, want string) {
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../scripts/model")))
	for _, step := range strings.Split(codeBlock(t, "docs/models.md", "text"), "$ aclsh ")[1:] {
		if last.status != 0 || !strings.HasSuffix(last.stdout, want) {
			t.Fatalf("want %q, got %+v", want, last)
		}
		var line string
		line, want, _ = strings.Cut(step, "\n")
		last = run(t, dir, strings.Fields(line)...)
	}
	return dir, last, want
}

func TestModelExample(t *testing.T) {
	modeltest.NeedEngine(t)
	_, got, want := followModelsPage(t)
	right := regexp.MustCompile(`drew (\w+), saw (\w+)`).FindAllStringSubmatch(want, -1)
	for _, line := range right {
		if line[1] != line[2] {
			t.Errorf("the page shows a wrong answer: %s", line[0])
		}
	}
	if got != (result{stdout: want}) || len(right) != 6 {
		t.Errorf("got %+v", got)
	}
}

func TestModelExampleWithoutTheLibrary(t *testing.T) {
	t.Setenv("ACLSH_ONNXRUNTIME", "none")
	dir, got, _ := followModelsPage(t)
	if got.status != 0 || strings.Count(got.stderr, ": warning: ") != 1 || !strings.Contains(got.stderr, "stand-in: the outputs of the model stripes are zeros") {
		t.Errorf("got %+v", got)
	}
	twin := run(t, dir, "infer_bug.py")
	if twin.status != 3 || !regexp.MustCompile("error: race: a copy on `upload` writes .* a model execution that reads them").MatchString(twin.stderr) {
		t.Errorf("the twin gave %+v", twin)
	}
}

func TestALinkNamedATC(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "net.onnx"), modeltest.Affine(2).Bytes(), 0o666))
	cmd := command(t, dir, "--model", "net.onnx", "--framework", "5", "--output", "out/net", "--soc_version", "Ascend310")
	cmd.Args[0] = "atc" // as a shell does for a link
	out, err := cmd.CombinedOutput()
	if _, statErr := os.Stat(filepath.Join(dir, "out", "net.om")); err != nil || statErr != nil {
		t.Errorf("%v, %v\n%s", err, statErr, out)
	}
}

func TestAPairingIsAnnounced(t *testing.T) {
	modeltest.NeedEngine(t)
	got := run(t, makeModels(t), "-c", `acl.mdl.unload(acl.mdl.load_from_file("paired.om")[0])`)
	if !strings.HasPrefix(got.stderr, "aclsh: the results of paired.om are computed from paired.onnx, by ONNX Runtime ") {
		t.Errorf("got %+v", got)
	}
}

const endlessScript = `
model, _ = acl.mdl.load_from_file("endless.om")
ptr, _ = acl.rt.malloc(4, 0)
acl.rt.memset(ptr, 4, 0, 4)
data, _ = acl.mdl.add_dataset_buffer(acl.mdl.create_dataset(), acl.create_data_buffer(ptr, 4))
acl.mdl.execute_async(model, data, data, 0)
print("queued", flush=True)
acl.rt.synchronize_stream(0)
`

func TestAnExecutionCanBeStopped(t *testing.T) {
	modeltest.NeedEngine(t)
	dir := t.TempDir()
	modeltest.Convert(t, dir, "endless", modeltest.Endless())
	if got := run(t, dir, "--timeout", "500ms", "-c", endlessScript); got.status != 5 {
		t.Errorf("the timeout gave %+v", got)
	}
	if goruntime.GOOS == "windows" {
		return
	}
	cmd := command(t, dir, "-c", endlessScript)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	if status, err := exitStatus(cmd.Wait()); status != 130 {
		t.Errorf("Ctrl-C gave %d, %v", status, err)
	}
}

func TestModelsObeyDir(t *testing.T) {
	outside := makeModels(t)
	dir := filepath.Join(outside, "granted")
	must(t, os.Mkdir(dir, 0o777))
	must(t, os.Rename(filepath.Join(outside, "paired.om"), filepath.Join(dir, "paired.om")))
	for _, name := range []string{"affine.om", "paired.onnx"} {
		if err := os.Symlink(filepath.Join(outside, name), filepath.Join(dir, name)); err != nil {
			t.Skip("no links here")
		}
	}
	var log strings.Builder
	for dir, want := range map[string]string{dir: "[0, 145002, 145002, 145002]", "": "[145002, 145002, 145002, 145002]"} {
		in, err := interp.New(interp.Config{Dir: dir, Stderr: &log, Globals: map[string]any{"whole": filepath.Join(outside, "affine.om")}})
		must(t, err)
		got, err := in.Eval(t.Context(), `str([acl.mdl.load_from_file(p)[1] for p in ["paired.om", "../affine.om", "affine.om", whole]])`)
		if err != nil || got != want || log.Len() > 0 {
			t.Errorf("in %q: got %v, %v, and the pairing %q", dir, got, err, &log)
		}
		must(t, in.Close())
	}
}
