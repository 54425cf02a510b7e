package trace

import (
	"slices"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// mistakes holds a program for each rule. Line 10 is at fault unless fixed is set.
var mistakes = map[string]func(p *program, fixed bool){
	"pageable-copy": func(p *program, fixed bool) {
		from := pageable
		if fixed {
			from = pinned
		}
		p.Copy(p.at(10), p.s, bufferA, from, 16*mib)
		p.read(11, p.s, bufferA, 16*mib, 1)
	},
	"mapped-reads": func(p *program, fixed bool) { readEightTimes(p, pinned, fixed) },
	"remote-reads": func(p *program, fixed bool) { readEightTimes(p, remote, fixed) },
	"managed-faults": func(p *program, fixed bool) {
		block := timeline.Place{Memory: timeline.Managed, Pages: timeline.NewPages(0, 16*mib)}
		p.HostAccess(p.at(8), block, 16*mib)
		if fixed {
			p.Prefetch(p.at(9), p.s, block, 16*mib, 0)
		}
		p.read(10, p.s, block, 16*mib, 1)
	},
	"blocking-copy": func(p *program, fixed bool) {
		var side *timeline.Stream
		if fixed {
			side = p.NewStream(0, "side")
		}
		copied := p.Copy(p.at(10), side, bufferA, pinned, 16*mib)
		p.read(11, p.s, bufferB, 512*mib, 1)
		if fixed {
			p.Wait(p.at(12), p.s, copied)
		}
		p.read(13, p.s, bufferA, 16*mib, 1)
	},
	"double-buffer": func(p *program, fixed bool) {
		const batches, size = 12, 8 * mib
		if !fixed {
			for range batches {
				p.Copy(p.at(10), p.s, bufferA, pinned, size)
				p.Sync(p.at(12), p.compute(11, bufferA, size))
			}
			return
		}
		side, buffers := p.NewStream(0, "side"), []timeline.Place{bufferA, bufferB}
		arrived := p.Copy(p.at(9), side, bufferA, pinned, size)
		for i := range batches {
			if p.Wait(p.at(11), p.s, arrived); i+1 < batches {
				arrived = p.Copy(p.at(10), side, buffers[(i+1)%2], pinned, size)
			}
			p.Sync(p.at(12), p.compute(11, buffers[i%2], size))
		}
	},
	"sync-each-task": func(p *program, fixed bool) {
		for range 50 {
			if p.read(9, p.s, bufferA, 4*mib, 1); !fixed {
				p.Sync(p.at(10), p.s.Tail())
			}
		}
	},
	"small-copies": func(p *program, fixed bool) {
		copies := int64(256)
		if fixed {
			copies = 1
		}
		for range copies {
			p.Copy(p.at(10), p.s, bufferA, pinned, mib/copies)
		}
	},
	"idle-gap": func(p *program, fixed bool) {
		p.Sync(p.at(8), p.read(7, p.s, bufferA, mib, 1))
		if !fixed {
			p.AdvanceTo(p.Now() + time.Millisecond)
		}
		if p.read(10, p.s, bufferA, 512*mib, 1); fixed {
			p.AdvanceTo(p.Now() + time.Millisecond)
		}
	},
}

// compute runs a kernel that takes longer than the upload of its input, and whose result the script reads.
func (p *program) compute(line int, at timeline.Place, size int64) timeline.Mark {
	p.HostDepends()
	return p.Kernel(p.at(line), p.s, "blur", 5e9, []timeline.View{{Place: at, Bytes: size, Read: size}})
}

func readEightTimes(p *program, at timeline.Place, copyFirst bool) {
	if copyFirst {
		p.Copy(p.at(9), p.s, bufferA, at, 2*mib)
		at = bufferA
	}
	p.read(10, p.s, at, 2*mib, 8)
}

func finished(body func(*program)) Trace {
	p := newProgram(nil)
	body(p)
	p.Sync(p.at(99), p.s.Tail())
	return p.trace()
}

func TestFollowingAdviceSavesWhatItSays(t *testing.T) {
	for _, r := range rules() {
		t.Run(r.name, func(t *testing.T) {
			before := finished(func(p *program) { mistakes[r.name](p, false) })
			after := finished(func(p *program) { mistakes[r.name](p, true) })
			advice := before.Advise()
			if len(advice) != 1 || advice[0].Rule != r.name || advice[0].Line != (Line{"job.py", 10}) {
				t.Fatalf("got %+v", advice)
			}
			if saved := before.End() - after.End(); (saved - advice[0].Saves).Abs() > saved/25 {
				t.Errorf("promised %v, saved %v", advice[0].Saves, saved)
			}
			if left := after.Advise(); len(left) > 0 {
				t.Errorf("after the fix: %+v", left)
			}
		})
	}
}

func TestAFullStreamIsWaitingNotHostWork(t *testing.T) {
	saves := func(depth int) (time.Duration, summary) {
		tr := finished(func(p *program) {
			var ends []time.Duration
			for i := range 200 {
				end, _ := p.Copy(p.at(1), p.s, bufferA, pinned, 64).Time()
				if ends = append(ends, end); i >= depth {
					p.Stall(ends[i-depth])
				}
			}
		})
		return tr.Advise()[0].Saves, tr.layOut().summarize()
	}
	want, _ := saves(200)
	if got, sum := saves(10); got != want || sum.hostWaits < sum.working/2 {
		t.Errorf("saves %v, want %v; %+v", got, want, sum)
	}
}

func TestNoAdviceThatWouldNotHelp(t *testing.T) {
	for rule, body := range map[string]func(*program){
		"mapped-reads": func(p *program) { // the kernel hides behind a longer copy
			p.Copy(p.at(1), p.s, pinned, bufferA, 256*mib)
			p.read(2, p.NewStream(0, ""), pinned, mib, 8)
		},
		"blocking-copy": func(p *program) { // the kernel needs the bytes
			p.Copy(p.at(1), nil, bufferA, pinned, 64*mib)
			p.read(2, p.s, bufferA, 64*mib, 1)
		},
		"double-buffer": func(p *program) { // each batch is made of the last one's result
			for range 12 {
				p.Copy(p.at(1), p.s, bufferA, pinned, 8*mib)
				p.compute(2, bufferA, 8*mib)
				p.Copy(p.at(3), p.s, pinned, bufferA, 8*mib)
			}
		},
		"sync-each-task": func(p *program) { // the script reads each result
			for range 50 {
				p.Sync(p.at(2), p.read(1, p.s, bufferA, mib, 1))
				p.HostAccess(p.at(3), pinned, 4)
			}
		},
	} {
		if advice := finished(body).Advise(); slices.ContainsFunc(advice, func(a Advice) bool { return a.Rule == rule }) {
			t.Errorf("got %+v", advice)
		}
	}
}
