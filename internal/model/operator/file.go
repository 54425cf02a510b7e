package operator

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/model/om"
)

// entryAttr is the attribute under which a file keeps its entry's JSON.
const entryAttr = "single_operator"

// Model returns the file's content for entry number index of a list. Its name is
// the one that the vendor's compiler gives: the type, then each tensor in numbers.
func (e *Entry) Model(index int) *om.Model {
	m := &om.Model{Name: fmt.Sprint(index, "_", e.Type), Attrs: om.Attrs{entryAttr: om.Strings(e.text)}}
	for _, d := range slices.Concat(e.Inputs, e.Outputs) {
		m.Name += fmt.Sprint("_", d.Type, "_", int(d.Format))
		for _, dim := range d.Dims {
			m.Name += fmt.Sprint("_", dim)
		}
	}
	const longestName = 200
	m.Name = m.Name[:min(len(m.Name), longestName)]
	// These are only for people who look at the file. The entry is what is read back.
	tensors := func(side string, descs []Desc) (all []om.Tensor) {
		for i, d := range descs {
			elem, _ := d.elem()
			size, _ := om.Bytes(elem, d.Dims)
			all = append(all, om.Tensor{Name: fmt.Sprint(side, i), Type: elem, Format: d.Format, Dims: d.Dims, Size: size})
		}
		return all
	}
	m.Inputs, m.Outputs = tensors("input", e.Inputs), tensors("output", e.Outputs)
	return m
}

// InModel returns the operator that a file of aclsh's own holds, or nil.
func InModel(m *om.Model) *Signature {
	e, err := parseEntry([]byte(m.Attrs[entryAttr].Text()))
	if err != nil {
		return nil
	}
	return &e.Signature
}

// Named returns the operator that the name of one of the vendor's files stands for, or nil.
func Named(name string) *Signature {
	words := strings.Split(strings.TrimSuffix(filepath.Base(name), ".om"), "_")
	if _, err := strconv.Atoi(words[0]); err != nil || len(words) < 2 {
		return nil
	}
	return &Signature{Type: words[1], Opaque: true}
}
