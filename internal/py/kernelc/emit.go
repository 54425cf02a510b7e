package kernelc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
)

// Inlining and recompiling loops can multiply a short text. These bound the result.
const (
	maxCode = 50_000    // instructions, before optimising
	maxWork = 2_000_000 // instructions made, discarded ones included
)

// A compiler builds one kernel. Until finish, the Arg of a jump is an index of labels.
type compiler struct {
	kernel *ir.Kernel
	script script
	frame  *frame     // the function being compiled
	place  site.Frame // the source being compiled
	state  state      // of the variables here; nil where no path leads

	labels []*label
	consts map[ir.Register]ir.Reg
	places map[site.Frame]int32
	work   int
}

// A label is a place to jump to. It gathers the states of the paths that do.
type label struct {
	id, pc int32
	state  state
}

// deadEnd is the panic that abandons an expression whose value never arrives.
type deadEnd struct{}

// A failure is the panic that ends a compilation.
type failure struct{ err error }

func (c *compiler) where() string {
	return fmt.Sprintf("in kernel `%s` at %s:%d", c.kernel.Name, c.place.File, c.place.Line)
}

// reject stops at code that would raise an exception in Python too.
func (c *compiler) reject(class *object.Type, format string, args ...any) {
	panic(failure{class.Errorf("%s: %s", c.where(), fmt.Sprintf(format, args...))})
}

// refuse stops at valid Python that is no part of the kernel language. The text
// names the construct, and may go on with advice after a semicolon.
func (c *compiler) refuse(format string, args ...any) {
	what, advice, advised := strings.Cut(fmt.Sprintf(format, args...), ";")
	if advised {
		advice = ";" + advice
	}
	panic(failure{object.Unsupported("%s %s%s", what, c.where(), advice)})
}

func (c *compiler) newReg(float bool) ir.Reg {
	c.kernel.Regs = append(c.kernel.Regs, ir.Register{Float: float})
	return ir.Reg(len(c.kernel.Regs) - 1)
}

func (c *compiler) constant(v ir.Value, float bool) ir.Reg {
	key := ir.Register{Float: float, Const: true, Value: v}
	r, ok := c.consts[key]
	if !ok {
		r = c.newReg(float)
		c.kernel.Regs[r], c.consts[key] = key, r
	}
	return r
}

func (c *compiler) intConst(v int64) ir.Reg     { return c.constant(ir.Int(v), false) }
func (c *compiler) floatConst(v float64) ir.Reg { return c.constant(ir.Float(v), true) }

// known returns the value of r if it is a constant.
func (c *compiler) known(r ir.Reg) (ir.Value, bool) {
	return c.kernel.Regs[r].Value, c.kernel.Regs[r].Const
}

func (c *compiler) spend() {
	if c.work++; c.work > maxWork || len(c.kernel.Code) > maxCode {
		c.refuse("this much code; each call of a helper is expanded in place")
	}
}

func (c *compiler) emit(in ir.Instr) {
	if c.state == nil {
		return
	}
	c.spend()
	place, ok := c.places[c.place]
	if !ok {
		place = int32(len(c.kernel.Places))
		c.kernel.Places, c.places[c.place] = append(c.kernel.Places, c.place), place
	}
	in.Place = place
	c.kernel.Code = append(c.kernel.Code, in)
}

func (c *compiler) move(dst, src ir.Reg) {
	if dst != src {
		c.emit(ir.Instr{Op: ir.Move, Dst: dst, A: src})
	}
}

// compute returns a register that holds a op b.
func (c *compiler) compute(op ir.Op, a, b ir.Reg) ir.Reg {
	return c.result(ir.Instr{Op: op, A: a, B: b})
}

// result emits an arithmetic instruction, or folds it, and returns where its value is.
func (c *compiler) result(in ir.Instr) ir.Reg {
	float := slices.Contains([]ir.Op{ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.Math, ir.ToFloat}, in.Op)
	if usesA, usesB := in.Uses(); (!usesA || c.kernel.Regs[in.A].Const) && (!usesB || c.kernel.Regs[in.B].Const) {
		if v, ok := in.Eval(c.kernel.Regs[in.A].Value, c.kernel.Regs[in.B].Value); ok {
			return c.constant(v, float)
		}
	}
	in.Dst = c.newReg(float)
	c.emit(in)
	return in.Dst
}

// snapshot returns a register with r's present value that nothing else writes.
func (c *compiler) snapshot(r ir.Reg) ir.Reg {
	if c.fixed(r) {
		return r
	}
	saved := c.newReg(c.kernel.Regs[r].Float)
	c.move(saved, r)
	return saved
}

// fixed reports whether r is i, a parameter or a constant.
func (c *compiler) fixed(r ir.Reg) bool {
	return int(r) <= len(c.kernel.Params) || c.kernel.Regs[r].Const
}

func (c *compiler) newLabel() *label {
	c.labels = append(c.labels, &label{id: int32(len(c.labels))})
	return c.labels[len(c.labels)-1]
}

// mark places l here. The paths that jumped to it join the one that falls in.
func (c *compiler) mark(l *label) {
	l.pc = int32(len(c.kernel.Code))
	c.state = merge(c.state, l.state)
}

// jumpWith emits a jumping instruction whose target is l.
func (c *compiler) jumpWith(in ir.Instr, l *label) {
	in.Arg = l.id
	c.emit(in)
	l.state = merge(l.state, c.state)
}

func (c *compiler) jump(l *label) {
	c.jumpWith(ir.Instr{Op: ir.Jump}, l)
	c.state = nil
}

// branch goes to yes if a cond b, and to no otherwise.
func (c *compiler) branch(a ir.Reg, cond ir.Cond, b ir.Reg, yes, no *label) {
	x, y := c.kernel.Regs[a], c.kernel.Regs[b]
	if !x.Const || !y.Const {
		c.jumpWith(ir.Instr{Op: ir.Branch, Cond: cond, A: a, B: b}, yes)
	} else if cond.Holds(x.Value, y.Value, x.Float) {
		c.jump(yes)
	}
	c.jump(no)
}

// arm compiles body at l, unless no path leads there.
func (c *compiler) arm(l *label, body func()) {
	c.mark(l)
	c.attempt(body)
}

// attempt compiles body up to its end, or up to a point that no path gets past.
func (c *compiler) attempt(body func()) {
	if c.state == nil {
		return
	}
	frame, place := c.frame, c.place
	defer func() {
		switch r := recover(); r.(type) {
		case nil, deadEnd:
			c.frame, c.place = frame, place
		default:
			panic(r)
		}
	}()
	body()
}

// fail emits a fault, which ends the path.
func (c *compiler) fail(e ir.Error) {
	if !slices.Contains(c.kernel.Errors, e) {
		c.kernel.Errors = append(c.kernel.Errors, e)
	}
	c.emit(ir.Instr{Op: ir.Fail, Arg: int32(slices.Index(c.kernel.Errors, e))})
	c.state = nil
}

// require faults unless a cond b.
func (c *compiler) require(a ir.Reg, cond ir.Cond, b ir.Reg, e ir.Error) {
	ok, bad := c.newLabel(), c.newLabel()
	c.branch(a, cond, b, ok, bad)
	c.arm(bad, func() { c.fail(e) })
	c.mark(ok)
}
