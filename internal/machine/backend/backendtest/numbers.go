package backendtest

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
)

// MathTolerance is the relative difference that back ends may show in a math
// function that is not exact.
const MathTolerance = 1e-12

func (b *bench) integers() []ir.Value {
	var values []ir.Value
	for _, v := range []int64{0, 1, 2, 3, 7, 62, 63, 64, 65, 1 << 31, 1<<32 + 1, 3037000500, 1<<53 + 1, 1 << 62, math.MaxInt64} {
		values = append(values, ir.Int(v), ir.Int(-v-1), ir.Int(-v))
	}
	return values
}

func (b *bench) floats() []ir.Value {
	values := []ir.Value{ir.Float(math.NaN())}
	for _, v := range []float64{
		0, 5e-324, 1e-310, 1e-200, 1e-40, 1e-9, 0.1, 0.5, 1 - 0x1p-53, 1, 1.5, 2, 2.5, 3, 10, 27, 1000,
		1 + 1e-9, 1 - 1e-9, 709.7, 710.4, 0x1p53, 0x1p63, 1e200, math.MaxFloat64, math.Inf(1),
		// Just beside ties of the 16-bit formats, where rounding twice goes wrong.
		1 + 0x1p-11 + 0x1p-40, 1 + 0x1p-8 + 0x1p-40, 65520 - 0x1p-20, 0x1p-25 + 0x1p-70,
	} {
		values = append(values, ir.Float(v), ir.Float(-v))
	}
	return values
}

func (b *bench) valueBlock(values []ir.Value) block {
	var data []byte
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(v))
	}
	return b.blockOf(backend.Device, 0, data)
}

func everyPair(values []ir.Value) (xs, ys []ir.Value) {
	for _, x := range values {
		for _, y := range values {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	return xs, ys
}

func (b *bench) operands(elem dtype.Type) (n int, out, x, y block) {
	xs, ys := everyPair(b.integers())
	if elem.IsFloat() {
		xs, ys = everyPair(b.floats())
	}
	return len(xs), b.newBlock(backend.Device, 8*len(xs)), b.valueBlock(xs), b.valueBlock(ys)
}

// binaryKernel computes out[i] = in(x[i], y[i]).
func binaryKernel(in ir.Instr, operand, result dtype.Type) *ir.Kernel {
	p := newProgram(result, operand, operand)
	in.A, in.B = p.load(1, index), p.load(2, index)
	p.store(0, index, p.value(in, result.IsFloat()))
	return p.end()
}

// testArithmetic tries each operation on every pair of awkward values. Where it
// faults, the random bytes of the output must stay.
func testArithmetic(b *bench) {
	for op := ir.Move; op <= ir.ToInt; op++ {
		operand, result := dtype.Int64, dtype.Int64
		switch {
		case op == ir.Math:
			continue
		case op == ir.ToFloat:
			result = dtype.Float64
		case op == ir.ToInt:
			operand = dtype.Float64
		case op >= ir.FAdd:
			operand, result = dtype.Float64, dtype.Float64
		}
		n, out, x, y := b.operands(operand)
		b.checkKernel(op.String(), binaryKernel(ir.Instr{Op: op}, operand, result), n, out, x, y)
	}
}

func testBranches(b *bench) {
	for _, elem := range []dtype.Type{dtype.Int64, dtype.Float64} {
		for cond := ir.Eq; cond <= ir.NotLe; cond++ {
			p := newProgram(dtype.Int64, elem, elem)
			p.skipIf(p.load(1, index), cond, p.load(2, index))
			p.store(0, index, index)
			n, out, x, y := b.operands(elem)
			b.checkKernel(fmt.Sprint(cond, " of ", elem), p.end(), n, out, x, y)
		}
	}
}

// testElementTypes converts from and to each type, in views aligned and not.
func testElementTypes(b *bench) {
	for _, elem := range dtype.All() {
		wide, values := dtype.Int64, b.integers()
		if elem.IsFloat() {
			wide, values = dtype.Float64, b.floats()
			for range 500 {
				values = append(values, ir.Float(math.Ldexp(b.random.NormFloat64(), b.random.IntN(40)-26)))
			}
		}
		n := len(values)
		for _, offset := range []int{0, 1} {
			convert := func(to, from dtype.Type, dst, src block) {
				p := newProgram(to, from)
				p.store(0, index, p.load(1, index))
				b.checkKernel(fmt.Sprintf("%s to %s at offset %d", from, to, offset), p.end(), n, dst, src)
			}
			narrow := b.blockOf(backend.Device, 0, b.withSpecials(8*n+1, elem)).at(offset)
			convert(wide, elem, b.newBlock(backend.Device, 8*n), narrow)
			convert(elem, wide, narrow, b.valueBlock(values))
		}
	}
}

func (b *bench) mathOperands(f ir.MathFunc) (xs, ys []ir.Value) {
	if xs, ys = b.floats(), b.floats(); f.Binary() {
		xs, ys = everyPair(xs)
	}
	for i := range b.either(600, 60_000) {
		scale := []float64{1, 1, 5, 200, 1e-5, 1e6}[i%6]
		xs = append(xs, ir.Float(scale*b.random.NormFloat64()))
		ys = append(ys, ir.Float(5*b.random.NormFloat64()))
	}
	return xs, ys
}

func testMath(b *bench) {
	for f := ir.Neg; f <= ir.Erfc; f++ {
		xs, ys := b.mathOperands(f)
		out := b.newBlock(backend.Device, 8*len(xs))
		k := binaryKernel(ir.Instr{Op: ir.Math, Arg: int32(f)}, dtype.Float64, dtype.Float64)
		b.checkFaults(f.String(), b.launch(k, len(xs), out, b.valueBlock(xs), b.valueBlock(ys)))
		results, worst, wrong := b.read(out), 0.0, 0
		for i, x := range xs {
			got, want := dtype.Float64.Float(results[8*i:]), dtype.Float64.Float(out.want[8*i:])
			if math.Float64bits(got) == math.Float64bits(want) || f == ir.Copysign && math.IsNaN(ys[i].Float()) {
				continue
			}
			difference := math.Abs(got-want) / max(math.Abs(want), 0x1p-1022)
			if f > ir.Fmod && difference > 0 && difference <= MathTolerance {
				worst = max(worst, difference)
			} else if wrong++; wrong <= 5 {
				b.Errorf("%s(%v, %v) = %v, want %v", f, x.Float(), ys[i].Float(), got, want)
			}
		}
		if worst > 0 {
			b.Logf("%s differs by at most %.1e", f, worst)
		}
	}
}
