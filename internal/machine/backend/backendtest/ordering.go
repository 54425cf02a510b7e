package backendtest

import (
	"bytes"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
)

func (b *bench) mark(q backend.Queue, timed bool) backend.Mark {
	b.Helper()
	m, err := q.Mark(timed)
	b.ok(err)
	return m
}

func (b *bench) syncMark(m backend.Mark) time.Duration {
	b.Helper()
	at, err := b.SyncMark(m)
	b.ok(err)
	b.ReleaseMark(m)
	return at
}

// testMarks passes bytes down a chain of queues, and waits only for its end.
func testMarks(b *bench) {
	size := b.either(1<<10, 32<<20)
	var before time.Duration
	clock := b.Info().Clock
	if clock != nil {
		before = clock.Now()
	}
	blocks := []block{b.newBlock(backend.Pinned, size)}
	for range 4 {
		blocks = append(blocks, b.newBlock(backend.Device, size))
	}
	q := b.queue
	first := b.mark(q, true)
	for i, dst := range blocks[1:] {
		b.copy(q, dst, blocks[i], size)
		next, copied := b.newQueue(0), b.mark(q, false)
		b.ok(next.Wait(copied))
		b.ReleaseMark(copied)
		q.Close()
		q = next
	}
	end := b.syncMark(b.mark(q, true))
	b.compare("the end of the chain", blocks...)

	if start := b.syncMark(first); clock != nil && !(before <= start && start < end && end <= clock.Now()+time.Millisecond) {
		b.Errorf("the marks were passed at %v and %v, between %v and %v", start, end, before, clock.Now())
	}
}

func testFreeWhileQueued(b *bench) {
	size := b.either(1<<10, 32<<20)
	for _, src := range b.everyKind(size) {
		dst, q := b.newBlock(backend.Device, size), b.newQueue(0)
		b.copy(q, dst, src, size)
		copied := b.mark(q, false)
		q.Close()
		b.Free(src.Memory)
		b.syncMark(copied)
		b.compare("a copy from freed memory", dst)
	}
}

func testManagedMemory(b *bench) {
	const size = 1 << 20
	managed := b.newBlock(backend.Managed, size)
	b.ok(b.queue.Attach(managed.Memory, false))
	b.ok(b.queue.Prefetch(managed.Ref, size, 0))
	b.fill(b.queue, managed.at(100), 7, 5000)
	b.ok(b.queue.Prefetch(managed.Add(8), size/2, backend.HostSide))
	b.ok(b.queue.Attach(managed.Memory, true))
	b.check("managed memory", managed)

	pinned := b.newBlock(backend.Pinned, 64)
	alias, err := b.Bytes(pinned.Add(8), 16)
	b.ok(err)
	b.fill(b.Host(0), pinned, 9, 64)
	if !bytes.Equal(alias, pinned.want[:16]) {
		b.Errorf("the bytes of pinned memory did not follow a fill: % x", alias)
	}
}

func testTwoDevices(b *bench) {
	if len(b.Info().Devices) == 1 || !b.CanAccessPeer(0, 1) {
		b.Skip("needs two devices with peer access")
	}
	const size = 4096
	here, there := b.newBlock(backend.Device, size), b.blockOf(backend.Device, 1, b.randomBytes(size))
	other := b.newQueue(1)
	b.fill(other, there, 3, 100)
	b.ok(b.queue.Wait(b.mark(other, false)))
	b.ok(b.SetPeerAccess(0, 1, true))
	b.copy(b.queue, here.at(1), there, size-1)
	b.ok(b.SetPeerAccess(0, 1, false))
	b.check("a peer copy", here, there)
}
