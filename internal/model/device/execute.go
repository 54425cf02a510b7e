package device

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// A Request is one execution, as the program asks for it.
type Request struct {
	Inputs, Outputs []Buffer
	// Gear holds the values that were last set through these inputs, if any.
	Gear []int64
	// Queued puts the execution on Stream. Otherwise it is done at once.
	Queued bool
	Stream runtime.Stream
	// Doubt, if set, looks at the inputs as the execution starts, and may return a warning.
	Doubt func(inputs [][]byte) *bridge.Fault
	// Stop, if set, is asked now and then, and its error ends the execution.
	Stop func() error
}

// A mode says which of the two calls runs a model.
type mode int

const (
	blocking mode = iota + 1
	queued
)

func (m mode) call() string {
	return [...]string{blocking: "mdl.execute", queued: "mdl.execute_async"}[m]
}

const (
	// slack is how short a buffer may be before the vendor's own check refuses it.
	slack = 64
	// mostPadding bounds what is made up for the end of a short input.
	mostPadding = 256 << 20
)

// An execution is a Request that is being checked, and then the state of its work.
type execution struct {
	*Model
	Request
	mode            mode
	inputs, outputs []operand
	// unsureOfGear means that the gear will be known only when the work runs.
	unsureOfGear bool
	gearSeen     []int64 // what the gear's buffer held at the call
	chosen       [][]byte
}

// An operand is an input or an output of one execution.
type operand struct {
	dims   []int64
	need   int64 // the bytes that the tensor takes
	access bridge.Access
}

// Execute runs the model, or queues it. It sets the Dims of r.Outputs, and
// gives device memory to an output that has neither address nor size.
func (m *Model) Execute(r Request) error {
	e := &execution{Model: m, Request: r, mode: blocking, chosen: m.chosen}
	if r.Queued {
		e.mode = queued
	}
	if _, err := m.table.sys.CurrentContext(); err != nil {
		return err
	}
	if err := e.checkCounts(); err != nil {
		return err
	}
	if m.mode != 0 && m.mode != e.mode && !m.Dynamic {
		return failure(errExecutor, "keep to one of the two calls, or load the model twice",
			"the model %s has run through %s, and a card does not let it change", m.Label, strings.TrimPrefix(m.mode.call(), "mdl."))
	}
	m.checkContext("executed")
	if err := e.shape(); err != nil {
		return err
	}
	for i := range m.Inputs {
		if m.ParamsInput(&m.Inputs[i]) >= 0 { // dynamic AIPP reads only as much as its parameters say
			e.inputs[i].need = int64(min(uint64(e.inputs[i].need), max(r.Inputs[i].Size, 1)))
		}
	}
	// Only a gear that has been set lifts the vendor's check of sizes.
	refuses := r.Gear == nil || m.Gears.Kind == om.NoGears
	if err := e.checkSizes("input", m.Inputs, r.Inputs, e.inputs, refuses); err != nil {
		return err
	}
	if slices.ContainsFunc(e.outputs, func(o operand) bool { return !om.Fixed(o.dims) }) && m.Dynamic {
		return e.runToLearnShapes()
	}
	if err := e.prepareOutputs(refuses); err != nil {
		return err
	}
	w := e.work(slices.Concat(e.uses("input", m.Inputs, r.Inputs, e.inputs), e.uses("output", m.Outputs, r.Outputs, e.outputs)), e.run)
	if r.Doubt != nil {
		var doubt *bridge.Fault
		w.Doubt = func() *bridge.Fault { return doubt }
		w.Func = func(bytes [][]byte, poll func() error) error {
			doubt = r.Doubt(bytes)
			return e.run(bytes, poll)
		}
	}
	if err := e.submit(w); err != nil {
		return err
	}
	m.mode = e.mode
	e.warnOfStandIns()
	return nil
}

// submit queues w or does it at once, as the request says.
func (e *execution) submit(w *bridge.Work) error {
	if e.Queued {
		return e.table.doors.Worker.Queue(w, uint64(e.Stream))
	}
	return e.table.doors.Worker.Run(w)
}

func (e *execution) checkCounts() error {
	code, hint := errExecutor, "add one buffer for each, in order"
	if e.Dynamic && len(e.Request.Inputs) < len(e.Model.Inputs) {
		code = runtime.ErrInvalidParam
	}
	if have, want := len(e.Request.Inputs), e.Model.Inputs; have != len(want) {
		if have < len(want) && want[have].Added() {
			hint = fmt.Sprintf("atc added the input %s, which needs a buffer like any other", want[have].Name)
		}
		return failure(code, hint, "the model %s has %s, and was given %s", e.Label, english.Count(len(want), "input"), english.Count(have, "buffer"))
	}
	if have, want := len(e.Request.Outputs), len(e.Model.Outputs); have != want {
		return failure(code, hint, "the model %s has %s, and was given %s", e.Label, english.Count(want, "output"), english.Count(have, "buffer"))
	}
	return nil
}

// shape works out the dims and the size of each operand.
func (e *execution) shape() error {
	for _, t := range e.Model.Inputs {
		in := operand{t.Dims, t.Size, bridge.Read}
		if t.AIPP != nil { // a picture need not fill its buffer
			in.access = bridge.ReadPadded
		}
		e.inputs = append(e.inputs, in)
	}
	for _, t := range e.Model.Outputs {
		e.outputs = append(e.outputs, operand{t.Dims, t.Size, bridge.Write})
	}
	switch {
	case e.Gears.Kind != om.NoGears:
		e.sizeForGear()
	case e.Dynamic:
		return e.takeShapes()
	}
	return nil
}

// checkSizes reports each short buffer, and fails as a card does if refuses is set.
func (e *execution) checkSizes(side string, tensors []om.Tensor, buffers []Buffer, operands []operand, refuses bool) (err error) {
	for i, o := range operands {
		size, t := buffers[i].Size, om.Tensor{Type: tensors[i].Type, Dims: o.dims}
		if size >= uint64(o.need) {
			continue
		}
		hint := fmt.Sprintf("take the size from get_%s_size_by_index", side)
		if e.Dynamic {
			hint = "give the buffer room for the largest shape that the program uses"
		}
		verdict := "a card does not notice, and goes past its end"
		if refuses && size+slack < uint64(o.need) {
			verdict = "a card refuses it"
			err = failure(errExecutor, hint, "the buffer of %s %d is too short", side, i)
		}
		e.table.report(runtime.KindOutOfBounds, hint, "the buffer of %s has %s, and %s takes %d; %s",
			role(side, i, tensors[i].Name), english.Count(int64(size), "byte"), t.Shape(), o.need, verdict)
	}
	return err
}

func role(side string, index int, name string) string {
	return fmt.Sprintf("%s %d (%s)", side, index, name)
}

// prepareOutputs checks the outputs' buffers, once their shapes are known, and allocates the empty ones.
func (e *execution) prepareOutputs(refuses bool) error {
	buffers := slices.Clone(e.Request.Outputs)
	var empty []int
	for i, b := range buffers {
		if b.Ptr == 0 && b.Size == 0 && !e.Queued && e.outputs[i].need > 0 {
			empty, buffers[i].Size = append(empty, i), uint64(e.outputs[i].need)
		}
	}
	if err := e.checkSizes("output", e.Model.Outputs, buffers, e.outputs, refuses); err != nil {
		return err
	}
	for _, i := range empty {
		ptr, err := e.table.sys.Malloc(int(buffers[i].Size))
		if err != nil {
			return err
		}
		e.Request.Outputs[i] = Buffer{Ptr: uint64(ptr), Size: buffers[i].Size}
	}
	for i, o := range e.outputs {
		e.Request.Outputs[i].Dims = o.dims
	}
	return nil
}

// uses stops at the end of a short buffer, which has had its finding.
func (e *execution) uses(side string, tensors []om.Tensor, buffers []Buffer, operands []operand) []bridge.Use {
	uses := make([]bridge.Use, len(operands))
	for i, o := range operands {
		size := int(min(buffers[i].Size, uint64(o.need)))
		uses[i] = bridge.Use{Role: role(side, i, tensors[i].Name), Ptr: buffers[i].Ptr, Size: size, Access: o.access}
		// The first dimension of a vector or a matrix may be anything, unless it has batch gears.
		if o.access == bridge.Read && len(o.dims) > 0 && o.dims[0] > 1 && !e.Dynamic && (len(o.dims) > 2 || tensors[i].Dims[0] < 0) {
			uses[i].Item = int(o.need / o.dims[0])
		}
	}
	return uses
}

func (e *execution) work(uses []bridge.Use, run func([][]byte, func() error) error) *bridge.Work {
	var bytes int64
	for _, u := range uses {
		bytes += int64(u.Size)
	}
	return &bridge.Work{
		Call: e.mode.call(), Noun: "model execution", Label: e.Label,
		Uses:  append(uses, e.blockUses(bridge.Read)...),
		Holds: []bridge.Hold{{Object: e.object, Access: bridge.Write}},
		Time:  e.duration(bytes), Declared: e.Time > 0,
		FaultCode: int(errFault), Func: run,
	}
}

// run is the work of an execution whose output shapes were known beforehand.
func (e *execution) run(bytes [][]byte, poll func() error) error {
	if err := e.settleGear(bytes); err != nil {
		return err
	}
	outputs := bytes[len(e.inputs):]
	return e.produce(bytes, poll, func(i int, t model.Tensor) error {
		if o := e.outputs[i]; int64(len(t.Data)) != o.need && !sameCount(t.Dims, o.dims) {
			return &bridge.Fault{
				Message: fmt.Sprintf("the source of %s gave %s the shape %s, where the model has %s",
					e.Label, role("output", i, e.Model.Outputs[i].Name), om.FormatDims(t.Dims), om.FormatDims(o.dims)),
				Hint: "if the shape depends on the data, the ONNX file must not declare it as fixed",
			}
		}
		out := outputs[i][:min(int64(len(outputs[i])), e.outputs[i].need)]
		clear(out[copy(out, t.Data):])
		return nil
	})
}

// sameCount reports whether two shapes have as many elements.
func sameCount(a, b []int64) bool {
	sizeA, _ := om.Bytes(dtype.Float32, a)
	sizeB, _ := om.Bytes(dtype.Float32, b)
	return sizeA == sizeB
}

// compute runs the model's source on the bytes of the inputs.
func (e *execution) compute(bytes [][]byte, poll func() error, receive model.Receiver) error {
	inputs := make([]model.Tensor, len(e.inputs))
	for i, o := range e.inputs {
		data := bytes[i][:min(int64(len(bytes[i])), o.need)]
		if missing := o.need - int64(len(data)); missing > mostPadding {
			return &bridge.Fault{Message: fmt.Sprintf("the model %s reads far past the end of input %d", e.Label, i)}
		} else if missing > 0 {
			data = slices.Concat(data, make([]byte, missing))
		}
		inputs[i] = model.Tensor{Dims: o.dims, Data: data}
	}
	stop := poll
	if e.Stop != nil {
		stop = func() error { return cmp.Or(e.Stop(), poll()) }
	}
	err := e.Run(inputs, stop, receive)
	if failed, ok := errors.AsType[*model.Failure](err); ok {
		return &bridge.Fault{Message: fmt.Sprintf("the model %s failed: %s", e.Label, failed.Cause), Hint: "check the inputs' values and shapes"}
	}
	return err
}
