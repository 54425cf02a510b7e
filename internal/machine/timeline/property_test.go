package timeline

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

// randomProgram drives m with a program that the seed decides.
func randomProgram(m *Model, seed uint64, length int) {
	r := rand.New(rand.NewPCG(seed, 0))
	streams := []*Stream{m.NewStream(0, ""), m.NewStream(0, ""), m.NewStream(0, ""), m.NewStream(1, "")}
	places := []Place{pinned, dev0, dev1, managed(m), pageable}
	var promises []Mark
	for range length {
		s, other, n := streams[r.IntN(4)], streams[r.IntN(4)], 1+r.Int64N(mb)
		a, b := places[r.IntN(4)], places[r.IntN(4)]
		switch r.IntN(12) {
		case 0, 1, 2:
			m.Copy(call, s, a, b, n)
		case 3:
			m.Copy(call, nil, a, places[r.IntN(5)], n)
		case 4, 5:
			m.Kernel(call, s, "k", n, append(reads(a, 2), View{Place: b, Bytes: n, Written: n}))
		case 6:
			m.Wait(call, s, m.Record(call, other))
		case 7:
			m.Sync(call, m.HostMark(call))
			if len(promises) == 0 {
				m.Sync(call, s.Tail(), other.Tail())
			}
		case 8:
			m.AdvanceTo(m.Now() + time.Duration(n/10))
			m.Prefetch(call, s, places[3], n, r.IntN(3)-1)
		case 9:
			promises = append(promises, m.Promise())
			m.Wait(call, s, promises[len(promises)-1])
		default:
			if len(promises) > 0 {
				m.Fulfil(promises[0], m.HostMark(call))
				promises = promises[1:]
			}
		}
	}
	for _, p := range promises {
		m.Fulfil(p, m.HostMark(call))
	}
	for _, s := range streams {
		m.Sync(call, s.Tail())
	}
}

func TestRandomSchedulesAreLegalAndReplayExactly(t *testing.T) {
	for seed := range uint64(300) {
		p, _ := product.Builtin(product.Names()[seed%9])
		plain, m := New(p), New(p)
		m.StartRecording(nil)
		randomProgram(plain, seed, 150)
		randomProgram(m, seed, 150)
		r := m.Recording()
		if plain.Now() != m.Now() || r.End() != m.Now() || r.Replay(nil) != m.Now() {
			t.Fatalf("seed %d: unrecorded %v, recorded %v, End %v, replayed %v", seed, plain.Now(), m.Now(), r.End(), r.Replay(nil))
		}
		checkLegal(t, r)
	}
}

func TestAHostFarAheadNeverDoubleBooks(t *testing.T) {
	m := ideal()
	m.StartRecording(nil)
	for _, s := range []*Stream{m.NewStream(0, ""), m.NewStream(0, "")} {
		for range 3 * maxBookings {
			m.Copy(call, s, dev0, pinned, mb)
			m.Kernel(call, s, "k", 0, reads(dev0, 1))
		}
	}
	checkLegal(t, m.Recording())
}

func checkLegal(t *testing.T, r *Recording) {
	t.Helper()
	free, booked := map[int32]time.Duration{}, map[Engine][]interval{}
	for id, s := range r.Steps {
		if s.Start == Never {
			t.Fatalf("step %d never ran", id)
		}
		if !s.HasTask() {
			continue
		}
		earliest := max(s.Called+s.Cost.Host, free[s.Stream])
		for _, id := range r.Awaits(s) {
			earliest = max(earliest, r.Step(id).End)
		}
		if s.Start < earliest || s.Cost.Engine.Unit == NoUnit && s.Start != earliest {
			t.Fatalf("step %d starts at %v, and is ready at %v", id, s.Start, earliest)
		}
		free[s.Stream] = s.End
		booked[s.Cost.Engine] = append(booked[s.Cost.Engine], interval{s.Start, s.End})
		booked[s.Cost.Link] = append(booked[s.Cost.Link], interval{s.Start, s.Start + s.Cost.LinkTime})
	}
	delete(booked, Engine{})
	for e, all := range booked {
		slices.SortFunc(all, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
		for i := 1; i < len(all); i++ {
			if all[i].start < all[i-1].end {
				t.Fatalf("%v does %v and %v at once", e, all[i-1], all[i])
			}
		}
	}
}

func TestPagesAgreeWithAPlainArray(t *testing.T) {
	const count, base = 24, 1 << 40
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		pages, sides := NewPages(base, count*pageSize), slices.Repeat([]int{nowhere}, count)
		for range 40 {
			offset := r.Int64N(count * pageSize)
			n, side := 1+r.Int64N(min(count*pageSize-offset, 6*pageSize)), r.IntN(3)-1
			var want int64
			for i := offset / pageSize; i*pageSize < offset+n; i++ {
				if sides[i] != side && sides[i] != nowhere {
					want += pageSize
				}
				sides[i] = side
			}
			got, _ := pages.move(base+uint64(offset), n, side)
			if got != want || len(pages.runs) != len(slices.Compact(slices.Clone(sides))) {
				t.Fatalf("moved %d, want %d; runs %v for %v", got, want, pages.runs, sides)
			}
		}
	}
}
