//go:build !purego

#include "textflag.h"

// Each routine makes n results, a positive multiple of 16, and equals the loop
// in resize.go bit for bit.

// GATHER loads the four bytes at each of eight offsets from base.
#define GATHER(base, offsets, into) \
	VPCMPEQD   Y15, Y15, Y15; \
	VPXOR      into, into, into; \
	VPGATHERDD Y15, (base)(offsets*1), into

// WEIGH takes pairs of samples in Y0 and Y1, and stores 16 weighted sums.
#define WEIGH \
	VPMADDWD  (DX)(AX*4), Y0, Y0; \
	VPMADDWD  32(DX)(AX*4), Y1, Y1; \
	VPSRAD    $4, Y0, Y0; \
	VPSRAD    $4, Y1, Y1; \
	VPACKSSDW Y1, Y0, Y0; \
	VPERMQ    $0xD8, Y0, Y0; \
	VMOVDQU   Y0, (DI)(AX*2)

// func scaleRowAVX2(out *int16, first, second *byte, offsets, weights *int32, n int)
TEXT ·scaleRowAVX2(SB), NOSPLIT, $0-48
	MOVQ     out+0(FP), DI
	MOVQ     first+8(FP), SI
	MOVQ     second+16(FP), R8
	MOVQ     offsets+24(FP), BX
	MOVQ     weights+32(FP), DX
	MOVQ     n+40(FP), CX
	VPCMPEQW Y7, Y7, Y7
	VPSRLW   $8, Y7, Y7 // the low byte of each half
	XORQ     AX, AX

loop:
	VMOVDQU  (BX)(AX*4), Y4
	VMOVDQU  32(BX)(AX*4), Y5
	GATHER(SI, Y4, Y0)
	GATHER(SI, Y5, Y1)
	GATHER(R8, Y4, Y2)
	GATHER(R8, Y5, Y3)
	VPSLLD   $16, Y2, Y2
	VPSLLD   $16, Y3, Y3
	VPBLENDW $0xAA, Y2, Y0, Y0
	VPBLENDW $0xAA, Y3, Y1, Y1
	VPAND    Y7, Y0, Y0
	VPAND    Y7, Y1, Y1
	WEIGH
	ADDQ     $16, AX
	CMPQ     AX, CX
	JLT      loop
	VZEROUPPER
	RET

// pairs is the shuffle that puts the first byte of each word in both its halves.
DATA pairs<>+0(SB)/8, $0x8004800480008000
DATA pairs<>+8(SB)/8, $0x800C800C80088008
GLOBL pairs<>(SB), RODATA|NOPTR, $16

// With a gap under four, one load holds both samples.
// func scaleNearRowAVX2(out *int16, in *byte, offsets, weights *int32, gap, n int)
TEXT ·scaleNearRowAVX2(SB), NOSPLIT, $0-48
	MOVQ           out+0(FP), DI
	MOVQ           in+8(FP), SI
	MOVQ           offsets+16(FP), BX
	MOVQ           weights+24(FP), DX
	MOVQ           gap+32(FP), AX
	MOVQ           n+40(FP), CX
	SHLQ           $16, AX
	VMOVD          AX, X6
	VPBROADCASTD   X6, Y6
	VBROADCASTI128 pairs<>(SB), Y7
	VPADDB         Y6, Y7, Y7       // the high half takes the byte a gap later
	XORQ           AX, AX

loop:
	VMOVDQU (BX)(AX*4), Y4
	VMOVDQU 32(BX)(AX*4), Y5
	GATHER(SI, Y4, Y0)
	GATHER(SI, Y5, Y1)
	VPSHUFB Y7, Y0, Y0
	VPSHUFB Y7, Y1, Y1
	WEIGH
	ADDQ    $16, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func mixRowsAVX2(out *byte, upper, lower *int16, upperWeight, lowerWeight, n int)
TEXT ·mixRowsAVX2(SB), NOSPLIT, $0-48
	MOVQ         out+0(FP), DI
	MOVQ         upper+8(FP), SI
	MOVQ         lower+16(FP), BX
	MOVQ         upperWeight+24(FP), AX
	VMOVD        AX, X4
	MOVQ         lowerWeight+32(FP), AX
	VMOVD        AX, X5
	MOVQ         $2, AX
	VMOVD        AX, X6
	VPBROADCASTW X4, Y4
	VPBROADCASTW X5, Y5
	VPBROADCASTW X6, Y6
	MOVQ         n+40(FP), CX
	XORQ         AX, AX

loop:
	VPMULHW      (SI)(AX*2), Y4, Y0
	VPMULHW      (BX)(AX*2), Y5, Y1
	VPADDW       Y1, Y0, Y0
	VPADDW       Y6, Y0, Y0
	VPSRAW       $2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVDQU      X0, (DI)(AX*1)
	ADDQ         $16, AX
	CMPQ         AX, CX
	JLT          loop
	VZEROUPPER
	RET
