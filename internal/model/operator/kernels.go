package operator

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
)

// A Kernel computes the only output of an operator.
type Kernel struct {
	// Dims are the output's. They are the call's own if only a run can tell.
	Dims []int64
	// Operations is how much arithmetic a run does.
	Operations float64
	// Run takes each input's bytes, and returns the output's. Its error, unless
	// it is poll's, is an *Invalid.
	Run func(inputs [][]byte, poll func() error) ([]byte, error)
}

// An Invalid says that an input holds a value that the operator cannot take.
type Invalid struct{ Cause string }

func (e *Invalid) Error() string { return e.Cause }

// A tensor is a Desc that a kernel can compute on.
type tensor struct {
	elem dtype.Type
	dims []int64
}

func count(dims []int64) int {
	n, _ := om.Bytes(dtype.Uint8, dims)
	return int(n)
}

// A builder makes an operator's kernel from its inputs and its output.
type builder func(*Signature, []tensor, tensor) (*Kernel, error)

func (s *Signature) builder() (build builder, inputs int) {
	switch s.Type {
	case "Add", "AddV2":
		return add, 2
	case "Cast":
		return cast, 1
	case "ArgMax", "ArgMaxV2":
		return argMax, 2
	case "ArgMaxD":
		return argMax, 1
	case "GEMM":
		return gemm, 5
	}
	return nil, 0
}

// Computed reports whether aclsh has a kernel for operators of s's type.
func (s *Signature) Computed() bool {
	build, _ := s.builder()
	return build != nil
}

// Kernel returns how to compute s. It returns nil if aclsh cannot, or if an input's
// dims are open, and an error if the tensors do not suit the operator.
func (s *Signature) Kernel() (*Kernel, error) {
	build, inputs := s.builder()
	if build == nil {
		return nil, nil
	}
	if len(s.Inputs) != inputs || len(s.Outputs) != 1 {
		return nil, fmt.Errorf("%s takes %d inputs and gives 1 output, not %d and %d", s.Type, inputs, len(s.Inputs), len(s.Outputs))
	}
	var all []tensor
	for i, d := range slices.Concat(s.Inputs, s.Outputs) {
		elem, ok := d.elem()
		// In the card's own layouts, elements do not lie where their dims say.
		if !ok || d.Format < om.NCHW || d.Format > om.ND && s.Type != "Cast" || i < inputs && !om.Fixed(d.Dims) {
			return nil, nil
		}
		all = append(all, tensor{elem, d.Dims})
	}
	out := all[inputs]
	k, err := build(s, all[:inputs], out)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s %w", s.Type, err)
	case om.Fixed(out.dims) && count(out.dims) != count(k.Dims):
		return nil, fmt.Errorf("%s gives %s here, and its output is %s", s.Type, om.FormatDims(k.Dims), om.FormatDims(out.dims))
	}
	k.Operations = max(k.Operations, float64(count(k.Dims)), float64(count(all[0].dims)))
	return k, nil
}

func cast(_ *Signature, in []tensor, out tensor) (*Kernel, error) {
	return &Kernel{Dims: in[0].dims, Run: func(inputs [][]byte, _ func() error) ([]byte, error) {
		return model.Convert(inputs[0], in[0].elem, out.elem), nil
	}}, nil
}

// add broadcasts as NumPy does. Integers wrap.
func add(_ *Signature, in []tensor, out tensor) (*Kernel, error) {
	t, rank := out.elem, max(len(in[0].dims), len(in[1].dims))
	if in[0].elem != t || in[1].elem != t {
		return nil, fmt.Errorf("needs one type throughout, not %v, %v and %v", in[0].elem, in[1].elem, t)
	}
	dims := slices.Repeat([]int64{1}, rank)
	for _, operand := range in {
		for i, d := range operand.dims {
			switch joint := &dims[rank-len(operand.dims)+i]; {
			case *joint == 1:
				*joint = d
			case d != 1 && d != *joint:
				return nil, fmt.Errorf("cannot broadcast %s with %s", om.FormatDims(in[0].dims), om.FormatDims(in[1].dims))
			}
		}
	}
	return &Kernel{Dims: dims, Run: func(inputs [][]byte, _ func() error) ([]byte, error) {
		sum, other := broadcast(inputs[0], in[0], dims), broadcast(inputs[1], in[1], dims)
		if slices.Contains(simd.ReduceTypes(), t) {
			simd.Reduce(simd.Sum, t, sum, other)
			return sum, nil
		}
		for i := 0; i < len(sum); i += t.Size() {
			if t.IsFloat() {
				t.PutFloat(sum[i:], t.Float(sum[i:])+t.Float(other[i:]))
			} else {
				t.PutInt(sum[i:], t.Int(sum[i:])+t.Int(other[i:]))
			}
		}
		return sum, nil
	}}, nil
}

// broadcast returns a copy of data, with each axis of 1 repeated to fill dims.
func broadcast(data []byte, of tensor, dims []int64) []byte {
	data = bytes.Clone(data)
	block := of.elem.Size() // the bytes of all the axes after this one
	for back := 1; back <= len(dims) && block > 0; back++ {
		want := int(dims[len(dims)-back])
		if want != 1 && (back > len(of.dims) || of.dims[len(of.dims)-back] == 1) {
			wider := make([]byte, 0, len(data)*want)
			for piece := range slices.Chunk(data, block) {
				for range want {
					wider = append(wider, piece...)
				}
			}
			data = wider
		}
		block *= want
	}
	return data
}

// argMax gives the first of equal values, and takes a NaN to be the greatest, as NumPy does.
func argMax(s *Signature, in []tensor, out tensor) (*Kernel, error) {
	x := in[0]
	if out.elem.IsFloat() || len(in) == 2 && (in[1].elem.IsFloat() || count(in[1].dims) != 1) {
		return nil, errors.New("needs one integer as its axis, and gives integers")
	}
	without := func(axis int64) (int, []int64, error) {
		rank := int64(len(x.dims))
		if axis < -rank || axis >= rank || count(x.dims) == 0 {
			return 0, nil, &Invalid{fmt.Sprintf("has no axis %d to search in a tensor of %s", axis, om.FormatDims(x.dims))}
		}
		i := int((axis + rank) % rank)
		return i, slices.Delete(slices.Clone(x.dims), i, i+1), nil
	}
	k, axis := &Kernel{Dims: out.dims}, s.Attrs["dimension"].Int()
	if len(in) == 1 || len(s.Inputs[1].Const) >= in[1].elem.Size() {
		if len(in) == 2 {
			axis = in[1].elem.Int(s.Inputs[1].Const)
		}
		var err error
		if _, k.Dims, err = without(axis); err != nil {
			return nil, err
		}
	}
	k.Run = func(inputs [][]byte, _ func() error) ([]byte, error) {
		if len(in) == 2 {
			axis = in[1].elem.Int(inputs[1])
		}
		i, dims, err := without(axis)
		if err != nil {
			return nil, err
		}
		if count(dims) != count(k.Dims) {
			return nil, &Invalid{fmt.Sprintf("gives %s along axis %d, and its output is %s", om.FormatDims(dims), axis, om.FormatDims(k.Dims))}
		}
		length, inner, size := int(x.dims[i]), count(x.dims[i+1:]), x.elem.Size()
		result := make([]byte, count(dims)*out.elem.Size())
		for place := range count(dims) {
			line, best := inputs[0][(place/inner*inner*length+place%inner)*size:], 0
			for j := 1; j < length; j++ {
				if greater(x.elem, line[j*inner*size:], line[best*inner*size:]) {
					best = j
				}
			}
			out.elem.PutInt(result[place*out.elem.Size():], int64(best))
		}
		return result, nil
	}
	return k, nil
}

func greater(t dtype.Type, a, b []byte) bool {
	switch {
	case t.IsFloat():
		return t.Float(a) > t.Float(b) || math.IsNaN(t.Float(a)) && !math.IsNaN(t.Float(b))
	case t == dtype.Uint64:
		return uint64(t.Int(a)) > uint64(t.Int(b))
	}
	return t.Int(a) > t.Int(b)
}
