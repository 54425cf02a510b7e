package spans

import (
	"math/rand/v2"
	"testing"
)

// The map must agree with an array that holds the rank of each integer.
func TestAgainstArray(t *testing.T) {
	const length = 3000
	rng := rand.New(rand.NewPCG(1, 2))
	var m Map[uint64]
	var ranks [length]uint64
	mostLeaves := 0
	for rank := uint64(1); rank < 40_000; rank++ {
		lo := rng.Int64N(length)
		hi := min(lo+1+rng.Int64N(4), length)
		if rng.IntN(300) == 0 {
			hi = lo + 1 + rng.Int64N(length-lo)
		}
		switch choice := rng.IntN(2000); {
		case choice == 0:
			m.Clear()
			clear(ranks[:])
		case choice == 1:
			m.Prune(rank - min(rank, 500))
			for i, r := range ranks {
				if r+500 <= rank {
					ranks[i] = 0
				}
			}
		case choice < 500:
			m.Delete(lo, hi)
			clear(ranks[lo:hi])
		default:
			m.Set(Span[uint64]{lo, hi, rank, rank})
			for i := lo; i < hi; i++ {
				ranks[i] = rank
			}
		}
		mostLeaves = max(mostLeaves, len(m.leaves))
		if rank%16 == 0 {
			compare(t, &m, ranks[:])
			checkFirst(t, &m, ranks[:], rng.Int64N(length-200), 1+rng.Uint64N(rank))
		}
	}
	if mostLeaves < 5 {
		t.Errorf("only %d leaves were tested", mostLeaves)
	}
}

func compare(t *testing.T, m *Map[uint64], want []uint64) {
	got, n := make([]uint64, len(want)), 0
	for s := range m.Within(0, int64(len(want))) {
		for i := s.Lo; i < s.Hi; i++ {
			got[i] += s.Value
		}
		n++
	}
	for i := range want {
		if got[i] != want[i] || n != m.Len() {
			t.Fatalf("at %d: got %d, want %d; %d spans, and Len is %d", i, got[i], want[i], n, m.Len())
		}
	}
}

func checkFirst(t *testing.T, m *Map[uint64], ranks []uint64, lo int64, least uint64) {
	var got, want uint64
	for i := lo + 199; i >= lo; i-- {
		if ranks[i] >= least {
			want = ranks[i]
		}
	}
	if s := m.First(lo, lo+200, least); s != nil {
		got = s.Rank
	}
	if got != want {
		t.Fatalf("First from %d of rank %d gave %d, want %d", lo, least, got, want)
	}
}
