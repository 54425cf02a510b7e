package atc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

// A Declaration describes a model that has only an interface.
type Declaration struct {
	Path    string
	Inputs  []string // NAME:TYPE:DIMS
	Outputs []string // NAME:TYPE:DIMS, perhaps with =FILE
	Time    time.Duration
}

// Declare writes the model.
func Declare(d Declaration, env Env) error {
	if len(d.Outputs) == 0 {
		return errors.New("a model needs at least one --output")
	}
	m := &om.Model{Name: strings.TrimSuffix(filepath.Base(d.Path), ".om"), Time: d.Time}
	for _, spec := range d.Inputs {
		t, err := parseTensor(spec, m.Inputs)
		if err != nil {
			return fmt.Errorf("--input %s: %w", spec, err)
		}
		m.Inputs, m.Dynamic = append(m.Inputs, t), m.Dynamic || !om.Fixed(t.Dims)
	}
	if err := sizeInputs(m); err != nil {
		return err
	}
	var content []byte
	for _, spec := range d.Outputs {
		data, err := declareOutput(m, spec)
		if err != nil {
			return fmt.Errorf("--output %s: %w", spec, err)
		}
		content = append(content, data...)
	}
	return env.Create(d.Path, func(w io.Writer) error {
		return om.Write(w, m, om.Payload{Weights: bytes.NewReader(content), WeightsSize: int64(len(content))})
	})
}

// parseTensor reads NAME:TYPE:DIMS, where NAME may hold colons and is none of the others'.
func parseTensor(spec string, others []om.Tensor) (t om.Tensor, err error) {
	rest, dims, _ := cutLast(spec)
	name, typeName, found := cutLast(rest)
	if !found || name == "" {
		return t, errors.New("write NAME:TYPE:DIMS, as in data:fp32:1,3,224,224")
	}
	typ, known := dtype.Spelled(strings.ToLower(typeName))
	if !known {
		return t, fmt.Errorf("%q is none of the types %v", typeName, dtype.All())
	}
	t = om.Tensor{Name: name, Type: typ, Format: om.ND}
	if t.Added() || slices.ContainsFunc(others, func(other om.Tensor) bool { return other.Name == name }) {
		return t, fmt.Errorf("the name %q is taken", name)
	}
	if t.Dims, t.Ranges, err = parseDims(dims); len(t.Dims) == 4 {
		t.Format = om.NCHW
	}
	return t, err
}

func declareOutput(m *om.Model, spec string) (content []byte, err error) {
	spec, path, hasContent := strings.Cut(spec, "=")
	t, err := parseTensor(spec, m.Outputs)
	if err != nil {
		return nil, err
	}
	s := shape{dims: t.Dims, follows: slices.Repeat([]int64{-1}, len(t.Dims))}
	// A -1 follows the same dimension of the first input, as a batch does.
	for axis, d := range t.Dims {
		if d < 0 && len(m.Inputs) > 0 && axis < len(m.Inputs[0].Dims) && m.Inputs[0].Dims[axis] < 0 {
			s.follows[axis] = int64(axis)
		}
	}
	largest := largestInputs(&om.Model{Inputs: []om.Tensor{t}})[0]
	t.Ranges, t.HasContent = nil, hasContent
	m.Outputs = append(m.Outputs, t)
	last := len(m.Outputs) - 1
	if err := cmp.Or(s.apply(m, last), grow(&m.Outputs[last], largest)); err != nil || !hasContent {
		return nil, err
	}
	if !om.Fixed(t.Dims) {
		return nil, errors.New("an output with content needs fixed dims")
	}
	return readContent(path, &m.Outputs[last])
}

func readContent(path string, t *om.Tensor) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	// An .npy file may have a header, and elements eight times as large.
	data, err := io.ReadAll(io.LimitReader(file, 8*t.Size+1<<20))
	if err == nil && (bytes.HasPrefix(data, []byte(npyMagic)) || filepath.Ext(path) == ".npy") {
		data, err = decodeNPY(data, t.Type)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if int64(len(data)) != t.Size {
		return nil, fmt.Errorf("%s gives %d bytes, and %s takes %d", path, len(data), t.Shape(), t.Size)
	}
	return data, nil
}
