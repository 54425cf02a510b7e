package kernelc

import (
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// An operator is one instruction, or a function of the prelude if that is named.
type operator struct {
	op      ir.Op
	prelude string
}

// operators says how each operator treats two ints and two floats. The zero
// operator means that it takes no floats.
var operators = [...]struct{ ints, floats operator }{
	parse.Add:      {operator{op: ir.Add}, operator{op: ir.FAdd}},
	parse.Sub:      {operator{op: ir.Sub}, operator{op: ir.FSub}},
	parse.Mult:     {operator{op: ir.Mul}, operator{op: ir.FMul}},
	parse.Div:      {operator{prelude: "int_div"}, operator{op: ir.FDiv}},
	parse.FloorDiv: {operator{op: ir.FloorDiv}, operator{prelude: "float_floordiv"}},
	parse.Mod:      {operator{op: ir.Mod}, operator{prelude: "float_mod"}},
	parse.Pow:      {operator{prelude: "int_pow"}, operator{prelude: "float_pow"}},
	parse.LShift:   {ints: operator{op: ir.Shl}},
	parse.RShift:   {ints: operator{op: ir.Shr}},
	parse.BitOr:    {ints: operator{op: ir.Or}},
	parse.BitXor:   {ints: operator{op: ir.Xor}},
	parse.BitAnd:   {ints: operator{op: ir.And}},
}

func (c *compiler) binary(op parse.Op, a, b number) number {
	how := operators[op]
	switch {
	case op == parse.MatMult:
		c.refuse("the @ operator")
	case how.floats == operator{}:
		role := "an operand of " + op.String()
		return c.intBinary(op, c.integer(a, role), c.integer(b, role))
	case a.kind == intKind && b.kind == intKind:
		return c.intBinary(op, a.i, b.i)
	case a.kind == floatKind || b.kind == floatKind:
		if how.floats.prelude != "" {
			return c.prelude(how.floats.prelude, floatIn(c.float(a)), floatIn(c.float(b)))
		}
		return floatIn(c.compute(how.floats.op, c.float(a), c.float(b)))
	}
	return c.number(c.eachKind(a, func(a number) value {
		if a.kind == floatKind {
			return c.binary(op, a, b)
		}
		return c.eachKind(b, func(b number) value { return c.binary(op, a, b) })
	}))
}

func (c *compiler) intBinary(op parse.Op, a, b ir.Reg) number {
	v, known := c.known(b)
	switch n := v.Int(); {
	case known && op == parse.Pow && n >= 0:
		return intIn(c.power(a, n))
	case known && op == parse.Mod && n > 0 && n&(n-1) == 0:
		// As a mask, it tells the optimiser that only a's low bits matter.
		return intIn(c.compute(ir.And, a, c.intConst(n-1)))
	case known && op == parse.Div && n > 0 && n&(n-1) == 0:
		// Scaling is exact, so it does not matter that a is rounded first.
		return floatIn(c.compute(ir.FMul, c.float(intIn(a)), c.floatConst(1/float64(n))))
	}
	how := operators[op].ints
	if how.prelude != "" {
		return c.prelude(how.prelude, intIn(a), intIn(b))
	}
	return intIn(c.compute(how.op, a, b))
}

// power unrolls base ** exponent, so that 2 ** 32 is a constant.
func (c *compiler) power(base ir.Reg, exponent int64) ir.Reg {
	switch {
	case exponent == 0:
		return c.intConst(1)
	case exponent == 1:
		return base
	case exponent%2 == 1:
		return c.compute(ir.Mul, c.power(base, exponent-1), base)
	}
	half := c.power(base, exponent/2)
	return c.compute(ir.Mul, half, half)
}

func (c *compiler) unary(op parse.Op, x number) value {
	switch op {
	case parse.UAdd:
		return x
	case parse.Invert:
		return intIn(c.compute(ir.Xor, c.integer(x, "the operand of ~"), c.intConst(-1)))
	}
	return c.eachKind(x, func(x number) value {
		if x.kind == intKind {
			return intIn(c.compute(ir.Sub, c.intConst(0), x.i))
		}
		return floatIn(c.result(ir.Instr{Op: ir.Math, Arg: int32(ir.Neg), A: x.f}))
	})
}
