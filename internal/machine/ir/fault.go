package ir

import (
	"fmt"
	"math"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// An Error says what went wrong, in Python's terms.
type Error struct {
	Class   string // the exception that Python would raise, such as "ZeroDivisionError"
	Message string
}

// IndexError is the Class of an access outside a view.
const IndexError = "IndexError"

// A Fault is an instruction that failed for one i.
type Fault struct {
	Kernel  string
	Place   site.Frame
	I       int64
	Class   string // as in Error
	Message string
	Param   int // the view whose index was out of range, or -1
}

// OutOfBounds reports whether the kernel tried to leave a view.
func (f *Fault) OutOfBounds() bool { return f.Class == IndexError }

// Copy reports whether the fault is a started copy that does not fit its destination.
func (f *Fault) Copy() bool { return f.OutOfBounds() && strings.HasPrefix(f.Message, CopyPrefix) }

// CopyPrefix starts the Message of such a fault.
const CopyPrefix = "copy_async: "

// Error describes the fault without its Place.
func (f *Fault) Error() string {
	return fmt.Sprintf("kernel `%s` at i = %d: %s", f.Kernel, f.I, f.Message)
}

// Fault describes the failure of Code[pc] for index i, when its register B held
// b. Those three numbers are all that a device needs to record.
func (k *Kernel) Fault(pc int, i int64, b Value, args []Value) *Fault {
	in := k.Code[pc]
	f := &Fault{Kernel: k.Name, Place: k.Places[in.Place], I: i, Param: -1}
	if (in.Op == Load || in.Op == Store) && b >= args[in.Arg] {
		f.Class, f.Param = IndexError, int(in.Arg)
		f.Message = fmt.Sprintf("index %d is outside `%s`, a view of length %d", b.Int(), k.Params[in.Arg].Name, args[in.Arg])
		return f
	}
	e := k.arithmeticError(in, b)
	f.Class, f.Message = e.Class, e.Message
	return f
}

func (k *Kernel) arithmeticError(in Instr, b Value) Error {
	switch {
	case in.Op == Fail:
		return k.Errors[in.Arg]
	case in.Op == FDiv:
		return Error{"ZeroDivisionError", "division by zero"}
	case (in.Op == FloorDiv || in.Op == Mod) && b == 0:
		return Error{"ZeroDivisionError", "integer division or modulo by zero"}
	case (in.Op == Shl || in.Op == ShlWrap || in.Op == Shr) && b.Int() < 0:
		return Error{"ValueError", "negative shift count"}
	case in.Op == ToInt && math.IsNaN(b.Float()):
		return Error{"ValueError", "cannot convert float NaN to integer"}
	case in.Op == ToInt && math.IsInf(b.Float(), 0):
		return Error{"OverflowError", "cannot convert float infinity to integer"}
	}
	return Error{"OverflowError", "the result does not fit a kernel's signed 64-bit integers"}
}
