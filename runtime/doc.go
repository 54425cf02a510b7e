// Package runtime is Huawei's ACL runtime in plain Go, with no card: devices,
// streams, events and memory whose bytes really move, and a checker that finds
// every missing synchronize on the first run.
//
//	sys, err := runtime.New(runtime.Config{})
//	defer sys.Close()
//	dev, err := sys.Malloc(1024)
//	err = sys.MemsetAsync(dev, 1024, 7, 1024, runtime.DefaultStream)
//	err = sys.Read(buf, dev) // stale bytes, and a race in sys.Findings()
//
// Calls have the rules and return codes of their ACL namesakes. A non-zero code
// is an [*Error]. Mistakes that a card would let pass are [Finding] values, which
// name the caller's file and line.
//
// A [System] is used by one goroutine at a time. For host threads, as callbacks
// need, use [System.Go]. Separate Systems share nothing.
//
// # How it works
//
// A task passes three points, each in the order of its stream:
//
//   - It is queued (task.go). Its arguments are checked, and become its list of
//     uses (use.go). The timing model is told.
//   - It is admitted (admit.go) once every record that it waits for is known,
//     which is nearly always at once. The checker sees it then (check.go), so no
//     verdict depends on when it runs.
//   - It is issued to the back end (issue.go): on the CPU as late as is legal, so
//     that a missing synchronize shows stale data; on a GPU as early (eager.go).
//
// The files:
//
//	system.go         the System, and what every call does on its way in and out
//	caller.go         where in the program a call is made
//	kinds.go          the table of the kinds of task; work.go and object.go add any other
//	ring.go           a stream's tasks; record.go, the points in it that can be waited for
//	blocking.go       tasks that the host does itself; fault.go, tasks that fail
//	address.go        blocks and their addresses; resolve.go finds a pointer in them
//	parts.go          the slots (pool.go) and mappings (virtual*.go) within a block
//	transfer.go       a copy on its way through the checks, with staging.go
//	handles.go        the numbers of handles, and what is known of dead ones
//	wait.go           how the host waits, and poll.go how it asks; deadlock.go says why it cannot go on
//	check_threads.go  races with what threads and callbacks do themselves
//	signal.go         notifies and flag events; value_word.go is the same for value waits
//	overtaken.go      races with tasks that are held for ever
//	unwritten*.go     bytes that nothing has written, with padding.go and dropped.go
//	dangling.go       addresses of objects that have died; leak.go, what is never released
//	vendor.go         the rules that only the vendor's products have
//	report.go         how findings are kept; words*.go phrase them
//	door_*.go         what package bridge offers to aclsh's own front ends, with reread.go
//	process_*.go      what a real process needs, in C or CPython
//
// The other files each hold one family of calls.
//
// # Words
//
//	host      the program's side, as against a device: its threads and its memory
//	block     some bytes, and all that the checker knows of them
//	region    a range of addresses for a block, or for a part of one
//	use       a range that a task acts on, and what it does there
//	held      of a task: queued, and not yet admitted
//	gate      a blocking callback that a stream has reached, and cannot pass yet
//	record    a point in a stream that others can wait for
//	signal    the one bit behind a notify or a flag event
//	follow    to come after something on every run, whatever the timing
//	done      of a task: some thread has waited for it
//	settled   of a task: every thread follows it, so it can be forgotten
//	episode   one call or task, in which a finding counts once
//	lane      a stream as the timing model knows it
package runtime
