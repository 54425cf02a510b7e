package ptx

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/ir"
)

// plainOps are the operations that are one instruction and cannot fault. An
// explicit .rn keeps the driver from fusing a product into a sum.
var plainOps = [...]string{
	ir.AddWrap: "add.s64", ir.SubWrap: "sub.s64", ir.MulWrap: "mul.lo.s64",
	ir.And: "and.b64", ir.Or: "or.b64", ir.Xor: "xor.b64",
	ir.FAdd: "add.rn.f64", ir.FSub: "sub.rn.f64", ir.FMul: "mul.rn.f64",
}

// value follows [ir.Instr.Eval]. It writes no register of the kernel's, so a
// fault still finds B as it was.
func (c *compiler) value(in ir.Instr) reg {
	x, y := c.regs[in.A], c.regs[in.B]
	switch in.Op {
	case ir.Move:
		return x
	case ir.Load:
		return c.load(in)
	case ir.Add:
		sum := c.long("add.s64", x, y)
		c.faultIf(c.both(c.signsDiffer(x, sum), c.signsDiffer(y, sum)))
		return sum
	case ir.Sub:
		difference := c.long("sub.s64", x, y)
		c.faultIf(c.both(c.signsDiffer(x, y), c.signsDiffer(x, difference)))
		return difference
	case ir.Mul:
		product := c.long("mul.lo.s64", x, y)
		c.faultIf(c.test("ne.s64", c.long("mul.hi.s64", x, y), c.long("shr.s64", product, 63)))
		return product
	case ir.Shl, ir.ShlWrap, ir.Shr:
		return c.shift(in.Op, x, y)
	case ir.FloorDiv, ir.Mod:
		return c.divide(in.Op, x, y)
	case ir.FDiv:
		c.faultIf(c.test("eq.f64", y, 0.0))
		return c.long("div.rn.f64", x, y)
	case ir.ToFloat:
		return c.long("cvt.rn.f64.s64", x)
	case ir.ToInt:
		c.faultIf(c.either(c.test("ltu.f64", y, -0x1p63), c.test("ge.f64", y, 0x1p63)))
		return c.long("cvt.rzi.s64.f64", y)
	case ir.Math:
		return c.library.call(c.asm, ir.MathFunc(in.Arg), x, y)
	}
	return c.long(plainOps[in.Op], x, y)
}

func (a *asm) signsDiffer(x, y reg) reg { return a.test("lt.s64", a.long("xor.b64", x, y), 0) }

func (c *compiler) shift(op ir.Op, x, y reg) reg {
	c.faultIf(c.test("lt.s64", y, 0))
	count := c.word("cvt.u32.u64", c.long("min.s64", y, 64))
	if op == ir.Shr {
		return c.long("shr.s64", x, count)
	}
	shifted := c.long("shl.b64", x, count)
	if op == ir.Shl {
		c.faultIf(c.test("ne.s64", c.long("shr.s64", shifted, count), x))
	}
	return shifted
}

// divide rounds down as Python does, where the GPU rounds toward zero.
func (c *compiler) divide(op ir.Op, x, y reg) reg {
	c.faultIf(c.test("eq.s64", y, 0))
	overflows := c.both(c.test("eq.s64", x, int64(math.MinInt64)), c.test("eq.s64", y, -1))
	if op == ir.FloorDiv {
		c.faultIf(overflows)
	} else {
		x = c.long("selp.b64", 0, x, overflows)
	}
	quotient := c.long("div.s64", x, y)
	remainder := c.long("sub.s64", x, c.long("mul.lo.s64", quotient, y))
	roundedUp := c.both(c.test("ne.s64", remainder, 0), c.signsDiffer(remainder, y))
	if op == ir.FloorDiv {
		c.when(roundedUp, "sub.s64", quotient, quotient, 1)
		return quotient
	}
	c.when(roundedUp, "add.s64", remainder, remainder, y)
	return remainder
}
