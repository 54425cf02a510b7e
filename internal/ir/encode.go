package ir

import "github.com/aclsh/aclsh/internal/dtype"

// A word is an instruction as the CPU executor wants it: Code[pc] with the
// element type or the comparison folded into the operation, so that one jump
// table does all the dispatch.
type word struct {
	op        Op
	dst, a, b uint16
	arg       int32
}

// MaxRegs is the most registers that a kernel may have.
const MaxRegs = 1 << 16

// The executor's own operations.
const (
	loadInt8 = Return + 1 + iota
	loadUint8
	loadInt16
	loadUint16
	loadInt32
	loadUint32
	load64
	loadUint64
	loadBool
	loadFloat16
	loadBFloat16
	loadFloat32

	store8
	store16
	store32
	store64
	storeBool
	storeFloat16
	storeBFloat16
	storeFloat32
	storeFloat64

	// Both groups are in the order of Cond.
	ifEq
	ifNe
	ifLt
	ifNotLt
	ifLe
	ifNotLe
	ifFloatEq
	ifFloatNe
	ifFloatLt
	ifFloatNotLt
	ifFloatLe
	ifFloatNotLe
)

var accessOps = [...]struct{ load, store Op }{
	dtype.Bool:     {loadBool, storeBool},
	dtype.Int8:     {loadInt8, store8},
	dtype.Uint8:    {loadUint8, store8},
	dtype.Int16:    {loadInt16, store16},
	dtype.Uint16:   {loadUint16, store16},
	dtype.Int32:    {loadInt32, store32},
	dtype.Uint32:   {loadUint32, store32},
	dtype.Int64:    {load64, store64},
	dtype.Uint64:   {loadUint64, store64},
	dtype.Float16:  {loadFloat16, storeFloat16},
	dtype.BFloat16: {loadBFloat16, storeBFloat16},
	dtype.Float32:  {loadFloat32, storeFloat32},
	dtype.Float64:  {load64, storeFloat64},
}

func (k *Kernel) encode() {
	k.encoded = make([]word, len(k.Code))
	for pc, in := range k.Code {
		w := word{in.Op, uint16(in.Dst), uint16(in.A), uint16(in.B), in.Arg}
		switch {
		case in.Op == Load:
			w.op = accessOps[k.Params[in.Arg].Elem].load
		case in.Op == Store:
			w.op = accessOps[k.Params[in.Arg].Elem].store
		case in.Op == Branch && k.Regs[in.A].Float:
			w.op = ifFloatEq + Op(in.Cond)
		case in.Op == Branch:
			w.op = ifEq + Op(in.Cond)
		}
		k.encoded[pc] = w
	}
}

// registers returns the register file at the start of a launch.
func (k *Kernel) registers(args []Value) []Value {
	regs := make([]Value, len(k.Regs))
	for r, reg := range k.Regs {
		regs[r] = reg.Value
	}
	copy(regs[1:], args)
	return regs
}
