// Package acl is the vendor's interface as one table, and the state that the
// library keeps above the runtime. Every front end calls through it: the
// interpreter, CPython and C. It knows none of them.
//
// A row of the table is a [Func]. It has the call's names in pyACL and in C, its
// typed parameters and results, its documentation and its code, so that bindings,
// headers, stubs, help and docs/functions.md cannot drift apart. A front end
// converts arguments as the row's types say, and then:
//
//	call := library.NewCall(acl.Find("acl.rt.malloc"), caller)
//	call.In[0].Word, call.In[1].Word = size, policy
//	err := call.Invoke() // fills call.Out and call.Code
//
// The runtime judges pointers, sizes and its own handles. This package adds what
// only the library layer has: the count of inits, options, descriptors, last
// errors and injected faults.
//
//	func.go           a row, and where its parameters go in C
//	types.go          the types of parameters, and value.go their values
//	table.go          the groups of rows, and the modules
//	call.go           one call and its caller; arguments.go is how a row reads it
//	failure.go        a call that fails, with codes.go; fault.go makes one fail on request
//	handles.go        handles for the library's own objects, and descriptor.go what their rows share
//	media_rows.go     what the rows of acl.media share, and media_task.go what their tasks do
//	media_layouts.go  how those tasks laid pictures out
//	op_run.go         queuing a single operator
//	manual.go         what only the vendor's manual forbids
//	lacking.go        the vendor's names that aclsh leaves out
//	reference.go      the table as text
//
// The remaining files each hold a group of rows.
package acl

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

// A Library is the vendor's library, started on one System. Like the System, it
// serves one thread at a time.
type Library struct {
	sys      *runtime.System
	wiring   bridge.Wiring
	calls    bridge.Calls
	memory   bridge.HostMemory
	parts    bridge.Parts
	reporter bridge.Reporter
	worker   bridge.Worker
	profile  *product.Profile

	startup        startup
	handles        handles
	options        map[option]uint64
	attributes     map[attribute]uint64
	lastErrors     map[runtime.Thread]*lastError
	releaseHandler func() // of the exception callback
	inCallback     map[runtime.Thread]bool
	devices        deviceState
	clockWatch     clockWatch
	operators      operators
	writtenLayouts writtenLayouts
	faults         []injection
	// failCall is injectForScript, which a row cannot name, since it looks rows up.
	failCall func(spec string) error
}

// New returns a library on sys, which has not been initialised.
func New(sys *runtime.System, faults ...Fault) *Library {
	doors := bridge.Of(sys)
	doors.Wiring.SetSpeller(spell)
	l := &Library{
		sys: sys, wiring: doors.Wiring, calls: doors.Calls, memory: doors.HostMemory, reporter: doors.Reporter,
		worker:     doors.Worker,
		parts:      doors.Parts,
		profile:    doors.Wiring.Profile(),
		options:    map[option]uint64{},
		attributes: map[attribute]uint64{},
		inCallback: map[runtime.Thread]bool{},
		lastErrors: map[runtime.Thread]*lastError{},
	}
	l.failCall = l.injectForScript
	for _, f := range faults {
		l.Inject(f)
	}
	return l
}
