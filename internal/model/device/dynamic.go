package device

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// takeShapes sizes the operands of a dynamic-shape model. An output's dims may stay unknown.
func (e *execution) takeShapes() error {
	var all [][]int64
	for i := range e.inputs {
		t, dims := &e.Model.Inputs[i], e.Request.Inputs[i].Dims
		if dims == nil || t.Added() {
			dims = t.Dims
		}
		if !om.Fixed(dims) {
			return failure(runtime.ErrInvalidParam, "call set_dataset_tensor_desc for each input before the execution",
				"%s of the model %s has a dynamic shape, and was given no fixed dims", role("input", i, t.Name), e.Label)
		}
		size, ok := e.InputSize(i, dims)
		if why := misfit(t, dims); why != "" || !ok {
			return failure(runtime.ErrInvalidParam, "", "%s of the model %s cannot be %s%s", role("input", i, t.Name), e.Label, om.FormatDims(dims), why)
		}
		e.inputs[i].dims, e.inputs[i].need, all = dims, size, append(all, dims)
	}
	for i := range e.outputs {
		e.setOutput(i, e.OutputDims(i, all))
	}
	if e.chosen != nil || !e.Computes() {
		return e.shapesWithoutSource()
	}
	if e.Queued && !e.ShapedByData && slices.ContainsFunc(e.outputs, func(o operand) bool { return !om.Fixed(o.dims) }) {
		e.probe(fmt.Sprint(all))
	}
	return nil
}

func (e *execution) setOutput(i int, dims []int64) {
	e.outputs[i].dims = dims
	e.outputs[i].need, _ = om.Bytes(e.Model.Outputs[i].Type, dims)
}

// misfit says why an input cannot have these dims, or returns "".
func misfit(t *om.Tensor, dims []int64) string {
	if len(dims) != len(t.Dims) {
		return ": it is " + om.FormatDims(t.Dims)
	}
	for axis, d := range dims {
		r := om.Range{Min: max(t.Dims[axis], 0), Max: t.Dims[axis]}
		if t.Ranges != nil && t.Dims[axis] < 0 {
			r = t.Ranges[axis]
		}
		switch {
		case r.Min == r.Max && d != r.Min:
			return fmt.Sprintf(": dimension %d must be %d", axis, r.Min)
		case r.Max < 0 && d < r.Min:
			return fmt.Sprintf(": dimension %d must be %d or more", axis, r.Min)
		case r.Max >= 0 && (d < r.Min || d > r.Max):
			return fmt.Sprintf(": dimension %d must be from %d to %d", axis, r.Min, r.Max)
		}
	}
	return ""
}

// probe learns the outputs' dims from a run on zeros, once for each set of input
// shapes. A card infers them at the call, so that the execution can stay queued.
func (e *execution) probe(key string) {
	const remembered = 1024
	if e.probed[key] == nil {
		zeros, all := make([][]byte, len(e.inputs)), make([][]int64, len(e.outputs))
		err := e.compute(zeros, e.table.doors.Wiring.Scheduler().Interrupted, func(i int, t model.Tensor) error {
			all[i] = t.Dims
			return nil
		})
		if err != nil {
			return // the real inputs will tell
		}
		if e.probed == nil || len(e.probed) >= remembered {
			e.probed = map[string][][]int64{}
		}
		e.probed[key] = all
	}
	for i, dims := range e.probed[key] {
		e.setOutput(i, dims)
	}
}

// runToLearnShapes executes a model whose output shapes only the real inputs can
// tell. A card too waits for the stream then. The results are held aside until
// the outputs' buffers have been checked or allocated.
func (e *execution) runToLearnShapes() error {
	results := make([][]byte, len(e.outputs))
	err := e.submit(e.work(e.uses("input", e.Model.Inputs, e.Request.Inputs, e.inputs), func(inputs [][]byte, poll func() error) error {
		return e.compute(inputs, poll, func(i int, t model.Tensor) error {
			e.setOutput(i, t.Dims)
			results[i] = bytes.Clone(t.Data)
			return nil
		})
	}))
	if err == nil && e.Queued {
		err = e.table.sys.SynchronizeStream(e.Stream)
	}
	if err == nil {
		err = e.prepareOutputs(true)
	}
	if err != nil {
		return err
	}
	store := e.work(e.uses("output", e.Model.Outputs, e.Request.Outputs, e.outputs), func(outputs [][]byte, _ func() error) error {
		for i, result := range results {
			copy(outputs[i], result)
		}
		return nil
	})
	store.Time, store.Label = 0, e.Label+" outputs"
	return e.submit(store)
}
