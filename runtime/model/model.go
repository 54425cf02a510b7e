// Package model loads .om models on a runtime.System, and runs them.
//
//	m, err := model.Load(sys, "net.om")
//	defer m.Unload()
//	err = m.Execute(ctx, []model.Buffer{{Ptr: in, Size: inSize}}, []model.Buffer{{Ptr: out, Size: outSize}})
//
// The rules, codes and findings are those of acl.mdl, which docs/models.md describes.
// Results come from ONNX Runtime if the program imports package runtime/onnxruntime.
// Otherwise they are zeros, and a stand-in finding says so.
package model

import (
	"context"
	"errors"
	"os"
	"path"
	goruntime "runtime"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// A Model is a loaded model. Like its System, it serves one goroutine at a time.
type Model struct {
	sys    *runtime.System
	loaded *device.Model
}

// A Tensor describes an input or an output.
type Tensor struct {
	Name string
	Type runtime.DataType
	Dims []int64 // -1 marks one that a gear or the caller decides
	Size int     // in bytes, at most; 0 if there is no bound
}

// A Buffer is the device memory of an input or an output.
type Buffer struct {
	Ptr  runtime.Ptr
	Size int
	// Dims are given for each input of a dynamic-shape model. An execution sets those of the outputs.
	Dims []int64
}

// Load loads an .om file in the current context.
func Load(sys *runtime.System, path string) (*Model, error) {
	m := &Model{sys: sys}
	err := m.call(1, "model.Load", func() error {
		file, err := model.Files{Open: os.Open, Sources: bridge.Of(sys).Wiring.ModelSources()}.Read(path)
		if err != nil {
			return device.Coded(err)
		}
		defer file.Close()
		m.loaded, err = device.TableOf(sys).Load(file, device.Blocks{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// ID returns the number by which scripts on the same System know the model.
func (m *Model) ID() uint32 { return m.loaded.ID }

// Source returns the ONNX file that the results are computed from, or "" if they are not computed.
func (m *Model) Source() string { return m.loaded.ComputedFrom }

// Inputs describes the inputs. A model with gears has a last one that holds the gear.
func (m *Model) Inputs() []Tensor { return describe(m.loaded.Inputs) }

// Outputs describes the outputs.
func (m *Model) Outputs() []Tensor { return describe(m.loaded.Outputs) }

func describe(tensors []om.Tensor) (all []Tensor) {
	for _, t := range tensors {
		all = append(all, Tensor{t.Name, runtime.DataType(t.Type), slices.Clone(t.Dims), int(t.Size)})
	}
	return all
}

// SetGear writes a gear into the buffer of the input that holds it, at once. The
// values are a batch size, a height and a width, or the dims of all inputs joined.
func (m *Model) SetGear(buffer Buffer, values ...int64) error {
	return m.use("SetGear", func() error {
		_, err := m.loaded.SetGear(max(m.loaded.Gears.Kind, om.BatchGears), values, inside(buffer)[0])
		return err
	})
}

// Execute runs the model and waits for it, but for no stream. An output with
// neither Ptr nor Size gets device memory, which the caller must free.
func (m *Model) Execute(ctx context.Context, inputs, outputs []Buffer) error {
	return m.use("Execute", func() error {
		return m.execute(device.Request{Stop: func() error { return context.Cause(ctx) }}, inputs, outputs)
	})
}

// ExecuteAsync queues a run of the model.
func (m *Model) ExecuteAsync(inputs, outputs []Buffer, stream runtime.Stream) error {
	return m.use("ExecuteAsync", func() error { return m.execute(device.Request{Queued: true, Stream: stream}, inputs, outputs) })
}

// Unload releases the model at once, and waits for no execution.
func (m *Model) Unload() error {
	return m.use("Unload", func() error {
		m.loaded.Unload()
		return nil
	})
}

func inside(buffers ...Buffer) (all []device.Buffer) {
	for _, b := range buffers {
		all = append(all, device.Buffer{Ptr: uint64(b.Ptr), Size: uint64(max(b.Size, 0)), Dims: slices.Clone(b.Dims)})
	}
	return all
}

func (m *Model) execute(r device.Request, inputs, outputs []Buffer) error {
	r.Inputs, r.Outputs = inside(inputs...), inside(outputs...)
	err := m.loaded.Execute(r)
	for i, b := range r.Outputs {
		outputs[i] = Buffer{runtime.Ptr(b.Ptr), int(b.Size), slices.Clone(b.Dims)}
	}
	return err
}

// use is call for a method that needs the model to be loaded still.
func (m *Model) use(name string, f func() error) error {
	return m.call(2, name, func() error {
		if _, err := device.TableOf(m.sys).Find(m.ID()); err != nil {
			return err
		}
		return f()
	})
}

// call runs f so that findings point at the Go line that lies beyond this many frames of this package.
func (m *Model) call(frames int, name string, f func() error) error {
	doors := bridge.Of(m.sys)
	pc, file, line, _ := goruntime.Caller(1 + frames)
	at := doors.Wiring.Sites().InternIn(site.Go, 0, site.Frame{File: file, Line: line, Func: path.Base(goruntime.FuncForPC(pc).Name())})
	defer doors.Wiring.Enter(doors.Wiring.Enter(&bridge.Caller{Language: site.Go, Site: func() site.ID { return at }}))
	err := f()
	if _, ok := errors.AsType[*runtime.Error](err); ok {
		doors.Reporter.FailedCall(name, err, "")
	}
	return err
}
