//go:build linux && cgo

// Command core is libaclsh_core.so: the runtime and the checker of a real process,
// behind the one entry that native/lib/core.h describes. native/build builds it.
//
//	main.go          the process's state, and its start
//	serve_unsafe.go  a request, from its arrival to its answer
//	thread.go        the program's threads, and wait.go how they wait
//	call_unsafe.go   calls from C, and front_unsafe.go those from another front end
//	fault.go         loads and stores that the system refused
//	sites.go         the lines and the variables of C, and sources.go their text
//	results.go       findings as they arise, and the end of the run
//	hooks_unsafe.go  calls back into C, through hooks.h
//	core.c           the exports
//
// One mutex guards everything. A thread drops it while it waits and while it runs
// the program's code. A front end's own lock comes before it.
package main

import (
	"cmp"
	"fmt"
	"os"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/runs"
	_ "github.com/aclsh/aclsh/native" // for the build cache
	"github.com/aclsh/aclsh/native/internal/arena"
	"github.com/aclsh/aclsh/native/internal/cabi"
	"github.com/aclsh/aclsh/runtime"
	_ "github.com/aclsh/aclsh/runtime/onnxruntime" // computes models, if it is installed
)

func main() {}

// A core is the state of the process.
type core struct {
	mu       sync.Mutex
	services services

	sys     *runtime.System
	doors   *bridge.Doors
	sched   *sched.Scheduler
	library *acl.Library
	arena   *arena.Arena
	rows    []row
	options runs.Process

	fromC, fromFront acl.Caller
	current          *request // that holds the mutex
	changedPages     bool     // since the last answer

	threads
	sites
	sources
	results
	lent        map[string]uint64 // results that C may keep a pointer to, by their bytes
	lentForGood goruntime.Pinner
}

// A row is a function of the table, by its number.
type row struct {
	cabi.Signature
	threadParam  int // the parameter that names a thread, or -1
	unsubscribes bool
}

var process core

func (c *core) start(frontOptions string) error {
	config := runtime.Config{OnFinding: c.print}
	var faults []acl.Fault
	settings := runs.Settings{Runtime: &config, Faults: &faults, Outputs: &c.outputs, Process: &c.options}
	if err := cmp.Or(settings.Parse(frontOptions), settings.Parse(os.Getenv(runs.OptionsVariable))); err != nil {
		return err
	}
	c.dir, _ = os.Getwd() // a program can run in a folder that is gone
	if err := c.openResults(settings.IsInput); err != nil {
		return err
	}
	var err error
	if c.sys, err = runtime.New(config); err != nil {
		return err
	}
	if c.arena, err = arena.New(c.options.AddressSpace, c.sayUnprotected); err != nil {
		return err
	}
	c.arena.Extent = c.extent
	c.doors = bridge.Of(c.sys)
	c.doors.Process.Adopt(watchedArena{c.arena, &c.changedPages})
	if c.outputs.Trace != "" || c.outputs.Profile {
		c.doors.Wiring.Record()
	}
	c.sched = c.doors.Wiring.Scheduler()
	c.sched.UseRealThreads(c.park)
	c.library = acl.New(c.sys, faults...)
	c.listRows()
	c.describeCallers()
	c.share()
	go c.nudge()
	return nil
}

func (c *core) listRows() {
	for f := range acl.Funcs() {
		r := row{Signature: cabi.Signature{Func: f}, unsubscribes: strings.Contains(f.CName, "UnSubscribe")}
		r.threadParam = slices.IndexFunc(f.Params, func(p acl.Param) bool { return p.Type.Noun == "thread" })
		if cabi.Has(f) {
			r.Signature = cabi.SignatureOf(f)
		}
		c.rows = append(c.rows, r)
	}
}

func (c *core) describeCallers() {
	c.fromC = acl.Caller{
		Caller: bridge.Caller{
			Language: site.C, Site: func() site.ID { return c.current.site },
			Name: c.variableInC, NameInScope: c.variableInScopeInC, Ignored: c.ignored,
		},
		Log:          func(line string) { fmt.Fprintln(stderr, line) },
		LookupEnv:    lookupEnv,
		Open:         os.Open,
		CallBack:     func(t *acl.Type, fn acl.Value, args ...acl.Value) error { return c.callBack(false, t, fn, args) },
		Keep:         func(...acl.Value) func() { return func() {} },
		HelperThread: c.helperThread,
	}
	c.fromFront = c.fromC
	c.fromFront.Language, c.fromFront.NameInScope, c.fromFront.Keep = site.Python, c.variableInFront, c.keep
	c.fromFront.Name = func(value uint64) string {
		name, _ := c.variableInFront(value, -1)
		return name
	}
	c.fromFront.CallBack = func(t *acl.Type, fn acl.Value, args ...acl.Value) error { return c.callBack(true, t, fn, args) }
}

// A watchedArena notes when pages change, as the library then checks that SIGSEGV is still its own.
type watchedArena struct {
	*arena.Arena
	changed *bool
}

func (a watchedArena) Protect(start uint64, size int64, may bridge.Permission) bool {
	*a.changed = *a.changed || may != bridge.MayWrite
	return a.Arena.Protect(start, size, may)
}

func (a watchedArena) Unmap(base uint64, size int64) {
	*a.changed = true
	a.Arena.Unmap(base, size)
}
