// Package gostack tells one Go call stack from another, quickly.
//
// runtime.Callers decodes each frame from the binary's tables, which costs more
// than the rest of a small ACL call. Following frame pointers takes a few
// nanoseconds, and is enough to know that a stack has been seen before.
package gostack

// A Key holds the innermost return addresses of a stack, and zeros after its end.
// Equal keys mean that at least as many of runtime.Callers' frames are equal.
type Key [20]uintptr
