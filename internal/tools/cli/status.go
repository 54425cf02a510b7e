package cli

import (
	"errors"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/runtime"
)

// The exit statuses. The last two are what a shell gives for the signal.
const (
	statusOK          = 0
	statusFailed      = 1
	statusUsage       = runs.StatusUsage
	statusFindings    = runs.StatusFindings
	statusUnsupported = runs.StatusUnsupported
	statusLimit       = runs.StatusLimit
	statusInterrupted = 130
	statusBrokenPipe  = 141
)

// statusOf returns the status of a run that ended with err, which may be nil.
func statusOf(err error, found report.Report) int {
	e, _ := errors.AsType[*py.Error](err)
	signal, signalled := errors.AsType[stopped](err)
	switch {
	case err == nil || e != nil && e.Kind == py.Exit && e.Code == 0:
		if found.Errors() > 0 {
			return statusFindings
		}
		return statusOK
	case errors.Is(err, runtime.ErrDeadlock) && (e == nil || e.Kind != py.Limit):
		return statusFindings
	case signalled:
		return signal.status()
	case e == nil:
		return statusFailed
	}
	switch e.Kind {
	case py.Exit:
		// Only the low byte reaches the parent, and a failure must not turn into 0.
		return max(e.Code&0xff, statusFailed)
	case py.Unsupported:
		return statusUnsupported
	case py.Limit:
		return statusLimit
	case py.Interrupted:
		return statusInterrupted
	}
	return statusFailed
}
