package cuda

import (
	"errors"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// A mark is a recorded CUDA event.
type mark struct {
	queue  *queue // nil if the mark is free
	event  driver.Event
	timed  bool
	passed bool
	at     time.Duration // once passed, if timed
}

// markTable numbers marks from 1.
type markTable struct {
	marks []mark
	free  []backend.Mark
}

func (t *markTable) add(m mark) backend.Mark {
	if n := len(t.free); n > 0 {
		id := t.free[n-1]
		t.free, t.marks[id-1] = t.free[:n-1], m
		return id
	}
	t.marks = append(t.marks, m)
	return backend.Mark(len(t.marks))
}

func (t *markTable) release(id backend.Mark) {
	m := &t.marks[id-1]
	if m.event != m.queue.device.anchor.event {
		m.queue.device.recycle(m.event, m.timed)
	} else {
		m.queue.device.anchor.borrowed = false
	}
	*m = mark{}
	t.free = append(t.free, id)
}

func (t *markTable) releaseAll() {
	for i, m := range t.marks {
		if m.queue != nil {
			t.release(backend.Mark(i + 1))
		}
	}
}

func (d *device) spareEvents(timed bool) *[]driver.Event {
	if timed {
		return &d.spare[1]
	}
	return &d.spare[0]
}

func (d *device) recycle(e driver.Event, timed bool) {
	spare := d.spareEvents(timed)
	*spare = append(*spare, e)
}

func (d *device) event(timed bool) (driver.Event, error) {
	spare := d.spareEvents(timed)
	n := len(*spare)
	if n == 0 {
		return d.context.NewEvent(timed)
	}
	e := (*spare)[n-1]
	*spare = (*spare)[:n-1]
	return e, nil
}

func (q *queue) Mark(timed bool) (id backend.Mark, err error) {
	err = q.issue(func() error {
		d := q.device
		if timed && !d.anchor.set() {
			if err := d.dropAnchor(&q.gpus.clock); err != nil {
				return err
			}
		}
		event, err := d.event(timed)
		if err != nil {
			return err
		}
		id = q.gpus.marks.add(mark{queue: q, event: event, timed: timed})
		return q.stream.Record(event)
	})
	return id, err
}

func (q *queue) Wait(id backend.Mark) error {
	if id == 0 || q.gpus.marks.marks[id-1].passed {
		return nil
	}
	return q.issue(func() error { return q.stream.Wait(q.gpus.marks.marks[id-1].event) })
}

func (g *gpus) SyncMark(id backend.Mark) (time.Duration, error) {
	if id == 0 {
		return 0, nil
	}
	m := &g.marks.marks[id-1]
	if m.passed {
		return m.at, nil
	}
	err := g.wait(m.event.Done)
	if err == nil && m.timed {
		m.at, err = m.queue.device.timeOf(m.event)
		m.at = g.clock.at(m.at)
	}
	m.passed = err == nil
	return m.at, translate(err)
}

func (g *gpus) Passed(id backend.Mark) (bool, error) {
	if id == 0 {
		return true, nil
	}
	done, err := g.marks.marks[id-1].event.Done()
	return done, translate(err)
}

func (g *gpus) ReleaseMark(id backend.Mark) {
	if id != 0 {
		g.marks.release(id)
	}
}

// An anchor is an event whose real time is known. The driver
// gives only the time between two events, and only to seven digits, so the
// anchor moves forward as the run goes on.
type anchor struct {
	event    driver.Event
	at       time.Duration
	borrowed bool // the event still belongs to a mark
}

const anchorAge = time.Second

func (a anchor) set() bool { return a.event != driver.Event{} }

func (a anchor) close() error {
	if !a.set() {
		return nil
	}
	return a.event.Destroy()
}

func (d *device) dropAnchor(clock *wallClock) error {
	event, err := d.event(true)
	if err != nil {
		return err
	}
	// Twice, because a stream's first record is slow to arrive.
	for range 2 {
		if err := errors.Join(d.control.Record(event), spin(event.Done, nil)); err != nil {
			d.recycle(event, true)
			return err
		}
	}
	d.anchor = anchor{event: event, at: clock.real()}
	return nil
}

// timeOf returns the real time at which the GPU reached a mark's event.
func (d *device) timeOf(event driver.Event) (time.Duration, error) {
	elapsed, err := event.Since(d.anchor.event)
	at := d.anchor.at + elapsed
	if err == nil && elapsed > anchorAge {
		if !d.anchor.borrowed {
			d.recycle(d.anchor.event, true)
		}
		d.anchor = anchor{event: event, at: at, borrowed: true}
	}
	return at, err
}
