//go:build !purego

package kernel

// NEON is part of arm64.
func hasVectors() bool { return true }
