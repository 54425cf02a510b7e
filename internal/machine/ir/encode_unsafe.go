package ir

import (
	"unsafe"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// A word is an instruction bound to one launch: its operands are pointers, and
// its element type or comparison is folded into op, so that one jump table does
// all the dispatch.
type word struct {
	op        Op
	backward  bool // target is not after this word
	pc        int32
	dst, a, b *Value
	target    *word
	data      unsafe.Pointer // the view's first element
	length    Value          // in elements
}

// following returns the next word. The last is a Return, which has none.
func (w *word) following() *word { return (*word)(unsafe.Add(unsafe.Pointer(w), unsafe.Sizeof(*w))) }

// element returns the view's element at index, which the caller has checked.
func element[T [1]byte | [2]byte | [4]byte | [8]byte](w *word, index Value) *T {
	var e T
	return (*T)(unsafe.Add(w.data, uintptr(index)*unsafe.Sizeof(e)))
}

// The executor's own operations.
const (
	loadInt8 = Return + 1 + iota
	loadUint8
	loadInt16
	loadUint16
	loadInt32
	loadUint32
	load64
	loadFloat16
	loadFloat32

	store8
	store16
	store32
	store64
	storeFloat16
	storeFloat32
	storeFloat64

	slowAccess // a load or store with no fast path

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
	dtype.Bool:     {slowAccess, slowAccess},
	dtype.Int8:     {loadInt8, store8},
	dtype.Uint8:    {loadUint8, store8},
	dtype.Int16:    {loadInt16, store16},
	dtype.Uint16:   {loadUint16, store16},
	dtype.Int32:    {loadInt32, store32},
	dtype.Uint32:   {loadUint32, store32},
	dtype.Int64:    {load64, store64},
	dtype.Uint64:   {slowAccess, store64},
	dtype.Float16:  {loadFloat16, storeFloat16},
	dtype.BFloat16: {slowAccess, slowAccess},
	dtype.Float32:  {loadFloat32, storeFloat32},
	dtype.Float64:  {load64, storeFloat64},
}

// encode binds the code to a register file and to the views' bytes.
func (k *Kernel) encode(regs []Value, views [][]byte) []word {
	words := make([]word, len(k.Code))
	for pc, in := range k.Code {
		w := word{op: in.Op, pc: int32(pc), dst: &regs[in.Dst], a: &regs[in.A], b: &regs[in.B]}
		if in.Op.Jumps() {
			w.target, w.backward = &words[in.Arg], int(in.Arg) <= pc
		}
		switch {
		case in.Op == Load || in.Op == Store:
			t, view := k.Params[in.Arg].Elem, views[in.Arg]
			w.data, w.length = unsafe.Pointer(unsafe.SliceData(view)), min(regs[1+in.Arg], Value(len(view)/t.Size()))
			if w.op = accessOps[t].load; in.Op == Store {
				w.op = accessOps[t].store
			}
		case in.Op == Branch && k.Regs[in.A].Float:
			w.op = ifFloatEq + Op(in.Cond)
		case in.Op == Branch:
			w.op = ifEq + Op(in.Cond)
		}
		words[pc] = w
	}
	return words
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
