// Package bridge holds the side doors of a runtime.System: what aclsh's own front
// ends and tools need, and Go programs do not. Keeping them here keeps them out of
// the promise that package runtime makes. Each door does one job:
//
//	blocks := bridge.Of(system).Inspector.Blocks()
//
// Package runtime imports this one, so addresses and handles are plain uint64
// values here, and errors are *runtime.Error unless they end the run.
//
//	bridge.go     the list of doors, the caller, and the doors for wiring, findings, calls, memory and inspection
//	work.go       work that the runtime does not know, and the objects that it holds
//	parts.go      virtual memory and pools
//	unwritten.go  unwritten bytes in the interpreter's own buffers
//	process.go    a real process, in C or CPython
package bridge

import (
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// A Port is embedded in runtime.System. It adds nothing that a user can name.
type Port struct{ doors *Doors }

// NewPort returns a Port that leads to doors.
func NewPort(doors *Doors) Port { return Port{doors} }

func (p *Port) open() *Doors { return p.doors }

// Of returns the doors of a *runtime.System.
func Of(system interface{ open() *Doors }) *Doors { return system.open() }

// Doors are the internal faces of a runtime.System.
type Doors struct {
	Wiring     Wiring
	Reporter   Reporter
	Calls      Calls
	HostMemory HostMemory
	Inspector  Inspector
	Process    Process
	Worker     Worker
	Parts      Parts
	Unwritten  Unwritten
}

// A Caller is the program that makes a call. Any of its functions may be nil.
type Caller struct {
	Language site.Language
	// Site returns the script's call stack, or 0 while no script is running,
	// in which case the Go caller stands in.
	Site func() site.ID
	// Name returns a script variable that holds this address or handle, or "".
	// It is called only to word a finding, and may be slow.
	Name func(value uint64) string
	// NameInScope is Name for a suggested call. It also returns how many callers
	// out from Site is the first line at which the name is valid, atLeast or more.
	NameInScope func(handle uint64, atLeast int) (name string, callersOut int)
	// Ignored reports whether findings of this kind are silenced at a line. It
	// is asked about each frame of the finding, and of the other access of a race.
	Ignored func(kind string, at site.Frame) bool
}

// Hooks are how a runtime tells its front end of what happens between calls. Either may be nil.
type Hooks struct {
	// Poll is called now and then by long tasks, with the steps that kernels have
	// taken since the last call. Its error ends the task and the wait for it.
	Poll func(steps int64) error
	// Releasing is called just before the bytes that Expose returned for the
	// block at base stop being valid.
	Releasing func(base uint64)
}

// Wiring joins a System to a front end.
type Wiring interface {
	// SetCaller names the program that owns the System. It is the caller whenever
	// Enter has named none, as when the program touches memory or ends.
	SetCaller(*Caller)
	// Enter names the caller of what the current thread does next, which may be
	// nil, and returns the one before.
	Enter(*Caller) *Caller
	// SetSpeller says how a language spells a call such as "malloc".
	SetSpeller(func(language site.Language, call string) string)
	SetHooks(Hooks)
	Scheduler() *sched.Scheduler
	Sites() *site.Table
	Profile() *product.Profile
	Strict() bool
	// ModelSources returns Config.Models.
	ModelSources() map[string]string
	// AtClose asks Close to call release, for what the garbage collector cannot free.
	AtClose(release func())
	// OnDeviceCPU reports whether the run mode is "device".
	OnDeviceCPU() bool
	// Timeline returns the timing model, which holds the recorded timeline.
	Timeline() *timeline.Model
	// Record makes the model keep the timeline. It must come before any other call.
	Record()
	// OffHeap returns the host memory that holds blocks outside the Go heap.
	OffHeap() int64
	// Abandon says that the script stopped early, so Close reports no leaks.
	Abandon()
}

// A Reporter raises findings at the caller's site.
type Reporter interface {
	// Report raises one that the caller has worded. The kind decides its severity.
	Report(r Report)
	// Destroyed notes that the caller has ended a handle of the library's own. BadHandle
	// then returns the error of using it, and nil if that is not remembered.
	Destroyed(handle uint64)
	BadHandle(handle uint64, noun string) error
	// FailedCall reports that a call returned the *runtime.Error err, and returns the
	// finding's message, which ends with remark.
	FailedCall(call string, err error, remark string) string
}

// Calls are the ACL calls that the public API leaves out.
type Calls interface {
	// NoteInit says that the script called acl.init. Relying on the implicit
	// device earns a portability warning from then on.
	NoteInit()
	// SetDefaultDevice gives a device to every thread that has no context yet.
	SetDefaultDevice(device int) error

	// MallocAlign32 is Malloc without the 32 bytes of padding.
	MallocAlign32(size int) (ptr uint64, err error)
	// DvppMalloc and DvppFree handle device memory for media work.
	DvppMalloc(size int) (ptr uint64, err error)
	DvppFree(ptr uint64) error

	// Launch queues a compiled kernel, with one argument for each of its Params.
	Launch(k *ir.Kernel, n int, args []Arg, stream uint64) error

	// ShowOnly applies a value of ASCEND_RT_VISIBLE_DEVICES, unless a device is in use
	// already. It returns the machine's number for each device that is left.
	ShowOnly(list string) (machineIDs []int)
	// DeviceCount fails if that has left none.
	DeviceCount() (int, error)
	// CheckOldQuery refuses an event that query_event does not take.
	CheckOldQuery(event uint64) error
	// Available returns how many more streams and events the current device can give.
	Available() (streams, events int, err error)
	// Active reports whether a device's default context exists.
	Active(device int) (bool, error)
	// StreamID, EventID and NotifyID return the small number that a device knows a handle by.
	StreamID(stream uint64) (int, error)
	EventID(event uint64) (int, error)
	NotifyID(notify uint64) (int, error)
}

// HostMemory lets a front end read and write memory as the host would.
type HostMemory interface {
	// ReadHost returns a copy of memory that the host itself can reach.
	ReadHost(ptr uint64, size int) ([]byte, error)
	// Check tests a range as Read and Write do, without touching it. It lets a
	// caller refuse a wild size before it allocates a buffer.
	Check(ptr uint64, size int) error
	// Expose checks that the host can reach a range, and returns the live bytes
	// of the whole block around it, and their address. They are valid until the
	// Releasing hook says otherwise. Each use of them must be told to Touch.
	Expose(ptr uint64, size int) (block []byte, base uint64, err error)
	// Touch tells the checker that the script reads or writes bytes that it got
	// from Expose or gave to Wrap. It is cheap when there is nothing to report.
	Touch(ptr uint64, size int, write bool)
	// Abandon tells that the object whose bytes were given to Wrap has died. They
	// stay readable until Unwrap, but each use of them is a finding.
	Abandon(ptr uint64)
}

// An Inspector shows the state of a System, and changes nothing.
type Inspector interface {
	// Blocks lists live memory by address, and Streams live streams by age.
	Blocks() []Block
	Streams() []Stream
	// Events lists live events and notifies by age.
	Events() []Event
	// Peek copies memory as it is now. It runs no task and raises no finding.
	Peek(dst []byte, ptr uint64) error
	// Written says of each byte that Peek can reach whether anything has written it.
	Written(ptr uint64, size int) []Written
}

// A Report is a finding that the caller has worded.
type Report struct {
	Kind    string
	Message string
	Hint    string
}

// An Arg is one argument of a compiled kernel: a view, or else a number.
type Arg struct {
	Ptr    uint64
	Len    int // elements
	Elem   dtype.Type
	Number ir.Value
}

// A Block describes live memory.
type Block struct {
	Ptr    uint64
	Size   int64
	Kind   string // "device", "dvpp", "pinned", "mapped", "managed" or "pageable"
	Device int    // -1 for host memory
	Name   string // a variable that holds Ptr, if any
	Site   site.ID
}

// A Stream describes a live stream.
type Stream struct {
	Handle  uint64
	Name    string // as findings call it: "`upload`", "the default stream"
	Device  int
	Default bool
	Site    site.ID
	Queued  []Task // tasks that have not run, oldest first
}

// An Event describes a live event or notify.
type Event struct {
	Name       string // as findings call it
	Kind       string // "event" or "notify"
	Device     int
	State      string // "clear", "queued" while its record has not run, or "set"
	RecordedOn string // the stream of the record that State is about, if any
	RecordedAt site.ID
	Waiting    []string // the streams that have a wait for it queued
}

// Written is the state of one byte.
type Written uint8

// The states.
const (
	WasWritten Written = iota
	NeverWritten
	ToBeWritten // by a task that has not run
)

// A Task describes queued work.
type Task struct {
	Call     string // "memcpy_async"
	Bytes    int64  // 0 if it moves none
	WaitsFor string // "a record of `ready`", or "" if it waits for nothing
	Site     site.ID
}
