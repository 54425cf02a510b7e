package cpu_test

import (
	"errors"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/backendtest"
	"github.com/aclsh/aclsh/internal/machine/backend/cpu"
	"github.com/aclsh/aclsh/internal/machine/vmem"
)

func TestContract(t *testing.T) {
	backendtest.Run(t, func(*testing.T) backend.Backend { return cpu.New(0) }, false)
}

func alloc(t *testing.T, limit, size int64) (backend.Backend, backend.Ref) {
	t.Helper()
	b := cpu.New(limit)
	t.Cleanup(func() { _ = b.Close() })
	m, err := b.Alloc(backend.Device, 0, size)
	if err != nil {
		t.Fatal(err)
	}
	return b, backend.Ref{Memory: m}
}

func byteAt(t *testing.T, b backend.Backend, r backend.Ref) byte {
	t.Helper()
	var data [1]byte
	if err := b.Read(data[:], r); err != nil {
		t.Fatal(err)
	}
	return data[0]
}

func TestTaskPastTheLimitChangesNothing(t *testing.T) {
	const size = 60 << 30
	b, block := alloc(t, 1<<20, size)
	q, end := b.Host(0), block.Add(size-16)
	if err := q.Fill(end, 7, 16); err != nil {
		t.Fatal(err)
	}
	if got := byteAt(t, b, block); got != 0 {
		t.Errorf("fresh memory holds %d", got)
	}
	for _, err := range []error{
		q.Fill(block, 1, size),
		q.Copy2D(end.Add(-1<<30), block, backend.Rect{DstPitch: 1 << 20, SrcPitch: 1, Width: 1, Height: 1025}),
	} {
		if _, ok := errors.AsType[*vmem.LimitError](err); !ok {
			t.Errorf("got %v, want the memory limit", err)
		}
	}
	if got := byteAt(t, b, end); got != 7 {
		t.Errorf("the failed tasks left %d", got)
	}
}

func TestLongMoveIsPolledAndRight(t *testing.T) {
	const size, seam = 130 << 20, 128 << 20
	b, block := alloc(t, 0, size+1)
	polls := 0
	b.SetPoll(func(int64) error { polls++; return nil })
	if err := errors.Join(b.Write(block.Add(seam-1), []byte{1, 2}), b.Host(0).Copy(block.Add(1), block, size)); err != nil {
		t.Fatal(err)
	}
	if x, y := byteAt(t, b, block.Add(seam)), byteAt(t, b, block.Add(seam+1)); x != 1 || y != 2 || polls == 0 {
		t.Errorf("got %d and %d across two pieces, after %d polls", x, y, polls)
	}
}

func TestGoFunctionAsKernel(t *testing.T) {
	b, block := alloc(t, 0, 8)
	failure := errors.New("no more")
	err := b.Host(0).Launch(&backend.Launch{Tag: 4, Views: []backend.View{{Ref: block.Add(2), Size: 3}}, Func: func(views [][]byte) error {
		views[0][0] = byte(len(views[0]))
		return failure
	}})
	faults := b.Faults()
	if got := byteAt(t, b, block.Add(2)); err != nil || got != 3 || len(faults) != 1 || faults[0] != (backend.Fault{Tag: 4, Err: failure}) {
		t.Errorf("stored %d, with the error %v and the faults %v", got, err, faults)
	}
}
