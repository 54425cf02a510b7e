//go:build linux && cgo

package main

/*
#cgo CFLAGS: -std=c11 -D_GNU_SOURCE
#cgo LDFLAGS: -Wl,--wrap=sigaction -Wl,--wrap=pthread_create
#include "hooks.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"
	"unsafe"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/runtime"
)

// A request is one entry into the core.
type request struct {
	raw     *C.aclsh_request // nil for the core's own work
	thread  *thread
	site    site.ID
	ofFront bool     // the thread holds the front end's lock
	drops   []uint64 // tokens to give back once the mutex is free

	call     *acl.Call
	stuckFor time.Duration // in waits that only another thread could end
}

//export aclshServe
func aclshServe(raw *C.aclsh_request) {
	c := &process
	raw.outcome, raw.result = C.ACLSH_DONE, 0
	if raw.op == C.ACLSH_OP_START {
		c.serveStart(raw)
		return
	}
	ofFront := raw.of_front != 0
	c.lock(raw.thread, ofFront)
	t := c.threadOf(raw.thread)
	r := t.push()
	r.raw, r.ofFront = raw, ofFront
	c.resume(r)
	c.serve(r)
	c.settle()
	if c.changedPages {
		raw.guarded, c.changedPages = 1, false
	}
	drops := r.drops
	t.pop()
	c.mu.Unlock()
	for _, token := range drops {
		C.library_drop(c.services, C.uint64_t(token))
	}
}

func (c *core) serveStart(raw *C.aclsh_request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.services = raw.services
	c.followEnvironment()
	var options string
	if front := *c.services.front; front != nil {
		options = C.GoString(front.options)
	}
	if err := c.start(options); err != nil {
		say("%v", err)
		raw.outcome, raw.result = C.ACLSH_FATAL, runs.StatusUsage
		return
	}
	base, size := c.arena.Range()
	*c.services.arena = C.aclsh_arena{base: C.uint64_t(base), size: C.uint64_t(size), file: C.int(c.arena.File())}
}

// serve answers a request. The program's pointers are used as they come, so a wild one panics.
func (c *core) serve(r *request) {
	debug.SetPanicOnFault(true)
	defer func() {
		if cause := recover(); cause != nil {
			c.answerWildPointer(r, faultAddress(cause))
		}
	}()
	switch raw := r.raw; raw.op {
	case C.ACLSH_OP_C_CALL:
		c.serveC(r)
	case C.ACLSH_OP_FRONT_CALL:
		c.serveFront(r)
	case C.ACLSH_OP_CALLBACK_DONE:
		r.drops = r.thread.endCallback()
		c.library.CallbackEnded(runtime.Thread(r.thread.ID))
		_ = c.doors.Process.EndCallback() // a limit, which the next call meets again
	case C.ACLSH_OP_FAULT:
		c.serveFault(r)
	case C.ACLSH_OP_ACCESS:
		c.serveAccess(r)
	case C.ACLSH_OP_SITE:
		frame := site.Frame{File: c.shorten(C.GoString(raw.text[0])), Line: int(raw.line), Func: C.GoString(raw.text[1])}
		raw.result = C.uint64_t(c.doors.Wiring.Sites().Intern(site.ID(raw.site), frame))
	case C.ACLSH_OP_REPORT:
		r.site = site.ID(raw.site)
		c.doors.Reporter.Report(bridge.Report{Kind: C.GoString(raw.text[0]), Message: C.GoString(raw.text[1]), Hint: C.GoString(raw.text[2])})
	case C.ACLSH_OP_FINDINGS:
		r.answer(C.ACLSH_DONE, c.allFindings())
	case C.ACLSH_OP_TAKE_FINDINGS:
		r.answer(C.ACLSH_DONE, c.takeFindings())
	case C.ACLSH_OP_THREAD_END:
		c.endThread(r.thread)
	case C.ACLSH_OP_FINISH:
		raw.result = C.uint64_t(c.finish(int(raw.status), ""))
	default:
		panic(fmt.Sprint("the library has sent an operation that the core lacks: ", raw.op))
	}
}

// faultAddress returns where a recovered fault was. Any other panic goes on.
func faultAddress(cause any) uint64 {
	if fault, ok := cause.(interface{ Addr() uintptr }); ok {
		return uint64(fault.Addr())
	}
	panic(cause)
}

func (c *core) answerWildPointer(r *request, address uint64) {
	message := fmt.Sprintf("the call has to use %#x, where the program has no memory that allows it", address)
	c.doors.Reporter.Report(bridge.Report{Kind: string(runtime.KindInvalidPointer), Message: message, Hint: "check the call's pointers and sizes"})
	switch raw := r.raw; {
	case raw.op != C.ACLSH_OP_C_CALL:
		r.answer(C.ACLSH_BAD_VALUE, message)
	case !c.rows[raw.row].NoCode:
		raw.result = C.uint64_t(runtime.ErrInvalidParam)
	}
}

func (c *core) serveFault(r *request) {
	raw := r.raw
	if r.site = site.ID(raw.site); r.site == 0 {
		r.site = c.siteOfStack(r.stack())
	}
	switch c.fault(r.thread, uint64(raw.address), int(raw.size), raw.write != 0) {
	case retry:
	case notOurs:
		raw.outcome = C.ACLSH_NOT_OURS
	case unreachable:
		if *c.services.front == nil {
			c.die(r, runs.StatusFindings, "the program cannot go on after that access")
		}
	}
}

func (r *request) stack() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(r.raw.stack)), r.raw.depth)
}

func (r *request) answer(outcome C.int, message string) {
	r.raw.outcome, r.raw.message = outcome, (*C.char)(r.thread.copyOut(message))
}

// die ends the run, and has the library end the process.
func (c *core) die(r *request, status int, why string) {
	c.finish(status, why)
	r.raw.outcome, r.raw.result = C.ACLSH_FATAL, C.uint64_t(status)
}

// outcomeOf returns how a call's error is passed on, and the exit status if it ends a C program.
func outcomeOf(err error) (outcome C.int, status int) {
	if misuse, ok := errors.AsType[*acl.Misuse](err); ok {
		if misuse.Class == "ValueError" {
			return C.ACLSH_BAD_VALUE, 0
		}
		return C.ACLSH_BAD_ARGUMENT, 0
	}
	if _, ok := errors.AsType[*acl.Unsupported](err); ok {
		return C.ACLSH_UNSUPPORTED, runs.StatusUnsupported
	}
	switch {
	case errors.Is(err, bridge.ErrHandedBack):
		return C.ACLSH_RUN_CALLBACK, 0
	case errors.Is(err, errInterrupted):
		return C.ACLSH_INTERRUPTED, 0
	case errors.Is(err, runtime.ErrDeadlock):
		return C.ACLSH_DEADLOCK, runs.StatusFindings
	}
	return C.ACLSH_LIMIT, runs.StatusLimit
}
