package runtime

import (
	"errors"
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

type stream struct {
	handle    Stream
	id        int
	context   *context
	site      site.ID
	isDefault bool
	queue     backend.Queue
	lane      *timeline.Stream
	named     int // tasks that have looked for its variable

	// Tasks are numbered from 0. Those from issued up to queued are in tasks.
	issued, admitted, queued uint64
	tasks                    taskRing
	clock                    vclock.Clock // of the last task admitted

	heard       *vclock.Knowledge // the last that clock was made to follow
	firstWrites []firstWrite      // in order; the oldest may have been issued
	wordWrites  []*wordWrite      // that have not been issued, in order

	work     taskRef // the last task that works
	workSite site.ID
	workSort sort

	subscriber *thread
	callbacks  []*callback // queued, and not yet started
	awaited    []uint64    // the numbers of the records that threads wait for
	// heldBy is a blocking callback whose end the next task must follow, if threads
	// have their own clocks. That task cannot be admitted until it has returned.
	heldBy *callback
	gate   *callback // a blocking callback that the stream has reached

	faults        []fault // for the next synchronize
	stopOnFailure bool
	modeSet       bool
	aborts        int

	polled uint64 // the value of queued at the last poll
	clues         // for diagnosing a race
}

func (st *stream) device() *device { return st.context.device }

// streamSlots returns how many of the device's streams a new stream of ctx counts as.
func (s *System) streamSlots(isDefault bool) int {
	if isDefault && s.profile.TwoDefaultStreams {
		return 2
	}
	return 1
}

func (s *System) newStream(ctx *context, at site.ID) (*stream, error) {
	d, isDefault := ctx.device, len(ctx.streams) == 0
	slots := s.streamSlots(isDefault)
	if most := s.profile.Count(product.MaxStreams); d.streams.live+slots > most {
		return nil, errorf(ErrTooManyStreams, "device %d has all of its %d streams in use, default streams included", d.id, most).
			hint("destroy the streams that are finished with")
	}
	queue, err := s.backend.NewQueue(d.id)
	if err != nil {
		return nil, err
	}
	st := &stream{handle: Stream(s.newHandle()), id: d.streams.take(), context: ctx, site: at, isDefault: isDefault, queue: queue}
	d.streams.live += slots - 1
	s.newLane(st)
	s.streams[st.handle] = st
	ctx.streams = append(ctx.streams, st)
	return st, nil
}

func (s *System) newLane(st *stream) {
	name := "default stream"
	if !st.isDefault && s.model.Recording() != nil {
		name = fmt.Sprint("stream ", st.id)
	}
	st.lane = s.model.NewStream(st.device().id, name)
}

// dropStream releases an idle stream.
func (s *System) dropStream(st *stream, how string, at site.ID) {
	s.noteDestroyed(uint64(st.handle), "stream", how, at)
	if t := st.subscriber; t != nil {
		t.serves = without(t.serves, st)
	}
	st.queue.Close()
	st.tasks = taskRing{}
	st.context.streams = without(st.context.streams, st)
	st.device().streams.live -= s.streamSlots(st.isDefault)
	delete(s.streams, st.handle)
	s.retireStream(st)
	s.lastStream = nil
	s.wake()
}

// retireStream keeps a destroyed stream's name while a thread can still race with its tasks.
func (s *System) retireStream(st *stream) {
	if s.order.Covers(nil, &st.clock) {
		return
	}
	s.order.Join(&st.context.retired, &st.clock)
	if s.retired == nil || len(s.retired) == keptAfterFree {
		s.retired = make(map[Stream]*stream)
	}
	s.retired[st.handle] = st
}

// stream finds a stream of any context. The caller must have one.
func (s *System) stream(h Stream) (*stream, error) {
	ctx, err := s.context()
	switch {
	case err != nil:
		return nil, err
	case h == DefaultStream:
		return ctx.streams[0], nil
	case s.lastStream == nil || s.lastStream.handle != h:
		if s.lastStream = s.streams[h]; s.lastStream == nil {
			return nil, s.badHandle(ErrInvalidHandle, uint64(h), "stream")
		}
	}
	return s.lastStream, nil
}

// ownStream finds a stream of the current context.
func (s *System) ownStream(h Stream) (*stream, error) {
	st, err := s.stream(h)
	if err != nil || st.context == s.self().context {
		return st, err
	}
	at, ctx := s.here(), st.context
	fix := s.spell(at, "set_context", s.argument(uint64(ctx.handle), "its context"))
	if ctx == ctx.device.primary {
		fix = s.spell(at, "set_device", fmt.Sprint(ctx.device.id))
	}
	return nil, errorf(ErrForeignStream, "%s belongs to a context on device %d that is not the current one", s.streamName(st), ctx.device.id).
		hint("call %s first", fix)
}

// openStream finds a stream that the calling thread may queue work on.
func (s *System) openStream(h Stream) (*stream, error) {
	st, err := s.ownStream(h)
	if err != nil {
		return nil, s.adviseStreamForEach(h, err)
	}
	if st.context.stopped != nil {
		return nil, st.context.refusal()
	}
	return st, nil
}

// adviseStreamForEach rewords the fix for work on another device's stream. Making that
// device current would only move the error to the work's memory, if that is the current device's.
func (s *System) adviseStreamForEach(h Stream, err error) error {
	if e, ok := errors.AsType[*Error](err); ok && e.Code == ErrForeignStream {
		if own, current := s.streams[h].device(), s.self().context.device; own != current {
			e.Hint = fmt.Sprintf("give each device its own stream: call %s while device %d is current, and pass that here; or, if this work is for device %d, %s",
				s.callName(s.here(), "create_stream"), current.id, own.id, e.Hint)
		}
	}
	return err
}

func (ctx *context) refusal() error {
	return errorf(ctx.stopped.Code, "the context has stopped on a failure: %s", ctx.stopped.Cause)
}

// CreateStream makes a stream in the current context.
func (s *System) CreateStream() (_ Stream, err error) {
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	c := s.call("create_stream")
	st, err := s.newStream(ctx, c.Site)
	if err != nil {
		return 0, err
	}
	s.model.Call(c)
	return st.handle, nil
}

// DestroyStream waits for a stream's work, and releases it.
func (s *System) DestroyStream(stream Stream) (err error) {
	defer s.leave(&err)
	return s.destroyStream(stream, false)
}

// DestroyStreamForce drops a stream's queued work, and releases it.
func (s *System) DestroyStreamForce(stream Stream) (err error) {
	defer s.leave(&err)
	return s.destroyStream(stream, true)
}

func (s *System) destroyStream(h Stream, force bool) error {
	if st := s.streams[h]; h == DefaultStream || st != nil && st.isDefault {
		return errorf(ErrInvalidParam, "the default stream cannot be destroyed")
	}
	st, err := s.ownStream(h)
	if err != nil {
		return err
	}
	if c := s.call("destroy_stream"); force {
		err = s.abort(c, st)
	} else {
		err = s.drain(c, []*stream{st})
	}
	if err == nil && s.streams[h] == st { // another thread may have been quicker
		s.dropStream(st, "destroyed", s.here())
	}
	return err
}

// SynchronizeStream waits for all the work queued on a stream. It returns the
// error of a task that failed, once.
func (s *System) SynchronizeStream(stream Stream) error {
	return s.SynchronizeStreamTimeout(stream, Forever)
}

// SynchronizeStreamTimeout is SynchronizeStream, or else ErrStreamTimeout. The
// work is not cancelled.
func (s *System) SynchronizeStreamTimeout(stream Stream, timeout time.Duration) (err error) {
	defer s.leave(&err)
	if err := checkTimeout(timeout, ErrInvalidValue); err != nil {
		return err
	}
	st, err := s.stream(stream)
	if err != nil {
		return err
	}
	c := s.call("synchronize_stream")
	st.synchronized, s.lastSynchronized = moment{c.Site, s.serial}, st
	return s.synchronize(c, []goal{goalOf(st)}, timeout, ErrStreamTimeout)
}

// QueryStream reports whether a stream's work is done; true counts as a
// synchronize. The first poll of unfinished work always says false, so that one
// ignored poll never passes for a wait. A later one finishes the work.
func (s *System) QueryStream(stream Stream) (done bool, err error) {
	defer s.leave(&err)
	st, err := s.stream(stream)
	if err != nil {
		return false, err
	}
	again := st.polled == st.queued
	st.polled = st.queued
	return s.query("stream_query", goalOf(st), again)
}

// AbortStream drops a stream's queued work. Threads that wait for it get ErrStreamAborted.
func (s *System) AbortStream(stream Stream) (err error) {
	defer s.leave(&err)
	st, err := s.stream(stream)
	if err != nil {
		return err
	}
	if !s.profile.StreamControl {
		return s.lacks("way to abort a stream")
	}
	return s.abort(s.call("stream_abort"), st)
}

// SetStopOnFailure says whether a failed task on this stream halts its whole
// context, which then refuses new work. It may be called once for a stream.
func (s *System) SetStopOnFailure(stream Stream, stop bool) (err error) {
	defer s.leave(&err)
	st, err := s.ownStream(stream)
	if err != nil {
		return err
	}
	if st.modeSet && stop != st.stopOnFailure {
		return errorf(ErrInvalidValue, "the failure mode of %s has already been set", s.streamName(st))
	}
	st.stopOnFailure, st.modeSet = stop, true
	return nil
}
