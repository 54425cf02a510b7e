package atc_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/onnx"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime"
)

// summary words the tensors of a model that was made without error, or else the error.
func summary(path string, err error) string {
	var f *model.File
	if err == nil {
		f, err = model.Files{Open: os.Open}.Read(path)
	}
	if err != nil {
		return err.Error()
	}
	defer f.Close()
	var words []string
	for _, t := range slices.Concat(f.Inputs, f.Outputs) {
		words = append(words, fmt.Sprint(t.Name, " ", t.Shape(), " ", t.Format, " ", t.Size))
	}
	return strings.Join(words, "; ")
}

type conversion struct {
	graph       *onnx.Builder
	flags, want string
}

func checkConversions(t *testing.T, cases []conversion) {
	for _, c := range cases {
		if got := summary(modeltest.TryConvert(t.TempDir(), "net", c.graph, strings.Fields(c.flags)...)); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.flags, got, c.want)
		}
	}
}

func TestFlagsWithoutAnEngine(t *testing.T) {
	t.Setenv("ACLSH_ONNXRUNTIME", "none")
	fixed, open := modeltest.Affine(1, 3, 2, 2), modeltest.Affine(-1, 3, -1, -1)
	text := new(onnx.Builder)
	text.Input(onnx.Value{Name: "s", Elem: 8})
	text.Output(onnx.Value{Name: "s", Elem: 8})
	checkConversions(t, []conversion{
		{fixed, "--log=error --precision_mode force_fp16 --op_select_implmode=high_precision", "x fp32 [1,3,2,2] NCHW 48; Add_1:0:y fp32 [1,3,2,2] ND 48"},
		{fixed, "--input_format= NHWC --input_fp16_nodes=x --output_type=Add_1:0:FP16", "x fp16 [1,3,2,2] NHWC 24; Add_1:0:y fp16 [1,3,2,2] ND 24"},
		{open, `--input_shape="x:2,3,4,5;"`, "Add_1:0:y fp32 [2,3,4,5] ND 480"},
		{open, "--input_shape_range=x:[1~2,3,4,5]", "x fp32 [-1,3,4,5] NCHW 480; Add_1:0:y fp32 [-1,3,4,5] ND 480"},
		{open, "--input_shape=x:1,3,-1,-1 --dynamic_image_size=2,2;1,8", "x fp32 [1,3,-1,-1] NCHW 96; ascend_mbatch_shape_data int32 [2] ND 8; Add_1:0:y fp32 [1,3,-1,-1] ND 96"},

		{open, "", `give it, as in --input_shape="x:1,3,1,1"`},
		{fixed, "--input_shape=x:4,3,2,2", "takes a run to learn, and ACLSH_ONNXRUNTIME is none"},
		{fixed, "--input_shape=data:1,3,2,2", `no input "data"; its inputs are ["x"]`},
		{fixed, "--input_shape=x:1,3", "cannot have 2 dimensions"},
		{fixed, "--input_shape=x:1,3,a,2", `"a" is not a size`},
		{open, "--input_shape=x:8~1,3,2,2", `"8~1" is not a size`},
		{open, "--input_shape=x:2000000000,3,2000000000,2", "too large"},
		{fixed, "--input_format=CHW", "none of NCHW"},
		{fixed, "--out_nodes=Conv_9:0", "neither node:port nor a tensor"},
		{fixed, "--output_type=HALF", "not a type"},
		{fixed, "--output_type=Mul_0:0:FP16", "not among the outputs"},
		{fixed, "--dynamic_batch_size=1,2", "no input has a dimension of -1"},
		{open, "--input_shape=x:-1,3,2,2 --dynamic_batch_size=1", "from 2 to 100 gears"},
		{open, "--input_shape=x:-1,3,2,2 --dynamic_batch_size=1,0", "is no gear"},
		{open, "--input_shape=x:-1,3,2,2 --dynamic_batch_size=2,2", "given twice"},
		{open, "--input_shape=x:1,3,-1,2 --dynamic_batch_size=1,2", "only its first dimension"},
		{open, "--input_shape=x:-1,3,2,2 --dynamic_batch_size=1,2 --dynamic_dims=1;2", "cannot be used together"},
		{open, "--input_shape=x:-1,3,-1,2 --dynamic_dims=1,2;3", "2 numbers above 0"},
		{fixed, "--inputshape=x:1", "unknown flag --inputshape"},
		{fixed, "--log=error stray", `"stray" is not a flag`},
		{fixed, "--soc_version=Ascend", "names no Ascend chip"},
		{fixed, "--framework=3", "TensorFlow model. Convert it to ONNX"},
		{text, "", `the input "s" holds strings`},
	})
}

func TestShapesFromTheEngine(t *testing.T) {
	modeltest.NeedEngine(t)
	pool := modeltest.Unary("MaxPool", modeltest.Floats("x", 1, 1, -1), dtype.Float32, onnx.Ints("kernel_shape", 2), onnx.Ints("strides", 2))
	nonZero := modeltest.Unary("NonZero", modeltest.Floats("x", -1), dtype.Int64)
	custom := modeltest.Affine(2)
	custom.Node("VendorsOwn", []string{"y"}, "boxes")
	custom.Output(modeltest.Floats("boxes", 2))
	divide := new(onnx.Builder)
	divide.Input(onnx.Tensor("x", dtype.Int64, -1))
	divide.Node("Concat", []string{"x", "x"}, "twice", onnx.Int("axis", 0))
	divide.Node("Mod", []string{"twice", "twice"}, "y")
	divide.Output(onnx.Tensor("y", dtype.Int64, -1))
	batchBuiltIn := new(onnx.Builder)
	batchBuiltIn.Input(modeltest.Floats("x", 1, 2))
	batchBuiltIn.Constant("shape", dtype.Int64, []int64{2}, onnx.Raw[int64](2, 1))
	batchBuiltIn.Node("Reshape", []string{"x", "shape"}, "y")
	batchBuiltIn.Output(modeltest.Floats("y", 2, 1))
	checkConversions(t, []conversion{
		{batchBuiltIn, "--input_shape=x:4,2", "a trial run with inputs of [4,2] failed"},
		{modeltest.Affine(1, 2), "--input_shape=x:1~3,2", "Add_1:0:y fp32 [-1,2] ND 24"},
		{modeltest.Affine(1, 2), "--input_shape=x:4,2", "Add_1:0:y fp32 [4,2] ND 32"},
		{modeltest.Affine(1, 2), "--out_nodes=y;doubled", "Add_1:0:y fp32 [1,2] ND 8; Mul_0:0:doubled fp32 [1,2] ND 8"},
		{pool, "--input_shape=x:1,1,-1 --dynamic_dims=4;10", "MaxPool_0:0:y fp32 [1,1,-1] ND 20"},
		{pool, "--input_shape=x:1,1,2~12", "MaxPool_0:0:y fp32 [1,1,-1] ND 24"},
		{divide, "--input_shape=x:-1 --dynamic_batch_size=1,3", "y int64 [-1] ND 48"},
		{nonZero, "--input_shape=x:4", "NonZero_0:0:y int64 [1,-1] ND 0"},
		{nonZero, "--input_shape=x:-1 --dynamic_batch_size=1,2", "depends on the data"},
		{custom, "", "VendorsOwn"},
		{custom, "--out_nodes=Add_1:0", "Add_1:0:y fp32 [2] ND 8"},
	})
}

func TestDeclare(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	npy := func(header string, data []byte) []byte {
		return slices.Concat([]byte("\x93NUMPY\x01\x00"), []byte{byte(len(header)), 0}, []byte(header), data)
	}
	for name, content := range map[string][]byte{
		"raw.bin":     onnx.Raw[float32](1, 2),
		"ints.npy":    npy("{'descr': '<i8', 'fortran_order': False, 'shape': (2,), }\n", onnx.Raw[int64](1, 2)),
		"fortran.npy": npy("{'descr': '<f4', 'fortran_order': True, 'shape': (2,), }\n", onnx.Raw[float32](1, 2)),
		"big.npy":     npy("{'descr': '>f4', 'fortran_order': False, 'shape': (2,), }\n", onnx.Raw[float32](1, 2)),
		"short.npy":   npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }\n", nil)[:20],
	} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(dir, "net.om")
	declare := func(outputs ...string) string {
		return summary(path, atc.Declare(atc.Declaration{Path: path, Inputs: []string{"in:0:float16:1~4,2"}, Outputs: outputs}, modeltest.Env()))
	}
	for output, want := range map[string]string{
		"y:fp32:-1,3": "in:0 fp16 [-1,2] ND 16; y fp32 [-1,3] ND 48", "y:bool:": "y bool [] ND 1", "y:int8:2,1~9": "y int8 [2,-1] ND 18",
		"y:1,2": "write NAME:TYPE:DIMS", "y:real:1": "none of the types", "y:fp32:3=raw.bin": "gives 8 bytes, and fp32 [3] takes 12",
		"y:fp32:-1=raw.bin": "needs fixed dims", "y:fp32:2=absent": "absent", "y:fp32:2=fortran.npy": "Fortran order",
		"y:fp32:2=big.npy": "little-endian", "y:fp32:2=short.npy": "cut short",
	} {
		if got := declare(output); !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", output, got, want)
		}
	}
	if got := declare("y:fp32:1", "y:fp32:1"); !strings.Contains(got, "is taken") {
		t.Errorf("a repeated name gave %s", got)
	}
	declare("a:fp32:2=raw.bin", "b:fp32:2", "c:fp32:2=ints.npy")
	f, err := model.Files{Open: os.Open}.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	m, err := f.Load()
	if want := onnx.Raw[float32](1, 2); err != nil || !slices.EqualFunc(m.Content(), [][]byte{want, nil, want}, slices.Equal) || m.StandIn == nil {
		t.Errorf("got %v, %v", m, err)
	}
}
