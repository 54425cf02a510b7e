package object

// This file reaches into starlark-go's private types. assumptions.go checks what
// the engine cannot do without; the rest are short cuts that turn themselves off.

import (
	"math"
	"math/big"
	"reflect"
	"unsafe"

	"go.starlark.net/starlark"
)

// OpenVMCell opens the VM's own cell, which its debugger interface gives for a
// captured local: a pointer to a struct of one Value.
func OpenVMCell(cell Value) Value { return *(*Value)(reflect.ValueOf(cell).UnsafePointer()) }

// noteOffset is where a VM frame has a word that the VM clears when the call ends,
// and otherwise uses only for profiling. It is 0 if there is none.
var noteOffset uintptr

// noteOf returns that word. noteOffset must be set.
func noteOf(frame starlark.DebugFrame) *int64 {
	return (*int64)(unsafe.Add((*[2]unsafe.Pointer)(unsafe.Pointer(&frame))[1], noteOffset))
}

// On 64-bit Unix an Int is one pointer: into a reserved range that stands for the
// int32s, or else to a big.Int. smallInts is the start of that range, or 0 elsewhere.
var smallInts = findSmallInts()

func pointerOf(x Int) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&x)) }

func findSmallInts() uintptr {
	if t := reflect.TypeFor[Int](); t.Size() != 8 || t.Kind() != reflect.Struct || t.Field(0).Type.Kind() != reflect.UnsafePointer {
		return 0
	}
	first, last := uintptr(pointerOf(starlark.MakeInt(math.MinInt32))), uintptr(pointerOf(starlark.MakeInt(math.MaxInt32)))
	const probe = math.MaxInt32 + 1
	if uint64(last-first) != math.MaxUint32 || (*big.Int)(pointerOf(starlark.MakeInt64(probe))).Cmp(big.NewInt(probe)) != 0 {
		return 0
	}
	return first
}

// Int64 is x.Int64(), which is slow for an address.
func Int64(x Int) (int64, bool) {
	if smallInts != 0 {
		p := pointerOf(x)
		if n := uint64(uintptr(p) - smallInts); n <= math.MaxUint32 {
			return int64(n) + math.MinInt32, true
		}
		if wide := (*big.Int)(p); wide != nil && wide.IsInt64() {
			return wide.Int64(), true
		}
	}
	return x.Int64()
}

// makeSum is MakeInt for a number that may well be an address, with one allocation and not two.
func makeSum(n int64) Int {
	if n <= math.MaxInt32 || smallInts == 0 {
		return MakeInt(n)
	}
	wide := &struct {
		big.Int
		words [1]big.Word
	}{words: [1]big.Word{big.Word(n)}}
	p := wide.SetBits(wide.words[:])
	return *(*Int)(unsafe.Pointer(&p))
}
