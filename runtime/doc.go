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
//   - It is queued (task.go). Its arguments are checked, and the timing model is told.
//   - It is admitted (admit.go) once every record that it waits for is known,
//     which is nearly always at once. The checker sees it then (check.go), so no
//     verdict depends on when it runs.
//   - It is issued to the back end (issue.go): on the CPU as late as is legal, so
//     that a missing synchronize shows stale data; on a GPU as early (eager.go).
//
// wait.go is how the host waits, and deadlock.go what it says when it cannot.
// address.go turns pointers into memory. report.go keeps findings, and words.go
// and diagnose.go phrase them, with causes.go. vendor.go has
// the rules that only the vendor's products obey. The other files each hold one family
// of calls. The files named process_*.go serve a real process, in C or CPython.
package runtime
