//go:build gc && !purego

#include "textflag.h"

// A frame pointer leads to the caller's, with the return address after it. The
// chain is followed only within the goroutine's stack, whose bounds are the first
// two words of g: beyond it, as under a callback from C, it may hold anything.
TEXT ·Read(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ key+0(FP), DI
	LEAQ 160(DI), CX
	MOVQ (TLS), DX
	MOVQ BP, AX

next:
	CMPQ AX, 0(DX)
	JB   pad
	CMPQ AX, 8(DX)
	JAE  pad
	MOVQ 8(AX), BX
	MOVQ BX, (DI)
	MOVQ (AX), AX
	ADDQ $8, DI
	CMPQ DI, CX
	JB   next
	RET

pad:
	MOVQ $0, (DI)
	ADDQ $8, DI
	CMPQ DI, CX
	JB   pad
	RET
