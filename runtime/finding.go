package runtime

import (
	"fmt"
	"strings"
)

// A Kind is a class of finding.
type Kind string

// The kinds that are errors.
const (
	KindRace           Kind = "race"
	KindFreeInFlight   Kind = "free-in-flight"
	KindUseAfterFree   Kind = "use-after-free"
	KindInvalidFree    Kind = "invalid-free"
	KindOutOfBounds    Kind = "out-of-bounds"
	KindInvalidPointer Kind = "invalid-pointer"
	KindWrongDevice    Kind = "wrong-device"
	KindOverlap        Kind = "overlap"
	KindPartialElement Kind = "partial-element"
	KindUninitialized  Kind = "uninitialized"
	KindDeadlock       Kind = "deadlock"
	KindDeviceFault    Kind = "device-fault"
)

// The kinds that are warnings. Go programs cannot earn the last three.
const (
	KindFailedCall          Kind = "failed-call"
	KindLeak                Kind = "leak"
	KindMismatch            Kind = "kind-mismatch"
	KindUnrecordedEvent     Kind = "unrecorded-event"
	KindPortability         Kind = "portability"
	KindSignalRace          Kind = "signal-race"
	KindStandIn             Kind = "stand-in"
	KindDanglingHostPointer Kind = "dangling-host-pointer"
	KindNonContiguous       Kind = "non-contiguous"
)

// A Severity says whether a finding is certainly a bug.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// A Frame is a line of a script or of a Go program.
type Frame struct {
	File string
	Line int
	Func string // empty at the top level of a script
}

// A Place is a call, and the calls that led to it.
type Place struct {
	Frame
	Callers []Frame // innermost first
	// Role says what happened here: "read here", "queued here, on `stream`".
	Role string
}

// A Finding is a mistake that the checker saw. For two accesses, its own Place
// is the later one in program order.
type Finding struct {
	Kind     Kind
	Severity Severity
	Place
	Message string  // one sentence, with no final stop
	Hint    string  // the fix; may be empty
	Related []Place // the other access, the allocation, the links of a deadlock
	Count   int     // how many times these lines gave it
	Code    Code    // of a failed-call; otherwise 0
}

// String returns the finding as a compiler would print it.
func (f Finding) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s:%d: %s: %s: %s", f.File, f.Line, f.Severity, f.Kind, f.Message)
	if f.Count > 1 && f.Kind != KindLeak { // a leak's message has its count
		fmt.Fprintf(&b, " (%d times)", f.Count)
	}
	for _, p := range f.Related {
		fmt.Fprintf(&b, "\n  %s:%d: %s", p.File, p.Line, p.Role)
	}
	if f.Hint != "" {
		fmt.Fprintf(&b, "\n  fix: %s", f.Hint)
	}
	return b.String()
}
