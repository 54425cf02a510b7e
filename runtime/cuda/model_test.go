package cuda_test

import (
	"os"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime"
)

// TestModelsRunThroughTheHost runs the example, whose uploads and executions are on two streams.
func TestModelsRunThroughTheHost(t *testing.T) {
	modeltest.NeedEngine(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../scripts/model")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	onEachMachine(t, func(t *testing.T, m machine) {
		m.run(t, "cpu", "make_model.py")
		err := atc.Run(strings.Fields("--framework=5 --model=stripes.onnx --output=stripes --input_shape=pictures:1,1,64,64 --soc_version=Ascend310"), modeltest.Env())
		if err != nil {
			t.Fatal(err)
		}
		want, got := m.run(t, "cpu", "infer.py"), m.run(t, "cuda", "infer.py")
		if got.stdout != want.stdout || got.stderr != "" || !strings.Contains(got.stdout, "drew vertical, saw vertical") {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
		if twin := m.run(t, "cuda", "infer_bug.py"); len(twin.findings) != 1 || twin.findings[0].Kind != "race" {
			t.Errorf("the twin gave %+v", twin)
		}
	})
}
