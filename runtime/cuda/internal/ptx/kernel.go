package ptx

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/ir"
)

// Kernel returns the PTX of a script's kernel. A grid of any size will do. Its
// parameters are, in order:
//
//   - n;
//   - the addresses of the [Control], of the launch's [Record], and of an alarm,
//     a word in host memory that a fault sets to 1;
//   - for each of k.Params its argument, and then its address if it is a view.
//
// Unless aligned is set, views may start at any byte, and access is slower.
// No name from the script appears in the text.
func Kernel(k *ir.Kernel, aligned bool) string {
	c := &compiler{asm: new(asm), kernel: k, aligned: aligned}
	c.prologue()
	c.eachIndex()
	c.faultHandler()
	return header + c.library.text.String() + c.entry(Threads)
}

// Loops reports whether one i of k can take any number of steps.
func Loops(k *ir.Kernel) bool {
	for pc, in := range k.Code {
		if in.Op.Jumps() && int(in.Arg) <= pc {
			return true
		}
	}
	return false
}

type compiler struct {
	*asm
	kernel  *ir.Kernel
	aligned bool
	library library

	n, control, record, alarm reg
	regs                      []reg // by ir.Reg
	views                     []reg // addresses, by index of Params
	fuel                      reg   // steps until the next poll

	pc       int
	canFault []bool // by pc
}

const (
	nextIndex = "NEXT"
	faulted   = "FAULT"
)

func codeLabel(pc int) string  { return fmt.Sprint("PC", pc) }
func faultLabel(pc int) string { return fmt.Sprint("FAULT", pc) }

func (c *compiler) prologue() {
	k := c.kernel
	c.n, c.control, c.record, c.alarm = c.param(), c.param(), c.param(), c.param()
	c.regs, c.views = make([]reg, len(k.Regs)), make([]reg, len(k.Params))
	c.regs[0] = c.threadIndex()
	for p, param := range k.Params {
		if c.regs[1+p] = c.param(); param.View {
			c.views[p] = c.param()
		}
	}
	for r := 1 + len(k.Params); r < len(k.Regs); r++ {
		c.regs[r] = c.long("mov.b64", k.Regs[r].Value.Int())
	}
	c.fuel = c.word("mov.b32", stepsPerPoll)
	c.canFault = make([]bool, len(k.Code))
}

// eachIndex writes the code, in a loop over this thread's values of i.
func (c *compiler) eachIndex() {
	targets, loopHeads := map[int]bool{}, map[int]bool{}
	for pc, in := range c.kernel.Code {
		if target := int(in.Arg); in.Op.Jumps() {
			targets[target] = true
			loopHeads[target] = loopHeads[target] || target <= pc
		}
	}
	i, top := c.regs[0], c.newLabel()
	c.obeyStop()
	c.place(top)
	c.when(c.test("ge.u64", i, c.n), "ret")
	for pc, in := range c.kernel.Code {
		if c.pc = pc; targets[pc] {
			c.place(codeLabel(pc))
		}
		if loopHeads[pc] {
			c.step()
		}
		c.instruction(in)
	}
	c.place(nextIndex)
	c.emit("add.s64", i, i, c.long("mul.wide.u32", c.word("mov.u32", "%nctaid.x"), Threads))
	c.step()
	c.emit("bra", top)
}

// step counts one turn of a loop, and now and then reports to the host.
func (c *compiler) step() {
	carryOn := c.newLabel()
	c.emit("sub.s32", c.fuel, c.fuel, 1)
	c.when(c.test("ne.s32", c.fuel, 0), "bra", carryOn)
	c.emit("mov.b32", c.fuel, stepsPerPoll)
	c.emit("red.global.add.u64", at(c.control, stepsOffset), stepsPerPoll)
	c.obeyStop()
	c.place(carryOn)
}

func (c *compiler) obeyStop() {
	c.when(c.test("ne.s64", c.long("ld.volatile.global.u64", at(c.control, stopOffset)), 0), "ret")
}

// comparisons holds the integer and the float test for each ir.Cond. A final u
// makes a test true for a NaN.
var comparisons = [...][2]string{
	ir.Eq: {"eq.s64", "eq.f64"}, ir.Ne: {"ne.s64", "neu.f64"},
	ir.Lt: {"lt.s64", "lt.f64"}, ir.NotLt: {"ge.s64", "geu.f64"},
	ir.Le: {"le.s64", "le.f64"}, ir.NotLe: {"gt.s64", "gtu.f64"},
}

func (c *compiler) instruction(in ir.Instr) {
	dst, x, y, target := c.regs[in.Dst], c.regs[in.A], c.regs[in.B], codeLabel(int(in.Arg))
	switch in.Op {
	case ir.Store:
		c.store(in)
	case ir.Jump:
		c.emit("bra", target)
	case ir.Branch:
		how := comparisons[in.Cond][0]
		if c.kernel.Regs[in.A].Float {
			how = comparisons[in.Cond][1]
		}
		c.when(c.test(how, x, y), "bra", target)
	case ir.Next:
		c.emit("sub.s64", x, x, 1)
		again := c.test("gt.s64", x, 0)
		c.when(again, "add.s64", dst, dst, y)
		c.when(again, "bra", target)
	case ir.StartCopy:
		c.emit("st.global.u64", at(c.record, FlagOffset(int(in.Arg))), 0)
	case ir.Fail:
		c.canFault[c.pc] = true
		c.emit("bra", faultLabel(c.pc))
	case ir.Return:
		c.emit("bra", nextIndex)
	default:
		c.emit("mov.b64", dst, c.value(in))
	}
}

func (c *compiler) faultIf(p reg) {
	c.canFault[c.pc] = true
	c.when(p, "bra", faultLabel(c.pc))
}

// faultHandler writes where faults go: each is recorded, and ends only its own i.
func (c *compiler) faultHandler() {
	place, operandB := c.reg(b64), c.reg(b64)
	for pc, in := range c.kernel.Code {
		if c.canFault[pc] {
			c.place(faultLabel(pc))
			c.emit("mov.b64", place, pc)
			c.emit("mov.b64", operandB, c.regs[in.B])
			c.emit("bra", faulted)
		}
	}
	c.place(faulted)
	// Most faults come in crowds, and all but the first few have lost already.
	lowest := c.long("shr.u64", c.long("ld.volatile.global.u64", at(c.record, 0)), detailBits)
	c.when(c.test("lt.u64", lowest, c.regs[0]), "bra", nextIndex)
	c.recordFault(c.record, c.regs[0], place, operandB)
	c.emit("st.global.u64", at(c.alarm, 0), 1)
	c.emit("bra", nextIndex)
}
