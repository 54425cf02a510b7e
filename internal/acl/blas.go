package acl

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/operator"
	"github.com/aclsh/aclsh/runtime"
)

// This file holds the rows of acl.blas, which are ways to call the operator GEMM.

var (
	transType        = enum("aclTransType")
	computeTypeParam = Param{"compute_type", enum("aclComputeType"), "ACL_COMPUTE_HIGH_PRECISION (0)"}

	gemmShapeParams = []Param{
		{"trans_a", transType, "ACL_TRANS_N (0), or ACL_TRANS_T (1) if A is stored transposed"},
		{"trans_b", transType, "likewise for B"}, {"trans_c", transType, "ACL_TRANS_N (0)"},
		{"m", intType, "the rows of A and C"}, {"n", intType, "the columns of B and C"}, {"k", intType, "the columns of A and the rows of B"},
	}
)

// A gemmKind is one family of rows. Unless it has types of its own, its rows take them as arguments.
type gemmKind struct {
	name, cName string
	types       []dtype.Type // of A, B and C
	cIn, cOut   string       // what C's pointers point to
	doc         string
}

func blasFunctions() []Func {
	return slices.Concat(
		gemmKind{"gemm_ex", "GemmEx", nil, "void", "void",
			"Queues C = alpha*A*B + beta*C, by a loaded GEMM. A and B are fp16, for a C of fp16 or fp32, or int8, for fp32 or int32."}.rows(),
		gemmKind{"hgemm", "Hgemm", []dtype.Type{dtype.Float16, dtype.Float16, dtype.Float16}, "aclFloat16", "aclFloat16", "Is gemm_ex for fp16."}.rows(),
		gemmKind{"s8gemm", "S8gemm", []dtype.Type{dtype.Int8, dtype.Int8, dtype.Int32}, "int8_t", "int32_t", "Is gemm_ex from int8 to int32."}.rows(),
	)
}

func (g gemmKind) rows() []Func {
	run, describe := slices.Clone(gemmShapeParams), slices.Clone(gemmShapeParams)
	for _, m := range [...]struct{ letter, pointee, scalar string }{{"a", "const " + g.cIn, "alpha"}, {"b", "const " + g.cIn, ""}, {"c", g.cOut, "beta"}} {
		if m.scalar != "" {
			run = append(run, Param{m.scalar, &Type{Kind: Address, C: "const " + g.cOut + " *"}, "the device address of one number of C's type"})
		}
		run = append(run,
			Param{"matrix_" + m.letter, &Type{Kind: Address, C: m.pointee + " *"}, "its device address; it lies row by row"},
			Param{"ld" + m.letter, intType, "-1; the vendor reserves it"})
		if g.types == nil {
			t := Param{"data_type_" + m.letter, dataTypeType, "the aclDataType of " + strings.ToUpper(m.letter)}
			run, describe = append(run, t), append(describe, t)
		}
	}
	return []Func{{
		Name: "acl.blas." + g.name, CName: "aclblas" + g.cName,
		Params: append(run, computeTypeParam, streamParam), Doc: g.doc,
		run: func(c *Call) (Value, error) { return done(g.queue(c)) },
	}, {
		Name: "acl.blas.create_handle_for_" + g.name, CName: "aclblasCreateHandleFor" + g.cName,
		Params: append(describe, computeTypeParam), Results: opHandleResult,
		Doc: "Returns a handle for acl.op.execute_with_handle, whose inputs are then A, B, C, alpha and beta.",
		run: func(c *Call) (Value, error) { return c.newOpHandle(g.signature(c)) },
	}}
}

func (g gemmKind) signature(c *Call) (*operator.Signature, error) {
	const transposed, nz, invalid = 1, 2, runtime.ErrInvalidParam
	if slices.Contains([]int{c.int(0), c.int(1), c.int(2)}, nz) {
		return nil, unsupported("matrices in the card's own layout, ACL_TRANS_NZ")
	}
	if err := cmp.Or(
		c.within(0, 0, transposed, invalid), c.within(1, 0, transposed, invalid), c.within(2, 0, 0, invalid),
		c.within(3, 1, math.MaxInt32, invalid), c.within(4, 1, math.MaxInt32, invalid), c.within(5, 1, math.MaxInt32, invalid),
		c.within(c.named("compute_type"), 0, 0, invalid),
	); err != nil {
		return nil, err
	}
	m, n, k := int64(c.int(3)), int64(c.int(4)), int64(c.int(5))
	descs := []operator.Desc{{Dims: []int64{m, k}}, {Dims: []int64{k, n}}, {Dims: []int64{m, n}}}
	for i := range descs {
		d := &descs[i]
		if d.Format = om.ND; g.types != nil {
			d.Type = int(g.types[i])
		} else {
			d.Type = c.int(c.named("data_type_" + "abc"[i:i+1]))
		}
		if c.int(i) == transposed {
			slices.Reverse(d.Dims)
		}
	}
	scalar := operator.Desc{Type: descs[2].Type, Format: om.ND}
	return &operator.Signature{
		Type: "GEMM", Inputs: append(descs, scalar, scalar), Outputs: descs[2:],
		Attrs: om.Attrs{"transpose_a": om.Ints(int64(c.int(0))), "transpose_b": om.Ints(int64(c.int(1)))},
	}, nil
}

func (g gemmKind) queue(c *Call) error {
	var buffers []dataBuffer
	for _, name := range [...]string{"matrix_a", "matrix_b", "matrix_c", "alpha", "beta", "matrix_c"} {
		if err := c.notZero(c.named(name)); err != nil {
			return err
		}
		buffers = append(buffers, dataBuffer{c.word(c.named(name)), math.MaxUint64})
	}
	for _, name := range [...]string{"lda", "ldb", "ldc"} {
		if err := c.within(c.named(name), -1, -1, runtime.ErrInvalidParam); err != nil {
			return err
		}
	}
	s, err := g.signature(c)
	if err == nil {
		err = c.match(s)
	}
	if err == nil {
		_, err = c.queueOperator(*s, buffers)
	}
	return err
}
