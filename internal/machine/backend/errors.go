package backend

// An Error is a failure of the machine rather than of the program. The runtime
// turns it into a return code. Any other error from a back end is a limit or
// an interrupt, and ends the run.
type Error struct {
	Code int    // the ACL return code
	Text string // the cause, in the driver's words if there is a driver
}

func (e *Error) Error() string { return e.Text }

// The ACL return codes that a back end can give.
const (
	CodeInvalid     = 107000 // ACL_ERROR_RT_PARAM_INVALID
	CodeUnsupported = 207000 // ACL_ERROR_RT_FEATURE_NOT_SUPPORT
	CodeNoMemory    = 207001 // ACL_ERROR_RT_MEMORY_ALLOCATION
	CodeDriver      = 507899 // ACL_ERROR_RT_DRV_INTERNAL_ERROR
)
