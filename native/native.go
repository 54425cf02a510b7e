// Package native holds the parts of aclsh that need a C compiler. Nothing outside
// this folder imports it, and `aclsh toolkit` builds it on demand.
//
//	lib/       libascendcl.so, in C: the exports, signals, fork and exit
//	core/      libaclsh_core.so, in Go: the runtime and the checker of a real process
//	build/     the command that builds both, and generates the headers from the call table
//	internal/  the range of real addresses, debug information, and values as C lays them out
//	python/    the CPython package, which is built on the library
//	testdata/  the C programs of the tests
package native

import "embed"

// Library is the source of libascendcl.so. The core imports it so that Go's build
// cache sees changes to the headers that they share.
//
//go:embed lib/*.c lib/*.h
var Library embed.FS
