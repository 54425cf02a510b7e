package cuda

import (
	"errors"
	"time"
)

const (
	// A sleep overshoots by up to a millisecond, so a wait spins until that is
	// a small part of it.
	spinTime   = 100 * time.Millisecond
	pollPeriod = 5 * time.Millisecond
	// The driver blocks a launch once about a thousand are waiting.
	maxBacklog = 256
)

// wait polls until done. It never blocks inside the driver, where an interrupt
// could not reach it.
func (g *gpus) wait(done func() (bool, error)) error {
	stop := spin(done, func() error { return g.poll(g.newSteps()) })
	if stop != nil && g.mayNeverEnd {
		_ = g.stopKernels() // the interrupt is what the caller must hear of
	}
	return stop
}

// spin returns when done says so, or when it fails. Every pollPeriod it calls
// poll, if there is one, whose error also ends it.
func spin(done func() (bool, error), poll func() error) error {
	var start time.Time
	for nextPoll := pollPeriod; ; {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if start.IsZero() {
			start = time.Now()
		}
		waited := time.Since(start)
		if poll != nil && waited > nextPoll {
			if err := poll(); err != nil {
				return err
			}
			nextPoll = waited + pollPeriod
		}
		if waited > spinTime {
			time.Sleep(500 * time.Microsecond)
		}
	}
}

// limitBacklog keeps a stream from filling up behind a kernel that never ends.
func (g *gpus) limitBacklog() error {
	if !g.mayNeverEnd {
		return nil
	}
	if g.backlog++; g.backlog <= maxBacklog {
		return nil
	}
	return g.drain()
}

// drain waits for every queue, and destroys those that were closed.
func (g *gpus) drain() error {
	for _, q := range g.queues {
		if err := q.drain(); err != nil {
			return err
		}
	}
	g.mayNeverEnd, g.backlog = false, 0
	return g.sweepQueues()
}

// settle makes it safe to call a driver function that may wait for the device.
func (g *gpus) settle() error {
	if !g.mayNeverEnd {
		return nil
	}
	return g.drain()
}

// stopKernels makes all kernels of scripts give up, running or queued, and
// waits until every queue is empty.
func (g *gpus) stopKernels() (err error) {
	for _, d := range g.devices {
		err = errors.Join(err, d.setStop(1))
	}
	for _, q := range g.queues {
		if q.busy {
			err = errors.Join(err, q.flush(), spin(q.stream.Done, nil))
			q.busy = false
		}
	}
	for _, d := range g.devices {
		err = errors.Join(err, d.setStop(0))
	}
	g.mayNeverEnd, g.backlog = false, 0
	return err
}
