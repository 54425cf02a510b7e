package cuda

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// A GPU's copy engines reach only pinned memory, so pageable bytes pass through
// a pinned buffer. The driver does that on one core, at a fraction of the link's
// speed. We do it on several. It also means that the driver never sees Go memory
// that is not registered, and never blocks.
const (
	chunkSize  = 1 << 20
	maxLanes   = 12
	sharedSize = 4 << 20 // below it, waking another core takes longer than the copy
)

type direction bool

const upload, download direction = true, false

// A lane is one core's share of a staged copy. Its two buffers take turns, so
// that the core works on one while the GPU works on the other.
type lane struct {
	pinned  driver.Address
	buffers [2]buffer
}

type buffer struct {
	bytes   []byte
	moved   driver.Event // recorded after the GPU's copy
	deliver []byte       // where the bytes go once a download has arrived
}

// lanes returns n of the device's lanes, which are made when first needed.
func (q *queue) lanes(n int) ([]*lane, error) {
	d := q.device
	for len(d.lanes) < n {
		if err := q.gpus.settle(); err != nil {
			return nil, err
		}
		l, err := newLane(d.context)
		if err != nil {
			return nil, err
		}
		d.lanes = append(d.lanes, l)
	}
	return d.lanes[:n], nil
}

func newLane(c *driver.Context) (*lane, error) {
	pinned, err := c.AllocPinned(2 * chunkSize)
	if err != nil {
		return nil, err
	}
	l := &lane{pinned: pinned}
	for i := range l.buffers {
		l.buffers[i].bytes = pinned.Add(int64(i) * chunkSize).Bytes(chunkSize)
		if l.buffers[i].moved, err = c.NewEvent(false); err != nil {
			return nil, errors.Join(err, c.FreePinned(pinned))
		}
	}
	return l, nil
}

func (l *lane) close(c *driver.Context) error {
	return errors.Join(l.buffers[0].moved.Destroy(), l.buffers[1].moved.Destroy(), c.FreePinned(l.pinned))
}

// A transfer is a staged copy, whose chunks the lanes take one by one.
type transfer struct {
	stream    driver.Stream
	direction direction
	host      []byte
	remote    driver.Address
	taken     atomic.Int64
}

// stage copies between pageable bytes and memory that is not on the host, and
// returns when that is done.
func (q *queue) stage(way direction, host []byte, remote driver.Address) error {
	if err := q.drain(); err != nil {
		return err
	}
	cores := min(len(host)/chunkSize, maxLanes, runtime.GOMAXPROCS(0))
	if len(host) < sharedSize {
		cores = 1
	}
	lanes, err := q.lanes(cores)
	if err != nil {
		return err
	}
	t := &transfer{stream: q.stream, direction: way, host: host, remote: remote}
	failures := make([]error, len(lanes))
	var helpers sync.WaitGroup
	for i, l := range lanes[1:] {
		helpers.Go(func() { failures[i+1] = l.run(t) })
	}
	failures[0] = lanes[0].run(t)
	helpers.Wait()
	return errors.Join(failures...)
}

func (l *lane) run(t *transfer) (err error) {
	for turn := 0; err == nil; turn++ {
		offset := t.taken.Add(chunkSize) - chunkSize
		if offset >= int64(len(t.host)) {
			break
		}
		chunk := t.host[offset:min(offset+chunkSize, int64(len(t.host)))]
		err = l.buffers[turn%2].start(t, chunk, t.remote.Add(offset))
	}
	return errors.Join(err, l.buffers[0].finish(), l.buffers[1].finish())
}

func (b *buffer) start(t *transfer, chunk []byte, remote driver.Address) error {
	if err := b.finish(); err != nil {
		return err
	}
	dst, src := remote, driver.AddressOf(b.bytes)
	if t.direction == upload {
		copy(b.bytes, chunk)
	} else {
		dst, src, b.deliver = src, dst, chunk
	}
	if err := t.stream.Copy(dst, src, int64(len(chunk))); err != nil {
		b.deliver = nil
		return err
	}
	return t.stream.Record(b.moved)
}

func (b *buffer) finish() error {
	err := spin(b.moved.Done, nil)
	if err == nil {
		copy(b.deliver, b.bytes)
	}
	b.deliver = nil
	return err
}

// stage2D packs as many rows as fit into one buffer, so that short rows do not
// cost a transfer each.
func (q *queue) stage2D(dst, src place, r backend.Rect) error {
	if r.Width > chunkSize/2 {
		return eachRow(dst, src, r, q.copy)
	}
	lanes, err := q.lanes(1)
	if err != nil {
		return err
	}
	packed := wrap(lanes[0].buffers[0].bytes)
	packed.address = lanes[0].pinned
	for row, batch := int64(0), chunkSize/r.Width; row < r.Height && err == nil; row += batch {
		rows := min(batch, r.Height-row)
		err = q.moveRows(packed, src.add(row*r.SrcPitch), backend.Rect{DstPitch: r.Width, SrcPitch: r.SrcPitch, Width: r.Width, Height: rows})
		if err == nil {
			err = q.moveRows(dst.add(row*r.DstPitch), packed, backend.Rect{DstPitch: r.DstPitch, SrcPitch: r.Width, Width: r.Width, Height: rows})
		}
	}
	return err
}

// moveRows does one leg of stage2D, and waits for it.
func (q *queue) moveRows(dst, src place, r backend.Rect) error {
	if dst.onHost() && src.onHost() {
		return eachRow(dst, src, r, q.copy)
	}
	q.busy = true
	if err := q.stream.Copy2D(dst.mapped(), r.DstPitch, src.mapped(), r.SrcPitch, r.Width, r.Height); err != nil {
		return err
	}
	return q.drain()
}
