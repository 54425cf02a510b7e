package vmem

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"
)

func newPool(t *testing.T, limit int64) *Pool {
	p := NewPool(limit)
	t.Cleanup(p.Close)
	return p
}

func touch(t *testing.T, b *Block, offset, n int64) []byte {
	t.Helper()
	data, err := b.Touch(offset, n)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestHugeBlockCostsWhatIsTouched(t *testing.T) {
	const size = 60 << 30
	p := newPool(t, 1<<20)
	b := p.NewBlock(size)
	copy(touch(t, &b, size-16, 16), "at the far end..")
	if got := string(touch(t, &b, size-16, 16)); got != "at the far end.." || p.Used() != pageSize {
		t.Errorf("read %q with %d bytes in use", got, p.Used())
	}

	_, err := b.Touch(0, size)
	want := "memory limit of 1 MiB reached: device and pinned memory would occupy 60 GiB of this machine"
	if _, ok := errors.AsType[*LimitError](err); !ok || err.Error() != want {
		t.Errorf("touching all of it: %v", err)
	}
	if p.Used() != pageSize {
		t.Errorf("the failed touch left %d bytes in use", p.Used())
	}
}

func TestCountsEachPageOnce(t *testing.T) {
	const size = 3*mapThreshold + 5
	random := rand.New(rand.NewPCG(1, 2))
	p := newPool(t, 0)
	b := p.NewBlock(size)
	pages := map[int64]bool{}
	for range 200 {
		offset := random.Int64N(size)
		n := 1 + random.Int64N(min(size-offset, 1<<random.IntN(20)))
		touch(t, &b, offset, n)
		for page := offset / pageSize; page <= (offset+n-1)/pageSize; page++ {
			pages[page] = true
		}
		if want := int64(len(pages)) * pageSize; p.Used() != want {
			t.Fatalf("after %d bytes at %d: %d in use, want %d", n, offset, p.Used(), want)
		}
	}
}

func TestFreshBlocksAreZero(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	p := newPool(t, 0)
	for _, size := range []int64{100, 2 * mapThreshold} {
		for round := range 4 {
			b := p.NewBlock(size)
			if round%2 == 1 && !bytes.Equal(touch(t, &b, 0, size), make([]byte, size)) {
				t.Fatalf("a block of %d bytes kept old contents", size)
			}
			for range 20 {
				offset := random.Int64N(size)
				n := min(size-offset, 1<<random.IntN(20))
				copy(touch(t, &b, offset, n), bytes.Repeat([]byte{0xff}, int(n)))
			}
			b.Free()
		}
	}
}

func TestFreeMakesRoom(t *testing.T) {
	p := newPool(t, 4*mapThreshold)
	for _, size := range []int64{3 * mapThreshold, 4 * mapThreshold, 1000, 2 * mapThreshold, 4 * mapThreshold} {
		b := p.NewBlock(size)
		touch(t, &b, 0, size)
		b.Free()
	}
}

func TestCloseLeavesNoMapping(t *testing.T) {
	p := NewPool(0)
	for i := range int64(3 * cacheBlocks) {
		b := p.NewBlock(mapThreshold + i*pageSize)
		touch(t, &b, 0, 1)
		if i > 0 {
			b.Free()
		}
	}
	if len(p.mapped) != cacheBlocks+1 {
		t.Errorf("%d mappings, want the cache and one live block", len(p.mapped))
	}
	p.Close()
	if len(p.mapped) != 0 || p.Used() != 0 {
		t.Errorf("%d mappings and %d bytes are left", len(p.mapped), p.Used())
	}
}
