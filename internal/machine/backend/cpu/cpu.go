// Package cpu is the back end that needs no hardware. Memory of every kind is
// sparse host memory, and a task is done inside the call that issues it, so one
// queue serves every stream and nothing is ever left to wait for.
package cpu

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/vmem"
)

// New returns a back end whose blocks may together occupy limit bytes of the
// machine; 0 means [vmem.DefaultLimit]. A task that would pass the limit
// changes nothing, and its error is a [*vmem.LimitError].
func New(limit int64) backend.Backend {
	return &machine{pool: vmem.NewPool(limit), poll: func(int64) error { return nil }}
}

type machine struct {
	pool   *vmem.Pool
	poll   func(steps int64) error
	faults []backend.Fault
	views  [][]byte // reused by each launch
}

func (*machine) Info() backend.Info                           { return backend.Info{Name: "cpu"} }
func (m *machine) SetPoll(poll func(steps int64) error)       { m.poll = poll }
func (m *machine) Host(int) backend.Queue                     { return queue{m} }
func (m *machine) NewQueue(int) (backend.Queue, error)        { return queue{m}, nil }
func (*machine) MemInfo(int) (free, total int64, ok bool)     { return 0, 0, false }
func (*machine) SyncMark(backend.Mark) (time.Duration, error) { return 0, nil }
func (*machine) Passed(backend.Mark) (bool, error)            { return true, nil }
func (*machine) ReleaseMark(backend.Mark)                     {}
func (*machine) CanAccessPeer(device, peer int) bool          { return device != peer }
func (*machine) SetPeerAccess(int, int, bool) error           { return nil }

// OffHeap returns the host memory in use that Go's heap statistics leave out.
func (m *machine) OffHeap() int64 { return m.pool.OffHeap() }

func (m *machine) Faults() []backend.Fault {
	faults := m.faults
	m.faults = nil
	return faults
}

func (m *machine) Close() error {
	m.pool.Close()
	return nil
}
