//go:build !amd64 || purego

package simd

// Arm cores notice a long run of stores and stop caching it by themselves.

func copyUncached(dst, src []byte) { copy(dst, src) }

func fillUncached(dst []byte, value byte) { fillGeneric(dst, value) }
