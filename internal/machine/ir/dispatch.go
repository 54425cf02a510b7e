package ir

import (
	"encoding/binary"
	"math"
)

// dispatch executes from w until every i below n is done, when it returns nil;
// or the steps run out; or it meets an instruction that is rare or may fault,
// which it returns without executing.
//
// It is one long function without calls on purpose: that is what lets the
// compiler keep its state in machine registers.
func dispatch(w, first *word, i *Value, n, steps int64) (*word, int64) {
	le := binary.LittleEndian
	for {
		b := *w.b
		switch w.op {
		case Move:
			*w.dst = *w.a

		case Add:
			a := *w.a
			if addOverflows(a, b) {
				return w, steps
			}
			*w.dst = a + b
		case Sub:
			a := *w.a
			if subOverflows(a, b) {
				return w, steps
			}
			*w.dst = a - b
		case Mul:
			a := *w.a
			if mulMayOverflow(a, b) {
				return w, steps
			}
			*w.dst = a * b
		case Shl:
			if shlMayFault(*w.a, b) {
				return w, steps
			}
			*w.dst = *w.a << b
		case FloorDiv:
			if b.Int() <= 0 {
				return w, steps
			}
			*w.dst = floorDiv(*w.a, b)
		case Mod:
			if b.Int() <= 0 {
				return w, steps
			}
			*w.dst = floorMod(*w.a, b)
		case AddWrap:
			*w.dst = *w.a + b
		case SubWrap:
			*w.dst = *w.a - b
		case MulWrap:
			*w.dst = *w.a * b
		case ShlWrap:
			if b >= 64 {
				return w, steps
			}
			*w.dst = *w.a << b
		case Shr:
			if b >= 64 {
				return w, steps
			}
			*w.dst = Int(w.a.Int() >> b)
		case And:
			*w.dst = *w.a & b
		case Or:
			*w.dst = *w.a | b
		case Xor:
			*w.dst = *w.a ^ b

		case FAdd:
			*w.dst = Float(w.a.Float() + b.Float())
		case FSub:
			*w.dst = Float(w.a.Float() - b.Float())
		case FMul:
			*w.dst = Float(w.a.Float() * b.Float())
		case FDiv:
			if b<<1 == 0 {
				return w, steps
			}
			*w.dst = Float(w.a.Float() / b.Float())
		case ToFloat:
			*w.dst = Float(float64(w.a.Int()))
		case ToInt:
			if !(math.Abs(b.Float()) < 0x1p63) {
				return w, steps
			}
			*w.dst = Int(int64(b.Float()))

		case loadInt8:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(int8(element[[1]byte](w, b)[0]))
		case loadUint8:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(element[[1]byte](w, b)[0])
		case loadInt16:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(int16(le.Uint16(element[[2]byte](w, b)[:])))
		case loadUint16:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(le.Uint16(element[[2]byte](w, b)[:]))
		case loadInt32:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(int32(le.Uint32(element[[4]byte](w, b)[:])))
		case loadUint32:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(le.Uint32(element[[4]byte](w, b)[:]))
		case load64:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Value(le.Uint64(element[[8]byte](w, b)[:]))
		case loadFloat32:
			if b >= w.length {
				return w, steps
			}
			*w.dst = Float(float64(math.Float32frombits(le.Uint32(element[[4]byte](w, b)[:]))))
		case store8:
			if b >= w.length {
				return w, steps
			}
			element[[1]byte](w, b)[0] = byte(*w.a)
		case store16:
			if b >= w.length {
				return w, steps
			}
			le.PutUint16(element[[2]byte](w, b)[:], uint16(*w.a))
		case store32:
			if b >= w.length {
				return w, steps
			}
			le.PutUint32(element[[4]byte](w, b)[:], uint32(*w.a))
		case store64:
			if b >= w.length {
				return w, steps
			}
			le.PutUint64(element[[8]byte](w, b)[:], uint64(*w.a))
		case storeFloat32:
			if b >= w.length || math.IsNaN(w.a.Float()) {
				return w, steps
			}
			le.PutUint32(element[[4]byte](w, b)[:], math.Float32bits(float32(w.a.Float())))
		case storeFloat64:
			if b >= w.length || math.IsNaN(w.a.Float()) {
				return w, steps
			}
			le.PutUint64(element[[8]byte](w, b)[:], uint64(*w.a))

		case ifEq:
			if *w.a == b {
				goto jump
			}
		case ifNe:
			if *w.a != b {
				goto jump
			}
		case ifLt:
			if w.a.Int() < b.Int() {
				goto jump
			}
		case ifNotLt:
			if w.a.Int() >= b.Int() {
				goto jump
			}
		case ifLe:
			if w.a.Int() <= b.Int() {
				goto jump
			}
		case ifNotLe:
			if w.a.Int() > b.Int() {
				goto jump
			}
		case ifFloatEq:
			if w.a.Float() == b.Float() {
				goto jump
			}
		case ifFloatNe:
			if w.a.Float() != b.Float() {
				goto jump
			}
		case ifFloatLt:
			if w.a.Float() < b.Float() {
				goto jump
			}
		case ifFloatNotLt:
			if !(w.a.Float() < b.Float()) {
				goto jump
			}
		case ifFloatLe:
			if w.a.Float() <= b.Float() {
				goto jump
			}
		case ifFloatNotLe:
			if !(w.a.Float() <= b.Float()) {
				goto jump
			}
		case Jump:
			goto jump
		case Next:
			if *w.a--; w.a.Int() > 0 {
				*w.dst += b
				goto jump
			}
		case Return:
			if *i++; i.Int() >= n {
				return nil, steps
			}
			w = first
			goto step
		default:
			return w, steps
		}
		w = w.following()
		continue
	jump:
		if !w.backward {
			w = w.target
			continue
		}
		w = w.target
	step:
		if steps--; steps == 0 {
			return w, 0
		}
	}
}
