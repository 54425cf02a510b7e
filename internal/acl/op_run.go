package acl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/operator"
	"github.com/aclsh/aclsh/runtime"
)

// This file queues a single operator.

// queueOperatorOn is queueOperator for handles of data buffers.
func (c *Call) queueOperatorOn(s *operator.Signature, inputs, outputs []Value) ([]operator.Desc, error) {
	if len(inputs) != len(s.Inputs) || len(outputs) != len(s.Outputs) {
		return nil, failure(runtime.ErrInvalidParam, "%s has %s and %s, but was given buffers for %d and %d", s.Type,
			english.Count(len(s.Inputs), "input"), english.Count(len(s.Outputs), "output"), len(inputs), len(outputs))
	}
	var buffers []dataBuffer
	for _, handle := range slices.Concat(inputs, outputs) {
		b, err := lookup[*dataBuffer](c, dataBufferType, handle.Word)
		if err != nil {
			return nil, err
		}
		buffers = append(buffers, *b)
	}
	return c.queueOperator(*s, buffers)
}

func descBytes(d operator.Desc) int {
	return int((&tensorDesc{dataType: d.Type, dims: d.Dims}).size())
}

// queueOperator queues s on the stream that is the last argument, and returns its
// outputs with their dims. The buffers are those of the inputs, then of the outputs.
func (c *Call) queueOperator(s operator.Signature, buffers []dataBuffer) ([]operator.Desc, error) {
	s.Inputs, s.Outputs = slices.Clone(s.Inputs), slices.Clone(s.Outputs)
	if err := c.settleInputs(s.Inputs, buffers); err != nil {
		return nil, err
	}
	kernel, err := s.Kernel()
	if err != nil {
		return nil, failure(runtime.ErrInvalidParam, "%v", err)
	}
	for i := range s.Outputs {
		out := &s.Outputs[i]
		if kernel != nil && !om.Fixed(out.Dims) {
			out.Dims = slices.Clone(kernel.Dims)
		}
		if !om.Fixed(out.Dims) {
			return nil, unsupported("a stand-in for output %d of %s: its shape, %s, takes a run to learn", i, s.Type, om.FormatDims(out.Dims))
		}
	}
	_, call := Split(cmp.Or(c.Func.Name, c.Func.CName))
	w := &bridge.Work{Call: call, Noun: "single operator", Label: s.Type, FaultCode: int(runtime.ErrKernelFault)}
	if w.Uses, err = c.operatorUses(&s, buffers); err != nil {
		return nil, err
	}
	w.Time, w.Func = c.operatorTime(w.Uses, kernel), runOperator(&s, kernel)
	if err := c.worker.Queue(w, c.word(len(c.In)-1)); err != nil {
		return nil, err
	}
	if kernel == nil && !slices.Contains(c.operators.standIns, s.Type) {
		c.operators.standIns = append(c.operators.standIns, s.Type)
		c.Report(runtime.KindStandIn, fmt.Sprintf("the outputs of the operator %s are zeros, not results", s.Type),
			"aclsh computes Add, Cast, ArgMax and GEMM in plain layouts; for others, run an ONNX model that holds the operator")
	}
	return s.Outputs, nil
}

// settleInputs reads those that lie on the host, which then count as constants.
func (c *Call) settleInputs(inputs []operator.Desc, buffers []dataBuffer) (err error) {
	for i := range inputs {
		in := &inputs[i]
		size := descBytes(*in)
		if !om.Fixed(in.Dims) {
			return failure(runtime.ErrInvalidParam, "input %d is %v, and a call needs its real dims", i, *in)
		}
		if _, ok := om.Bytes(dtype.Uint8, in.Dims); !ok {
			return failure(runtime.ErrInvalidParam, "input %d is %v, which is too large", i, *in)
		}
		if in.OnHost && in.Const == nil {
			if in.Const, err = c.memory.ReadHost(buffers[i].ptr, size); err != nil {
				return err
			}
		}
		if in.Const != nil && len(in.Const) < size {
			return failure(runtime.ErrInvalidParam, "input %d is %v, and its constant has %s", i, *in, english.Count(len(in.Const), "byte"))
		}
	}
	return nil
}

func (c *Call) operatorUses(s *operator.Signature, buffers []dataBuffer) (uses []bridge.Use, err error) {
	for i, d := range slices.Concat(s.Inputs, s.Outputs) {
		u := bridge.Use{Role: fmt.Sprint("input ", i), Ptr: buffers[i].ptr, Size: descBytes(d), Access: bridge.Read}
		switch {
		case i >= len(s.Inputs):
			u.Role, u.Access = fmt.Sprint("output ", i-len(s.Inputs)), bridge.Write
		case d.Const != nil:
			u.Size = 0
		case !s.Computed(): // it may not read all of it
			u.Access = bridge.ReadPadded
		case s.Type == "GEMM" && i == operator.GemmC && !c.gemmReadsC(s, buffers):
			u.Access = 0
		}
		if buffers[i].size < uint64(u.Size) {
			const hint = "take the size from get_tensor_desc_size"
			c.Report(runtime.KindOutOfBounds, fmt.Sprintf("the buffer of %s of %s has %s, and %v takes %d",
				u.Role, s.Type, english.Count(int64(buffers[i].size), "byte"), d, u.Size), hint)
			err = advise(failure(om.CodeParam, "the buffer of %s is too short", u.Role), hint)
		}
		uses = append(uses, u)
	}
	return uses, err
}

// gemmReadsC reports whether beta is other than 0 now. With a beta of 0, C need not have been written.
func (c *Call) gemmReadsC(s *operator.Signature, buffers []dataBuffer) bool {
	beta := s.Inputs[operator.GemmBeta]
	t, ok := dtype.FromACL(int64(beta.Type))
	if ok && beta.Const == nil {
		beta.Const = make([]byte, t.Size())
		ok = bridge.Of(c.sys).Inspector.Peek(beta.Const, buffers[operator.GemmBeta].ptr) == nil
	}
	return ok && len(beta.Const) >= t.Size() && operator.Number(t, beta.Const) != 0
}

// operatorTime is a kernel's: its start, and the longer of its arithmetic and its traffic.
func (c *Call) operatorTime(uses []bridge.Use, kernel *operator.Kernel) time.Duration {
	var traffic, arithmetic float64
	for _, u := range uses {
		traffic += float64(u.Size) / c.profile.Value(product.MemoryRate)
	}
	if kernel != nil {
		arithmetic = kernel.Operations / c.profile.Value(product.ComputeRate)
	}
	return time.Duration(c.profile.Value(product.KernelLatency)*1e3 + min(max(traffic, arithmetic), float64(time.Hour)))
}

func runOperator(s *operator.Signature, kernel *operator.Kernel) func([][]byte, func() error) error {
	return func(buffers [][]byte, poll func() error) error {
		inputs, outputs := slices.Clone(buffers[:len(s.Inputs)]), buffers[len(s.Inputs):]
		if kernel == nil || len(outputs[0]) == 0 {
			for _, out := range outputs {
				clear(out)
			}
			return nil
		}
		for i, in := range s.Inputs {
			if in.Const != nil {
				inputs[i] = in.Const[:descBytes(in)]
			}
		}
		result, err := kernel.Run(inputs, poll)
		if invalid, ok := errors.AsType[*operator.Invalid](err); ok {
			return &bridge.Fault{Message: s.Type + " " + invalid.Cause, Hint: "check the values of its inputs"}
		}
		copy(outputs[0], result)
		return err
	}
}
