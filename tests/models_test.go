package tests

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/onnx"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime" // as cmd/aclsh does
)

// makeModels returns a folder with the models that need no ONNX Runtime to convert.
func makeModels(t *testing.T) string {
	dir, affine := t.TempDir(), modeltest.Affine
	modeltest.Convert(t, dir, "affine", affine(1, 32))
	modeltest.Convert(t, dir, "for310", affine(1, 32), "--soc_version=Ascend310")
	modeltest.Convert(t, dir, "batch", affine(-1, 32), "--input_shape=x:-1,32", "--dynamic_batch_size=1,2,4")
	modeltest.Convert(t, dir, "size", affine(1, 1, -1, -1), "--input_shape=x:1,1,-1,-1", "--dynamic_image_size=2,2;4,6")
	modeltest.Convert(t, dir, "dims", affine(-1, 5, -1), "--input_shape=x:-1,5,-1", "--dynamic_dims=1,2;3,4")
	modeltest.Convert(t, dir, "range", affine(-1, 4), "--input_shape=x:2~8,4")
	modeltest.Convert(t, dir, "open", affine(-1, 4), "--input_shape=x:-1,4")
	scores := filepath.Join(dir, "scores.bin")
	must(t, os.WriteFile(scores, onnx.Raw[float32](0.25, 0.75), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "paired.onnx"), affine(1, 3).Bytes(), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "misfit.onnx"), affine(1, 32).Bytes(), 0o666))
	for name, tensors := range map[string][2]string{
		"declared": {"x:fp32:1,32", "y:fp32:1,32"},
		"content":  {"x:fp32:1,2", "y:fp32:1,2=" + scores},
		"long":     {strings.Repeat("n", 200) + ":fp32:1", "y:fp32:1"},
		"unknown":  {"x:fp32:1,32", "y:fp32:-1,2"},
		"paired":   {"data:fp16:2,3", "Add_1:0:y:fp16:2,3"},
		"misfit":   {"x:fp32:1,8", "y:fp32:1,8"},
	} {
		must(t, atc.Declare(atc.Declaration{Path: filepath.Join(dir, name+".om"), Inputs: tensors[:1], Outputs: tensors[1:]}, modeltest.Env()))
	}
	return dir
}

// TestModelRules runs the cases that hold with or without ONNX Runtime, in the format of TestACL.
func TestModelRules(t *testing.T) {
	dir := makeModels(t)
	for _, file := range []string{"loading.py", "executing.py", "shapes.py"} {
		runModelCases(t, dir, file)
	}
}

func TestModelResults(t *testing.T) {
	modeltest.NeedEngine(t)
	dir := makeModels(t)
	modeltest.Convert(t, dir, "edges", modeltest.Affine(4), "--input_fp16_nodes=x", "--out_nodes=Mul_0:0", "--output_type=UINT8")
	modeltest.Convert(t, dir, "nonzero", modeltest.Unary("NonZero", modeltest.Floats("x", 4), dtype.Int64))
	pool := modeltest.Unary("MaxPool", modeltest.Floats("x", 1, 1, -1), dtype.Float32, onnx.Ints("kernel_shape", 2), onnx.Ints("strides", 2))
	modeltest.Convert(t, dir, "pool", pool, "--input_shape=x:1,1,-1")
	var gather onnx.Builder
	gather.Input(onnx.Tensor("index", dtype.Int32, 1))
	gather.Constant("table", dtype.Float32, []int64{2}, onnx.Raw[float32](1, 2))
	gather.Node("Gather", []string{"table", "index"}, "y")
	gather.Output(modeltest.Floats("y", 1))
	modeltest.Convert(t, dir, "gather", &gather)
	var vendors onnx.Builder
	vendors.Input(modeltest.Floats("x", 1, 32))
	vendors.Node("YoloPreDetection", []string{"x"}, "y")
	vendors.Output(modeltest.Floats("y", 1, 32))
	modeltest.Convert(t, dir, "vendors", &vendors)
	runModelCases(t, dir, "results.py")
}

func runModelCases(t *testing.T, models, file string) {
	runCasesWith(t, models, file, readCases(t, filepath.Join("models", file), "fixtures"))
}

// runCasesWith runs each of a file's cases in a copy of the folder of models.
func runCasesWith(t *testing.T, models, file string, cases map[string]string) {
	for _, title := range slices.Sorted(maps.Keys(cases)) {
		t.Run(file+"/"+title, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(models)))
			writeText(t, filepath.Join(dir, "fixtures.py"), readText(t, "models/fixtures.py"))
			if *exportTo != "" {
				exportCase(t, dir, file+" "+title, cases[title])
				return
			}
			_, flags, _ := strings.Cut(title, " | ")
			runCaseIn(t, dir, cases[title], strings.Fields(flags)...)
		})
	}
}
