// Package operator describes single operators, and computes the few that aclsh knows.
//
//	operator.go  a signature, and whether a compiled one serves a call
//	list.go      the JSON list that atc --singleop reads
//	file.go      the .om file of one operator
//	kernels.go   Add, Cast and ArgMax, and gemm.go GEMM
package operator

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

// A Signature is an operator with its tensors and attributes: as it was
// compiled, or as a call asks for it.
type Signature struct {
	Type            string
	Inputs, Outputs []Desc
	Attrs           om.Attrs
	// Opaque marks one from the vendor's compiler, of which only the type is known.
	Opaque bool
}

// Undefined is the data type and the format of an optional input that is left out.
const Undefined = -1

// AnyRank is the only dimension of a tensor that may have any number of them.
const AnyRank = -2

// A Desc describes one tensor.
type Desc struct {
	Type   int // an aclDataType
	Format om.Format
	Dims   []int64
	Ranges []om.Range // one for each dimension, or one for each that is -1
	Const  []byte     // the content, if it is known before the operator runs
	OnHost bool       // the content is in host memory, and is read at the call
}

func (d Desc) elem() (dtype.Type, bool) { return dtype.FromACL(int64(d.Type)) }

func (d Desc) String() string {
	name := fmt.Sprint("type ", d.Type)
	if t, ok := d.elem(); ok {
		name = t.String()
	}
	return fmt.Sprintf("%s %v %s", name, d.Format, om.FormatDims(d.Dims))
}

// takes reports whether a compiled tensor serves one of a call. A dimension that
// the call leaves open is for the operator to work out.
func (d Desc) takes(given Desc) bool {
	switch {
	case d.Type != given.Type || d.Format != given.Format && d.Type != Undefined:
		return false
	case d.Type == Undefined || slices.Equal(d.Dims, []int64{AnyRank}):
		return true
	case len(d.Dims) != len(given.Dims):
		return false
	}
	ranges := d.Ranges
	for axis, want := range d.Dims {
		have, bounds := given.Dims[axis], om.Range{Max: -1}
		if len(ranges) > 0 && (want < 0 || len(d.Ranges) == len(d.Dims)) {
			bounds, ranges = ranges[0], ranges[1:]
		}
		if want >= 0 && have != want || want < 0 && have >= 0 && (have < bounds.Min || bounds.Max >= 0 && have > bounds.Max) {
			return false
		}
	}
	return true
}

// Mismatch says how a call of the same type differs from the compiled s, or returns "".
func (s *Signature) Mismatch(call *Signature) string {
	if s.Opaque {
		return ""
	}
	for _, side := range []struct {
		name       string
		want, have []Desc
	}{{"input", s.Inputs, call.Inputs}, {"output", s.Outputs, call.Outputs}} {
		if len(side.want) != len(side.have) {
			return fmt.Sprintf("has %s, and the call has %d", english.Count(len(side.want), side.name), len(side.have))
		}
		for i, want := range side.want {
			if have := side.have[i]; !want.takes(have) {
				return fmt.Sprintf("has %v as %s %d, and the call has %v", want, side.name, i, have)
			} else if want.Const != nil && have.Const != nil && !slices.Equal(want.Const, have.Const) {
				return fmt.Sprintf("has another constant as %s %d", side.name, i)
			}
		}
	}
	names := slices.Concat(slices.Collect(maps.Keys(s.Attrs)), slices.Collect(maps.Keys(call.Attrs)))
	slices.Sort(names)
	for _, name := range names {
		if want, have := s.attrText(name), call.attrText(name); want != have {
			return fmt.Sprintf("has %s for the attribute %s, and the call has %s", want, name, have)
		}
	}
	return ""
}

// attrText words an attribute. Those that the library fills in for a program may be left out.
func (s *Signature) attrText(name string) string {
	a, ok := s.Attrs[name]
	switch {
	case ok:
	case s.Type == "Cast" && name == "dst_type" && len(s.Outputs) > 0:
		a = om.Ints(int64(s.Outputs[0].Type))
	case s.Type == "Cast" && name == "truncate", s.Type == "GEMM" && (name == "transpose_a" || name == "transpose_b"):
		a = om.Ints(0)
	default:
		return "nothing"
	}
	switch {
	case len(a.Floats) > 0:
		return fmt.Sprint(a.Floats)
	case len(a.Strings) > 0:
		return fmt.Sprintf("%q", a.Strings)
	}
	return fmt.Sprint(a.Ints)
}

// Lists returns the attribute for a list of lists of integers: each one's length, then its items.
func Lists(lists [][]int64) (a om.Attr) {
	for _, list := range lists {
		a.Ints = append(append(a.Ints, int64(len(list))), list...)
	}
	return a
}
