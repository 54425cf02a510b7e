package cuda

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// scratchSize bounds the device memory that one odd task may borrow. It is a
// multiple of every element size.
const scratchSize = 32 << 20

func (q *queue) Copy(dst, src backend.Ref, size int64) error {
	return q.issue(func() error { return q.copy(placeOf(dst), placeOf(src), size) })
}

func (q *queue) copy(dst, src place, size int64) error {
	q.busy = true
	switch {
	case dst.onHost() && src.onHost():
		// The driver too would wait, and then copy with the processor.
		if err := q.drain(); err != nil {
			return err
		}
		simd.Copy(dst.bytes(size), src.bytes(size))
		return nil
	case src.kind == backend.Pageable:
		return q.stage(upload, src.bytes(size), dst.mapped())
	case dst.kind == backend.Pageable:
		return q.stage(download, dst.bytes(size), src.mapped())
	case overlap(dst, size, src, size):
		return q.throughScratch(dst, src, size, 1, q.stream.Copy)
	}
	return q.stream.Copy(dst.mapped(), src.mapped(), size)
}

// throughScratch calls apply on dst and a copy of src, piece by piece, in the
// order that reads each byte of src before it is overwritten. If dst is not
// aligned, apply gets a copy of that too.
func (q *queue) throughScratch(dst, src place, size, align int64, apply func(dst, src driver.Address, n int64) error) (err error) {
	piece := min(size, scratchSize)
	scratch, err := q.device.context.Alloc(2 * piece)
	if err != nil {
		return err
	}
	defer func() {
		q.busy = true
		err = errors.Join(err, q.drain(), q.gpus.settle(), q.device.context.Free(scratch))
	}()
	step := func(to, from driver.Address, n int64) error {
		if err := q.stream.Copy(scratch, from, n); err != nil {
			return err
		}
		if int64(to)%align == 0 {
			return apply(to, scratch, n)
		}
		aligned := scratch.Add(piece)
		return errors.Join(q.stream.Copy(aligned, to, n), apply(aligned, scratch, n), q.stream.Copy(to, aligned, n))
	}
	for done := int64(0); done < size && err == nil; done += piece {
		offset, n := done, min(piece, size-done)
		if dst.position() > src.position() {
			offset = size - done - n
		}
		err = step(dst.add(offset).mapped(), src.add(offset).mapped(), n)
	}
	return err
}

func (q *queue) Copy2D(dst, src backend.Ref, shape backend.Rect) error {
	return q.issue(func() error { return q.copy2D(placeOf(dst), placeOf(src), shape) })
}

func (q *queue) copy2D(dst, src place, r backend.Rect) error {
	extent := func(pitch int64) int64 { return (r.Height-1)*pitch + r.Width }
	switch {
	case dst.onHost() && src.onHost(),
		max(r.DstPitch, r.SrcPitch) > driver.MaxPitch,
		overlap(dst, extent(r.DstPitch), src, extent(r.SrcPitch)):
		return eachRow(dst, src, r, q.copy)
	case src.kind == backend.Pageable, dst.kind == backend.Pageable:
		return q.stage2D(dst, src, r)
	}
	err := q.stream.Copy2D(dst.mapped(), r.DstPitch, src.mapped(), r.SrcPitch, r.Width, r.Height)
	if driver.Is(err, driver.InvalidValue) { // within a device, the driver may refuse a pitch that it did not choose
		return eachRow(dst, src, r, q.copy)
	}
	return err
}

func eachRow(dst, src place, r backend.Rect, copyRow func(dst, src place, size int64) error) error {
	for row := range r.Height {
		if err := copyRow(dst.add(row*r.DstPitch), src.add(row*r.SrcPitch), r.Width); err != nil {
			return err
		}
	}
	return nil
}
