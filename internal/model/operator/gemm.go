package operator

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

// The places of C and beta among GEMM's inputs, which are A, B, C, alpha and beta.
const GemmC, GemmBeta = 2, 4

// gemm computes alpha*A*B + beta*C. It sums in float32, or in int32 for int8 matrices.
func gemm(s *Signature, in []tensor, out tensor) (*Kernel, error) {
	a, b, c, alpha, beta := in[0], in[1], in[GemmC], in[3], in[GemmBeta]
	results := map[dtype.Type][]dtype.Type{dtype.Float16: {dtype.Float16, dtype.Float32}, dtype.Int8: {dtype.Float32, dtype.Int32}}
	if a.elem != b.elem || c.elem != out.elem || !slices.Contains(results[a.elem], c.elem) {
		return nil, fmt.Errorf("takes fp16 matrices to fp16 or fp32, and int8 ones to fp32 or int32, not %v and %v to %v", a.elem, b.elem, c.elem)
	}
	if len(a.dims) != 2 || len(b.dims) != 2 || count(alpha.dims) != 1 || count(beta.dims) != 1 {
		return nil, errors.New("takes three matrices and two scalars")
	}
	turnA, turnB := min(uint64(s.Attrs["transpose_a"].Int()), 1), min(uint64(s.Attrs["transpose_b"].Int()), 1)
	m, k, n := a.dims[turnA], a.dims[1-turnA], b.dims[1-turnB]
	if b.dims[turnB] != k || !slices.Equal(c.dims, []int64{m, n}) {
		return nil, fmt.Errorf("cannot multiply %s by %s into %s", om.FormatDims(a.dims), om.FormatDims(b.dims), om.FormatDims(c.dims))
	}
	return &Kernel{Dims: c.dims, Operations: 2 * float64(m) * float64(n) * float64(k), Run: func(inputs [][]byte, poll func() error) ([]byte, error) {
		result, size := make([]byte, count(c.dims)*c.elem.Size()), c.elem.Size()
		scale, keep := Number(alpha.elem, inputs[3]), Number(beta.elem, inputs[GemmBeta])
		finish := func(i int, product float64) {
			if !c.elem.IsFloat() {
				c.elem.PutInt(result[i*size:], int64(scale)*int64(product)+int64(keep)*c.elem.Int(inputs[GemmC][i*size:]))
				return
			}
			if product *= scale; keep != 0 { // C may then hold anything, even NaN
				product += float64(keep * c.elem.Float(inputs[GemmC][i*size:]))
			}
			c.elem.PutFloat(result[i*size:], product)
		}
		if a.elem == dtype.Int8 {
			return result, multiply(rows[int32](inputs[0], a, turnA), rows[int32](inputs[1], b, 1-turnB), poll, finish)
		}
		return result, multiply(rows[float32](inputs[0], a, turnA), rows[float32](inputs[1], b, 1-turnB), poll, finish)
	}}, nil
}

// Number returns the element at the start of b.
func Number(t dtype.Type, b []byte) float64 {
	if t.IsFloat() {
		return t.Float(b)
	}
	return float64(t.Int(b))
}

// rows returns a matrix by its rows if axis is 0, and by its columns if it is 1.
func rows[N int32 | float32](data []byte, of tensor, axis uint64) [][]N {
	all, steps := make([][]N, of.dims[axis]), [2]int{int(of.dims[1]) * of.elem.Size(), of.elem.Size()}
	for i := range all {
		all[i] = make([]N, of.dims[1-axis])
		for j := range all[i] {
			all[i][j] = N(Number(of.elem, data[i*steps[axis]+j*steps[1-axis]:]))
		}
	}
	return all
}

// multiply hands over each element of the product, with its place in row order.
func multiply[N int32 | float32](rows, columns [][]N, poll func() error, finish func(int, float64)) error {
	for i, row := range rows {
		if err := poll(); err != nil {
			return err
		}
		for j, column := range columns {
			var sum N
			for x, v := range column[:len(row)] {
				sum += row[x] * v // exact for fp16, so a fused multiply-add changes nothing
			}
			finish(i*len(columns)+j, float64(sum))
		}
	}
	return nil
}
