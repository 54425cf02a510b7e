//go:build linux && cgo

package main

import (
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/runs"
)

const (
	waitSlice  = 50 * time.Millisecond // how often a wait looks for an interrupt or a deadlock
	longWait   = 2 * time.Second       // after which it is pointed out
	nudgeEvery = 200 * time.Millisecond
)

var errInterrupted = errors.New("the call was interrupted")

// settle comes before the mutex is dropped.
func (c *core) settle() {
	c.doors.Process.Settle()
	for _, t := range c.parked {
		if t.CanGoOn() {
			t.wake()
		}
	}
	if c.unshared {
		c.share()
	}
}

// park is the sched.Parker.
func (c *core) park(limit time.Duration) error {
	r := c.current
	t, began := r.thread, time.Now()
	c.parked = append(c.parked, t)
	interrupted := c.sleep(r, min(limit, waitSlice))
	at := slices.Index(c.parked, t)
	c.parked = slices.Delete(c.parked, at, at+1)
	switch {
	case interrupted:
		return errInterrupted
	case !t.IsStuck():
		return nil
	}
	r.stuckFor += time.Since(began)
	if c.allAreStuck(r) {
		return c.sched.DeclareDeadlock()
	}
	if r.stuckFor > longWait && !c.notedWaits[r.site] {
		c.noteLongWait(r.site)
	}
	return nil
}

// allAreStuck reports whether no thread is left that could end any wait.
func (c *core) allAreStuck(r *request) bool {
	isStuck := func(t *thread) bool { return t.IsStuck() }
	if slices.ContainsFunc(c.parked, func(t *thread) bool { return !isStuck(t) }) {
		return false
	}
	// A thread that has not been counted must be waiting when the words are looked at, so that comes last.
	all := c.frontThreads(r)
	if all < 0 {
		all = programThreads()
	}
	stuck := func() (n int) {
		for _, t := range c.bySlot {
			if t != nil && isStuck(t) {
				n++
			}
		}
		return n
	}
	return stuck() == all && r.thread.IsStuck() && c.doors.Process.Nudge() == nil && stuck() == all
}

// programThreads counts the process's threads, less Go's. If in doubt, it counts too many.
func programThreads() int {
	own := goThreads()
	tasks, err := os.ReadDir("/proc/self/task")
	if err != nil || own != goThreads() {
		return -1
	}
	return len(tasks) - own
}

func (c *core) noteLongWait(at site.ID) {
	stall := c.doors.Process.DescribeStall()
	if stall == "" || c.finished {
		return
	}
	if c.notedWaits == nil {
		c.notedWaits = make(map[site.ID]bool)
	}
	c.notedWaits[at] = true
	say("note: %s has waited for %v: %s. Another thread may yet end the wait, so it goes on", c.placeOf(at), longWait, stall)
}

// nudge lets a program that is watching memory see what it waits for.
func (c *core) nudge() {
	debug.SetPanicOnFault(true)
	idle := &request{thread: &thread{Thread: c.sched.Main()}}
	for range time.Tick(nudgeEvery) {
		c.mu.Lock()
		c.resume(idle)
		c.nudgeOnce()
		c.mu.Unlock()
	}
}

func (c *core) nudgeOnce() {
	defer func() {
		if cause := recover(); cause != nil {
			faultAddress(cause) // the program has unmapped a task's memory, which its next wait will report
		}
	}()
	if err := c.doors.Process.Nudge(); err != nil { // a limit, and the task that met it is lost
		os.Exit(c.finish(runs.StatusLimit, err.Error()))
	}
	c.settle()
}
