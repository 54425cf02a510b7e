// Package ir is the typed intermediate form of a kernel, which every back end reads.
//
// A kernel is a list of three-address instructions over int64 and float64
// registers, run once for each index i below n. It has no calls and no memory
// but its views. The form is flat because both of its readers want that: it maps
// line by line to PTX, and to the CPU's dispatch loop.
//
// Arithmetic gives Python's result or a Fault, never a third thing. A fault ends
// the run for that i alone, as on a GPU, and the lowest such i is reported.
//
//	ir.go       the form
//	arith.go    the meaning of the arithmetic instructions
//	mathfunc.go the functions of the Math instruction
//	libm.go     those that Go's math package gets too far from C's
//	fault.go    what a failed instruction means
//	run.go      the CPU executor: encode_unsafe.go binds the code to a launch, dispatch.go
//	            runs one i at a time, and batch_unsafe.go and lanes.go run many
//	traffic.go  the estimate of a launch's work, for the timing model
//	accesses.go which elements a launch may load or store, for the checker
//	format.go   a listing, for tests and debugging
package ir

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Kernel is a function compiled for one signature. It does not change after
// its first use, so a back end may cache its own translation by pointer.
type Kernel struct {
	Name   string
	Params []Param      // those after i
	Regs   []Register   // Regs[0] is i; Regs[1+p] is Params[p]
	Code   []Instr      // ends with Return
	Places []site.Frame // source positions, by Instr.Place
	Copies []Copy       // by the Arg of StartCopy
	Errors []Error      // by the Arg of Fail
}

// A Param is a view or a number. The register of a view holds its length in
// elements. No instruction writes i's register or a parameter's.
type Param struct {
	Name string
	View bool
	Elem dtype.Type // a view's element type; Int64 or Float64 for a number

	// What the code may do with a view, apart from Copies.
	Reads, Writes bool
	// Consumes is Reads, unless every load may follow a store to the view for the
	// same i, as in scratch space. Only a consumed view must be initialised.
	Consumes bool
}

// A Copy moves all the bytes of view Src to the start of view Dst, both indexes
// of Params. If any i started it and none faulted, it is done once, after the
// last i, in the order of Kernel.Copies. The code has checked that Dst has room.
type Copy struct {
	Dst, Src int
	Place    site.Frame
}

// A Reg is an index of Kernel.Regs.
type Reg int32

// A Register holds an int64, or a float64 if Float is set. A constant holds
// Value and is never written; any other is written before it is read.
type Register struct {
	Float bool
	Const bool
	Value Value
}

// A Value is the bits of an int64 or a float64. The arguments of a launch are
// one Value for each Param: the number, or the view's length in elements.
type Value uint64

// Int returns the Value of v.
func Int(v int64) Value { return Value(v) }

// Float returns the Value of v.
func Float(v float64) Value { return Value(math.Float64bits(v)) }

// Int reads v as an integer.
func (v Value) Int() int64 { return int64(v) }

// Float reads v as a float.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v)) }

// An Instr is one instruction. Fields that its Op does not use are zero.
type Instr struct {
	Op        Op
	Cond      Cond
	Dst, A, B Reg   // Dst may be A or B
	Arg       int32 // an index of Code, Params, Copies or Errors, or a MathFunc
	Place     int32
}

// An Op is what an instruction does.
type Op uint8

// The operations. A back end describes any fault with Kernel.Fault.
const (
	Move Op = iota // Dst = A, of either type

	// Integers. These fault if the exact result does not fit.
	Add      // Dst = A + B
	Sub      // Dst = A - B
	Mul      // Dst = A * B
	Shl      // Dst = A << B, for any B >= 0; faults if B < 0
	FloorDiv // Dst = A / B rounded down; faults if B == 0

	// Integers. These keep the low 64 bits.
	AddWrap
	SubWrap
	MulWrap
	ShlWrap // 0 if B >= 64; faults if B < 0
	Shr     // arithmetic, for any B >= 0; faults if B < 0
	Mod     // has the sign of B; faults if B == 0
	And
	Or
	Xor

	// Floats, each rounded to nearest even on its own: never fused.
	FAdd
	FSub
	FMul
	FDiv // faults if B == 0
	Math // Dst = MathFunc(Arg) of A, or of A and B; never faults

	ToFloat // Dst = A rounded to nearest even
	ToInt   // Dst = B rounded toward zero; faults on NaN or if it does not fit

	// Memory. Arg is the view's index in Params. Both fault unless 0 <= B < length.
	// The value's register is a float exactly if the element type is.
	Load  // Dst = view[B]; a Bool gives 0 or 1; faults on a Uint64 of 2**63 or more
	Store // view[B] = A; integers keep their low bits; floats round once, and a NaN becomes dtype.NaN16, 32 or 64

	// Control. Arg is the target's index in Code.
	Jump
	Branch // jump if A Cond B; they have the same type
	Next   // ends a counted loop: A -= 1; if A > 0, then Dst += B (wrapping) and jump back

	StartCopy // marks Copies[Arg] as started
	Fail      // faults with Errors[Arg]
	Return    // ends the run for this i
)

// A Cond is the comparison of a Branch.
type Cond uint8

// The comparisons. With a NaN, Eq, Lt and Le are false and the others true.
const (
	Eq Cond = iota
	Ne
	Lt
	NotLt
	Le
	NotLe
)

// Not returns the opposite comparison.
func (c Cond) Not() Cond { return c ^ 1 }

// Jumps reports whether the instruction's Arg is an index of Code.
func (op Op) Jumps() bool { return op == Jump || op == Branch || op == Next }

// Assigns reports whether the instruction sets Dst without reading it.
func (op Op) Assigns() bool { return op <= Load }

// Uses reports whether the instruction reads A, and whether it reads B.
func (in Instr) Uses() (a, b bool) {
	switch in.Op {
	case Jump, StartCopy, Fail, Return:
		return false, false
	case Move, ToFloat:
		return true, false
	case ToInt, Load:
		return false, true
	case Math:
		return true, MathFunc(in.Arg).Binary()
	}
	return true, true
}
