//go:build linux && cgo

package main

import (
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/runtime"
)

// threads are the program's threads that have made a call, or been named in one.
type threads struct {
	byIdent    map[uint64]*thread
	bySlot     []*thread      // a slot is an index plus one; nil ones are free
	subscribed map[uint64]int // the ID last subscribed by each pthread_t, whose thread may have ended
	helpers    []*thread      // that run host functions; nil ones have ended
	parked     []*thread
}

type thread struct {
	*sched.Thread
	ident  uint64
	shared sharedThread // nil until its first call

	// A callback or a signal handler may make a call inside a call.
	requests      []*request
	depth         int
	calls         []*acl.Call // by row, for the outermost request
	callbackDrops [][]uint64  // for each callback that it is running

	lastFault faultNote
	copies
}

func (c *core) threadOf(shared sharedThread) *thread {
	if slot := slotOf(shared); slot != 0 {
		return c.bySlot[slot-1]
	}
	t := c.threadNamed(identOf(shared), unix.Gettid() == os.Getpid())
	free := slices.Index(c.bySlot, nil)
	if free < 0 {
		free, c.bySlot = len(c.bySlot), append(c.bySlot, nil)
	}
	c.bySlot[free], t.shared = t, shared
	setSlotOf(shared, free+1)
	return t
}

func (c *core) threadNamed(ident uint64, isMain bool) *thread {
	if c.byIdent == nil {
		c.byIdent, c.subscribed = make(map[uint64]*thread), make(map[uint64]int)
	}
	t := c.byIdent[ident]
	if t == nil {
		if t = (&thread{Thread: c.sched.Main(), ident: ident}); !isMain {
			t.Thread = c.sched.Adopt("")
			t.Name = fmt.Sprint("thread ", t.ID)
		}
		c.byIdent[ident] = t
	}
	return t
}

// subscriber returns the runtime's number for a pthread_t. Programs often
// unsubscribe a thread after they have joined it.
func (c *core) subscriber(ident uint64, unsubscribes bool) uint64 {
	if !unsubscribes || c.subscribed[ident] == 0 {
		id := c.threadNamed(ident, false).ID
		c.subscribed[ident] = id
	}
	return uint64(c.subscribed[ident])
}

func (c *core) endThread(t *thread) {
	c.library.ThreadEnded(runtime.Thread(t.ID))
	c.doors.Process.EndThread()
	delete(c.byIdent, t.ident)
	c.bySlot[slotOf(t.shared)-1] = nil
	t.freeAll()
}

// helperThread returns the nth thread that runs host functions, which it starts if need be.
func (c *core) helperThread(n int) runtime.Thread {
	for len(c.helpers) <= n {
		c.helpers = append(c.helpers, nil)
	}
	if c.helpers[n] == nil {
		ident := c.startHelper(slices.IndexFunc(c.rows, func(r row) bool { return r.CName == "aclrtProcessHostFunc" }))
		if ident == 0 {
			return 0
		}
		c.helpers[n] = c.threadNamed(ident, false)
		c.helpers[n].Name = "the thread that runs host functions"
	}
	return runtime.Thread(c.helpers[n].ID)
}

// noteFailure forgets a helper whose call has failed: it has no stream left, and is about to end.
func (c *core) noteFailure(t *thread) {
	if i := slices.Index(c.helpers, t); i >= 0 && len(t.callbackDrops) == 0 {
		c.helpers[i] = nil
	}
}

func (t *thread) push() *request {
	if t.depth == len(t.requests) {
		t.requests = append(t.requests, new(request))
	}
	r := t.requests[t.depth]
	t.depth++
	*r = request{thread: t}
	return r
}

func (t *thread) pop() { t.depth-- }

func (t *thread) endCallback() (drops []uint64) {
	last := len(t.callbackDrops) - 1
	drops, t.callbackDrops = t.callbackDrops[last], t.callbackDrops[:last]
	return drops
}

// resume makes r the request that the runtime is working for.
func (c *core) resume(r *request) {
	c.current = r
	c.sched.Resume(r.thread.Thread)
	if r.ofFront {
		c.doors.Wiring.SetCaller(&c.fromFront.Caller)
	} else {
		c.doors.Wiring.SetCaller(&c.fromC.Caller)
	}
}

// newCall returns a call of a row. A loop gets the same one again.
func (c *core) newCall(r *request, number int, caller *acl.Caller) *acl.Call {
	t := r.thread
	if t.calls == nil {
		t.calls = make([]*acl.Call, len(c.rows))
	}
	if r.call = t.calls[number]; r.call == nil || r.call.Caller != caller || t.depth > 1 {
		if r.call = c.library.NewCall(c.rows[number].Func, caller); t.depth == 1 {
			t.calls[number] = r.call
		}
	}
	return r.call
}
