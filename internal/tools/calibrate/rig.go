package calibrate

import (
	"cmp"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/sched"
)

const (
	smallest   = 64 << 10 // the first size of a sweep
	oneCore    = 2 << 20  // the largest size of a sweep whose pageable copy is not shared between cores
	trials     = 7        // of which the median counts
	hostTrials = 1001     // of a few microseconds: the host has slow spells that would cover a handful
	runs       = 8        // tasks queued back to back in one trial
)

// A rig is a device being measured. After its first error it does nothing.
type rig struct {
	backend.Backend
	clock    sched.Clock
	profile  *product.Profile
	progress io.Writer
	err      error

	queue                                  backend.Queue
	size                                   int64   // of each block
	mark                                   float64 // the nanoseconds that one takes
	device, other, spare, pinned, pageable backend.Ref
}

func (r *rig) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *rig) do(task func() error) {
	if r.err == nil {
		r.err = task()
	}
}

func (r *rig) alloc(kind backend.Kind, device int, size int64) (block backend.Ref) {
	r.do(func() (err error) {
		block.Memory, err = r.Alloc(kind, device, size)
		return err
	})
	return block
}

// prepare fills the blocks with random bytes, since zeros can move faster.
func (r *rig) prepare() {
	r.queue, r.err = r.NewQueue(0)
	data := make([]byte, r.size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // cannot fail
	r.pageable = backend.Ref{Memory: r.Wrap(data)}
	r.device, r.other, r.pinned = r.alloc(backend.Device, 0, r.size), r.alloc(backend.Device, 0, r.size), r.alloc(backend.Pinned, 0, r.size)
	r.spare = r.alloc(backend.Device, 0, r.size)
	for _, block := range []backend.Ref{r.device, r.other, r.pinned} {
		r.do(func() error { return r.Write(block, data) })
	}
}

// median returns the middle result of some trials, in nanoseconds. One more
// trial comes first, to compile and warm what the others use.
func median(trial func() time.Duration) float64 { return medianOf(trials, trial) }

func medianOf(trials int, trial func() time.Duration) float64 {
	trial()
	times := make([]time.Duration, trials)
	for i := range times {
		times[i] = trial()
	}
	slices.Sort(times)
	return float64(max(times[trials/2], 1))
}

// onDevice returns the time between two marks around count tasks, for each task.
func (r *rig) onDevice(count int, task func() error) time.Duration {
	if r.err != nil {
		return 0
	}
	first, err := r.queue.Mark(true)
	r.note(err)
	for range count {
		r.do(task)
	}
	last, err := r.queue.Mark(true)
	r.note(err)
	end := r.passed(last)
	return (end - r.passed(first)) / time.Duration(count)
}

func (r *rig) passed(m backend.Mark) time.Duration {
	at, err := r.SyncMark(m)
	r.note(err)
	r.ReleaseMark(m)
	return at
}

// onHost returns the time that the host spends in count calls, for each call.
func (r *rig) onHost(count int, call func() error) time.Duration {
	start := r.clock.Now()
	for range count {
		r.do(call)
	}
	spent := r.clock.Now() - start
	r.do(r.queue.Sync)
	return spent / time.Duration(count)
}

// backToBack returns the device's own time for a task: the tasks are queued
// while it is busy, so that it never waits for the host.
func (r *rig) backToBack(n int64, task func() error) float64 {
	count := runs
	if n > 64<<20 {
		count = 1
	}
	return median(func() time.Duration {
		r.do(func() error { return r.queue.Fill(r.spare, 0, r.size) })
		r.do(task)
		return r.onDevice(count, task) - time.Duration(r.mark)/time.Duration(count)
	})
}

// sweep times a task at each size from first to last.
func (r *rig) sweep(first, last int64, task func(n int64) error) (samples []sample) {
	for n := first; n <= last; n *= 2 {
		samples = append(samples, sample{float64(n), r.backToBack(n, func() error { return task(n) })})
	}
	return samples
}
