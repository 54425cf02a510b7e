package runtime_test

import (
	"fmt"
	goruntime "runtime"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

// scriptRig has its call sites for free, as a script does from its cache.
func scriptRig(t testing.TB, config runtime.Config) *rig {
	r := newRig(t, config)
	rt := bridge.Of(r.System)
	at := rt.Wiring.Sites().Intern(0, site.Frame{File: "load.py", Line: 1})
	rt.Wiring.SetCaller(&bridge.Caller{Site: func() site.ID { return at }})
	return r
}

func (r *rig) filled(n int) runtime.Ptr {
	p := must(r.Malloc(n))
	r.ok(r.Memset(p, n, 0, n))
	return p
}

// relay returns one lap of a baton through n streams.
func (r *rig) relay(n int) func() {
	streams, baton := make([]runtime.Stream, n), must(r.CreateEvent())
	for i := range streams {
		streams[i] = must(r.CreateStream())
	}
	r.ok(r.RecordEvent(baton, r.a))
	return func() {
		for i := range 1000 {
			s := streams[i%n]
			r.ok(r.StreamWaitEvent(s, baton))
			r.ok(r.CopyAsync(r.dev, r.dev2, 64, s))
			r.ok(r.RecordEvent(baton, s))
		}
		r.ok(r.SynchronizeEvent(baton))
	}
}

// idleThread starts a thread with a clock of its own, which never hears of anything.
func (r *rig) idleThread() {
	scheduler := bridge.Of(r.System).Wiring.Scheduler()
	scheduler.SeparateClocks()
	scheduler.Spawn("idle", func() { _ = scheduler.Wait(sched.Wait{What: "the end"}) })
}

// rounds are loops that a long-running program may turn for ever.
var rounds = []struct {
	name      string
	allocates bool
	make      func(r *rig) func()
}{
	{"queue", false, func(r *rig) func() {
		return func() { r.ok(r.ReduceAsync(r.dev, r.dev2, size, runtime.Sum, runtime.Int8, r.a)) }
	}},
	{"copy and synchronize", false, func(r *rig) func() {
		return func() { r.ok(r.CopyAsync(r.pin, r.dev, size, r.a)); r.ok(r.SynchronizeStream(r.a)) }
	}},
	{"ping-pong with no synchronize", false, func(r *rig) func() {
		e, n := must(r.CreateEvent()), must(r.CreateNotify())
		return func() {
			r.ok(r.CopyAsync(r.dev, r.pin, size, r.a))
			r.ok(r.RecordEvent(e, r.a))
			r.ok(r.StreamWaitEvent(r.b, e))
			r.ok(r.CopyAsync(r.dev2, r.dev, size, r.b))
			r.ok(r.RecordNotify(n, r.b))
			r.ok(r.WaitNotify(n, r.a, 0))
		}
	}},
	{"a sliding window", true, func(r *rig) func() {
		big, offset := must(r.Malloc(1<<30)), runtime.Ptr(0)
		return func() {
			offset++
			r.ok(r.MemsetAsync(big+offset, 1, 1, 1, r.a))
			r.ok(r.SynchronizeStream(r.a))
		}
	}},
	{"malloc and free", true, func(r *rig) func() { return func() { r.ok(r.Free(must(r.Malloc(size)))) } }},
	{"streams and events come and go", true, func(r *rig) func() {
		return func() {
			s, e := must(r.CreateStream()), must(r.CreateEvent())
			r.ok(r.CopyAsync(r.dev, r.pin, size, s))
			r.ok(r.RecordEvent(e, s))
			r.ok(r.DestroyEvent(e))
			r.ok(r.DestroyStream(s))
		}
	}},
	{"streams come and go behind one flag", true, func(r *rig) func() {
		ready := must(r.CreateEventWithFlags(runtime.EventSync))
		r.ok(r.RecordEvent(ready, r.a))
		return func() {
			s := must(r.CreateStream())
			r.ok(r.StreamWaitEvent(s, ready))
			r.ok(r.DestroyStream(s))
		}
	}},
	{"beside an idle thread", true, func(r *rig) func() {
		r.idleThread()
		big, offset := must(r.Malloc(1<<30)), runtime.Ptr(0)
		return func() {
			offset = (offset + 1) % 1000
			r.ok(r.MemsetAsync(big+offset, 1, 1, 1, r.a))
			r.ok(r.SynchronizeStream(r.a))
			r.ok(r.Memset(big+offset, 1, 1, 1))
		}
	}},
	{"one race", false, func(r *rig) func() {
		r.set(r.dev, 9, r.a)
		data := make([]byte, 4)
		return func() { r.ok(r.Write(r.dev, data)) }
	}},
}

func liveHeap() int64 {
	var m goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestLongLoopsKeepFlatMemory(t *testing.T) {
	for _, c := range rounds {
		t.Run(c.name, func(t *testing.T) {
			r := scriptRig(t, runtime.Config{})
			round := c.make(r)
			turn := func(n int) int64 {
				for range n {
					round()
				}
				return liveHeap()
			}
			if before, after := turn(10_000), turn(100_000); after-before > 400_000 {
				t.Errorf("the heap grew by %d bytes", after-before)
			}
			if allocs := testing.AllocsPerRun(100, round); allocs > 0 && !c.allocates {
				t.Errorf("%v allocations a round", allocs)
			}
			if f := r.Findings(); len(f) > 0 && (c.name != "one race" || f[0].Count != 110_101) {
				t.Errorf("found %v", f)
			}
		})
	}
}

func (r *rig) fanIn() {
	big, streams := r.filled(1000*64), make([]runtime.Stream, 1000)
	for i := range streams {
		streams[i] = must(r.CreateStream())
		e := must(r.CreateEvent())
		r.ok(r.CopyAsync(big+runtime.Ptr(i*64), r.dev, 64, streams[i]))
		r.ok(r.RecordEvent(e, streams[i]))
		r.ok(r.StreamWaitEvent(r.a, e))
		r.ok(r.DestroyEvent(e))
	}
	r.ok(r.MemsetAsync(big, 1000*64, 0, 1000*64, r.a))
	for _, s := range streams {
		r.ok(r.DestroyStream(s))
	}
	r.ok(r.SynchronizeStream(r.a))
}

// scatter writes n lone bytes of new memory, and then reads each of them.
func (r *rig) scatter(n int) {
	big := must(r.Malloc(2 * n))
	at := func(i int) runtime.Ptr { return big + runtime.Ptr(2*(i*7919%n)) }
	for i := range n {
		r.ok(r.MemsetAsync(at(i), 1, 1, 1, r.a))
	}
	for i := range n {
		r.ok(r.ReduceAsync(r.dev, at(i), 1, runtime.Sum, runtime.Int8, r.a))
	}
	r.ok(r.MemsetAsync(big, 2*n, 0, 2*n, r.a))
	r.ok(r.SynchronizeStream(r.a))
	r.ok(r.Free(big))
}

func TestManyStreamsAndRangesAreClean(t *testing.T) {
	r := scriptRig(t, runtime.Config{})
	r.fanIn()
	r.scatter(100_000)
	r.relay(1000)()
	r.found("")
}

func BenchmarkRound(b *testing.B) {
	for _, c := range rounds {
		b.Run(c.name, func(b *testing.B) {
			round := c.make(scriptRig(b, runtime.Config{}))
			b.ReportAllocs()
			for b.Loop() {
				round()
			}
		})
	}
}

func BenchmarkReduce(b *testing.B) {
	for _, n := range []int{4 << 10, 1 << 20} {
		for _, check := range []bool{true, false} {
			b.Run(fmt.Sprintf("bytes=%d/check=%t", n, check), func(b *testing.B) {
				r := scriptRig(b, runtime.Config{NoCheck: !check})
				dst, src := r.filled(n), r.filled(n)
				b.ResetTimer()
				for range b.N {
					r.ok(r.ReduceAsync(dst, src, n, runtime.Sum, runtime.Float32, r.a))
				}
				r.ok(r.SynchronizeStream(r.a))
			})
		}
	}
}

// BenchmarkGoCaller includes the cost of finding a Go program's file and line.
func BenchmarkGoCaller(b *testing.B) {
	r := newRig(b, runtime.Config{})
	for b.Loop() {
		r.ok(r.CopyAsync(r.dev, r.dev2, 64, r.a))
	}
}

func BenchmarkRelay(b *testing.B) {
	for _, n := range []int{1, 1000} {
		b.Run(fmt.Sprint("streams=", n), func(b *testing.B) {
			lap := scriptRig(b, runtime.Config{}).relay(n)
			for b.Loop() {
				lap()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/3000, "ns/task")
		})
	}
}

func BenchmarkFanIn(b *testing.B) {
	r := scriptRig(b, runtime.Config{})
	for b.Loop() {
		r.fanIn()
	}
}

// BenchmarkUnordered has many streams use one range with no order between them.
func BenchmarkUnordered(b *testing.B) {
	for _, races := range []bool{false, true} {
		for _, n := range []int{100, 1000} {
			b.Run(fmt.Sprintf("races=%t/streams=%d", races, n), func(b *testing.B) {
				r := scriptRig(b, runtime.Config{})
				streams, targets := make([]runtime.Stream, n), make([]runtime.Ptr, n)
				for i := range streams {
					if streams[i], targets[i] = must(r.CreateStream()), r.dev2; !races {
						targets[i] = r.filled(64)
					}
				}
				for b.Loop() {
					for i, s := range streams {
						r.ok(r.CopyAsync(targets[i], r.dev, 64, s))
					}
					r.ok(r.SynchronizeDevice())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/task")
			})
		}
	}
}

func BenchmarkScatter(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("ranges=", n), func(b *testing.B) {
			r := scriptRig(b, runtime.Config{})
			for b.Loop() {
				r.scatter(n)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(2*n), "ns/task")
		})
	}
}

// BenchmarkBacklog queues tasks with no synchronize, on a stream that can run
// them or on one that is held by a wait, and gives the heap at the end.
func BenchmarkBacklog(b *testing.B) {
	for _, held := range []bool{false, true} {
		for _, n := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("held=%t/tasks=%d", held, n), func(b *testing.B) {
				for b.Loop() {
					r := scriptRig(b, runtime.Config{})
					gate := must(r.CreateNotify())
					if held {
						r.ok(r.WaitNotify(gate, r.a, 0))
					}
					for range n {
						r.ok(r.CopyAsync(r.dev, r.dev2, 64, r.a))
					}
					b.StopTimer()
					b.ReportMetric(float64(liveHeap())/1e6, "MB")
					b.StartTimer()
					r.ok(r.RecordNotify(gate, r.b))
					r.ok(r.SynchronizeStream(r.a))
					r.ok(r.Close())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/task")
			})
		}
	}
}
