// Package bridge is the side door of a runtime.System: what the interpreter and
// its tools need, and Go programs do not. Keeping it here keeps it out of the
// promise that package runtime makes.
//
//	rt := bridge.Of(system)
//
// Package runtime imports this one, so addresses and handles are plain uint64
// values here, and errors are *runtime.Error unless they end the run.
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
type Port struct{ runtime Runtime }

// NewPort returns a Port that leads to r.
func NewPort(r Runtime) Port { return Port{r} }

func (p *Port) open() Runtime { return p.runtime }

// Of returns the internal face of a *runtime.System.
func Of(system interface{ open() Runtime }) Runtime { return system.open() }

// Hooks tie a runtime to the script that drives it. Any of them may be nil.
type Hooks struct {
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
	// Poll is called now and then by long tasks, with the steps that kernels have
	// taken since the last call. Its error ends the task and the wait for it.
	Poll func(steps int64) error
	// Releasing is called just before the bytes that Expose returned for the
	// block at base stop being valid.
	Releasing func(base uint64)
}

// A Runtime is the internal face of a runtime.System.
type Runtime interface {
	SetHooks(Hooks)
	Scheduler() *sched.Scheduler
	Sites() *site.Table
	Profile() *product.Profile
	Strict() bool
	// Timeline returns the timing model, which holds the recorded timeline.
	Timeline() *timeline.Model
	// Record makes the model keep the timeline. It must come before any other call.
	Record()
	// OffHeap returns the host memory that holds blocks outside the Go heap.
	OffHeap() int64

	// Report raises a finding at the current site. The kind decides its severity.
	Report(r Report)
	// NoteInit says that the script called acl.init. Relying on the implicit
	// device earns a portability warning from then on.
	NoteInit()
	// SetDefaultDevice gives a device to every thread that has no context yet.
	SetDefaultDevice(device int) error
	// Abandon says that the script stopped early, so Close reports no leaks.
	Abandon()

	// MallocAlign32 is Malloc without the 32 bytes of padding.
	MallocAlign32(size int) (ptr uint64, err error)
	// DvppMalloc and DvppFree handle device memory for media work.
	DvppMalloc(size int) (ptr uint64, err error)
	DvppFree(ptr uint64) error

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

	// Launch queues a compiled kernel, with one argument for each of its Params.
	Launch(k *ir.Kernel, n int, args []Arg, stream uint64) error

	// Available returns how many more streams and events the current device can give.
	Available() (streams, events int, err error)
	// Active reports whether a device's default context exists.
	Active(device int) (bool, error)
	// StreamID, EventID and NotifyID return the small number that a device knows a handle by.
	StreamID(stream uint64) (int, error)
	EventID(event uint64) (int, error)
	NotifyID(notify uint64) (int, error)

	// Blocks lists live memory by address, and Streams live streams by age.
	Blocks() []Block
	Streams() []Stream
	// Peek copies memory as it is now. It runs no task and raises no finding.
	Peek(dst []byte, ptr uint64) error
}

// A Report is a finding that the caller has worded.
type Report struct {
	Call    string // the function that failed, if any
	Kind    string
	Message string
	Hint    string
	Code    int   // of a failed-call
	Err     error // likewise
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

// A Task describes queued work.
type Task struct {
	Call     string // "memcpy_async"
	Bytes    int64  // 0 if it moves none
	WaitsFor string // "a record of `ready`", or "" if it waits for nothing
	Site     site.ID
}
