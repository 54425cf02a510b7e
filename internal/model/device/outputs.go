package device

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// A NoStandIn is the error for an output that aclsh can neither compute nor honestly make up.
type NoStandIn struct{ What string }

func (e *NoStandIn) Error() string { return "aclsh does not support " + e.What }

// ChooseOutputs makes later executions write these bytes. Nil undoes it.
func (m *Model) ChooseOutputs(outputs [][]byte) error {
	if outputs != nil && len(outputs) != len(m.Outputs) {
		return failure(runtime.ErrInvalidParam, "", "the model %s has %s, and was given %s",
			m.Label, english.Count(len(m.Outputs), "output"), english.Count(len(outputs), "buffer"))
	}
	for i, data := range outputs {
		t, size := &m.Outputs[i], int64(len(data))
		fits := size == t.Size || !om.Fixed(t.Dims) && m.Dynamic && (t.Size == 0 || size < t.Size)
		for _, gear := range m.Gears.List {
			need, _ := om.Bytes(t.Type, gear.Outputs[i])
			fits = fits || size == need
		}
		if !fits {
			return failure(runtime.ErrInvalidParam, "", "%s is %s and takes %d bytes, but was given %d", role("output", i, t.Name), t.Shape(), t.Size, size)
		}
	}
	m.chosen = outputs
	return nil
}

// shapesWithoutSource settles the outputs' dims where no source will.
func (e *execution) shapesWithoutSource() error {
	for i, o := range e.outputs {
		t, open := &e.Model.Outputs[i], slices.IndexFunc(o.dims, func(d int64) bool { return d < 0 })
		if open < 0 {
			continue
		}
		// The length of chosen bytes tells one dimension.
		dims := slices.Clone(o.dims)
		dims[open] = 1
		if step, ok := om.Bytes(t.Type, dims); e.chosen != nil && ok && step > 0 && int64(len(e.chosen[i]))%step == 0 {
			dims[open] = int64(len(e.chosen[i])) / step
			e.setOutput(i, dims)
			continue
		}
		why := "the length of its chosen content does not tell it"
		if e.chosen == nil {
			why = fmt.Sprintf("%s; %s", e.StandIn.Cause, e.StandIn.Hint)
		}
		return &NoStandIn{fmt.Sprintf("a stand-in for %s of the model %s: its shape, %s, takes a run to learn, and %s",
			role("output", i, t.Name), e.Label, om.FormatDims(o.dims), why)}
	}
	return nil
}

// produce gives each output to receive. A stand-in has no Data.
func (e *execution) produce(inputs [][]byte, poll func() error, receive model.Receiver) error {
	given := e.chosen
	if given == nil {
		if given = e.Content(); e.Computes() {
			return e.compute(inputs, poll, receive)
		}
	}
	for i, data := range given {
		o := e.outputs[i]
		if e.chosen != nil && int64(len(data)) < o.need {
			return e.chosenTooShort(i)
		}
		if err := receive(i, model.Tensor{Dims: o.dims, Data: data[:min(int64(len(data)), o.need)]}); err != nil {
			return err
		}
	}
	return nil
}

func (e *execution) chosenTooShort(i int) error {
	return &bridge.Fault{
		Message: fmt.Sprintf("output %d of the model %s takes %d bytes this time, and only %d were chosen for it", i, e.Label, e.outputs[i].need, len(e.chosen[i])),
		Hint:    "give aclx.model_outputs the bytes of the largest shape that the test uses",
	}
}

func (e *execution) warnOfStandIns() {
	if e.StandIn != nil && e.chosen == nil && !e.warned {
		e.warned = true
		e.table.report(runtime.KindStandIn, e.StandIn.Hint, "the outputs of the model %s are zeros, not results: %s", e.Label, e.StandIn.Cause)
	}
}
