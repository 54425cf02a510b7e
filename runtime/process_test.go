package runtime_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// A paperSpace is a bridge.AddressSpace that only notes what it is told.
type paperSpace struct {
	page, size int64
	blocks     map[uint64][]byte
	pages      map[uint64]bridge.Permission
	protects   int
}

func (p *paperSpace) Range() (uint64, int64) { return 1 << 32, p.size }
func (p *paperSpace) PageSize() int64        { return p.page }
func (p *paperSpace) CanProtect() bool       { return true }

func (p *paperSpace) Map(base uint64, size int64) ([]byte, error) {
	p.blocks[base] = make([]byte, size)
	return p.blocks[base], nil
}

func (p *paperSpace) Unmap(base uint64, _ int64) { delete(p.blocks, base) }

func (p *paperSpace) Protect(start uint64, size int64, may bridge.Permission) bool {
	p.protects++
	for at := start; at < start+uint64(size); at += uint64(p.page) {
		p.pages[at] = may
	}
	return true
}

func (*paperSpace) Borrow(uint64, int) (borrowed bridge.Borrowed, ok bool) { return }

func adopted(t *testing.T, page, size int64) (*runtime.System, bridge.Process, *paperSpace) {
	sys, err := runtime.New(runtime.Config{MaxFindings: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	space := &paperSpace{page: page, size: size, blocks: map[uint64][]byte{}, pages: map[uint64]bridge.Permission{}}
	process := bridge.Of(sys).Process
	process.Adopt(space)
	if err := sys.SetDevice(0); err != nil {
		t.Fatal(err)
	}
	return sys, process, space
}

// A page is closed exactly while a task that the host has not waited for covers all that it holds of its block.
func TestGuardsFollowThePendingTasks(t *testing.T) {
	type queued struct {
		stream, lo, hi int
		may            bridge.Permission
	}
	for _, page := range []int{4 << 10, 64 << 10} {
		t.Run(fmt.Sprint(page), func(t *testing.T) {
			sys, process, space := adopted(t, int64(page), 1<<30)
			random, size := rand.New(rand.NewPCG(1, uint64(page))), 5*page+640
			host, _ := sys.MallocHost(size)
			dev, _ := sys.Malloc(size)
			streams := [2]runtime.Stream{runtime.DefaultStream}
			streams[1], _ = sys.CreateStream()
			var tasks []queued
			for step := range 2000 {
				task := queued{stream: random.IntN(2), lo: random.IntN(size/64) * 64, may: bridge.MayRead}
				task.hi = min(task.lo+64+random.IntN(3*page), size)
				at, n, stream := host+runtime.Ptr(task.lo), task.hi-task.lo, streams[task.stream]
				var err error
				switch random.IntN(5) {
				case 0:
					err = sys.SynchronizeStream(stream)
					tasks = slices.DeleteFunc(tasks, func(q queued) bool { return q.stream == task.stream })
				case 1, 2:
					err, tasks = sys.CopyAsync(dev, at, n, stream), append(tasks, task)
				default:
					task.may = bridge.MayNot
					err, tasks = sys.MemsetAsync(at, n, byte(step), n, stream), append(tasks, task)
				}
				if process.Settle(); err != nil {
					t.Fatal(err)
				}
				for lo := 0; lo < size; lo += page {
					want := bridge.MayWrite
					for _, q := range tasks {
						if q.lo <= lo && min(lo+page, size) <= q.hi {
							want = max(want, q.may)
						}
					}
					if got := space.pages[uint64(host)+uint64(lo)]; got != want {
						t.Fatalf("at step %d the page at %d has permission %d, not %d", step, lo, got, want)
					}
				}
			}
			// The streams race with each other, but the host has stored nothing.
			for _, f := range sys.Findings() {
				if strings.Contains(f.Message, "the host changed") {
					t.Fatal(f)
				}
			}
		})
	}
}

func TestARepeatedTaskChangesNoPage(t *testing.T) {
	sys, process, space := adopted(t, 4096, 1<<30)
	host, _ := sys.MallocHost(8192)
	for range 100 {
		_ = sys.MemsetAsync(host, 8192, 0, 8192, runtime.DefaultStream)
		process.Settle()
	}
	if space.protects != 1 {
		t.Errorf("pages were protected %d times", space.protects)
	}
}

func TestRealAddressesAreUsedAgain(t *testing.T) {
	const page = 64 << 10
	sys, _, space := adopted(t, page, 32<<20)
	random := rand.New(rand.NewPCG(2, 0))
	var live [8]runtime.Ptr
	for range 5000 {
		slot, size := &live[random.IntN(len(live))], 1+random.IntN(2*page)
		if *slot != 0 && sys.FreeHost(*slot) != nil {
			t.Fatal(sys.Findings())
		}
		ptr, err := sys.MallocHost(size)
		base, room := space.Range()
		if *slot = ptr; err != nil || ptr%page != 0 || uint64(ptr)+uint64(size) > base+uint64(room) {
			t.Fatalf("got %#x, %v", ptr, err)
		}
		for other, bytes := range space.blocks {
			if other != uint64(ptr) && other < uint64(ptr)+uint64(size) && uint64(ptr) < other+uint64(len(bytes)) {
				t.Fatalf("%#x overlaps %#x", ptr, other)
			}
		}
	}
	if _, err := sys.MallocHost(16 << 20); err == nil {
		t.Error("a block that cannot fit was given an address")
	}
}

// A blocking callback may be holding a task back until the host has read.
func TestReadBehindABlockingCallbackIsAWarning(t *testing.T) {
	for order, want := range map[string]runtime.Severity{
		"block, task": runtime.SeverityWarning, "task, block": runtime.SeverityError,
		"pass, task": runtime.SeverityError, "task": runtime.SeverityError,
	} {
		sys, _, _ := adopted(t, 4<<10, 1<<30)
		host, _ := sys.MallocHost(64)
		const server = 99
		err := sys.Subscribe(server, runtime.DefaultStream)
		for step := range strings.SplitSeq(order, ", ") {
			if step == "task" {
				err = errors.Join(err, sys.MemsetAsync(host, 64, 1, 64, runtime.DefaultStream))
			} else {
				err = errors.Join(err, sys.LaunchCallback(func() error { return nil }, step == "block", runtime.DefaultStream))
			}
		}
		if _, readErr := bridge.Of(sys).HostMemory.ReadHost(uint64(host), 4); err != nil || readErr != nil {
			t.Fatal(order, err, readErr)
		}
		got := sys.Findings()
		if len(got) != 1 || got[0].Kind != runtime.KindRace || got[0].Severity != want ||
			strings.Contains(got[0].Message, "blocking callback") != (want == runtime.SeverityWarning) {
			t.Errorf("%s: want one race, as %s; got %v", order, want, got)
		}
	}
}
