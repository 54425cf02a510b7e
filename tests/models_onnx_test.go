package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/need"
)

// TestONNXSuite sends the onnx package's test models through atc and acl.mdl, and
// wants the very bits that ONNX Runtime's Python package gives.
func TestONNXSuite(t *testing.T) {
	modeltest.NeedEngine(t)
	need.Command(t, "python3", "-c", "import onnx, onnxruntime")
	t.Parallel()
	listing, err := exec.Command("python3", "models/onnx_cases.py").Output()
	must(t, err)
	var cases []struct {
		Name, Path string
		Inputs     []struct {
			Name string
			Dims []int64
		}
	}
	must(t, json.Unmarshal(listing, &cases))
	if len(cases) < 300 {
		t.Fatalf("only %d cases", len(cases))
	}
	dir := t.TempDir()
	for _, c := range cases {
		var shapes []string
		for _, in := range c.Inputs {
			shapes = append(shapes, in.Name+":"+strings.Trim(om.FormatDims(in.Dims), "[]"))
		}
		args := []string{
			"--framework=5", "--model", c.Path, "--output", filepath.Join(dir, c.Name),
			"--soc_version=Ascend910B3", "--input_shape=" + strings.Join(shapes, ";"),
		}
		if err := atc.Run(args, modeltest.Env()); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
	writeText(t, filepath.Join(dir, "cases.json"), string(listing))
	writeText(t, filepath.Join(dir, "checks.py"), readText(t, "acl/checks.py"))
	writeText(t, filepath.Join(dir, "run.py"), readText(t, "models/onnx_run.py"))
	cmd := command(t, dir, "run.py")
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1") // as on the other side, since threads change the order of sums
	got, err := cmd.CombinedOutput()
	var equal, refused int
	_, scanErr := fmt.Sscanf(string(got), "%d equal, %d refused\n", &equal, &refused)
	if err != nil || scanErr != nil || equal+refused != len(cases) || refused > len(cases)/100 {
		t.Errorf("of %d models: %v", len(cases), err)
	}
	t.Logf("%s", got)
}
