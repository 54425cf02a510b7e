//go:build !((amd64 || arm64) && gc && !purego)

package gostack

import "runtime"

// Read fills key from the stack of the function that called its caller.
func Read(key *Key) { clear(key[runtime.Callers(3, key[:]):]) }
