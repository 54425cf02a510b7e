package backend

import "github.com/aclsh/aclsh/internal/machine/ir"

// A Launch is one run of a kernel, which is either Kernel or Func.
type Launch struct {
	Tag   any    // the caller's name for this launch, which its Fault repeats
	Views []View // by index of Kernel.Params, and zero for a number

	Kernel *ir.Kernel
	N      int64
	Args   []ir.Value

	// Func is a whole launch written in Go. It gets the bytes of Views, and its
	// error is a fault. A back end that cannot run Go gives CodeUnsupported.
	Func func(views [][]byte) error
}

// A View is the range that a kernel's parameter names. It may be empty, and
// needs no alignment.
type View struct {
	Ref
	Size int64
}

// A Fault is the failure of a launch.
type Fault struct {
	Tag any
	Err error // an *ir.Fault, or the error of Launch.Func
}
