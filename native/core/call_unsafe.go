//go:build linux && cgo

package main

// #include "hooks.h"
import "C"

import (
	"errors"
	"fmt"
	goruntime "runtime"
	"unsafe"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/native/internal/arena"
	"github.com/aclsh/aclsh/runtime"
)

func (c *core) serveC(r *request) {
	raw, stack := r.raw, r.stack()
	at := c.callAt(stack[0])
	switch r.site = at.site; {
	case raw.whole_stack != 0:
		r.site = c.siteOfStack(stack)
	case at.needsStack:
		raw.outcome = C.ACLSH_NEEDS_STACK
		return
	}
	row := &c.rows[raw.row]
	words, call := unsafe.Slice((*uint64)(raw.args), len(row.Args)), c.newCall(r, int(raw.row), &c.fromC)
	err := row.Read(programMemory{c}, words, call.In)
	if err != nil {
		err = failWith(call, err)
	} else {
		err = c.invoke(row, call)
	}
	if err != nil && !c.goesOn(r, err) {
		return
	}
	if row.NoCode {
		raw.result = C.uint64_t(row.Returned(programMemory{c}, call.Out))
	} else {
		raw.result = C.uint64_t(call.Code)
	}
	if call.Code != 0 {
		c.noteFailure(r.thread)
	} else if len(call.Out) > 0 {
		row.Write(programMemory{c}, words, call.Out)
		c.noteMade(at, row, call.Out[0].Word)
	}
}

// failWith makes a call fail as its row would, with its finding and its last error.
func failWith(call *acl.Call, err error) error {
	return call.InvokeWith(func(*acl.Call) (acl.Value, error) { return acl.Value{}, err })
}

func (c *core) invoke(row *row, call *acl.Call) error {
	c.doors.Process.Reguard()
	if row.threadParam >= 0 {
		named := &call.In[row.threadParam].Word
		*named = c.subscriber(*named, row.unsubscribes)
	}
	return call.Invoke()
}

// goesOn deals with an error that is no return code, and reports whether the call still has its results to give.
func (c *core) goesOn(r *request, err error) bool {
	switch outcome, status := outcomeOf(err); {
	case outcome == C.ACLSH_RUN_CALLBACK:
		r.handBack()
		return false
	case outcome == C.ACLSH_DEADLOCK:
		c.die(r, status, "the program would never end")
		return false
	case status != 0:
		c.die(r, status, fmt.Sprintf("%s: %v", c.placeOf(r.site), err))
		return false
	}
	// Where pyACL raises an exception, C returns a code if it has one, and else zero.
	if misuse, ok := errors.AsType[*acl.Misuse](err); ok && r.call.Func.NoCode {
		c.doors.Reporter.Report(bridge.Report{Kind: string(runtime.KindFailedCall), Message: misuse.Message})
	} else {
		_ = failWith(r.call, &runtime.Error{Code: runtime.ErrInvalidParam, Cause: err.Error()})
	}
	return true
}

func (r *request) handBack() {
	r.raw.outcome = C.ACLSH_RUN_CALLBACK
	r.thread.callbackDrops, r.drops = append(r.thread.callbackDrops, r.drops), nil
}

// programMemory is cabi.Memory.
type programMemory struct{ *core }

// A lowAddress is a fault that has to be foreseen.
type lowAddress uintptr

func (a lowAddress) Addr() uintptr { return uintptr(a) }

func (m programMemory) Bytes(address uint64, size int) []byte {
	if address < arena.LowestAddress {
		panic(lowAddress(address))
	}
	return arena.Bytes(m.arena.Open(address), int64(size))
}

// Lend keeps names for good, as the vendor's are valid for as long as their owner. An
// error's message is valid only until the thread's next call, and there is no end to those.
func (m programMemory) Lend(data []byte) uint64 {
	if r := m.current; r.call.Func.CName == "aclGetRecentErrMsg" {
		r.thread.message.Unpin()
		return pin(&r.thread.message, data)
	}
	if m.lent[string(data)] == 0 {
		if m.lent == nil {
			m.lent = make(map[string]uint64)
		}
		m.lent[string(data)] = pin(&m.lentForGood, data)
	}
	return m.lent[string(data)]
}

// pin lends Go's own memory, since LeakSanitizer would take C's for the program's leak.
func pin(pinner *goruntime.Pinner, data []byte) uint64 {
	const aligned = 16 // Go aligns no smaller object for every type
	copied := append(make([]byte, 0, len(data)+aligned), data...)
	pinner.Pin(unsafe.SliceData(copied))
	return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(copied))))
}
