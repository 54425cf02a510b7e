package calibrate

import (
	"bytes"
	"errors"
	"io"
	"math"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/cpu"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// A card is a device with known figures: its tasks do nothing but move its clock.
type card struct {
	backend.Backend
	now     time.Duration
	marks   []time.Duration
	failure error // of a reduce
}

type cardQueue struct {
	backend.Queue
	card *card
}

func (c *card) Now() time.Duration                             { return c.now }
func (c *card) AdvanceTo(t time.Duration)                      { c.now = t }
func (c *card) MemInfo(int) (int64, int64, bool)               { return 3 << 30, 4 << 30, true }
func (c *card) NewQueue(int) (backend.Queue, error)            { return cardQueue{c.Host(0), c}, nil }
func (c *card) SyncMark(m backend.Mark) (time.Duration, error) { return c.marks[m], nil }

func (c *card) Info() backend.Info {
	return backend.Info{Eager: true, Devices: []string{"Card"}, Clock: c}
}

func (c *card) take(microseconds, rate float64, n int64) error {
	c.now += time.Duration(1e3*microseconds + float64(n)/rate)
	return nil
}

func (q cardQueue) Mark(bool) (backend.Mark, error) {
	q.card.marks = append(q.card.marks, q.card.now)
	return backend.Mark(len(q.card.marks) - 1), nil
}

func (q cardQueue) Copy(dst, src backend.Ref, n int64) error {
	switch [2]backend.Kind{dst.Memory.Kind(), src.Memory.Kind()} {
	case [2]backend.Kind{backend.Device, backend.Pinned}:
		return q.card.take(8, 25, n)
	case [2]backend.Kind{backend.Pageable, backend.Device}:
		return q.card.take(30, 5, n)
	}
	return q.card.take(2, 100, n)
}

func (q cardQueue) Fill(_ backend.Ref, _ byte, n int64) error { return q.card.take(1, 200, n) }
func (q cardQueue) Launch(l *backend.Launch) error            { return q.card.take(4, 150, 8*l.N) }

func (q cardQueue) Reduce(_, _ backend.Ref, n int64, _ simd.Op, _ dtype.Type) error {
	return errors.Join(q.card.take(3, 60, n), q.card.failure)
}

func newCard(t *testing.T) *card {
	c := &card{Backend: cpu.New(0)}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestFindsTheFiguresOfAKnownCard(t *testing.T) {
	measured, err := run(newCard(t), io.Discard, 8<<20)
	var file bytes.Buffer
	if err == nil {
		err = measured.Write(&file)
	}
	if err != nil {
		t.Fatal(err)
	}
	profile, err := product.Read("card.json", &file)
	if err != nil {
		t.Fatal(err)
	}
	for q, want := range map[product.Quantity]float64{
		product.MemorySize: 4, product.H2DLatency: 8, product.H2DRate: 25,
		product.PageableD2HLatency: 30, product.PageableD2HRate: 5, product.ReduceLatency: 3, product.ReduceRate: 60,
		product.DuplexShare: 50, // its copies take turns
		product.MemsetRate:  200, product.KernelLatency: 4, product.MemoryRate: 150,
	} {
		if got := profile.Figures[q]; math.Abs(got.Value/want-1) > 0.01 || got.Basis != product.Measured {
			t.Errorf("%s is %+v, want %v", q, got, want)
		}
	}
	if got := profile.Figures[product.PeerRate]; got.Basis == product.Measured || profile.Title != "Card" {
		t.Errorf("%s has one device, and a peer rate of %+v", profile.Title, got)
	}
}

func TestGivesNoProfileOnFailure(t *testing.T) {
	broken := newCard(t)
	broken.failure = errors.New("fell off the bus")
	if profile, err := run(broken, io.Discard, 8<<20); profile != nil || !errors.Is(err, broken.failure) {
		t.Errorf("a broken card gave %v and %v", profile, err)
	}
	if _, err := Run(broken.Backend, io.Discard); err == nil {
		t.Error("the CPU back end was calibrated")
	}
}

func TestFitWeighsEverySizeAlike(t *testing.T) {
	samples := []sample{{1 << 20, 11_000}, {2 << 20, 12_000}, {4 << 20, 14_000}, {1 << 30, 1.2e6}}
	if l := fit(samples); l.worstError(samples) > 0.05 {
		t.Errorf("%+v is off by %v", l, l.worstError(samples))
	}
	if l := fit([]sample{{1, 1}, {2, 4}, {4, 16}}); l.latency != 0 || l.perByte <= 0 {
		t.Errorf("a curve that would need a negative latency gave %+v", l)
	}
}
