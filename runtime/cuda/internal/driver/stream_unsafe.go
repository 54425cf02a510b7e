package driver

import (
	"structs"
	"time"
	"unsafe"
)

// A Stream is an in-order queue of work.
type Stream struct {
	context *Context
	handle  uintptr
}

// NewStream returns a stream that no other stream holds up. CUDA's default
// stream would order more than ACL does.
func (c *Context) NewStream() (Stream, error) {
	const nonBlocking = 1
	s := Stream{context: c}
	err := c.call(cuStreamCreate, uintptr(unsafe.Pointer(&s.handle)), nonBlocking)
	return s, err
}

// Destroy releases the stream once its work is done.
func (s Stream) Destroy() error { return s.context.call(cuStreamDestroy, s.handle) }

// Done reports whether all work so far has finished.
func (s Stream) Done() (bool, error) { return s.context.query(cuStreamQuery, s.handle) }

func (c *Context) query(p proc, handle uintptr) (done bool, err error) {
	r := c.invoke(p, handle)
	if r == notReady {
		return false, nil
	}
	return r == 0, c.driver.check(p, r)
}

// Copy queues a copy between ranges that do not overlap.
func (s Stream) Copy(dst, src Address, size int64) error {
	return s.context.call(cuMemcpyAsync, uintptr(dst), uintptr(src), uintptr(size), s.handle)
}

// MaxPitch is the longest pitch that Copy2D takes.
const MaxPitch = 1<<31 - 1

// Copy2D queues a copy of height rows of width bytes.
func (s Stream) Copy2D(dst Address, dstPitch int64, src Address, srcPitch, width, height int64) error {
	const unified = 4
	type side struct {
		_          structs.HostLayout
		_, _       int64 // x and y
		memoryType uint32
		_          uintptr // host
		address    Address
		_          uintptr // array
		pitch      int64
	}
	request := struct {
		_             structs.HostLayout
		src, dst      side
		width, height int64
	}{
		src:   side{memoryType: unified, address: src, pitch: srcPitch},
		dst:   side{memoryType: unified, address: dst, pitch: dstPitch},
		width: width, height: height,
	}
	return s.context.call(cuMemcpy2DAsync, uintptr(unsafe.Pointer(&request)), s.handle)
}

// Fill queues the setting of size bytes to value.
func (s Stream) Fill(dst Address, value byte, size int64) error {
	return s.context.call(cuMemsetD8Async, uintptr(dst), uintptr(value), uintptr(size), s.handle)
}

// Prefetch queues the move of managed pages to a device, or to the host if that is nil.
func (s Stream) Prefetch(at Address, size int64, to *Device) error {
	handle := int32(-1)
	if to != nil {
		handle = to.handle
	}
	return s.context.call(cuMemPrefetchAsync, uintptr(at), uintptr(size), uintptr(handle), s.handle)
}

// Attach queues the handing of a managed block to the host, or else to the devices.
func (s Stream) Attach(block Address, toHost bool) error {
	flags := uintptr(attachGlobal)
	if toHost {
		flags = attachHost
	}
	return s.context.call(cuStreamAttachMemAsync, s.handle, uintptr(block), 0, flags)
}

// Record queues e.
func (s Stream) Record(e Event) error { return s.context.call(cuEventRecord, e.handle, s.handle) }

// Wait holds later work back until e's latest record has been reached.
func (s Stream) Wait(e Event) error { return s.context.call(cuStreamWaitEvent, s.handle, e.handle, 0) }

// An Event is a point in a stream.
type Event struct {
	context *Context
	handle  uintptr
}

// NewEvent returns an event. Only a timed one can be given to Since.
func (c *Context) NewEvent(timed bool) (Event, error) {
	const disableTiming = 2
	flags := uintptr(disableTiming)
	if timed {
		flags = 0
	}
	e := Event{context: c}
	err := c.call(cuEventCreate, uintptr(unsafe.Pointer(&e.handle)), flags)
	return e, err
}

// Destroy releases the event.
func (e Event) Destroy() error { return e.context.call(cuEventDestroy, e.handle) }

// Done reports whether the latest record has been reached, or there is none.
func (e Event) Done() (bool, error) { return e.context.query(cuEventQuery, e.handle) }

// Since returns the time from start to e, to seven digits. Both must be done.
func (e Event) Since(start Event) (time.Duration, error) {
	var milliseconds float32
	err := e.context.call(cuEventElapsedTime, uintptr(unsafe.Pointer(&milliseconds)), start.handle, e.handle)
	return time.Duration(float64(milliseconds) * float64(time.Millisecond)), err
}
