package main

import (
	"bytes"
	"fmt"
)

// An arm64 instruction on whole vectors. Go's assembler knows few of these, so
// they are written as words; `go tool objdump` reads them back.
type neonOp struct {
	name string
	bits uint32 // with zero in the register fields
}

var (
	add8, add16, add32    = neonOp{"add.16b", 0x4E208400}, neonOp{"add.8h", 0x4E608400}, neonOp{"add.4s", 0x4EA08400}
	smax8, smax16, smax32 = neonOp{"smax.16b", 0x4E206400}, neonOp{"smax.8h", 0x4E606400}, neonOp{"smax.4s", 0x4EA06400}
	smin8, smin16, smin32 = neonOp{"smin.16b", 0x4E206C00}, neonOp{"smin.8h", 0x4E606C00}, neonOp{"smin.4s", 0x4EA06C00}
	umax32, umin32        = neonOp{"umax.4s", 0x6EA06400}, neonOp{"umin.4s", 0x6EA06C00}
	fadd, fmax, fmin      = neonOp{"fadd.4s", 0x4E20D400}, neonOp{"fmax.4s", 0x4E20F400}, neonOp{"fmin.4s", 0x4EA0F400}

	fcmeq, cmgt16, cmtst32 = neonOp{"fcmeq.4s", 0x4E20E400}, neonOp{"cmgt.8h", 0x4E603400}, neonOp{"cmtst.4s", 0x4EA08C00}
	and, sub32             = neonOp{"and.16b", 0x4E201C00}, neonOp{"sub.4s", 0x6EA08400}
	insertIf, insertUnless = neonOp{"bit.16b", 0x6EA01C00}, neonOp{"bif.16b", 0x6EE01C00}

	// Each of these handles the low half of a vector; upper() gives the other.
	fcvtl, fcvtn = neonOp{"fcvtl", 0x0E217800}, neonOp{"fcvtn", 0x0E216800}
	shll, addhn  = neonOp{"shll", 0x2E613800}, neonOp{"addhn", 0x0E604000}
)

func (o neonOp) upper() neonOp { return neonOp{o.name + "2", o.bits | 1<<30} }

// The vector registers. V0 and V1 hold 32 bytes of dst, and V2 and V3 of src.
const (
	vLow, vHigh, vTemp           = 4, 5, 6
	vNaN, vInfinity, vLast, vTie = 16, 17, 18, 19
)

type arm struct{ bytes.Buffer }

func neon() []byte {
	var g arm
	g.WriteString("//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, e := range elems {
		for _, o := range ops {
			g.routine(o, e)
		}
	}
	return g.Bytes()
}

func (g *arm) routine(o op, e elem) {
	fmt.Fprintf(g, "\n// func %[1]s(dst, src *byte, n int)\nTEXT ·%[1]s(SB), NOSPLIT, $0-24\n", name(o, e))
	g.lines("MOVD dst+0(FP), R0", "MOVD src+8(FP), R1", "MOVD n+16(FP), R2", "CBZ  R2, done")
	switch e {
	case fp32:
		g.constant(vNaN, 0x7FFFFFFF)
	case bf16:
		g.constant(vLast, 0x10000)
		g.constant(vTie, 0x7FFF)
		fallthrough
	case fp16:
		g.constant(vNaN, 0x7FFF7FFF)
		g.constant(vInfinity, infinities[e])
	}
	g.WriteString("\nloop:\n")
	g.lines("VLD1   (R0), [V0.B16, V1.B16]", "VLD1.P 32(R1), [V2.B16, V3.B16]")
	g.combine(o, e, 0, 2)
	g.combine(o, e, 1, 3)
	g.lines("VST1.P [V0.B16, V1.B16], 32(R0)", "SUBS   $32, R2", "BNE    loop")
	g.WriteString("\ndone:\n\tRET\n")
}

// combine sets register a to a op b.
func (g *arm) combine(o op, e elem, a, b uint32) {
	// FMAX and FMIN already propagate NaN and order the zeros.
	float := map[op]neonOp{opSum: fadd, opMax: fmax, opMin: fmin}[o]
	switch e {
	case fp32:
		g.emit(float, a, a, b)
		g.emit(fcmeq, vTemp, a, a)
		g.emit(insertUnless, a, vNaN, vTemp)
	case fp16, bf16:
		g.combineHalves(float, e, a, b)
	default:
		g.emit(map[elem]map[op]neonOp{
			int8T:   {opSum: add8, opMax: smax8, opMin: smin8},
			int16T:  {opSum: add16, opMax: smax16, opMin: smin16},
			int32T:  {opSum: add32, opMax: smax32, opMin: smin32},
			uint32T: {opSum: add32, opMax: umax32, opMin: umin32},
		}[e][o], a, a, b)
	}
}

// combineHalves works in float32, since half-precision arithmetic is optional on arm64.
func (g *arm) combineHalves(float neonOp, e elem, a, b uint32) {
	widen := map[elem]neonOp{fp16: fcvtl, bf16: shll}[e]
	for half, widen := range []neonOp{widen, widen.upper()} {
		wide := vLow + uint32(half)
		g.emit(widen, wide, a)
		g.emit(widen, vTemp, b)
		g.emit(float, wide, wide, vTemp)
		if e == bf16 { // adding the last kept bit sends a tie to even
			g.emit(cmtst32, vTemp, wide, vLast)
			g.emit(sub32, wide, wide, vTemp)
		}
	}
	if e == bf16 {
		g.emit(addhn, a, vLow, vTie)
		g.emit(addhn.upper(), a, vHigh, vTie)
	} else {
		g.emit(fcvtn, a, vLow)
		g.emit(fcvtn.upper(), a, vHigh)
	}
	g.emit(and, vTemp, a, vNaN)
	g.emit(cmgt16, vTemp, vTemp, vInfinity)
	g.emit(insertIf, a, vNaN, vTemp)
}

// emit writes o with its registers in Arm's order, the destination first.
func (g *arm) emit(o neonOp, regs ...uint32) {
	bits, text := o.bits, o.name
	for i, r := range regs {
		bits |= r << []int{0, 5, 16}[i]
		text += fmt.Sprintf("%sv%d", []string{" ", ", ", ", "}[i], r)
	}
	g.lines(fmt.Sprintf("WORD   $0x%08x // %s", bits, text))
}

func (g *arm) constant(v int, bits uint32) {
	g.lines(fmt.Sprintf("MOVW $0x%08x, R3", bits), fmt.Sprintf("VDUP R3, V%d.S4", v))
}

func (g *arm) lines(lines ...string) {
	for _, line := range lines {
		g.WriteString("\t" + line + "\n")
	}
}
