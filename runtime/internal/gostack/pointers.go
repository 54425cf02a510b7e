//go:build (amd64 || arm64) && gc && !purego

package gostack

// Read fills key from the stack of the function that called its caller.
//
//go:noescape
func Read(key *Key)
