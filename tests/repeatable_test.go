package tests

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"
)

// unruly has threads, races, a parallel kernel and leaks: all that could vary.
const unruly = `
import threading
def ramp(i, v):
    v[i] = i
def work():
    acl.rt.set_device(0)
    stream, _ = acl.rt.create_stream()
    aclx.launch(ramp, N, [aclx.view(dev, ACL_INT32, N)], stream)
    print(stream, aclx.read(dev, ACL_INT32, 4), acl.rt.synchronize_stream(stream), aclx.now())
N = 1 << 18
dev, _ = acl.rt.malloc(4 * N, 0)
for _ in range(4):
    threading.Thread(target=work).start()
`

func TestOutputIsTheSameOnEveryRun(t *testing.T) {
	t.Parallel()
	dir, first := t.TempDir(), ""
	writeText(t, filepath.Join(dir, "demo.py"), unruly)
	for i := range 100 {
		cmd := command(t, dir, "--profile", "--trace", "t.json", "--report", "r.json", "demo.py")
		cmd.Env = append(cmd.Environ(), fmt.Sprint("GOMAXPROCS=", 1+i%8))
		out, err := cmd.CombinedOutput()
		if status, _ := exitStatus(err); status != 3 {
			t.Fatalf("%v\n%s", err, out)
		}
		got := string(out) + readText(t, filepath.Join(dir, "t.json")) + readText(t, filepath.Join(dir, "r.json"))
		if i == 0 {
			first = got
		} else if got != first {
			t.Fatalf("run %d gave\n%s\nand the first\n%s", i, got, first)
		}
	}
}

func TestTimelineOfNoTasks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	got := run(t, dir, "--profile", "--trace", "t.json", "-c", "pass")
	if trace := readText(t, filepath.Join(dir, "t.json")); got.status != 0 || !json.Valid([]byte(trace)) {
		t.Errorf("%+v\n%s", got, trace)
	}
}
