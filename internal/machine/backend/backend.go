// Package backend is the line between ordering and bytes.
//
// Above it, package runtime owns ACL's rules: handles, invented addresses, the
// order of tasks, the checker and the timing model. Below it, a [Backend] owns
// only [Memory] and in-order [Queue]s that change it. Package cpu is one
// implementation and package cuda the other; backendtest holds both to this contract.
//
// The runtime promises three things, so that no script can crash a back end:
//
//   - Every range lies inside live memory that the queue's device can reach.
//   - A task is issued only after everything it waits for has been issued.
//     A queue therefore always drains, and callbacks, notifies and deadlocks
//     never come this far.
//   - One goroutine at a time calls a Backend and what it hands out.
//
// The same runtime code drives both kinds of back end. A lazy one does the work
// inside the issuing call, so the runtime issues as late as is legal. An eager
// one works in the background, so the runtime issues as early as it can, and
// calls [Queue.Sync] or [Backend.SyncMark] before it tells the host that work is done.
//
//	backend.go  the interface, with memory.go and queue.go
//	launch.go   a kernel's launch
//	errors.go   a failure of the machine
package backend

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
)

// A Backend holds the bytes of one runtime. Devices are numbered from 0.
type Backend interface {
	Info() Info

	// SetPoll names the function that long operations and waits call now and
	// then, with the steps that kernels have taken since its last call. They give
	// up with its error, and running kernels are stopped.
	SetPoll(poll func(steps int64) error)

	// Alloc returns size > 0 bytes of Device, Pinned or Managed memory. For
	// Pinned memory, device may be HostSide.
	Alloc(kind Kind, device int, size int64) (Memory, error)
	// Wrap makes Pageable memory of the caller's bytes, without copying them.
	Wrap(data []byte) Memory
	// Register makes a range of Pageable memory reachable by devices. The
	// result is Pinned memory over the same bytes, and freeing it unregisters them.
	Register(at Ref, size int64) (Memory, error)
	// Free releases m. Tasks that were already issued may still use it.
	Free(m Memory)
	// MemInfo reports the real memory of a device. It returns ok == false if
	// devices are imagined, in which case the product's figures apply.
	MemInfo(device int) (free, total int64, ok bool)

	// Host returns the queue of blocking calls for a device. Its tasks are done
	// when the issuing call returns, and wait for no other queue.
	Host(device int) Queue
	// Read and Write are host accesses to memory of any kind. They wait for no queue.
	Read(dst []byte, src Ref) error
	Write(dst Ref, src []byte) error
	// Bytes returns a range of Pageable, Pinned or Managed memory itself. Using
	// it after Free or Close crashes the process.
	Bytes(at Ref, size int64) ([]byte, error)

	NewQueue(device int) (Queue, error)
	// SyncMark waits until the queue has passed m, and returns when it did, on
	// Info().Clock. The time is 0 unless the mark is timed and the back end eager.
	SyncMark(m Mark) (time.Duration, error)
	// Passed reports whether SyncMark would return at once.
	Passed(m Mark) (bool, error)
	// ReleaseMark ends the use of m. Waits that were already issued still hold.
	ReleaseMark(m Mark)
	// Faults returns and forgets the faults of all kernels that have finished, in
	// the order of launch. An eager back end may finish later kernels to do so.
	// It costs nothing when there are none.
	Faults() []Fault

	// CanAccessPeer reports whether the hardware lets device reach peer's memory.
	CanAccessPeer(device, peer int) bool
	// SetPeerAccess turns that access on or off.
	SetPeerAccess(device, peer int, on bool) error

	// Close stops all work, and releases every queue, mark and block.
	Close() error
}

// Info describes a back end.
type Info struct {
	Name    string      // "cpu" or "cuda"
	Eager   bool        // tasks run in the background once issued
	Devices []string    // the names of the real devices; nil if any number can be imagined
	Cache   int64       // the bytes of the first real device's cache
	Clock   sched.Clock // real time; nil if time is modelled
}
