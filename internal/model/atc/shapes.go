package atc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

// An output's shape is taken from the first of these that settles it: the
// engine's inference, a trial run on zeros, and what the source declares. A
// trial says nothing of a shape that depends on the data.

// largestTrial bounds the inputs of a trial run.
const largestTrial = 2 << 30

// A shape is what is known of one output.
type shape struct {
	elem    onnx.Elem
	ranked  bool
	dims    []int64
	follows []int64   // see om.Tensor
	tried   [][]int64 // the dims in each of the cases, if a trial ran
}

// newShape reads a shape whose symbols may stand for places among the inputs' dims.
func newShape(v onnx.Value, places map[string]int64, inputs []int64) shape {
	s := shape{elem: v.Elem, ranked: v.Ranked}
	for _, d := range v.Dims {
		place, known := places[d.Symbol]
		if !known || d.Size >= 0 {
			place = -1
		} else if d.Size = inputs[place]; d.Size >= 0 {
			place = -1
		}
		s.dims, s.follows = append(s.dims, d.Size), append(s.follows, place)
	}
	return s
}

// settled reports whether the inputs' dims are enough to tell the output's.
func (s *shape) settled() bool {
	for axis, d := range s.dims {
		if d < 0 && s.follows[axis] < 0 {
			return false
		}
	}
	return s.ranked
}

// findShapes gives the source its new interface, and returns the shape of each output.
func (c *conversion) findShapes(declared []onnx.Value) ([]shape, error) {
	var inputs, outputs []onnx.Value
	var joined []int64
	places := map[string]int64{}
	for i, t := range c.model.Inputs {
		old := c.source.Inputs[i]
		v := onnx.Value{Name: old.Name, Elem: old.Elem, Ranked: true}
		for axis, d := range t.Dims {
			symbol := fmt.Sprintf("aclsh_dim_%d", len(joined))
			if places[symbol] = int64(len(joined)); old.Ranked && old.Dims[axis].Symbol != "" {
				places[old.Dims[axis].Symbol] = int64(len(joined))
			}
			v.Dims, joined = append(v.Dims, onnx.Dim{Size: d, Symbol: symbol}), append(joined, d)
		}
		inputs = append(inputs, v)
	}
	shapes := make([]shape, len(declared))
	for i, v := range declared {
		outputs = append(outputs, onnx.Value{Name: v.Name, Elem: v.Elem})
		if shapes[i] = newShape(v, places, joined); c.reshaped {
			shapes[i] = shape{elem: v.Elem}
		}
	}
	c.source.SetInterface(inputs, outputs)

	e, err := engine.Open()
	if absent, ok := errors.AsType[*engine.Absent](err); ok {
		return shapes, c.withoutEngine(shapes, absent)
	} else if err != nil {
		return nil, err
	}
	session, err := model.NewSession(e, c.source.Model)
	if lacks, ok := errors.AsType[*model.LacksOperator](err); ok {
		return shapes, c.withoutEngine(shapes, &lacks.Absent)
	} else if err != nil {
		return nil, err
	}
	defer session.Close()
	inferred, err := session.Outputs()
	if err != nil || len(inferred) != len(shapes) {
		return nil, errors.Join(err, errors.New("its outputs cannot be listed"))
	}
	byData := c.source.ShapedByData()
	var open []int
	for i, v := range inferred {
		if _, err := v.Elem.DType(); err != nil {
			return nil, fmt.Errorf("the output %q %w", declared[i].Name, err)
		}
		s, fallback := newShape(v, places, joined), shapes[i]
		switch depends := byData[declared[i].Name]; {
		case s.settled() && (depends || !c.reshaped): // inference does not notice a size that a Reshape still has built in
		case depends && (fallback.settled() || fallback.ranked && !s.ranked):
			s = fallback
		case !depends || !s.ranked:
			open = append(open, i)
		}
		shapes[i], shapes[i].elem = s, v.Elem
	}
	return shapes, c.try(session, shapes, open, byData)
}

func (c *conversion) withoutEngine(shapes []shape, absent *engine.Absent) error {
	byData := c.source.ShapedByData()
	for i, s := range shapes {
		name := c.source.Outputs[i].Name
		if s.elem == 0 || !s.settled() && (!s.ranked || !c.model.Dynamic && !byData[name]) {
			return fmt.Errorf("the shape of the output %q takes a run to learn, and %s; %s", name, absent.Cause, absent.Hint)
		}
	}
	c.Note("%s, so the outputs' shapes are the ones that the file declares", absent.Cause)
	return nil
}

// try runs the model on zeros in each case, to learn the shapes of the open outputs.
func (c *conversion) try(session engine.Session, shapes []shape, open []int, byData map[string]bool) error {
	if len(open) == 0 {
		return nil
	}
	var names []string
	for _, i := range open {
		names = append(names, c.source.Outputs[i].Name)
	}
	for _, inputs := range inputCases(c.model) {
		bounded := om.Fixed(slices.Concat(inputs...))
		if !bounded && !slices.ContainsFunc(open, func(i int) bool { return !shapes[i].ranked }) {
			return nil // a trial could only tell the rank
		}
		zeros, err := c.zeros(inputs)
		if err != nil {
			return err
		}
		learn := func(results []engine.Tensor) error {
			for n, i := range open {
				shapes[i].learn(results[n].Dims, bounded && !byData[names[n]], !c.model.Dynamic)
			}
			return nil
		}
		if err = session.Run(zeros, names, c.Poll, learn); err != nil && c.Poll() == nil {
			err = session.Run(ones(zeros), names, c.Poll, learn) // an input may be a divisor
		}
		if err != nil {
			return fmt.Errorf("a trial run with inputs of %s failed: %w", om.FormatDims(slices.Concat(inputs...)), err)
		}
	}
	return nil
}

// zeros returns inputs for a trial. An open dimension gets a size that most models can take.
func (c *conversion) zeros(inputs [][]int64) (tensors []engine.Tensor, err error) {
	for i, v := range c.source.Inputs {
		dims := slices.Clone(inputs[i])
		for axis, d := range dims {
			if d >= 0 {
				continue
			}
			usual := int64(64)
			if axis == 0 { // the batch
				usual = 1
			}
			dims[axis] = max(c.model.Inputs[i].Ranges[axis].Min, usual)
		}
		typ, _ := v.Elem.DType() // inputs has checked it
		size, ok := om.Bytes(typ, dims)
		if !ok || size > largestTrial {
			return nil, fmt.Errorf("the outputs' shapes take a trial run to learn, and %q is too large for one", v.Name)
		}
		tensors = append(tensors, engine.Tensor{Name: v.Name, Elem: v.Elem, Dims: dims, Data: make([]byte, size)})
	}
	return tensors, nil
}

// ones sets the lowest byte of each element to 1.
func ones(zeros []engine.Tensor) []engine.Tensor {
	for _, t := range zeros {
		typ, _ := t.Elem.DType() // inputs has checked it
		for i := 0; i < len(t.Data); i += typ.Size() {
			t.Data[i] = 1
		}
	}
	return zeros
}

// learn takes in the dims of one trial. Unless they are reliable, only their number counts.
// If the trials cover every case, a dimension on which they agree is fixed.
func (s *shape) learn(dims []int64, reliable, everyCase bool) {
	if !s.ranked || len(dims) != len(s.dims) {
		s.ranked, s.dims, s.follows = true, slices.Repeat([]int64{-1}, len(dims)), slices.Repeat([]int64{-1}, len(dims))
	}
	if !reliable {
		return
	}
	s.tried = append(s.tried, slices.Clone(dims))
	for axis := 0; axis < len(dims) && everyCase; axis++ {
		s.dims[axis] = dims[axis]
		if slices.ContainsFunc(s.tried, func(other []int64) bool { return len(other) != len(dims) || other[axis] != dims[axis] }) {
			s.dims[axis] = -1
		}
	}
}

// apply sets the dims and the size of an output whose type is final.
func (s *shape) apply(m *om.Model, output int) error {
	t := &m.Outputs[output]
	t.Dims, t.Follows = s.dims, s.follows
	if len(t.Dims) > om.MaxDims {
		return fmt.Errorf("%q has over %d dimensions", t.Name, om.MaxDims)
	}
	for n, inputs := range inputCases(m) {
		dims := (&model.Model{Model: m}).OutputDims(output, inputs)
		if n < len(s.tried) {
			dims = s.tried[n]
		}
		if err := grow(t, dims); err != nil {
			return err
		}
		if m.Gears.Kind == om.NoGears {
			m.Dynamic = m.Dynamic || !om.Fixed(t.Dims)
		} else if m.Gears.List[n].Outputs = append(m.Gears.List[n].Outputs, dims); !om.Fixed(dims) {
			return fmt.Errorf("the shape of %q depends on the data, which a model with gears cannot have", t.Name)
		}
	}
	return nil
}
