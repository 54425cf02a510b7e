package trace

import (
	"fmt"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// A rule is one usual way of losing time.
type rule struct {
	name     string
	minSteps int // on one line
	// stake is positive for a step that the rule matches.
	stake func(at *cursor) time.Duration
	// change applies the fix to a matched step, which may be its line's first.
	change  func(at *cursor, first bool, plan *timeline.Plan)
	problem func(t Trace, s *suspect) string
	fix     string
}

func rules() []*rule {
	return []*rule{
		remedyRule("pageable-copy", timeline.PinMemory, describePageable,
			"use pinned memory from acl.rt.malloc_host"),
		remedyRule("mapped-reads", timeline.CopyMapped, describeKernel("pays for every access to mapped host memory, which is not cached"),
			"copy the data to device memory once, and give the kernel that"),
		remedyRule("remote-reads", timeline.CopyRemote, describeKernel("pays for every access to another device's memory, which is not cached"),
			"copy the data to this device first, best on a second stream with an event"),
		remedyRule("managed-faults", timeline.PrefetchManaged, describeKernel("waits for managed pages to fault in"),
			"call aclx.prefetch_async before the launch"),
		{
			name: "blocking-copy", stake: blockingCopy,
			change: func(_ *cursor, _ bool, plan *timeline.Plan) { plan.Aside = true },
			problem: func(_ Trace, s *suspect) string {
				return fmt.Sprintf("a blocking copy of %s keeps the host from queuing work that could overlap it", english.ShortSize(s.bytes))
			},
			fix: "use acl.rt.memcpy_async on a stream of its own, and an event where the data is needed",
		},
		doubleBufferRule(),
		{
			name: "sync-each-task", minSteps: 3, stake: needlessSync,
			change: func(_ *cursor, _ bool, plan *timeline.Plan) { plan.Drop = true },
			problem: func(_ Trace, s *suspect) string {
				return fmt.Sprintf("the host synchronizes %d times only to queue more on the same stream", len(s.steps))
			},
			fix: "a stream keeps its own order, so synchronize once, at the end",
		},
		{
			name: "small-copies", minSteps: 8, stake: smallCopy, change: mergeCopy,
			problem: func(_ Trace, s *suspect) string {
				return fmt.Sprintf("%d small copies of about %s each are mostly latency", len(s.steps), english.ShortSize(s.bytes/int64(len(s.steps))))
			},
			fix: "gather them into one large copy",
		},
		{
			name: "idle-gap", stake: idleGap,
			change: func(_ *cursor, _ bool, plan *timeline.Plan) { plan.Gap = 0 },
			problem: func(_ Trace, s *suspect) string {
				return fmt.Sprintf("the devices are idle for %s while the host does other things before this line", english.ShortTime(s.stake))
			},
			fix: "if the task does not need that work, queue it first so that the two overlap",
		},
	}
}

// remedyRule matches the steps for which the cost model knows a cheaper memory.
func remedyRule(name string, remedy timeline.Remedy, problem func(Trace, *suspect) string, fix string) *rule {
	stake := func(at *cursor) time.Duration {
		if at.step.Remedy != remedy {
			return 0
		}
		return max(at.step.Cost.Task-at.step.Remedied, 1)
	}
	change := func(at *cursor, _ bool, plan *timeline.Plan) {
		plan.Cost.Task, plan.Cost.LinkTime = at.step.Remedied, min(plan.Cost.LinkTime, at.step.Remedied)
		// An async copy of pinned memory does not block, unless the script needs the bytes at once.
		if next := at.next(); at.step.Stream != 0 && next != nil && !next.AfterHostUse {
			plan.Cost.Blocks = false
		}
	}
	return &rule{name: name, stake: stake, change: change, problem: problem, fix: fix}
}

func describePageable(t Trace, s *suspect) string {
	problem := english.ShortSize(s.bytes) + " of pageable memory is staged by the CPU"
	if t.Step(s.steps[0]).Stream != 0 {
		problem += ", so this async copy blocks the host"
	}
	return problem
}

func describeKernel(problem string) func(Trace, *suspect) string {
	return func(t Trace, s *suspect) string {
		return "kernel " + printable(t.Step(s.steps[0]).Name) + " " + problem
	}
}

// blockingCopy leaves out copies to the host, whose bytes the script may need at
// once, and copies from a buffer that it goes straight on to refill.
func blockingCopy(at *cursor) time.Duration {
	s, next := at.step, at.next()
	if s.Kind != timeline.Copy || s.Stream != 0 || s.Remedy != timeline.NoRemedy || taskClass(s) == classOut ||
		next == nil || next.AfterHostUse {
		return 0
	}
	return s.Cost.Task
}

// needlessSync matches a wait for one stream that only separates two of its tasks.
func needlessSync(at *cursor) time.Duration {
	s, next := at.step, at.next()
	if s.Kind != timeline.Sync || at.queuedOn == 0 || next == nil || next.AfterHostUse || next.Stream != at.queuedOn {
		return 0
	}
	if waitsForOthers(at) || othersFollow(at) {
		return 0
	}
	return s.Cost.Wake + next.Cost.Host
}

// waitsForOthers reports whether a Sync is the first to cover some task of another stream.
func waitsForOthers(at *cursor) bool {
	return slices.ContainsFunc(at.Awaits(at.step), func(id timeline.ID) bool {
		stream := at.Step(id).Stream
		return stream != at.queuedOn && id > at.awaited[stream]
	})
}

// othersFollow reports whether the host or another stream may rely on a Sync,
// by doing anything before the host waits for the same stream again.
func othersFollow(at *cursor) bool {
	onStream := func(id timeline.ID) bool { return at.Step(id).Stream == at.queuedOn }
	for id := at.id + 1; id <= at.Last(); id++ {
		switch s := at.Step(id); {
		case s.AfterHostUse:
			return true
		case s.Kind == timeline.Sync:
			return !slices.ContainsFunc(at.Awaits(s), onStream)
		case !onStream(id):
			return true
		}
	}
	return false
}

// copyLatency returns the part of a copy's time that does not depend on its size.
func copyLatency(at *cursor) time.Duration {
	if at.step.Kind != timeline.Copy || at.step.Route == timeline.HostToHost {
		return 0
	}
	latency := [...]product.Quantity{
		timeline.HostToDevice: product.H2DLatency, timeline.DeviceToHost: product.D2HLatency,
		timeline.PageableToDevice: product.PageableH2DLatency, timeline.DeviceToPageable: product.PageableD2HLatency,
		timeline.WithinDevice: product.D2DLatency, timeline.BetweenDevices: product.PeerLatency,
	}[at.step.Route]
	return time.Duration(at.Product.Value(latency) * float64(time.Microsecond))
}

func smallCopy(at *cursor) time.Duration {
	if latency := copyLatency(at); 2*latency > at.step.Cost.Task && !at.step.ByKernel {
		return latency + at.step.Cost.Host
	}
	return 0
}

// mergeCopy leaves all but the first copy nothing to pay for but its bytes.
func mergeCopy(at *cursor, first bool, plan *timeline.Plan) {
	if !first {
		plan.Cost.Task -= copyLatency(at)
		plan.Cost.Host, plan.Cost.Wake = 0, 0
	}
}

// idleGap matches work that is queued late, after the devices have run dry.
func idleGap(at *cursor) time.Duration {
	if s := at.step; isWork(s) && at.busyTill > 0 && !s.Cost.Blocks {
		return s.Called - max(at.returned, at.busyTill)
	}
	return 0
}
