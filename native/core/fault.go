//go:build linux && cgo

package main

import "github.com/aclsh/aclsh/internal/machine/bridge"

// An afterFault says what becomes of a load or a store that the system refused.
type afterFault uint8

const (
	retry       afterFault = iota
	notOurs                // the program has protected the page itself
	unreachable            // it would meet zeros
)

// A faultNote is a thread's last fault that no guard explained.
type faultNote struct {
	address uint64
	repeats int
}

func (c *core) fault(t *thread, address uint64, size int, write bool) afterFault {
	// Another thread may lift a guard between the fault and now, but not time after time.
	const mostRepeats = 16
	switch c.doors.Process.Fault(address, size, write) {
	case bridge.Unreachable:
		return unreachable
	case bridge.Unguarded:
		if t.lastFault.address != address {
			t.lastFault = faultNote{address: address}
		}
		if t.lastFault.repeats++; t.lastFault.repeats > mostRepeats {
			t.lastFault = faultNote{}
			return notOurs
		}
	case bridge.Raced:
		t.lastFault = faultNote{}
	}
	return retry
}

func (c *core) sayUnprotected(why error) {
	if !c.saidUnprotected {
		c.saidUnprotected = true
		say("warning: pages cannot be protected (%v), so some of the host's loads and stores go unchecked", why)
	}
}
