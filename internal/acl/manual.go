package acl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

// This file has what the vendor's manual forbids and its source does not refuse.
// Such a call works, and raises a portability finding.

const warns = "works, with a warning"

func notOnEarlyChips(p *product.Profile) string {
	if chip, _ := p.Chip(); chip.Early {
		return warns
	}
	return yes
}

// warnIfUnlisted is for a row whose support may be warns.
func (c *Call) warnIfUnlisted(hint string) {
	if c.Func.support(c.profile) == warns {
		c.Report(runtime.KindPortability, fmt.Sprintf("%s works here, but by the vendor's manual an %s lacks it", c.name(), c.profile.SoC), hint)
	}
}

// forbiddenInCallbacks reports whether f allocates, frees, waits, queues or aborts.
func (f *Func) forbiddenInCallbacks() bool {
	name := strings.ToLower(f.CName)
	has := func(word string) bool { return strings.Contains(name, word) }
	if name == "aclrtmallochost" || name == "aclrtfreehost" { // the vendor's own sample calls these in its callback
		return false
	}
	makesOrEnds := has("aclrtcreate") || has("aclrtdestroy")
	return makesOrEnds || !f.IsExtension() && slices.ContainsFunc(callbackTaboos[:], has)
}

var callbackTaboos = [...]string{
	"malloc", "free", "async", "synchronize", "abort", "launch", "aclrtrecord", "aclrtreset", "streamwait", "waitandreset", "aclrtvalue",
}

func (c *Call) warnIfInCallback() {
	if c.inCallback[c.sys.CurrentThread()] && c.profile.IsAscend() && c.Func.forbiddenInCallbacks() {
		c.Report(runtime.KindPortability,
			fmt.Sprintf("%s is called in a callback, where the vendor's manual forbids allocating, freeing, waiting and queuing: a card may deadlock", c.name()),
			"do that before the callback is queued, or have the callback hand it to another thread")
	}
}
