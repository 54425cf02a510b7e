package runtime

import "time"

// A Ptr is an address in the runtime's own address space. Addresses are invented
// and repeatable. Arithmetic on them works, and none is ever given out twice, so
// a stale or wild one is always recognised.
type Ptr uint64

// Handles are small integers that are never used twice. Zero is no handle,
// except that it means the default stream.
type (
	// A Context holds streams on one device. Each thread has a current one.
	Context uint64
	// A Stream runs tasks in the order they are queued.
	Stream uint64
	// An Event marks a point in a stream, for the host or other streams to wait for.
	Event uint64
	// A Notify is a one-shot signal from one stream to another.
	Notify uint64
	// A Thread is a host thread, as started by [System.Go].
	Thread uint64
)

// DefaultStream is the current context's own stream. Unlike CUDA's, it has no
// order with any other stream.
const DefaultStream Stream = 0

// Forever is the timeout that never expires.
const Forever = -time.Millisecond

// Host stands for the host where a device number is expected.
const Host = -1

// A CopyKind is the direction that the caller claims for a copy. The addresses
// decide the real one.
type CopyKind int

// The values of aclrtMemcpyKind.
const (
	HostToHost CopyKind = iota
	HostToDevice
	DeviceToHost
	DeviceToDevice
	AnyDirection
	hostToBufferToDevice
)

// A Rect is the shape of a 2D copy: Height rows of Width bytes, whose starts are
// a pitch apart.
type Rect struct {
	DstPitch, SrcPitch int
	Width, Height      int
}

// A ReduceOp combines two elements.
type ReduceOp int

// The values of aclrtReduceKind.
const (
	Sum ReduceOp = iota + 10
	Max
	Min
	equal // the vendor names it, and no product is known to compute it
)

// A DataType is the type of an element.
type DataType int

// The values of aclDataType that some product can reduce.
const (
	Float32  DataType = 0
	Float16  DataType = 1
	Int8     DataType = 2
	Int32    DataType = 3
	Uint8    DataType = 4
	Int16    DataType = 6
	Uint16   DataType = 7
	Uint32   DataType = 8
	BFloat16 DataType = 27
	int4     DataType = 29
)

// EventFlags say what an event can do.
type EventFlags uint32

// The ACL_EVENT flags that have an effect.
const (
	EventSync     EventFlags = 1 // streams can wait for it
	EventProgress EventFlags = 2 // only the host waits for it
	EventTimed    EventFlags = 8 // it has a timestamp
)

// A Condition compares a word of device memory with a value.
type Condition int

// The values of ACL_STREAM_WAIT_VALUE.
const (
	AtLeast    Condition = iota // word - value >= 0 as a signed number, so a counter may wrap
	Equal                       // word == value
	AnyBit                      // word & value != 0
	NeitherBit                  // ^(word | value) != 0
)

// A MemoryKind says where a block lives and who can reach it.
type MemoryKind uint8

// The kinds of memory.
const (
	Pageable MemoryKind = iota // ordinary host memory, from Wrap
	Pinned                     // from MallocHost, or registered
	Mapped                     // the devices' address for pinned memory
	Device                     // from Malloc
	Managed                    // from MallocManaged
)

func (k MemoryKind) String() string {
	return [...]string{"pageable", "pinned", "mapped", "device", "managed"}[k]
}

// Attributes describe the block around an address.
type Attributes struct {
	Kind   MemoryKind
	Device int // Host for host memory
	Base   Ptr
	Size   int
}

// An Owner is the side that a managed block is attached to.
type Owner int

// The owners of managed memory.
const (
	OwnerDevices Owner = iota + 1
	OwnerHost
)

// An Exception describes a queued task that failed.
type Exception struct {
	Code     Code
	Device   int
	StreamID int
	TaskID   int
	Thread   Thread // the thread that queued it
}
