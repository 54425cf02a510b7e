// Package modeltest makes small models for tests, and skips the tests that need
// ONNX Runtime where there is none.
package modeltest

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/onnx"
	"github.com/aclsh/aclsh/internal/need"
)

// NeedEngine skips a test without ONNX Runtime, or fails it in CI. The test must
// import package runtime/onnxruntime.
func NeedEngine(t testing.TB) {
	t.Helper()
	_, err := engine.Open()
	need.Thing(t, "ONNX Runtime", err)
}

// Env returns an environment for atc that writes plain files and says nothing.
func Env() atc.Env {
	return atc.Env{
		Create: func(path string, content func(io.Writer) error) error {
			file, err := os.Create(path)
			if err != nil {
				return err
			}
			defer file.Close() //nolint:errcheck // a test would miss the bytes
			return content(file)
		},
		Note: func(string, ...any) {},
		Poll: func() error { return nil },
	}
}

// Convert writes a graph as dir/name.onnx and converts it with these flags. It returns the .om's path.
func Convert(t testing.TB, dir, name string, graph *onnx.Builder, flags ...string) string {
	t.Helper()
	path, err := TryConvert(dir, name, graph, flags...)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// TryConvert is Convert for a conversion that may fail.
func TryConvert(dir, name string, graph *onnx.Builder, flags ...string) (string, error) {
	stem := filepath.Join(dir, name)
	if err := os.WriteFile(stem+".onnx", graph.Bytes(), 0o666); err != nil {
		return "", err
	}
	args := []string{"--model", stem + ".onnx", "--output", stem, "--framework=5", "--soc_version=Ascend910B3"}
	return stem + ".om", atc.Run(append(args, flags...), Env())
}

// Floats returns a float32 tensor in which each dimension of -1 has a symbol of its own.
func Floats(name string, sizes ...int64) onnx.Value {
	v := onnx.Tensor(name, dtype.Float32, sizes...)
	for axis := range v.Dims {
		if v.Dims[axis].Size < 0 {
			v.Dims[axis].Symbol = string(rune('a' + axis))
		}
	}
	return v
}

// Affine returns y = 2x + 1, through a tensor named "doubled".
func Affine(sizes ...int64) *onnx.Builder {
	b := new(onnx.Builder)
	b.Input(Floats("x", sizes...))
	b.Constant("two", dtype.Float32, nil, onnx.Raw[float32](2))
	b.Constant("one", dtype.Float32, nil, onnx.Raw[float32](1))
	b.Node("Mul", []string{"x", "two"}, "doubled")
	b.Node("Add", []string{"doubled", "one"}, "y")
	b.Output(Floats("y", sizes...))
	return b
}

// Unary returns y = op(x), with no shape declared for y.
func Unary(op string, input onnx.Value, output dtype.Type, attrs ...onnx.Attr) *onnx.Builder {
	b := new(onnx.Builder)
	b.Input(input)
	b.Node(op, []string{input.Name}, "y", attrs...)
	b.Output(onnx.Value{Name: "y", Elem: onnx.ElemOf(output)})
	return b
}

// Endless returns a model that takes a float and never ends.
func Endless() *onnx.Builder {
	var body, b onnx.Builder
	for _, v := range []onnx.Value{onnx.Tensor("i", dtype.Int64), onnx.Tensor("more", dtype.Bool), Floats("sum", 1)} {
		body.Input(v)
	}
	body.Node("Identity", []string{"more"}, "still")
	body.Node("Add", []string{"sum", "x"}, "next")
	body.Output(onnx.Tensor("still", dtype.Bool))
	body.Output(Floats("next", 1))
	b.Input(Floats("x", 1))
	b.Constant("true", dtype.Bool, nil, []byte{1})
	b.Node("Loop", []string{"", "true", "x"}, "y", onnx.Subgraph("body", &body))
	b.Output(Floats("y", 1))
	return &b
}
