package runtime

import (
	"math"
	"math/bits"
)

// A transfer is a copy on its way through the checks.
type transfer struct {
	op               opcode
	dstPtr, srcPtr   Ptr
	dstSpan, srcSpan int  // from the first byte to the last
	shape            Rect // if op is opCopy2D
	kind             CopyKind
	dst, src         address
}

// transfer2D returns nil if there is nothing to copy.
func transfer2D(dst, src Ptr, r Rect, kind CopyKind) (*transfer, error) {
	if r.Width == 0 || r.Height == 0 {
		return nil, nil
	}
	if err := checkEnds(dst, src, kind); err != nil {
		return nil, err
	}
	switch {
	case kind == HostToHost:
		return nil, errorf(ErrInvalidParam, "a 2D copy cannot be from host to host")
	case uint(r.Width) > min(uint(r.DstPitch), uint(r.SrcPitch)):
		return nil, errorf(ErrInvalidParam, "the width, %d, is above a pitch: they are %d and %d", r.Width, r.DstPitch, r.SrcPitch)
	}
	return &transfer{op: opCopy2D, dstPtr: dst, srcPtr: src, dstSpan: r.span(r.DstPitch), srcSpan: r.span(r.SrcPitch), shape: r, kind: kind}, nil
}

// span returns the bytes from the start of the first row to the end of the last.
func (r Rect) span(pitch int) int {
	over, rows := bits.Mul(uint(r.Height-1), uint(pitch))
	if span, carry := bits.Add(rows, uint(r.Width), 0); over == 0 && carry == 0 && span <= math.MaxInt {
		return int(span)
	}
	return math.MaxInt
}

// copy describes x in t.
func (t *task) copy(x *transfer) *task {
	width, height := int64(x.dstSpan), int64(1)
	if x.op == opCopy2D {
		width, height = int64(x.shape.Width), int64(x.shape.Height)
	}
	t.size = width * height
	src, dst := t.add(x.src, width, copySource), t.add(x.dst, width, copyTarget)
	if height > 1 { // else the pitches mean nothing, and may be huge
		shapes := [...]rows{{int64(x.shape.SrcPitch), height}, {int64(x.shape.DstPitch), height}}
		src.rows, dst.rows = &shapes[0], &shapes[1]
	}
	return t
}

// locate resolves both ends of a copy that d makes, and reports whether there is
// anything to copy.
func (s *System) locate(x *transfer, d *device) (work bool, err error) {
	if x.dst, err = s.resolve(x.dstPtr, x.dstSpan, "the destination"); err != nil {
		return false, err
	}
	if x.src, err = s.resolve(x.srcPtr, x.srcSpan, "the source"); err != nil {
		return false, err
	}
	if x.dst.kind == Device && x.src.kind == Device && x.dst.device == x.src.device && !s.profile.LocalCopy && !s.onDeviceCPU {
		return false, s.lacks("copy within a device").hint("copy through the host")
	}
	if err := s.checkPeer(d, x.op, x.dst, "the destination"); err != nil {
		return false, err
	}
	if err := s.checkPeer(d, x.op, x.src, "the source"); err != nil {
		return false, err
	}
	if x.dst.kind == Mapped || x.src.kind == Mapped {
		s.warnOfMappedAddress(x.dst)
		s.warnOfMappedAddress(x.src)
	}
	if x.dst.block != x.src.block {
		return true, nil
	}
	if x.dst.start() == x.src.start() && x.dstSpan == x.srcSpan {
		return false, nil
	}
	if x.op == opCopy2D {
		return true, s.checkRowsApart(x)
	}
	return true, s.checkApart(x.op, x.dst, x.dst.start(), x.src.start(), int64(x.dstSpan))
}

// checkApart refuses two ranges of one block that partly overlap.
func (s *System) checkApart(op opcode, in address, dst, src, size int64) error {
	lo, hi := max(dst, src), min(dst, src)+size
	if lo >= hi {
		return nil
	}
	return s.refuseOverlap(op, in.region, lo, hi)
}

func (s *System) checkRowsApart(x *transfer) error {
	const rowsPerPoll = 1 << 20
	dst, src, r := x.dst.start(), x.src.start(), x.shape
	for i, j := 0, 0; i < r.Height && j < r.Height; {
		err := s.checkApart(x.op, x.dst, dst, src, int64(r.Width))
		if err == nil && (i+j+1)%rowsPerPoll == 0 {
			err = s.poll(0)
		}
		if err != nil {
			return err
		}
		if dst < src {
			dst, i = dst+int64(r.DstPitch), i+1
		} else {
			src, j = src+int64(r.SrcPitch), j+1
		}
	}
	return nil
}

// direction returns the kind that the addresses say, or AnyDirection if one of
// them may stand for either side.
func (x *transfer) direction() CopyKind {
	switch dst, src := x.dst, x.src; {
	case src.onHost() && dst.onHost():
		return HostToHost
	case src.onHost() && dst.kind == Device:
		return HostToDevice
	case src.kind == Device && dst.onHost():
		return DeviceToHost
	case src.kind == Device && dst.kind == Device:
		return DeviceToDevice
	}
	return AnyDirection
}

// claimed returns the direction that the caller's kind stands for.
func (x *transfer) claimed() CopyKind {
	if x.kind == hostToBufferToDevice {
		return HostToDevice
	}
	return x.kind
}

// mismatched reports whether the kind contradicts the addresses.
func (x *transfer) mismatched() bool {
	claimed, actual := x.claimed(), x.direction()
	return claimed != actual && claimed != AnyDirection && actual != AnyDirection
}

func (s *System) copyNow(x *transfer) error {
	ctx, err := s.context()
	if err != nil {
		return err
	}
	if work, err := s.locate(x, ctx.device); !work || err != nil {
		return err
	}
	if x.mismatched() && !s.onDeviceCPU {
		s.reportMismatch(x, false)
	}
	c := s.briefCall("memcpy")
	if x.op == opCopy2D {
		if actual := x.direction(); s.ascend && (actual == HostToHost || actual == DeviceToDevice) {
			return s.refuseBlocking2D(ErrInvalidValue)
		}
		c.Name = "memcpy2d"
	}
	return s.runNow(s.blockingTask(x.op).copy(x), c, ctx.device, nil)
}

// chosenAddress returns the part of an address that the program has chosen. Where a
// real process's own memory begins is its allocator's choice.
func (s *System) chosenAddress(a address) Ptr {
	if s.process != nil && a.kind == Pageable {
		return Ptr(a.offset)
	}
	return a.base + Ptr(a.offset)
}

func (s *System) copyLater(x *transfer, stream Stream) error {
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	if work, err := s.locate(x, st.device()); !work || err != nil {
		return err
	}
	mismatched, actual := x.mismatched() && !s.onDeviceCPU, x.direction()
	if mismatched {
		s.reportMismatch(x, true)
	}
	pageable := x.dst.kind == Pageable || x.src.kind == Pageable
	switch {
	case mismatched && pageable && x.kind != HostToHost:
		return x.uncorrectedKind()
	case (actual == HostToHost || pageable && x.kind == HostToHost) && !s.onDeviceCPU:
		return s.queuedHostCopy(mismatched)
	case actual == DeviceToDevice && x.op == opCopy2D && s.profile.NoLocalCopy2D:
		return s.lacks("queued 2D copy from device to device")
	case (s.chosenAddress(x.dst)|s.chosenAddress(x.src))%64 != 0 && x.op == opCopy:
		s.warnUnalignedCopy()
	}
	if x.kind == hostToBufferToDevice && actual == HostToDevice && s.ascend {
		if err := s.stageSource(x, st.device()); err != nil {
			return err
		}
	} else if pageable {
		s.warnOfPartlyRegistered(x.dst, x.dstSpan)
		s.warnOfPartlyRegistered(x.src, x.srcSpan)
		return s.runAfter(st, s.blockingTask(x.op).copy(x))
	}
	t, c := s.newTask(st, x.op)
	return s.submitWork(st, t.copy(x), c)
}
