package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

// pair gives a source the model's interface, as the compiler's flags once did.
func (m *Model) pair(graph *onnx.Model) error {
	if err := m.matchInputs(graph); err != nil {
		return err
	}
	var inputs, outputs []onnx.Value
	for i := range m.feeds {
		f := &m.feeds[i]
		if err := m.fitInput(f); err != nil {
			return err
		}
		inputs = append(inputs, f.Value)
	}
	for i, t := range m.Outputs {
		name := findOutput(graph, t.Name)
		switch {
		case name == "" && len(graph.Outputs) != len(m.Outputs):
			return fmt.Errorf("it has no tensor for the output %q", t.Name)
		case name == "":
			name = graph.Outputs[i].Name
		}
		if slices.Contains(m.results, name) {
			return fmt.Errorf("two outputs would both be its tensor %q", name)
		}
		if strings.Contains(t.Format.String(), "C0") || strings.HasPrefix(t.Format.String(), "FRACTAL") {
			return fmt.Errorf("the output %q is in the card's own layout, %s", t.Name, t.Format)
		}
		m.results = append(m.results, name)
		outputs = append(outputs, onnx.Value{Name: name, Elem: graph.Declared(name).Elem})
	}
	graph.SetInterface(inputs, outputs)
	return nil
}

// matchInputs joins inputs by name if all have a namesake, and else by position.
func (m *Model) matchInputs(graph *onnx.Model) error {
	var own []int
	for i := range m.Inputs {
		if !m.Inputs[i].Added() {
			own = append(own, i)
		}
	}
	if len(own) != len(graph.Inputs) {
		return fmt.Errorf("it has %s, and the model has %d", english.Count(len(graph.Inputs), "input"), len(own))
	}
	byName := !slices.ContainsFunc(graph.Inputs, func(v onnx.Value) bool { return m.InputIndex(v.Name) < 0 })
	for i, v := range graph.Inputs {
		if _, err := v.Elem.DType(); err != nil {
			return fmt.Errorf("its input %q %w", v.Name, err)
		}
		if byName {
			own[i] = m.InputIndex(v.Name)
		}
		m.feeds = append(m.feeds, feed{own[i], v})
	}
	return nil
}

// fitInput gives the source's input the model's dims, if the two can be the same tensor.
func (m *Model) fitInput(f *feed) error {
	t, sizes := &m.Inputs[f.input], f.Sizes()
	if t.AIPP != nil {
		// The model's dims are the picture's. Only the batch carries over.
		if len(f.Dims) > 0 && len(t.Dims) > 0 {
			f.Dims[0] = onnx.Dim{Size: t.Dims[0]}
		}
		return nil
	}
	if f.Ranked && len(sizes) != len(t.Dims) && sameElements(sizes, t.Dims) {
		return nil // the compiler pads dims with ones
	}
	fits := !f.Ranked || len(sizes) == len(t.Dims)
	// A batch is often overridden. Other dims are only if the command says so.
	for axis := 1; fits && axis < len(sizes) && !strings.Contains(m.Command, "input_shape"); axis++ {
		fits = sizes[axis] < 0 || t.Dims[axis] < 0 || sizes[axis] == t.Dims[axis]
	}
	if !fits {
		return fmt.Errorf("its input %q is %s, and the model's %q is %s", f.Name, om.FormatDims(sizes), t.Name, om.FormatDims(t.Dims))
	}
	f.Ranked, f.Dims = true, onnx.Tensor("", t.Type, t.Dims...).Dims
	return nil
}

// sameElements reports whether two known shapes differ only by dimensions of 1.
func sameElements(a, b []int64) bool {
	significant := func(dims []int64) []int64 {
		return slices.DeleteFunc(slices.Clone(dims), func(d int64) bool { return d == 1 })
	}
	return om.Fixed(a) && slices.Equal(significant(a), significant(b))
}

// findOutput returns the tensor that an output stands for, or "". Its name
// is "node:port:tensor", "node:port" or the tensor's own.
func findOutput(graph *onnx.Model, name string) string {
	parts := strings.SplitN(name, ":", 3)
	for _, tensor := range []string{name, parts[len(parts)-1]} {
		if node, _ := graph.Producer(tensor); node >= 0 && (tensor == name || len(parts) == 3) {
			return tensor
		}
	}
	tensor, _ := NodeOutput(graph, name)
	return tensor
}

// NodeOutput returns the tensor that "node:port" stands for.
func NodeOutput(graph *onnx.Model, name string) (string, bool) {
	colon := strings.LastIndexByte(name, ':')
	port, err := strconv.Atoi(name[colon+1:])
	for i, n := range graph.Nodes {
		if err == nil && colon >= 0 && graph.NodeName(i) == name[:colon] && port >= 0 && port < len(n.Outputs) {
			return n.Outputs[port], n.Outputs[port] != ""
		}
	}
	return "", false
}

// checkInferred compares the outputs with what the engine can tell of them before any run.
func (m *Model) checkInferred() error {
	inferred, err := m.session.Outputs()
	for i, v := range inferred[:min(len(inferred), len(m.Outputs))] {
		t := &m.Outputs[i]
		if sizes := v.Sizes(); v.Ranked && om.Fixed(sizes) && om.Fixed(t.Dims) && !sameElements(sizes, t.Dims) {
			return fmt.Errorf("its output %q is %s, and the model's %q is %s", m.results[i], om.FormatDims(sizes), t.Name, om.FormatDims(t.Dims))
		}
	}
	return err
}
