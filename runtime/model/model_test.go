package model_test

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/model/modeltest"
	"github.com/aclsh/aclsh/internal/model/onnx"
	"github.com/aclsh/aclsh/runtime"
	"github.com/aclsh/aclsh/runtime/model"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, graph *onnx.Builder, flags ...string) (*runtime.System, *model.Model) {
	t.Helper()
	sys := must(runtime.New(runtime.Config{}))
	t.Cleanup(func() { must(0, sys.Close()) })
	return sys, must(model.Load(sys, modeltest.Convert(t, t.TempDir(), "net", graph, flags...)))
}

func upload(sys *runtime.System, values ...float32) model.Buffer {
	ptr := must(sys.Malloc(4 * len(values)))
	must(0, sys.Write(ptr, onnx.Raw(values...)))
	return model.Buffer{Ptr: ptr, Size: 4 * len(values)}
}

func download(sys *runtime.System, b model.Buffer) []byte {
	data := make([]byte, b.Size)
	must(0, sys.Read(data, b.Ptr))
	return data
}

func TestAModelRunsUnderAGear(t *testing.T) {
	modeltest.NeedEngine(t)
	sys, m := load(t, modeltest.Affine(-1, 2), "--input_shape=x:-1,2", "--dynamic_batch_size=1,2")
	if want := []model.Tensor{{"Add_1:0:y", runtime.Float32, []int64{-1, 2}, 16}}; !reflect.DeepEqual(m.Outputs(), want) || m.Source() != "net.onnx" {
		t.Errorf("got %v from %q", m.Outputs(), m.Source())
	}
	inputs, outputs := []model.Buffer{upload(sys, 3, 4), upload(sys, 0)}, make([]model.Buffer, 1)
	must(0, m.SetGear(inputs[1], 1))
	must(0, m.Execute(t.Context(), inputs, outputs))
	if got := download(sys, outputs[0]); !slices.Equal(got, onnx.Raw[float32](7, 9)) || !slices.Equal(outputs[0].Dims, []int64{1, 2}) || len(sys.Findings()) > 0 {
		t.Errorf("got %v in %v, and %v", got, outputs[0], sys.Findings())
	}
}

func TestFindingsPointAtTheGoProgram(t *testing.T) {
	t.Setenv("ACLSH_ONNXRUNTIME", "none")
	sys, m := load(t, modeltest.Affine(2))
	inputs, outputs := []model.Buffer{upload(sys, 1, 2)}, []model.Buffer{upload(sys, 5, 5)}
	must(0, m.ExecuteAsync(inputs, outputs, 0))
	must(0, m.Unload())
	if err := m.Unload(); !errors.Is(err, runtime.Code(145003)) {
		t.Errorf("the second Unload gave %v", err)
	}
	if _, err := model.Load(sys, "missing.om"); !errors.Is(err, runtime.Code(145002)) {
		t.Errorf("a missing file gave %v", err)
	}
	var kinds []runtime.Kind
	for _, f := range sys.Findings() {
		if kinds = append(kinds, f.Kind); filepath.Base(f.File) != "model_test.go" {
			t.Errorf("%s is at %s", f.Kind, f.File)
		}
	}
	want := []runtime.Kind{runtime.KindStandIn, runtime.KindFreeInFlight, runtime.KindFailedCall, runtime.KindFailedCall}
	if !slices.Equal(kinds, want) || m.Source() != "" {
		t.Errorf("got %v, from %q", kinds, m.Source())
	}
}

func TestAContextStopsAnExecution(t *testing.T) {
	modeltest.NeedEngine(t)
	sys, m := load(t, modeltest.Endless())
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if err := m.Execute(ctx, []model.Buffer{upload(sys, 1)}, []model.Buffer{upload(sys, 0)}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAShortExecutionHeedsAContextThatHasEnded(t *testing.T) {
	modeltest.NeedEngine(t)
	sys, m := load(t, modeltest.Affine(1))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := m.Execute(ctx, []model.Buffer{upload(sys, 1)}, []model.Buffer{upload(sys, 0)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALeakedModelNamesTheGoMethod(t *testing.T) {
	t.Setenv("ACLSH_ONNXRUNTIME", "none")
	sys, m := load(t, modeltest.Affine(2))
	if want := []model.Tensor{{"x", runtime.Float32, []int64{2}, 8}}; !reflect.DeepEqual(m.Inputs(), want) {
		t.Errorf("the inputs are %v", m.Inputs())
	}
	must(0, sys.Close())
	const want = "call Unload on it when it is no longer needed"
	if found := sys.Findings(); len(found) != 1 || found[0].Kind != runtime.KindLeak || found[0].Hint != want {
		t.Errorf("got %v", found)
	}
}
