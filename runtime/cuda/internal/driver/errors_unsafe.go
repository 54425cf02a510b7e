package driver

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// A Result is the driver's return code.
type Result int32

// The results that callers tell apart.
const (
	InvalidValue          Result = 1
	OutOfMemory           Result = 2
	noDevice              Result = 100
	PeerAccessUnsupported Result = 217
	notReady              Result = 600
	AlreadyRegistered     Result = 712
	NotSupported          Result = 801
)

// An Error is a failed call of the driver.
type Error struct {
	Result Result
	Text   string // the function, and the driver's words for Result
}

func (e *Error) Error() string { return e.Text }

// Is reports whether err is the driver's result r.
func Is(err error, r Result) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Result == r
}

func (d *Driver) check(p proc, r Result) error {
	if r == 0 {
		return nil
	}
	function := strings.TrimSuffix(procNames[p], "_v2")
	return &Error{r, fmt.Sprintf("%s: %s, %s", function, d.text(cuGetErrorName, r), d.text(cuGetErrorString, r))}
}

func (d *Driver) text(p proc, r Result) string {
	var start *byte
	if d.invoke(p, uintptr(r), uintptr(unsafe.Pointer(&start))) != 0 || start == nil {
		return fmt.Sprint("error ", int(r))
	}
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(start), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(start, n))
}
