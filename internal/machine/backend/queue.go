package backend

import (
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// A Queue runs tasks in the order they are issued. Issuing allocates nothing.
// Sizes are in bytes and above zero.
type Queue interface {
	// Copy acts as if through a buffer, so the ranges may overlap. If either is
	// Pageable, the queue has drained and the copy is done when Copy returns.
	Copy(dst, src Ref, size int64) error
	// Copy2D is a Copy of each row in turn.
	Copy2D(dst, src Ref, shape Rect) error
	// Fill sets size bytes to value. For Pageable memory it blocks as Copy does.
	Fill(dst Ref, value byte, size int64) error
	// Reduce sets dst[i] = op(dst[i], src[i]) for each whole element, reading
	// all of src first if the ranges overlap. Any alignment will do.
	Reduce(dst, src Ref, size int64, op simd.Op, elem dtype.Type) error
	// Launch runs a kernel and then the copies that it started. It keeps no
	// reference to l. A fault is no error here: see [Backend.Faults].
	Launch(l *Launch) error
	// Prefetch moves Managed pages to a device or to HostSide.
	Prefetch(at Ref, size int64, device int) error
	// Attach hands a Managed block to the host, or else to the devices.
	Attach(m Memory, toHost bool) error

	// Mark notes the present end of the queue. A timed mark costs more. If the
	// next task has to be compiled first, the mark is passed after that.
	Mark(timed bool) (Mark, error)
	// Wait holds later tasks back until m's queue has passed m.
	Wait(m Mark) error
	// Sync waits until every task issued so far is done.
	Sync() error
	// Close ends the use of the queue. Tasks already issued still run.
	Close()
}

// A Mark is a point in a queue. The zero Mark has always been passed, and is
// the only one that a lazy back end gives.
type Mark uint32
