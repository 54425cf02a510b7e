// Package aclmod offers pyACL's modules to any program that embeds starlark-go.
//
// Use it when you have a Starlark interpreter of your own. To run Python as well,
// use package interp, which has these modules built in.
//
//	sys, err := runtime.New(runtime.Config{Product: "a2"})
//	defer sys.Close()
//	_, err = starlark.ExecFileOptions(options, thread, "job.star", src, aclmod.New(sys))
//	for _, f := range sys.Findings() { ... }
//
// Plain Starlark lacks some of what pyACL relies on, so a few things differ:
//
//   - Its bytes are immutable. acl.util.bytes_to_ptr gives the address of a copy,
//     which lives as long as the System; read a download with ptr_to_bytes.
//   - There are no arrays, files or kernels: the numpy calls and aclx.launch fail,
//     and read_file and write_file are absent. Go code can use the System instead.
//   - Threads change turns only in calls that wait, so a bare busy-wait never ends.
//     Their steps count against the limit of the host's thread, and its Cancel stops them.
//   - "# aclsh: ignore" comments have no effect.
package aclmod

import (
	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/pyacl"
	"github.com/aclsh/aclsh/runtime"
)

// New returns the names to predeclare for scripts that use sys: the modules acl
// and aclx and, unless sys is strict, NULL and the vendor's constants.
//
// Call it once for a System. Like the System, the modules serve one goroutine at a time.
func New(sys *runtime.System) starlark.StringDict { return pyacl.Stock(sys) }
