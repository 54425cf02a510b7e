// Package timeline is the timing model: it decides when each call and task
// would start and end on a product, from the profile's figures alone.
//
// The runtime tells a [Model] of each operation as it is queued (ops.go, and
// job.go for work that brings its own time). cost.go turns
// the operation into a duration and the engines it occupies (managed.go tracks
// where managed pages are). schedule.go starts it once the host has queued it,
// its stream is free, its waits are met and its engines have room (engine.go).
// Nothing else decides a time: overlap, contention and stalls all come from that.
//
// By default the model keeps only the present, and how long each device has
// computed (usage.go). With recording on it also keeps
// a [Step] per operation (record.go) and its thread (threads.go). replay.go can schedule
// those again with one thing changed; that is how advice knows what a change would save.
package timeline

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Model is one host and its devices. It is the host's modelled clock, and is
// not safe for concurrent use.
type Model struct {
	profile *product.Profile
	scheduler
	streams   int32 // how many were ever made
	recording *Recording
	realTime  func() time.Duration
	hostUsed  bool // the script touched device-visible memory since the last step

	currentThread func() Thread
}

// New returns a model at time zero.
func New(p *product.Profile) *Model { return &Model{profile: p} }

// Now returns the host's modelled time.
func (m *Model) Now() time.Duration { return m.now }

// AdvanceTo lets the host idle or compute until t. To wait for a device use
// Sync, so that the timeline knows why the time passed.
func (m *Model) AdvanceTo(t time.Duration) { m.now = max(m.now, min(t, endOfTime)) }

// A Call is the host call that an operation belongs to.
type Call struct {
	Name string // as in "memcpy_async"
	Site site.ID
	// Began is the real time at which the call began. It matters only to a
	// recording of measured times.
	Began time.Duration
}

// A Stream is an in-order queue on a device. It needs no destroying.
type Stream struct {
	index  int32 // counts from 1
	device int
	tail   Mark
	held   backlog
}

// NewStream adds a stream. The recording calls it name.
func (m *Model) NewStream(device int, name string) *Stream {
	m.streams++
	if r := m.recording; r != nil {
		r.Streams = append(r.Streams, StreamInfo{Name: name, Device: device})
	}
	return &Stream{index: m.streams, device: device}
}

// Tail returns the end of the last task queued on s.
func (s *Stream) Tail() Mark { return s.tail }

// A Mark is the moment at which an operation ends. The zero Mark is time zero.
type Mark struct {
	at      time.Duration
	promise *promise // set if the time was unknown when the mark was made
	step    ID
}

// Time returns the moment, or false while it depends on an unfulfilled promise.
func (k Mark) Time() (time.Duration, bool) {
	if p := k.promise; p != nil {
		return p.at, p.known
	}
	return k.at, true
}

// Step returns the recorded operation that ends at k, or 0.
func (k Mark) Step() ID {
	if k.step == 0 && k.promise != nil {
		return k.promise.step
	}
	return k.step
}

// Memory is a kind of memory.
type Memory uint8

// The kinds of memory.
const (
	Pageable Memory = iota // ordinary host memory
	Pinned                 // from malloc_host or registered; a kernel uses it mapped
	Device
	Managed
)

// Host stands for the host where a device number is expected.
const Host = -1

// A Place says where a range of memory starts.
type Place struct {
	Memory Memory
	Device int    // the owner, for Device memory
	Addr   uint64 // the same bytes should always have the same address
	Pages  *Pages // the block's state, for Managed memory
}

// A View is a range of memory and a kernel's traffic on it.
type View struct {
	Place
	Bytes int64 // the size of the range
	// Read and Written count every access, so they exceed Bytes when the
	// kernel comes back to the same elements.
	Read, Written int64
	// Touched counts the distinct bytes among those. Zero means all of Bytes.
	Touched int64
}
