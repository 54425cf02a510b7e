package atc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

const maxGears = 100

func (c *conversion) inputs() error {
	format := om.FormatNamed(cmp.Or(c.flags["input_format"], "NCHW"))
	if format == om.Undefined {
		return fmt.Errorf("--input_format=%s is none of NCHW, NHWC, ND, NCDHW and NDHWC", c.flags["input_format"])
	}
	for _, v := range c.source.Inputs {
		typ, err := v.Elem.DType()
		if err != nil {
			return fmt.Errorf("%s: the input %q %w", c.flags["model"], v.Name, err)
		}
		t := om.Tensor{Name: v.Name, Type: typ, Format: format, Dims: v.Sizes()}
		if t.Added() {
			return fmt.Errorf("%s: the name of the input %q is reserved", c.flags["model"], v.Name)
		}
		c.model.Inputs = append(c.model.Inputs, t)
	}
	var shaped []string
	for _, flag := range []string{"input_shape", "input_shape_range"} {
		for _, item := range items(c.flags[flag], ";") {
			name, err := c.setShape(item)
			if err != nil {
				return fmt.Errorf("--%s: %w", flag, err)
			}
			shaped = append(shaped, name)
		}
	}
	c.model.OrderGears(shaped)
	for i, v := range c.source.Inputs {
		t := &c.model.Inputs[i]
		if !slices.Contains(shaped, v.Name) && (!v.Ranked || !om.Fixed(t.Dims)) {
			return fmt.Errorf("%s does not fix the shape of the input %q; give it, as in --input_shape=%q",
				c.flags["model"], v.Name, v.Name+":"+strings.ReplaceAll(strings.Trim(om.FormatDims(t.Dims), "[]"), "-1", "1"))
		}
		if c.flags["input_format"] == "" && len(t.Dims) != 4 {
			t.Format = om.ND
		}
	}
	for _, name := range items(c.flags["input_fp16_nodes"], ";") {
		i, err := c.input(name)
		if err != nil {
			return fmt.Errorf("--input_fp16_nodes: %w", err)
		}
		c.model.Inputs[i].Type = dtype.Float16
	}
	return nil
}

func (c *conversion) input(name string) (int, error) {
	var names []string
	for i, t := range c.model.Inputs {
		if names = append(names, t.Name); t.Name == name {
			return i, nil
		}
	}
	return 0, fmt.Errorf("the model has no input %q; its inputs are %q", name, names)
}

// setShape applies one "name:dims".
func (c *conversion) setShape(item string) (name string, err error) {
	name, list, found := cutLast(item)
	if !found {
		return "", fmt.Errorf("%q is not of the form name:1,3,224,224", item)
	}
	i, err := c.input(name)
	if err != nil {
		return "", err
	}
	t, declared := &c.model.Inputs[i], c.source.Inputs[i]
	if t.Dims, t.Ranges, err = parseDims(list); err != nil {
		return "", err
	}
	if declared.Ranked && len(declared.Dims) != len(t.Dims) {
		return "", fmt.Errorf("the model's %q is %s, so it cannot have %s", name, om.FormatDims(declared.Sizes()), english.Count(len(t.Dims), "dimension"))
	}
	for axis, d := range declared.Dims {
		c.reshaped = c.reshaped || d.Size >= 0 && d.Size != t.Dims[axis]
	}
	return name, nil
}

// parseDims reads "1,-1,2~8". It returns ranges only if a dimension is dynamic.
func parseDims(list string) (dims []int64, ranges []om.Range, err error) {
	for _, word := range items(strings.Trim(list, "[]"), ",") {
		low, high, isRange := strings.Cut(word, "~")
		least, lowErr := strconv.ParseInt(strings.TrimSpace(low), 10, 32)
		most, highErr := strconv.ParseInt(strings.TrimSpace(high), 10, 32)
		switch {
		case lowErr != nil || least < -1 || isRange && (highErr != nil || least < 0 || most < least && most != -1):
			return nil, nil, fmt.Errorf("%q is not a size, -1, or a range such as 1~8", word)
		case isRange && least != most:
			dims, ranges = append(dims, -1), append(ranges, om.Range{Min: least, Max: most})
		default:
			dims, ranges = append(dims, least), append(ranges, om.Range{Min: max(least, 0), Max: least})
		}
	}
	if len(dims) > om.MaxDims {
		return nil, nil, fmt.Errorf("a tensor has at most %d dimensions", om.MaxDims)
	}
	if om.Fixed(dims) {
		ranges = nil
	}
	return dims, ranges, nil
}

func (c *conversion) gears() error {
	m, flag := c.model, ""
	for kind, name := range []string{om.BatchGears: "dynamic_batch_size", om.SizeGears: "dynamic_image_size", om.DimsGears: "dynamic_dims"} {
		if c.flags[name] == "" {
			continue
		}
		if flag != "" {
			return fmt.Errorf("--%s and --%s cannot be used together", flag, name)
		}
		m.Gears.Kind, flag = om.GearKind(kind), name
	}
	if flag == "" {
		m.Gears.Order = nil
		m.Dynamic = slices.ContainsFunc(m.Inputs, func(t om.Tensor) bool { return !om.Fixed(t.Dims) })
		return nil
	}
	if err := c.listGears(c.flags[flag]); err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	return nil
}

func (c *conversion) listGears(list string) error {
	m := c.model
	width, err := c.gearWidth()
	if err != nil {
		return err
	}
	if m.Gears.Kind == om.BatchGears {
		list = strings.ReplaceAll(list, ",", ";")
	}
	for _, item := range items(list, ";") {
		values, _, err := parseDims(item)
		switch {
		case err != nil || len(values) != width || slices.Min(values) < 1:
			return fmt.Errorf("%q is no gear, which is %s above 0", item, english.Count(width, "number"))
		case m.Gears.Find(values) >= 0:
			return fmt.Errorf("the gear %s is given twice", item)
		}
		m.Gears.List = append(m.Gears.List, om.Gear{Values: values})
	}
	if n := len(m.Gears.List); n < 2 || n > maxGears {
		return fmt.Errorf("a model has from 2 to %d gears, not %d", maxGears, n)
	}
	return nil
}

// gearWidth returns the number of values in a gear, which the -1s of --input_shape must agree with.
func (c *conversion) gearWidth() (width int, err error) {
	for i := range c.model.Inputs {
		t, open := &c.model.Inputs[i], 0
		for axis, r := range t.Ranges {
			if t.Dims[axis] < 0 {
				if open++; r != (om.Range{Max: -1}) {
					return 0, fmt.Errorf("%q has a range, and gears need -1", t.Name)
				}
			}
		}
		switch t.Ranges = nil; {
		case open == 0:
		case c.model.Gears.Kind == om.DimsGears:
			width += open
		case c.model.Gears.Kind == om.BatchGears && (open != 1 || t.Dims[0] >= 0):
			return 0, fmt.Errorf("%q is %s, and only its first dimension may be -1", t.Name, om.FormatDims(t.Dims))
		case c.model.Gears.Kind == om.SizeGears && (open != 2 || t.Dims[0] < 0 && len(t.Dims) > 2):
			return 0, fmt.Errorf("%q is %s, and exactly its height and width must be -1", t.Name, om.FormatDims(t.Dims))
		default:
			width = open
		}
	}
	if width == 0 {
		return 0, errors.New("no input has a dimension of -1 in --input_shape")
	}
	return width, nil
}

// largestInputs returns the inputs' dims at the top of their ranges. An open one stays -1.
func largestInputs(m *om.Model) (all [][]int64) {
	for _, t := range m.Inputs {
		dims := slices.Clone(t.Dims)
		for axis, r := range t.Ranges {
			dims[axis] = r.Max
		}
		all = append(all, dims)
	}
	return all
}

// inputCases returns the dims of the inputs under each gear, or else at their largest.
func inputCases(m *om.Model) (all [][][]int64) {
	for _, gear := range m.Gears.List {
		all = append(all, m.GearInputs(gear.Values))
	}
	if all == nil {
		all = append(all, largestInputs(m))
	}
	return all
}

func (c *conversion) sizeInputs() error { return sizeInputs(c.model) }

func sizeInputs(m *om.Model) error {
	for _, inputs := range inputCases(m) {
		for i, dims := range inputs {
			if err := grow(&m.Inputs[i], dims); err != nil {
				return err
			}
		}
	}
	return nil
}

// grow makes a tensor's Size enough for dims, if they are known.
func grow(t *om.Tensor, dims []int64) error {
	size, ok := om.Bytes(t.Type, dims)
	if !ok && om.Fixed(dims) {
		return fmt.Errorf("%q would be %s, which is too large", t.Name, om.FormatDims(dims))
	}
	t.Size = max(t.Size, size)
	return nil
}

func (c *conversion) addGearInput() error {
	if m := c.model; m.Gears.Kind != om.NoGears {
		n := int64(len(m.Gears.List[0].Values))
		m.Inputs = append(m.Inputs, om.Tensor{Name: om.GearInput, Type: dtype.Int32, Format: om.ND, Dims: []int64{n}, Size: 4 * n})
	}
	return nil
}
