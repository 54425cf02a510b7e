package ir

import (
	"encoding/binary"
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// inLanes executes an instruction for each of lanes in turn. Like dispatch, it
// stops at one that is rare or may fault. It returns the number that it did.
func inLanes(in *Instr, w *word, d, a, b *vector, lanes []uint8) int {
	switch {
	case in.Op == Load:
		return loadLanes(w, d, b, lanes)
	case in.Op == Store:
		return storeLanes(w, a, b, lanes)
	case in.Op == Math:
		mathLanes(MathFunc(in.Arg), d, a, b, lanes)
		return len(lanes)
	case in.Op >= FAdd:
		return floatLanes(in.Op, d, a, b, lanes)
	}
	return intLanes(in.Op, d, a, b, lanes)
}

func intLanes(op Op, d, a, b *vector, lanes []uint8) int {
	switch op {
	case Move:
		for _, l := range lanes {
			d[l] = a[l]
		}
	case Add:
		for k, l := range lanes {
			if addOverflows(a[l], b[l]) {
				return k
			}
			d[l] = a[l] + b[l]
		}
	case Sub:
		for k, l := range lanes {
			if subOverflows(a[l], b[l]) {
				return k
			}
			d[l] = a[l] - b[l]
		}
	case Mul:
		for k, l := range lanes {
			if mulMayOverflow(a[l], b[l]) {
				return k
			}
			d[l] = a[l] * b[l]
		}
	case Shl:
		for k, l := range lanes {
			if shlMayFault(a[l], b[l]) {
				return k
			}
			d[l] = a[l] << b[l]
		}
	case FloorDiv:
		for k, l := range lanes {
			if b[l].Int() <= 0 {
				return k
			}
			d[l] = floorDiv(a[l], b[l])
		}
	case Mod:
		for k, l := range lanes {
			if b[l].Int() <= 0 {
				return k
			}
			d[l] = floorMod(a[l], b[l])
		}
	case AddWrap:
		for _, l := range lanes {
			d[l] = a[l] + b[l]
		}
	case SubWrap:
		for _, l := range lanes {
			d[l] = a[l] - b[l]
		}
	case MulWrap:
		for _, l := range lanes {
			d[l] = a[l] * b[l]
		}
	case ShlWrap:
		for k, l := range lanes {
			if b[l] >= 64 {
				return k
			}
			d[l] = a[l] << b[l]
		}
	case Shr:
		for k, l := range lanes {
			if b[l] >= 64 {
				return k
			}
			d[l] = Int(a[l].Int() >> b[l])
		}
	case And:
		for _, l := range lanes {
			d[l] = a[l] & b[l]
		}
	case Or:
		for _, l := range lanes {
			d[l] = a[l] | b[l]
		}
	case Xor:
		for _, l := range lanes {
			d[l] = a[l] ^ b[l]
		}
	default:
		return 0
	}
	return len(lanes)
}

func floatLanes(op Op, d, a, b *vector, lanes []uint8) int {
	switch op {
	case FAdd:
		for _, l := range lanes {
			d[l] = Float(a[l].Float() + b[l].Float())
		}
	case FSub:
		for _, l := range lanes {
			d[l] = Float(a[l].Float() - b[l].Float())
		}
	case FMul:
		for _, l := range lanes {
			d[l] = Float(a[l].Float() * b[l].Float())
		}
	case FDiv:
		for k, l := range lanes {
			if b[l].Float() == 0 {
				return k
			}
			d[l] = Float(a[l].Float() / b[l].Float())
		}
	case ToFloat:
		for _, l := range lanes {
			d[l] = Float(float64(a[l].Int()))
		}
	case ToInt:
		for k, l := range lanes {
			if !(math.Abs(b[l].Float()) < 0x1p63) {
				return k
			}
			d[l] = Int(int64(b[l].Float()))
		}
	default:
		return 0
	}
	return len(lanes)
}

func mathLanes(f MathFunc, d, a, b *vector, lanes []uint8) {
	switch f {
	case Neg:
		for _, l := range lanes {
			d[l] = Float(-a[l].Float())
		}
	case Abs:
		for _, l := range lanes {
			d[l] = Float(math.Abs(a[l].Float()))
		}
	case Sqrt:
		for _, l := range lanes {
			d[l] = Float(math.Sqrt(a[l].Float()))
		}
	default:
		if unary := mathFuncs[f].unary; unary != nil {
			for _, l := range lanes {
				d[l] = Float(unary(a[l].Float()))
			}
			return
		}
		for _, l := range lanes {
			d[l] = Float(f.Eval(a[l].Float(), b[l].Float()))
		}
	}
}

func loadLanes(w *word, d, index *vector, lanes []uint8) int {
	le := binary.LittleEndian
	switch w.op {
	case loadInt8:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(int8(element[[1]byte](w, index[l])[0]))
		}
	case loadUint8:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(element[[1]byte](w, index[l])[0])
		}
	case loadInt16:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(int16(le.Uint16(element[[2]byte](w, index[l])[:])))
		}
	case loadUint16:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(le.Uint16(element[[2]byte](w, index[l])[:]))
		}
	case loadInt32:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(int32(le.Uint32(element[[4]byte](w, index[l])[:])))
		}
	case loadUint32:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(le.Uint32(element[[4]byte](w, index[l])[:]))
		}
	case load64:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Value(le.Uint64(element[[8]byte](w, index[l])[:]))
		}
	case loadFloat16:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Float(float64(dtype.Float16Value(le.Uint16(element[[2]byte](w, index[l])[:]))))
		}
	case loadFloat32:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			d[l] = Float(float64(math.Float32frombits(le.Uint32(element[[4]byte](w, index[l])[:]))))
		}
	default:
		return 0
	}
	return len(lanes)
}

func storeLanes(w *word, a, index *vector, lanes []uint8) int {
	le := binary.LittleEndian
	switch w.op {
	case store8:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			element[[1]byte](w, index[l])[0] = byte(a[l])
		}
	case store16:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			le.PutUint16(element[[2]byte](w, index[l])[:], uint16(a[l]))
		}
	case store32:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			le.PutUint32(element[[4]byte](w, index[l])[:], uint32(a[l]))
		}
	case store64:
		for k, l := range lanes {
			if index[l] >= w.length {
				return k
			}
			le.PutUint64(element[[8]byte](w, index[l])[:], uint64(a[l]))
		}
	case storeFloat16:
		for k, l := range lanes {
			if index[l] >= w.length || math.IsNaN(a[l].Float()) {
				return k
			}
			le.PutUint16(element[[2]byte](w, index[l])[:], dtype.Float16Bits(a[l].Float()))
		}
	case storeFloat32:
		for k, l := range lanes {
			if index[l] >= w.length || math.IsNaN(a[l].Float()) {
				return k
			}
			le.PutUint32(element[[4]byte](w, index[l])[:], math.Float32bits(float32(a[l].Float())))
		}
	case storeFloat64:
		for k, l := range lanes {
			if index[l] >= w.length || math.IsNaN(a[l].Float()) {
				return k
			}
			le.PutUint64(element[[8]byte](w, index[l])[:], uint64(a[l]))
		}
	default:
		return 0
	}
	return len(lanes)
}
