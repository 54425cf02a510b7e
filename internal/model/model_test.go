package model_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string) *model.Model {
	t.Helper()
	f, err := model.Files{Open: os.Open}.Read(path)
	must(t, err)
	defer f.Close()
	m, err := f.Load()
	must(t, err)
	t.Cleanup(m.Close)
	return m
}

func run(t *testing.T, m *model.Model, input []byte) (output []byte) {
	t.Helper()
	must(t, m.Run([]model.Tensor{{m.Inputs[0].Dims, input}}, func() error { return nil }, func(_ int, out model.Tensor) error {
		output = bytes.Clone(out.Data)
		return nil
	}))
	return output
}

// lookup returns y = table[index], for a table of this many floats in the file data.bin.
func lookup(count int64) *onnx.Builder {
	b := new(onnx.Builder)
	b.Input(onnx.Tensor("index", dtype.Int64, 1))
	b.External("table", dtype.Float32, []int64{count}, "data.bin", 1, 4*count)
	b.Node("Gather", []string{"table", "index"}, "y")
	b.Output(modeltest.Floats("y", 1))
	return b
}

// The large table goes to the engine through the temporary folder, or through memory if there is none.
func TestExternalDataGoesIntoTheFile(t *testing.T) {
	modeltest.NeedEngine(t)
	temp := t.TempDir()
	dirs := []string{t.TempDir(), t.TempDir(), t.TempDir()}
	for i, c := range []struct {
		count int64
		temp  string
	}{{4, temp}, {9 << 20, temp}, {9 << 20, filepath.Join(temp, "absent")}} {
		t.Setenv("TMPDIR", c.temp)
		data := filepath.Join(dirs[i], "data.bin")
		must(t, os.WriteFile(data, append(make([]byte, 4*c.count-3), onnx.Raw[float32](7)...), 0o666))
		path := modeltest.Convert(t, dirs[i], "net", lookup(c.count))
		must(t, os.Remove(data))
		m := load(t, path)
		must(t, os.Truncate(path, 0))
		if got := run(t, m, onnx.Raw(c.count-1)); !slices.Equal(got, onnx.Raw[float32](7)) {
			t.Errorf("%d floats: got %v", c.count, got)
		}
		m.Close()
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%v is left in the temporary folder", left)
		}
	}
}

func TestWeightsThatOverlapAreRefused(t *testing.T) {
	modeltest.NeedEngine(t)
	const size = 1 << 16
	var b onnx.Builder
	for _, name := range []string{"a", "b", "c"} {
		b.External(name, dtype.Uint8, []int64{size}, onnx.WeightsFile, 0, size)
	}
	b.Output(onnx.Value{Name: "a"})
	var file bytes.Buffer
	payload := om.Payload{Graph: b.Bytes(), Weights: bytes.NewReader(make([]byte, size)), WeightsSize: size}
	must(t, om.Write(&file, &om.Model{Outputs: []om.Tensor{{Name: "a"}}}, payload))
	f, err := model.Files{}.InMemory(file.Bytes())
	must(t, err)
	if _, err := f.Load(); err == nil || !strings.Contains(err.Error(), "more than the whole file") {
		t.Errorf("got %v", err)
	}
}

func TestALinkDoesNotLeadOutOfTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "data.bin")
	must(t, os.WriteFile(outside, make([]byte, 17), 0o666))
	if err := os.Symlink(outside, filepath.Join(dir, "data.bin")); err != nil {
		t.Skip("no links here")
	}
	if _, err := modeltest.TryConvert(dir, "net", lookup(4)); err == nil || !strings.Contains(err.Error(), "escapes") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheLastNameOfARecordedSourceCounts(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "models")
	must(t, os.Mkdir(dir, 0o777))
	var file bytes.Buffer
	must(t, om.Write(&file, &om.Model{Command: "atc --model=../source.onnx --framework=5", Outputs: []om.Tensor{{Name: "y"}}}, om.Payload{}))
	must(t, os.WriteFile(filepath.Join(dir, "net.om"), file.Bytes(), 0o666))
	f, err := model.Files{Open: os.Open}.Read(filepath.Join(dir, "net.om"))
	must(t, err)
	defer f.Close()
	for _, step := range [][2]string{{"source.onnx", ""}, {"models/net.onnx", "net.onnx"}, {"models/source.onnx", "source.onnx"}} {
		must(t, os.WriteFile(filepath.Join(top, step[0]), nil, 0o666))
		if got, _ := f.FindSource(); strings.TrimPrefix(got, dir+string(filepath.Separator)) != step[1] {
			t.Errorf("with %s, the source is %q", step[0], got)
		}
	}
}

func TestARealFileIsPairedWithASource(t *testing.T) {
	real, err := os.ReadFile("../../../shared/models/vanillacnn.om")
	if err != nil {
		t.Skip("no real .om files beside the checkout")
	}
	modeltest.NeedEngine(t)
	// It has the real model's names, another batch, and one more node after the output.
	var b onnx.Builder
	b.Input(modeltest.Floats("data", 1, 3, 40, 40))
	b.Constant("w", dtype.Float32, []int64{4800, 10}, onnx.Raw(slices.Repeat([]float32{1}, 48000)...))
	b.Node("Flatten", []string{"data"}, "flat")
	b.Node("MatMul", []string{"flat", "w"}, "Dense2")
	b.Node("Neg", []string{"Dense2"}, "last")
	b.Output(modeltest.Floats("last", 1, 10))
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "net.om"), real, 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "net.onnx"), b.Bytes(), 0o666))
	m := load(t, filepath.Join(dir, "net.om"))
	if !strings.Contains(m.Pairing, "net.om are computed from "+filepath.Join(dir, "net.onnx")) {
		t.Fatalf("got %q, %v", m.Pairing, m.StandIn)
	}
	if got := run(t, m, onnx.Raw(slices.Repeat([]float32{1}, 4*4800)...)); !slices.Equal(got, onnx.Raw(slices.Repeat([]float32{4800}, 40)...)) {
		t.Errorf("got %v", got)
	}
}

func TestConvert(t *testing.T) {
	floats := onnx.Raw(-1.5, 2.75, 300, float32(math.NaN()))
	for _, c := range []struct {
		from, to dtype.Type
		in, want []byte
	}{
		{dtype.Float32, dtype.Uint8, floats, []byte{0, 2, 255, 0}},
		{dtype.Float32, dtype.Int32, floats, onnx.Raw[int32](-1, 2, 300, 0)},
		{dtype.Float32, dtype.Bool, onnx.Raw[float32](0, 0.5), []byte{0, 1}},
		{dtype.Float32, dtype.Float16, floats[:4], []byte{0x00, 0xBE}},
		{dtype.Float16, dtype.Float32, []byte{0x00, 0xBE}, floats[:4]},
		{dtype.Int8, dtype.Int64, []byte{0xFF}, onnx.Raw[int64](-1)},
		{dtype.Uint64, dtype.Float32, onnx.Raw[int64](math.MinInt64), onnx.Raw[float32](1 << 63)},
	} {
		if got := model.Convert(c.in, c.from, c.to); !slices.Equal(got, c.want) {
			t.Errorf("%v to %v: got %v, want %v", c.from, c.to, got, c.want)
		}
	}
}
