//go:build !purego

package simd

// NEON is part of arm64.
func hasVectors() bool { return true }
