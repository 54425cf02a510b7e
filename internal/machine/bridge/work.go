package bridge

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// A Worker is the door for work that the runtime does not know itself, such as a
// model's execution or a picture's decoding. The runtime checks, orders, times
// and runs such work from its description alone.
type Worker interface {
	// Queue adds w to a stream of the current context. It keeps w, which must
	// not change afterwards. If the device will refuse w, Queue still returns
	// nil, and the stream's next synchronize fails.
	Queue(w *Work, stream uint64) error
	// Run does w at once on the current device, and waits for no stream.
	Run(w *Work) error
	// Context returns the current context, or 0 if there is none. That is no failure.
	Context() uint64

	// NewObject starts the life of an object, at the present call.
	NewObject(ObjectInfo) Object
	// TouchObject says that the present call reads or changes o on the host.
	TouchObject(o Object, write bool)
	// DestroyObject ends the life of o. Queued work that holds it is reported, and fails.
	DestroyObject(o Object)
}

// Work is one task of a kind that the runtime does not know.
type Work struct {
	Call  string // as the timeline and the list of queued tasks show it: "mdl.execute_async"
	Noun  string // what a message calls it, after "a" or "an": "model execution"
	Label string // of its slice in the timeline: "resnet50"

	Uses  []Use
	Holds []Hold

	Engine timeline.Unit // Compute if it is not set
	Time   time.Duration // for which it takes the engine
	// Declared says that the user gave Time. Otherwise the timeline calls it assumed.
	Declared bool

	// FaultCode is what the wait for the work returns if it fails.
	FaultCode int
	// Refusal, if set, says why the device will refuse the work. It becomes a
	// device-fault finding at once, Uses is ignored, and Func never runs.
	Refusal *Fault

	// Func does the work, and may be nil. It gets the bytes of each of Uses, from
	// the first row's start to the last row's end, and must not keep them or call
	// the runtime. A long Func calls poll now and then, and gives up with its error.
	// A *Fault fails the work with a device-fault finding. Any other error ends the run.
	Func func(bytes [][]byte, poll func() error) error
	// Doubt, if set, is asked once Func has run. What it returns, unless that is
	// nil, becomes a portability warning at the call that queued the work.
	Doubt func() *Fault
}

// A Use is a range of memory that work reads or writes. If the range is not in
// live memory of an allowed kind, the usual finding is raised and the work fails.
type Use struct {
	Role string // what a message calls it: "input 0"
	Ptr  uint64
	Size int // of the whole range, or of one row; 0 means that nothing is used
	// With Rows above 1, the use is that many rows whose starts are Pitch apart.
	// The gaps are not used, so they neither race nor have to be written.
	Rows, Pitch int

	Access Access
	Memory Memory
	// Item, if set, is the size of each item of a batch. Read then accepts a batch
	// whose last items were never written, since programs ignore their results.
	Item int
	// Unseen says that Func has no need of the bytes, so that they are not fetched.
	Unseen bool
}

// An Access says what work does with bytes or with an object.
type Access uint8

// The accesses. They combine, as in Read|Write.
const (
	// Read needs every byte to have been written.
	Read Access = 1 << iota
	// Write counts as writing every byte.
	Write
	// ReadPadded is Read for a range in which some bytes may be padding. It
	// objects only if nothing in the range has been written.
	ReadPadded
	// Scratch writes bytes without giving them a value that anyone may rely on.
	Scratch
)

// Memory says where the bytes of a Use may be.
type Memory uint8

// The kinds of memory that a Use may ask for.
const (
	// DeviceMemory is what a kernel can reach: the device's own memory, a peer's
	// with access enabled, and mapped or managed memory.
	DeviceMemory Memory = iota
	// DvppMemory must come from dvpp_malloc. Anything else is a device-fault.
	DvppMemory
	// DvppAdvised is DeviceMemory, with a portability warning unless it is DvppMemory.
	DvppAdvised
	// AnyMemory may also be the host's, pinned or pageable.
	AnyMemory
)

// A Fault is a failure of work on the device.
type Fault struct {
	Message string // one sentence, with no final stop
	Hint    string // the fix
}

func (f *Fault) Error() string { return f.Message }

// An Object is something with no address that work holds: a model, a channel, a
// picture's descriptor. The checker treats it as one byte of memory, so it can
// race, be read too early, be destroyed in flight and leak. Zero is no object,
// and is ignored wherever an Object is taken, as is one that has been destroyed.
type Object uint64

// An ObjectInfo says how findings speak of an object.
type ObjectInfo struct {
	Noun string // "model", "picture descriptor"
	// Handle is the number that the program has for it. Findings use it to find
	// its variable. A small number, such as a model's id, is printed after Noun.
	Handle uint64
	// Destroy is the call that ends its life, such as "mdl.unload". If it is
	// empty, the object is never reported as a leak.
	Destroy string
	// Ended completes "is ... while", as "unloaded" does. The default is "destroyed".
	Ended string
	// Rule, if set, is added to the fix of a race between two tasks that hold it.
	Rule string
}

// A Hold is an object that work needs until it is done. With no Access, the
// object only has to outlive the work.
type Hold struct {
	Object Object
	Access Access
}
