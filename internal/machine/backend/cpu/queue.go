package cpu

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

const (
	// piece is the most bytes moved between two polls: a tenth of a second, if
	// every page is new.
	piece = 128 << 20
	// rowsPerPoll is the same for a 2D copy of short rows.
	rowsPerPoll = 1 << 16
)

type queue struct{ machine *machine }

func (q queue) Copy(dst, src backend.Ref, size int64) error {
	to, from, err := touchBoth(dst, src, size)
	if err != nil {
		return err
	}
	return q.inPieces(to, from, simd.Copy)
}

func (q queue) Copy2D(dst, src backend.Ref, r backend.Rect) error {
	// The first pass only touches, so that a limit is met before any row changes.
	for _, move := range [...]bool{false, true} {
		for row := range r.Height {
			to, from, err := touchBoth(dst.Add(row*r.DstPitch), src.Add(row*r.SrcPitch), r.Width)
			if err == nil && move {
				err = q.inPieces(to, from, simd.Copy)
			}
			if err == nil && (row%rowsPerPoll == rowsPerPoll-1 || r.Width > piece/rowsPerPoll) {
				err = q.machine.poll(0)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (q queue) Fill(dst backend.Ref, value byte, size int64) error {
	to, err := touch(dst, size)
	if err != nil {
		return err
	}
	return q.inPieces(to, to, func(to, _ []byte) { simd.Fill(to, value) })
}

func (q queue) Reduce(dst, src backend.Ref, size int64, op simd.Op, elem dtype.Type) error {
	to, from, err := touchBoth(dst, src, size)
	if err != nil {
		return err
	}
	return q.inPieces(to, from, func(to, from []byte) { simd.Reduce(op, elem, to, from) })
}

// inPieces applies work to two slices of one length, and polls between pieces.
// It goes in the direction that reads each source byte before it is overwritten.
func (q queue) inPieces(to, from []byte, work func(to, from []byte)) error {
	if len(to) <= piece {
		work(to, from)
		return nil
	}
	backward := simd.StartsAfter(to, from)
	last := (len(to) - 1) / piece
	for i := range last + 1 {
		if backward {
			i = last - i
		}
		start, end := i*piece, min((i+1)*piece, len(to))
		work(to[start:end], from[start:end])
		if err := q.machine.poll(0); err != nil {
			return err
		}
	}
	return nil
}

func (q queue) Launch(l *backend.Launch) (err error) {
	m := q.machine
	views := m.views[:0]
	for _, view := range l.Views {
		data, err := touch(view.Ref, view.Size)
		if err != nil {
			return err
		}
		views = append(views, data)
	}
	m.views = views
	defer clear(views)

	if l.Func != nil {
		err = l.Func(views)
	} else if err = l.Kernel.Run(l.N, l.Args, views, m.poll); err != nil {
		if _, isFault := errors.AsType[*ir.Fault](err); !isFault {
			return err
		}
	}
	if err != nil {
		m.faults = append(m.faults, backend.Fault{Tag: l.Tag, Err: err})
	}
	return nil
}

// There is one memory, so pages have nowhere to move.
func (queue) Prefetch(backend.Ref, int64, int) error { return nil }
func (queue) Attach(backend.Memory, bool) error      { return nil }

// Every task is done by the time that it has been issued.
func (queue) Mark(bool) (backend.Mark, error) { return 0, nil }
func (queue) Wait(backend.Mark) error         { return nil }
func (queue) Sync() error                     { return nil }
func (queue) Close()                          {}
