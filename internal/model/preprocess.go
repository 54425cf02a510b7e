package model

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

// pictureSize returns the bytes of an input with AIPP, when it has these dims.
// Its Size is that of the largest gear.
func (m *Model) pictureSize(t *om.Tensor, dims []int64) (int64, bool) {
	if m.Gears.Kind != om.BatchGears || len(dims) == 0 || t.Added() || t.Dims[0] >= 0 {
		return t.Size, true
	}
	var largest int64
	for _, gear := range m.Gears.List {
		largest = max(largest, gear.Values[0])
	}
	return t.Size / largest * dims[0], true
}

// preprocess turns the pictures in inputs[f.input] into the source's input, which
// f.Value describes. The result may have any element type.
func (m *Model) preprocess(feed, []Tensor) (Tensor, dtype.Type, error) {
	return Tensor{}, 0, errors.New("aclsh does not compute AIPP")
}
