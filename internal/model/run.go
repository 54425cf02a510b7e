package model

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/om"
)

// A Tensor is an input or an output of one execution, in the model's own element type.
type Tensor struct {
	Dims []int64
	Data []byte
}

// A Failure is an execution that went wrong in the model, and was not stopped from outside.
type Failure struct{ Cause string }

func (f *Failure) Error() string { return f.Cause }

// A Receiver is given each output in turn, and must not keep its Data.
type Receiver func(output int, t Tensor) error

// Computes reports whether the model has a source and an engine to run it.
func (m *Model) Computes() bool { return m.session != nil }

// Content returns the declared content of each output of a model that does not compute. An item may be nil.
func (m *Model) Content() [][]byte { return m.content }

// InputSize returns the bytes that an input takes with these dims, or fails if they are too many.
func (m *Model) InputSize(input int, dims []int64) (int64, bool) {
	t := &m.Inputs[input]
	if t.AIPP != nil {
		return m.pictureSize(t, dims)
	}
	return om.Bytes(t.Type, dims)
}

// OutputDims returns the dims that an output of a dynamic-shape model is known
// to have with these inputs. One that takes a run to learn is -1.
func (m *Model) OutputDims(output int, inputs [][]int64) []int64 {
	t, joined := &m.Outputs[output], slices.Concat(inputs...)
	dims := slices.Clone(t.Dims)
	for axis, place := range t.Follows {
		if dims[axis] < 0 && place >= 0 && place < int64(len(joined)) {
			dims[axis] = joined[place]
		}
	}
	return dims
}

// Run computes the outputs of a model that Computes. It takes one tensor of the
// full size for each of m.Inputs. Its error is a *Failure, or that of poll or receive.
func (m *Model) Run(inputs []Tensor, poll func() error, receive Receiver) error {
	// The engine polls only during a long run, and a stream may hold many short ones.
	if err := poll(); err != nil {
		return err
	}
	feeds := make([]engine.Tensor, len(m.feeds))
	for i, f := range m.feeds {
		var err error
		if feeds[i], err = m.feed(f, inputs); err != nil {
			return &Failure{err.Error()}
		}
	}
	var outside error
	err := m.session.Run(feeds, m.results, func() error {
		outside = poll()
		return outside
	}, func(results []engine.Tensor) error {
		for i := 0; i < len(results) && outside == nil; i++ {
			from, _ := results[i].Elem.DType() // the engine has checked it
			outside = receive(i, Tensor{results[i].Dims, Convert(results[i].Data, from, m.Outputs[i].Type)})
		}
		return outside
	})
	if err != nil && outside == nil {
		return &Failure{err.Error()}
	}
	return err
}

// feed turns an input into what the source takes.
func (m *Model) feed(f feed, inputs []Tensor) (engine.Tensor, error) {
	t, in, from := &m.Inputs[f.input], inputs[f.input], m.Inputs[f.input].Type
	if t.AIPP != nil {
		var err error
		if in, from, err = m.preprocess(f, inputs); err != nil {
			return engine.Tensor{}, fmt.Errorf("the picture in %q: %w", t.Name, err)
		}
	}
	if f.Ranked && len(f.Dims) != len(in.Dims) {
		in.Dims = f.Sizes()
	}
	to, err := f.Elem.DType()
	return engine.Tensor{Name: f.Name, Elem: f.Elem, Dims: in.Dims, Data: Convert(in.Data, from, to)}, err
}
