package ptx

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
)

func unsignedType(size int) string { return fmt.Sprint(".u", 8*size) }

// toFloat32 widens the float in the low bits of a word.
func (a *asm) toFloat32(elem dtype.Type, bits reg) reg {
	switch elem {
	case dtype.Float16:
		return a.word("cvt.f32.f16", a.def(b16, "cvt.u16.u32", bits))
	case dtype.BFloat16:
		return a.word("shl.b32", bits, 16)
	}
	return bits
}

// fromFloat32 rounds to nearest even. The GPU's own NaNs are dtype's.
func (a *asm) fromFloat32(elem dtype.Type, x reg) reg {
	switch elem {
	case dtype.Float16:
		return a.word("cvt.u32.u16", a.def(b16, "cvt.rn.f16.f32", x))
	case dtype.BFloat16:
		rounded := a.word("add.s32", a.word("add.s32", x, 0x7FFF), a.word("bfe.u32", x, 16, 1))
		return a.word("selp.b32", dtype.NaN16, a.word("shr.u32", rounded, 16), a.test("nan.f32", x, x))
	}
	return x
}

// address checks the index of a Load or Store, and returns the element's address.
func (c *compiler) address(in ir.Instr) reg {
	index := c.regs[in.B]
	c.faultIf(c.test("ge.u64", index, c.regs[1+in.Arg]))
	return c.long("mad.lo.s64", index, c.kernel.Params[in.Arg].Elem.Size(), c.views[in.Arg])
}

func (c *compiler) load(in ir.Instr) reg {
	elem := c.kernel.Params[in.Arg].Elem
	bits := c.loadBits(c.address(in), elem.Size())
	switch {
	case elem == dtype.Bool:
		return c.long("min.u64", bits, 1)
	case elem == dtype.Uint64:
		c.faultIf(c.test("lt.s64", bits, 0))
	case elem.Size() == 8:
	case elem.IsFloat():
		return c.long("cvt.f64.f32", c.toFloat32(elem, c.word("cvt.u32.u64", bits)))
	case elem.IsSigned():
		return c.long("bfe.s64", bits, 0, 8*elem.Size())
	}
	return bits
}

func (c *compiler) store(in ir.Instr) {
	elem, address, bits := c.kernel.Params[in.Arg].Elem, c.address(in), c.regs[in.A]
	switch {
	case elem == dtype.Bool:
		bits = c.long("min.u64", bits, 1)
	case elem.IsFloat():
		bits = c.narrow(elem, bits)
	}
	c.storeBits(address, bits, elem.Size())
}

// narrow rounds a float64 once to the bits of elem.
func (a *asm) narrow(elem dtype.Type, x reg) reg {
	bits, nan := x, uint64(dtype.NaN64)
	switch elem {
	case dtype.Float32:
		bits, nan = a.long("cvt.u64.u32", a.word("cvt.rn.f32.f64", x)), dtype.NaN32
	case dtype.Float16, dtype.BFloat16:
		// Truncating, and setting the last bit if that lost anything, keeps the
		// second rounding from seeing a tie that is not there.
		single := a.word("cvt.rz.f32.f64", x)
		a.when(a.test("ne.f64", a.long("cvt.f64.f32", single), x), "or.b32", single, single, 1)
		bits, nan = a.long("cvt.u64.u32", a.fromFloat32(elem, single)), dtype.NaN16
	}
	return a.long("selp.b64", nan, bits, a.test("nan.f64", x, x))
}

func (c *compiler) loadBits(address reg, size int) reg {
	if c.aligned {
		return c.long("ld.global"+unsignedType(size), at(address, 0))
	}
	bits := c.long("ld.global.u8", at(address, 0))
	for i := 1; i < size; i++ {
		bits = c.long("or.b64", bits, c.long("shl.b64", c.long("ld.global.u8", at(address, i)), 8*i))
	}
	return bits
}

func (c *compiler) storeBits(address, bits reg, size int) {
	if c.aligned {
		c.emit("st.global"+unsignedType(size), at(address, 0), bits)
		return
	}
	for i := range size {
		c.emit("st.global.u8", at(address, i), c.long("shr.u64", bits, 8*i))
	}
}
