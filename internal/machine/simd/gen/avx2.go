package main

import (
	"bytes"
	"log"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// x86 generates the routines for AVX2 with F16C.
type x86 struct{ *build.Context }

// A step handles the 32 bytes at dst and src.
type step func(dst, src operand.Mem)

const unordered = operand.U8(3) // the predicate of VCMPPS that finds NaN

func avx2() []byte {
	g := x86{build.NewContext()}
	g.ConstraintExpr("!purego")
	for _, e := range elems {
		for _, o := range ops {
			g.routine(name(o, e), "dst, src *byte")
			dst, src := g.pointer("dst"), g.pointer("src")
			g.loop(dst, src, []reg.Register{dst, src}, g.reduce(o, e))
		}
	}
	g.streaming()

	file, err := g.Result()
	if err == nil {
		err = pass.Compile.Execute(file)
	}
	if err != nil {
		log.Fatal(err)
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "avo"}).Print(file)
	if err != nil {
		log.Fatal(err)
	}
	_, text, _ = bytes.Cut(text, []byte("\n\n")) // avo's own header
	return text
}

func (g x86) routine(name, params string) {
	g.Function(name)
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func(" + params + ", n int)")
}

func (g x86) pointer(name string) reg.Register { return g.Load(g.Param(name), g.GP64()) }

// loop applies each to n bytes, and returns. A turn takes two cache lines, and
// prefetches from the pointers in reads. Up to a mebibyte the lines are neighbours.
// Beyond that they come from the two halves of the range, which keeps more loads
// in flight to main memory. Each choice measures about a tenth faster.
func (g x86) loop(dst, src reg.Register, reads []reg.Register, each step) {
	n, gap, stride := g.Load(g.Param("n"), g.GP64()), g.GP64(), g.GP64()
	g.MOVQ(operand.U32(64), gap)
	g.MOVQ(operand.U32(128), stride)
	skip := g.GP64() // from the first line's pointer to what the turns leave
	g.XORQ(skip, skip)
	if reads != nil {
		g.CMPQ(n, operand.U32(16<<10))
		g.JBE(operand.LabelRef("small_test"))
	}
	g.CMPQ(n, operand.U32(1<<20))
	g.JBE(operand.LabelRef("lines_test"))
	g.MOVQ(gap, stride)
	g.MOVQ(n, gap)
	g.SHRQ(operand.U8(7), gap)
	g.SHLQ(operand.U8(6), gap)
	g.MOVQ(gap, skip)

	first := func(p reg.Register) operand.Mem { return operand.Mem{Base: p} }
	second := func(p reg.Register) operand.Mem { return operand.Mem{Base: p, Index: gap, Scale: 1} }
	advance := func(by operand.Op) {
		g.ADDQ(by, dst)
		g.ADDQ(by, src)
	}
	g.while("lines", n, 128, func() {
		for _, line := range []func(reg.Register) operand.Mem{first, second} {
			for _, p := range reads {
				g.PREFETCHT0(line(p).Offset(1024))
			}
			each(line(dst), line(src))
			each(line(dst).Offset(32), line(src).Offset(32))
		}
		advance(stride)
	})
	advance(skip)
	if reads != nil { // what fits the first-level cache is quicker without prefetching
		g.while("small", n, 64, func() {
			each(first(dst), first(src))
			each(first(dst).Offset(32), first(src).Offset(32))
			advance(operand.U8(64))
		})
	}
	g.while("rest", n, 32, func() {
		each(first(dst), first(src))
		advance(operand.U8(32))
	})
	g.VZEROUPPER()
	g.RET()
}

// while repeats body for each size bytes that are left in n.
func (g x86) while(label string, n reg.Register, size operand.U32, body func()) {
	g.JMP(operand.LabelRef(label + "_test"))
	g.Label(label)
	body()
	g.SUBQ(size, n)
	g.Label(label + "_test")
	g.CMPQ(n, size)
	g.JAE(operand.LabelRef(label))
}

// streaming writes copy and fill with stores that bypass the cache, and so do
// not read the destination first. It must be aligned to 32 bytes.
func (g x86) streaming() {
	g.routine("streamCopy", "dst, src *byte")
	g.loop(g.pointer("dst"), g.pointer("src"), nil, func(dst, src operand.Mem) { g.VMOVNTDQ(g.vector(src), dst) })

	g.routine("streamFill", "dst *byte, value byte")
	value := g.YMM()
	g.VMOVD(g.Load(g.Param("value"), g.GP32()), value.AsX())
	g.VPBROADCASTB(value.AsX(), value)
	g.loop(g.pointer("dst"), g.pointer("dst"), nil, func(dst, _ operand.Mem) { g.VMOVNTDQ(value, dst) })

	g.Function("storeFence")
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func()")
	g.SFENCE()
	g.RET()
}

// reduce loads the constants that o needs for e, and returns its step.
func (g x86) reduce(o op, e elem) step {
	switch {
	case e == fp32:
		return g.float32Step(o)
	case e == fp16 && o == opSum:
		return g.float16Sum()
	case e == bf16 && o == opSum:
		return g.bfloat16Sum()
	case e == fp16 || e == bf16:
		return g.halfExtreme(o, e)
	}
	combine := map[elem]map[op]instruction{
		int8T:   {opSum: g.VPADDB, opMax: g.VPMAXSB, opMin: g.VPMINSB},
		int16T:  {opSum: g.VPADDW, opMax: g.VPMAXSW, opMin: g.VPMINSW},
		int32T:  {opSum: g.VPADDD, opMax: g.VPMAXSD, opMin: g.VPMINSD},
		uint32T: {opSum: g.VPADDD, opMax: g.VPMAXUD, opMin: g.VPMINUD},
	}[e][o]
	return func(dst, src operand.Mem) { g.VMOVDQU(g.value(combine, src, g.vector(dst)), dst) }
}

func (g x86) float32Step(o op) step {
	nan := g.constant(0x7FFFFFFF)
	return func(dst, src operand.Mem) {
		a, b := g.vector(dst), g.vector(src)
		var r, isNaN reg.VecVirtual
		// VMAXPS and VMINPS return their second operand for two zeros. Taking
		// both orders and merging the signs puts -0 below +0.
		switch o {
		case opSum:
			r = g.value(g.VADDPS, a, b)
			isNaN = g.value(g.VCMPPS, unordered, r, r)
		case opMax:
			r = g.value(g.VANDPS, g.value(g.VMAXPS, a, b), g.value(g.VMAXPS, b, a))
			isNaN = g.value(g.VCMPPS, unordered, a, b)
		case opMin:
			r = g.value(g.VORPS, g.value(g.VMINPS, a, b), g.value(g.VMINPS, b, a))
			isNaN = g.value(g.VCMPPS, unordered, a, b)
		}
		g.VBLENDVPS(isNaN, nan, r, r)
		g.VMOVDQU(r, dst)
	}
}

func (g x86) float16Sum() step {
	nan := g.constant(0x7FFFFFFF) // narrows to 0x7FFF
	return func(dst, src operand.Mem) {
		for _, at := range []int{0, 16} {
			r := g.value(g.VADDPS, g.value(g.VCVTPH2PS, dst.Offset(at)), g.value(g.VCVTPH2PS, src.Offset(at)))
			g.VBLENDVPS(g.value(g.VCMPPS, unordered, r, r), nan, r, r)
			g.VCVTPS2PH(operand.U8(0), r, dst.Offset(at)) // to nearest even
		}
	}
}

// bfloat16Sum adds the even and the odd elements as two vectors of float32,
// which needs no shuffle, and then rounds all sixteen sums at once.
func (g x86) bfloat16Sum() step {
	high, one, belowTie := g.constant(0xFFFF0000), g.constant(0x00010001), g.constant(0x7FFE7FFE)
	nan, infinity := g.constant(0x7FFF7FFF), g.constant(infinities[bf16])
	const sixteen, oddWords = operand.U8(16), operand.U8(0xAA)
	return func(dst, src operand.Mem) {
		a, b := g.vector(dst), g.vector(src)
		even := g.value(g.VADDPS, g.value(g.VPSLLD, sixteen, a), g.value(g.VPSLLD, sixteen, b))
		odd := g.value(g.VADDPS, g.value(g.VPAND, high, a), g.value(g.VPAND, high, b))
		kept, lost := g.value(g.VPSRLD, sixteen, even), g.value(g.VPSLLD, sixteen, odd)
		g.VPBLENDW(oddWords, odd, kept, kept)
		g.VPBLENDW(oddWords, lost, even, lost)
		// Round up if lost, with kept's last bit to break a tie, exceeds 0x8000.
		// The average's top bit is the carry of adding 0x7FFF.
		g.VPOR(g.value(g.VPAND, one, kept), lost, lost)
		r := g.value(g.VPADDW, g.value(g.VPSRLW, operand.U8(15), g.value(g.VPAVGW, belowTie, lost)), kept)
		g.VPBLENDVB(g.value(g.VPCMPGTW, infinity, g.value(g.VPAND, nan, kept)), nan, r, r)
		g.VMOVDQU(r, dst)
	}
}

// halfExtreme compares 16-bit floats as signed integers. That order is right,
// zeros included, unless both are negative, when the other operand wins.
func (g x86) halfExtreme(o op, e elem) step {
	nan, infinity := g.constant(0x7FFF7FFF), g.constant(infinities[e])
	extreme := map[op]instruction{opMax: g.VPMAXSW, opMin: g.VPMINSW}[o]
	return func(dst, src operand.Mem) {
		a, b := g.vector(dst), g.vector(src)
		bothNegative := g.value(g.VPSRAW, operand.U8(15), g.value(g.VPAND, a, b))
		r := g.value(g.VPXOR, g.value(extreme, a, b), g.value(g.VPAND, bothNegative, g.value(g.VPXOR, a, b)))
		largest := g.value(g.VPMAXSW, g.value(g.VPAND, nan, a), g.value(g.VPAND, nan, b))
		g.VPBLENDVB(g.value(g.VPCMPGTW, infinity, largest), nan, r, r)
		g.VMOVDQU(r, dst)
	}
}

// An instruction is one of avo's emitters, whose signatures vary.
type instruction any

// value emits an instruction with a new register as its last operand, the result.
func (g x86) value(emit instruction, operands ...operand.Op) reg.VecVirtual {
	r := g.YMM()
	switch emit := emit.(type) {
	case func(...operand.Op):
		emit(append(operands, r)...)
	case func(a, b, r operand.Op):
		emit(operands[0], operands[1], r)
	default:
		log.Fatalf("unknown emitter %T", emit)
	}
	return r
}

func (g x86) vector(at operand.Mem) reg.VecVirtual {
	r := g.YMM()
	g.VMOVDQU(at, r)
	return r
}

// constant returns a register with bits in each of its 32-bit lanes.
func (g x86) constant(bits uint32) reg.VecVirtual {
	scalar, r := g.GP32(), g.YMM()
	g.MOVL(operand.U32(bits), scalar)
	g.VMOVD(scalar, r.AsX())
	g.VPBROADCASTD(r.AsX(), r)
	return r
}
