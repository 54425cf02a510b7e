//go:build linux && cgo

package main

// #include "hooks.h"
import "C"

import (
	"os"
	goruntime "runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/native/internal/arena"
)

type (
	services     = *C.aclsh_services
	sharedThread = *C.aclsh_thread
)

func flag(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

// followEnvironment catches up with what the program has set. Go sees only the environment that the process began with.
func (c *core) followEnvironment() {
	for entry := c.services.environment; entry != nil && *entry != nil; entry = (**C.char)(unsafe.Add(unsafe.Pointer(entry), unsafe.Sizeof(*entry))) {
		if name, value, _ := strings.Cut(C.GoString(*entry), "="); os.Getenv(name) != value {
			_ = os.Setenv(name, value) // a name that Go refuses is none of ours
		}
	}
}

func lookupEnv(name string) (string, bool) {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	value := C.getenv(text)
	return C.GoString(value), value != nil
}

func (c *core) isQuiet() bool { return *c.services.quiet != 0 }

// lock takes the mutex. A thread that holds the front end's lock must not block with it,
// since the mutex's holder may be inside a hook that has let that lock go.
func (c *core) lock(shared sharedThread, ofFront bool) {
	const pause = 50 * time.Microsecond
	if !ofFront {
		c.mu.Lock()
		return
	}
	for !c.mu.TryLock() {
		atomic.StoreUint32(wakeWord(shared), 0)
		C.library_park(c.services, shared, C.int64_t(pause), 1, 0)
	}
}

func wakeWord(shared sharedThread) *uint32 { return (*uint32)(&shared.wake) }

// sleep drops the mutex until the thread is woken, and reports whether the front end has interrupted it.
func (c *core) sleep(r *request, limit time.Duration) (interrupted bool) {
	shared := r.thread.shared
	atomic.StoreUint32(wakeWord(shared), 0)
	c.outside(r, func() { interrupted = C.library_park(c.services, shared, C.int64_t(limit), flag(r.ofFront), 1) != 0 })
	return interrupted
}

func (t *thread) wake() {
	const futexWakePrivate = 129
	if word := wakeWord(t.shared); atomic.SwapUint32(word, 1) == 0 {
		_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWakePrivate, 1)
	}
}

// outside runs something that may run the program's code.
func (c *core) outside(r *request, run func()) {
	c.settle()
	c.mu.Unlock()
	run()
	c.lock(r.thread.shared, r.ofFront)
	c.resume(r)
}

// callBack hands a stream's callback back to the library. Any other runs in the midst of its call.
func (c *core) callBack(ofFront bool, t *acl.Type, fn acl.Value, args []acl.Value) (err error) {
	r := c.current
	callback := &r.raw.callback
	*callback = C.aclsh_callback{function: C.uint64_t(fn.Word), of_front: flag(ofFront), count: C.uint32_t(len(args))}
	for i := range args {
		callback.args[i] = r.thread.valueOut(t.Params[i].Type, &args[i])
	}
	if t.Params[0].Type.Kind == acl.Object {
		return bridge.ErrHandedBack
	}
	c.outside(r, func() {
		if C.library_call_back(c.services, callback) != 0 {
			err = errInterrupted
		}
	})
	return err
}

func (c *core) keep(values ...acl.Value) (release func()) {
	var tokens []uint64
	for _, v := range values {
		if !v.Null {
			C.front_keep(c.services, C.uint64_t(v.Word))
			tokens = append(tokens, v.Word)
		}
	}
	return func() { c.current.drops = append(c.current.drops, tokens...) }
}

func (c *core) variableInFront(value uint64, atLeast int) (name string, callersOut int) {
	if !c.current.ofFront {
		return "", 0
	}
	var out C.int
	var text [256]C.char
	n := C.front_name(c.services, C.uint64_t(value), C.int(atLeast), &out, &text[0], C.size_t(len(text)))
	return C.GoStringN(&text[0], C.int(min(int(n), len(text)))), int(out)
}

func (c *core) extent(address uint64) (object bridge.Borrowed) {
	if !c.current.ofFront {
		return object
	}
	if e := C.front_extent(c.services, C.uint64_t(address)); e.size > 0 {
		object = bridge.Borrowed{
			Base: uint64(e.base), Bytes: arena.Bytes(uint64(e.base), int64(e.size)),
			Taken: site.ID(e.taken), Dropped: e.dropped != 0, Temporary: e.temporary != 0,
		}
	}
	return object
}

// frontThreads returns the front end's count of its threads, or -1.
func (c *core) frontThreads(r *request) (n int) {
	if n = -1; r.ofFront {
		c.outside(r, func() { n = int(C.front_threads(c.services)) })
	}
	return n
}

func goThreads() int { return int(C.aclsh_go_threads()) }

// startHelper starts a thread that calls a row with no timeout until that fails, and returns its pthread_t or 0.
func (c *core) startHelper(row int) uint64 {
	return uint64(C.library_start_helper(c.services, C.uint32_t(row)))
}

// copies is memory in C that lasts until a thread's next answer.
type copies struct {
	held    []unsafe.Pointer
	message goruntime.Pinner // of the text that aclGetRecentErrMsg returned
}

func (c *copies) keepCopy(bytes string) unsafe.Pointer {
	c.held = append(c.held, unsafe.Pointer(C.CString(bytes)))
	return c.held[len(c.held)-1]
}

func (c *copies) freeCopies() {
	for _, p := range c.held {
		C.free(p)
	}
	c.held = c.held[:0]
}

func (c *copies) copyOut(bytes string) unsafe.Pointer {
	c.freeCopies()
	return c.keepCopy(bytes)
}

func (c *copies) freeAll() {
	c.freeCopies()
	c.message.Unpin()
}

func identOf(shared sharedThread) uint64      { return uint64(shared.ident) }
func slotOf(shared sharedThread) int          { return int(shared.slot) }
func setSlotOf(shared sharedThread, slot int) { shared.slot = C.uint32_t(slot) }
