// Package ptx writes PTX, the assembly text that NVIDIA's driver compiles for
// whatever GPU it has. It needs no GPU itself.
//
//	ptx.go      the assembler
//	reduce.go   the reduce kernels, and the copy that a kernel starts
//	kernel.go   a script's kernel, from its IR, with arith.go and access.go
//	math*.go    the math functions, which PTX lacks in double precision
//
// Only instructions that every GPU since Maxwell has are used. The newer packed
// ones would gain nothing: these kernels wait for memory, not for arithmetic.
package ptx

import (
	"fmt"
	"math"
	"strings"
)

// Entry is the name of the kernel in every module. All its parameters are 64 bits wide.
const Entry = "main"

// Threads is the size of block for every kernel but ReduceBatch.
const Threads = 256

const header = ".version 6.0\n.target sm_50\n.address_size 64\n\n"

// A class is a width of register. Registers have no type: instructions do.
type class uint8

const (
	pred class = iota
	b16
	b32
	b64
)

var classes = [...]struct{ prefix, declared string }{
	pred: {"%p", ".pred"},
	b16:  {"%h", ".b16"},
	b32:  {"%r", ".b32"},
	b64:  {"%d", ".b64"},
}

// A reg is a register's name.
type reg string

// An operand is a reg, an integer, a float64, or text to be written as it is.
type operand = any

// An asm collects the body of one function.
type asm struct {
	body   strings.Builder
	counts [len(classes)]int
	labels int
	params int
}

func (a *asm) reg(c class) reg {
	a.counts[c]++
	return reg(fmt.Sprint(classes[c].prefix, a.counts[c]-1))
}

// emit writes one instruction.
func (a *asm) emit(op string, operands ...operand) {
	a.body.WriteString("\t" + op)
	separator := " "
	for _, o := range operands {
		if f, ok := o.(float64); ok {
			o = fmt.Sprintf("0d%016X", math.Float64bits(f))
		}
		fmt.Fprint(&a.body, separator)
		fmt.Fprint(&a.body, o)
		separator = ", "
	}
	a.body.WriteString(";\n")
}

// when writes an instruction that runs only if p holds.
func (a *asm) when(p reg, op string, operands ...operand) {
	a.emit("@"+string(p)+" "+op, operands...)
}

// def writes an instruction whose result goes to a new register.
func (a *asm) def(c class, op string, operands ...operand) reg {
	r := a.reg(c)
	a.emit(op, append([]operand{r}, operands...)...)
	return r
}

func (a *asm) word(op string, operands ...operand) reg { return a.def(b32, op, operands...) }
func (a *asm) long(op string, operands ...operand) reg { return a.def(b64, op, operands...) }

// test compares, as in test("lt.s64", x, 0).
func (a *asm) test(how string, x, y operand) reg { return a.def(pred, "setp."+how, x, y) }

func (a *asm) both(p, q reg) reg   { return a.def(pred, "and.pred", p, q) }
func (a *asm) either(p, q reg) reg { return a.def(pred, "or.pred", p, q) }

func (a *asm) newLabel() string {
	a.labels++
	return fmt.Sprint("L", a.labels)
}

func (a *asm) place(label string) { a.body.WriteString(label + ":\n") }

// param loads the kernel's next parameter.
func (a *asm) param() reg {
	a.params++
	return a.long("ld.param.u64", fmt.Sprintf("[param%d]", a.params-1))
}

// at is the memory operand for an offset from an address.
func at(address reg, offset int) string { return fmt.Sprintf("[%s+%d]", address, offset) }

// vector is the operand for several registers at once.
func vector(regs ...reg) string {
	names := make([]string, len(regs))
	for i, r := range regs {
		names[i] = string(r)
	}
	return "{" + strings.Join(names, ", ") + "}"
}

// threadIndex returns the thread's number in the whole grid.
func (a *asm) threadIndex() reg {
	first := a.long("mul.wide.u32", a.word("mov.u32", "%ctaid.x"), Threads)
	return a.long("add.s64", first, a.long("cvt.u64.u32", a.word("mov.u32", "%tid.x")))
}

// function returns the text of the function under its heading.
func (a *asm) function(heading string) string {
	var text strings.Builder
	text.WriteString(heading + "\n{\n")
	for c, count := range a.counts {
		if count > 0 {
			fmt.Fprintf(&text, "\t.reg %s %s<%d>;\n", classes[c].declared, classes[c].prefix, count)
		}
	}
	return text.String() + a.body.String() + "\tret;\n}\n"
}

// entry returns the text of the function as the module's kernel.
func (a *asm) entry(threads int) string {
	params := make([]string, a.params)
	for i := range params {
		params[i] = fmt.Sprint(".param .u64 param", i)
	}
	return a.function(fmt.Sprintf(".visible .entry %s(%s) .maxntid %d", Entry, strings.Join(params, ", "), threads))
}
