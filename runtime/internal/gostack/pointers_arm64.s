//go:build gc && !purego

#include "textflag.h"

// See pointers_amd64.s.
TEXT ·Read(SB), NOSPLIT|NOFRAME, $0-8
	MOVD key+0(FP), R0
	ADD  $160, R0, R1
	LDP  (g), (R2, R3)
	MOVD R29, R4

next:
	CMP    R2, R4
	BLO    pad
	CMP    R3, R4
	BHS    pad
	MOVD   8(R4), R5
	MOVD.P R5, 8(R0)
	MOVD   (R4), R4
	CMP    R1, R0
	BLO    next
	RET

pad:
	MOVD.P ZR, 8(R0)
	CMP    R1, R0
	BLO    pad
	RET
