// Package runtime is an ACL runtime in plain Go.
package runtime

import (
	"errors"
	"time"

	"github.com/aclsh/aclsh/internal/bridge"
)

// This file holds the signatures while the bodies are written.

type port = bridge.Port

type System struct{ port }

var errSoon = errors.New("runtime: not built yet")

func New(Config) (*System, error) { return nil, errSoon }

// Close reports leaks, unwinds threads and releases everything. Findings stay readable.
func (s *System) Close() error        { panic(errSoon) }
func (s *System) Findings() []Finding { panic(errSoon) }

// Omitted returns how many distinct findings the cap left out.
func (s *System) Omitted() int                { panic(errSoon) }
func (s *System) Product() string             { panic(errSoon) }
func (s *System) Now() time.Duration          { panic(errSoon) }
func (s *System) Sleep(d time.Duration) error { panic(errSoon) }
func (s *System) Go(fn func()) Thread         { panic(errSoon) }
func (s *System) Join(t Thread) error         { panic(errSoon) }

// CurrentThread is the sched.Thread's ID.
func (s *System) CurrentThread() Thread             { panic(errSoon) }
func (s *System) DeviceCount() int                  { panic(errSoon) }
func (s *System) SetDevice(device int) error        { panic(errSoon) }
func (s *System) ResetDevice(device int) error      { panic(errSoon) }
func (s *System) ResetDeviceForce(device int) error { panic(errSoon) }
func (s *System) CurrentDevice() (int, error)       { panic(errSoon) }
func (s *System) SynchronizeDevice() error          { panic(errSoon) }

// Timeouts: pass milliseconds*time.Millisecond; -1 ms is Forever; 0 or below gives the card's code.
func (s *System) SynchronizeDeviceTimeout(timeout time.Duration) error { panic(errSoon) }
func (s *System) AbortDevice(device int) error                         { panic(errSoon) }
func (s *System) MemInfo() (free, total int, err error)                { panic(errSoon) }
func (s *System) CanAccessPeer(device, peer int) (bool, error)         { panic(errSoon) }
func (s *System) EnablePeerAccess(peer int) error                      { panic(errSoon) }
func (s *System) DisablePeerAccess(peer int) error                     { panic(errSoon) }
func (s *System) PeerAccessEnabled(device, peer int) (bool, error)     { panic(errSoon) }
func (s *System) CreateContext(device int) (Context, error)            { panic(errSoon) }
func (s *System) DestroyContext(c Context) error                       { panic(errSoon) }
func (s *System) SetContext(c Context) error                           { panic(errSoon) }
func (s *System) CurrentContext() (Context, error)                     { panic(errSoon) }

// ContextStream returns the real handle of the current context's default stream.
func (s *System) ContextStream() (Stream, error)                                      { panic(errSoon) }
func (s *System) CreateStream() (Stream, error)                                       { panic(errSoon) }
func (s *System) DestroyStream(stream Stream) error                                   { panic(errSoon) }
func (s *System) DestroyStreamForce(stream Stream) error                              { panic(errSoon) }
func (s *System) SynchronizeStream(stream Stream) error                               { panic(errSoon) }
func (s *System) SynchronizeStreamTimeout(stream Stream, timeout time.Duration) error { panic(errSoon) }
func (s *System) QueryStream(stream Stream) (done bool, err error)                    { panic(errSoon) }
func (s *System) AbortStream(stream Stream) error                                     { panic(errSoon) }
func (s *System) SetStopOnFailure(stream Stream, stop bool) error                     { panic(errSoon) }
func (s *System) WriteValue(ptr Ptr, value uint64, stream Stream) error               { panic(errSoon) }
func (s *System) WaitValue(ptr Ptr, value uint64, cond Condition, stream Stream) error {
	panic(errSoon)
}
func (s *System) CreateEvent() (Event, error)                                  { panic(errSoon) }
func (s *System) CreateEventWithFlags(flags EventFlags) (Event, error)         { panic(errSoon) }
func (s *System) CreateEventEx(flags EventFlags) (Event, error)                { panic(errSoon) }
func (s *System) DestroyEvent(e Event) error                                   { panic(errSoon) }
func (s *System) RecordEvent(e Event, stream Stream) error                     { panic(errSoon) }
func (s *System) ResetEvent(e Event, stream Stream) error                      { panic(errSoon) }
func (s *System) StreamWaitEvent(stream Stream, e Event) error                 { panic(errSoon) }
func (s *System) SynchronizeEvent(e Event) error                               { panic(errSoon) }
func (s *System) SynchronizeEventTimeout(e Event, timeout time.Duration) error { panic(errSoon) }
func (s *System) QueryEvent(e Event) (done bool, err error)                    { panic(errSoon) }
func (s *System) QueryEventWaits(e Event) (done bool, err error)               { panic(errSoon) }
func (s *System) ElapsedTime(start, end Event) (time.Duration, error)          { panic(errSoon) }
func (s *System) Timestamp(e Event) (time.Duration, error)                     { panic(errSoon) }

// SetWaitTimeout bounds later StreamWaitEvent tasks; 0 means no bound.
func (s *System) SetWaitTimeout(timeout time.Duration) error { panic(errSoon) }
func (s *System) CreateNotify() (Notify, error)              { panic(errSoon) }
func (s *System) DestroyNotify(n Notify) error               { panic(errSoon) }
func (s *System) RecordNotify(n Notify, stream Stream) error { panic(errSoon) }

// WaitNotify's timeout of 0 means no bound.
func (s *System) WaitNotify(n Notify, stream Stream, timeout time.Duration) error { panic(errSoon) }
func (s *System) ResetNotify(n Notify) error                                      { panic(errSoon) }

// Sizes are a C size_t cast to int: a negative one is huge.
func (s *System) Malloc(size int) (Ptr, error)                                 { panic(errSoon) }
func (s *System) Free(ptr Ptr) error                                           { panic(errSoon) }
func (s *System) MallocHost(size int) (Ptr, error)                             { panic(errSoon) }
func (s *System) FreeHost(ptr Ptr) error                                       { panic(errSoon) }
func (s *System) MallocManaged(size int, owner Owner) (Ptr, error)             { panic(errSoon) }
func (s *System) AttachAsync(ptr Ptr, owner Owner, stream Stream) error        { panic(errSoon) }
func (s *System) PrefetchAsync(ptr Ptr, size, device int, stream Stream) error { panic(errSoon) }

// Wrap gives Go bytes an address, as pageable memory, until Unwrap.
func (s *System) Wrap(data []byte) Ptr                                   { panic(errSoon) }
func (s *System) Unwrap(ptr Ptr) error                                   { panic(errSoon) }
func (s *System) HostRegister(ptr Ptr, size int) (mapped Ptr, err error) { panic(errSoon) }
func (s *System) HostUnregister(ptr Ptr) error                           { panic(errSoon) }
func (s *System) HostDevicePointer(ptr Ptr) (Ptr, error)                 { panic(errSoon) }
func (s *System) PointerAttributes(ptr Ptr) (Attributes, error)          { panic(errSoon) }

// Read and Write are checked host accesses to any live block.
func (s *System) Read(dst []byte, src Ptr) error                                      { panic(errSoon) }
func (s *System) Write(dst Ptr, src []byte) error                                     { panic(errSoon) }
func (s *System) Memcpy(dst Ptr, dstMax int, src Ptr, count int, kind CopyKind) error { panic(errSoon) }
func (s *System) MemcpyAsync(dst Ptr, dstMax int, src Ptr, count int, kind CopyKind, stream Stream) error {
	panic(errSoon)
}
func (s *System) Memcpy2D(dst, src Ptr, shape Rect, kind CopyKind) error { panic(errSoon) }
func (s *System) Memcpy2DAsync(dst, src Ptr, shape Rect, kind CopyKind, stream Stream) error {
	panic(errSoon)
}
func (s *System) Memset(dst Ptr, dstMax int, value byte, count int) error { panic(errSoon) }
func (s *System) MemsetAsync(dst Ptr, dstMax int, value byte, count int, stream Stream) error {
	panic(errSoon)
}
func (s *System) ReduceAsync(dst, src Ptr, count int, op ReduceOp, elem DataType, stream Stream) error {
	panic(errSoon)
}
func (s *System) Subscribe(t Thread, stream Stream) error   { panic(errSoon) }
func (s *System) Unsubscribe(t Thread, stream Stream) error { panic(errSoon) }

// An error from fn ends ProcessReport with that error; the stream goes on.
func (s *System) LaunchCallback(fn func() error, block bool, stream Stream) error { panic(errSoon) }
func (s *System) ProcessReport(timeout time.Duration) error                       { panic(errSoon) }

// SetExceptionCallback's fn runs in the wait that reports the failure; its error ends that wait.
func (s *System) SetExceptionCallback(fn func(Exception) error) { panic(errSoon) }
