package cuda

import (
	"errors"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// A queue is a CUDA stream.
type queue struct {
	gpus   *gpus
	device *device
	stream driver.Stream
	busy   bool // something was issued since it was last seen empty
	closed bool

	tasks uint64 // how many were issued
	batch batch
}

func (g *gpus) NewQueue(device int) (backend.Queue, error) {
	d, err := g.device(device)
	if err != nil {
		return nil, translate(err)
	}
	stream, err := d.context.NewStream()
	if err != nil {
		return nil, translate(err)
	}
	q := &queue{gpus: g, device: d, stream: stream}
	g.queues = append(g.queues, q)
	return q, nil
}

func (g *gpus) Host(device int) backend.Queue { return g.devices[device].host }

// issue runs a function that puts one task in the stream.
func (q *queue) issue(task func() error) error {
	err := q.gpus.start(q.device)
	if err == nil {
		err = q.gpus.limitBacklog()
	}
	if err == nil {
		err = q.flush()
	}
	if err == nil {
		q.busy = true
		q.tasks++
		err = task()
		q.busy = true // a task may wait, and then go on
	}
	if err == nil && q == q.device.host {
		err = q.drain()
	}
	return translate(err)
}

func (q *queue) drain() error {
	if !q.busy {
		return nil
	}
	if err := q.flush(); err != nil {
		return err
	}
	err := q.gpus.wait(q.stream.Done)
	q.busy = q.busy && err != nil
	return err
}

func (q *queue) Sync() error { return translate(q.drain()) }

func (q *queue) Fill(dst backend.Ref, value byte, size int64) error {
	to := placeOf(dst)
	if to.kind != backend.Pageable {
		return q.issue(func() error { return q.stream.Fill(to.mapped(), value, size) })
	}
	if err := q.Sync(); err != nil {
		return err
	}
	simd.Fill(to.bytes(size), value)
	return nil
}

// Prefetch does nothing where the host and the GPU cannot use managed memory at
// once: there the driver moves pages when it sees fit, and takes no advice.
func (q *queue) Prefetch(at backend.Ref, size int64, device int) error {
	if !q.device.SharesManaged {
		return nil
	}
	var to *driver.Device
	if device != backend.HostSide {
		to = &q.gpus.devices[device].Device
	}
	return q.issue(func() error { return q.stream.Prefetch(placeOf(at).mapped(), size, to) })
}

func (q *queue) Attach(m backend.Memory, toHost bool) error {
	return q.issue(func() error { return q.stream.Attach(m.(*memory).address, toHost) })
}

// Close keeps a busy stream, so that Free can still wait for its work.
func (q *queue) Close() {
	q.closed = true
	_ = errors.Join(q.flush(), q.gpus.sweepQueues()) // fails only on a broken device, which the next call reports
}

// sweepQueues destroys the closed queues that have finished.
func (g *gpus) sweepQueues() (err error) {
	g.queues = slices.DeleteFunc(g.queues, func(q *queue) bool {
		if !q.closed {
			return false
		}
		if done, _ := q.stream.Done(); !done {
			return false
		}
		err = errors.Join(err, q.stream.Destroy())
		return true
	})
	return err
}
