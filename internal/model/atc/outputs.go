package atc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

func (c *conversion) outputs() error {
	declared, err := c.chooseOutputs()
	if err != nil {
		return fmt.Errorf("--out_nodes: %w", err)
	}
	for _, v := range declared {
		node, port := v.Name, 0 // an input or a constant is its own node
		if i, p := c.source.Producer(v.Name); i >= 0 {
			node, port = c.source.NodeName(i), p
		}
		c.model.Outputs = append(c.model.Outputs, om.Tensor{Name: fmt.Sprintf("%s:%d:%s", node, port, v.Name), Format: om.ND})
	}
	shapes, err := c.findShapes(declared)
	if err != nil {
		return fmt.Errorf("%s: %w", c.flags["model"], err)
	}
	for i, s := range shapes {
		if c.model.Outputs[i].Type, err = s.elem.DType(); err != nil {
			return fmt.Errorf("%s: the output %q %w", c.flags["model"], declared[i].Name, err)
		}
	}
	if err := c.setOutputTypes(); err != nil {
		return fmt.Errorf("--output_type: %w", err)
	}
	for i, s := range shapes {
		if err := s.apply(c.model, i); err != nil {
			return err
		}
	}
	return nil
}

// chooseOutputs returns what the source declares of each tensor that will be an output.
func (c *conversion) chooseOutputs() (outputs []onnx.Value, err error) {
	if c.flags["out_nodes"] == "" {
		return c.source.Outputs, nil
	}
	for _, item := range items(c.flags["out_nodes"], ";") {
		tensor, found := model.NodeOutput(c.source.Model, item)
		if node, _ := c.source.Producer(item); !found && node >= 0 {
			tensor, found = item, true
		}
		switch {
		case !found:
			return nil, fmt.Errorf("%q is neither node:port nor a tensor of the model, whose last node is %s",
				item, c.lastNode())
		case slices.ContainsFunc(outputs, func(v onnx.Value) bool { return v.Name == tensor }):
			return nil, fmt.Errorf("%q is given twice", item)
		}
		outputs = append(outputs, c.source.Declared(tensor))
	}
	if outputs == nil {
		return nil, fmt.Errorf("%q names no output", c.flags["out_nodes"])
	}
	return outputs, nil
}

func (c *conversion) lastNode() string {
	if len(c.source.Nodes) == 0 {
		return "missing"
	}
	return fmt.Sprintf("%q", c.source.NodeName(len(c.source.Nodes)-1))
}

// setOutputTypes applies "FP16", or a list of "node:port:FP16".
func (c *conversion) setOutputTypes() error {
	for _, item := range items(c.flags["output_type"], ";") {
		node, name, named := cutLast(item)
		typ, known := dtype.Named(strings.ToLower(name))
		if !known {
			return fmt.Errorf("%q is not a type such as FP32, FP16, UINT8 or INT8", name)
		}
		found := false
		for i := range c.model.Outputs {
			// One type for the whole model leaves indices and masks alone.
			if t := &c.model.Outputs[i]; named && strings.HasPrefix(t.Name, node+":") || !named && t.Type.IsFloat() {
				t.Type, found = typ, true
			}
		}
		if named && !found {
			return fmt.Errorf("%q is not among the outputs", node)
		}
	}
	return nil
}
