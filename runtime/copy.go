package runtime

// Copy is Memcpy with the limit and the direction left to the addresses.
func (s *System) Copy(dst, src Ptr, count int) error {
	return s.Memcpy(dst, count, src, count, AnyDirection)
}

// CopyAsync is MemcpyAsync with the limit and the direction left to the addresses.
func (s *System) CopyAsync(dst, src Ptr, count int, stream Stream) error {
	return s.MemcpyAsync(dst, count, src, count, AnyDirection, stream)
}

// Memcpy copies count bytes at once. Unlike CUDA's, it waits for no stream.
func (s *System) Memcpy(dst Ptr, dstMax int, src Ptr, count int, kind CopyKind) (err error) {
	defer s.leave(&err)
	if work, err := checkCopy(dst, dstMax, src, count, kind); !work {
		return err
	}
	return s.copyNow(&transfer{op: opCopy, dstPtr: dst, srcPtr: src, dstSpan: count, srcSpan: count, kind: kind})
}

// MemcpyAsync queues a copy. If either end is pageable, it waits for the stream
// instead, and then copies at once.
func (s *System) MemcpyAsync(dst Ptr, dstMax int, src Ptr, count int, kind CopyKind, stream Stream) (err error) {
	defer s.leave(&err)
	if work, err := checkCopy(dst, dstMax, src, count, kind); !work {
		return err
	}
	return s.copyLater(&transfer{op: opCopy, dstPtr: dst, srcPtr: src, dstSpan: count, srcSpan: count, kind: kind}, stream)
}

// Memcpy2D is Memcpy of each row. On the vendor's products, one end must be on the
// host and the other on a device.
func (s *System) Memcpy2D(dst, src Ptr, shape Rect, kind CopyKind) (err error) {
	defer s.leave(&err)
	x, err := transfer2D(dst, src, shape, kind)
	if x == nil {
		return err
	}
	if err := s.check2D(x, false); err != nil {
		return err
	}
	return s.copyNow(x)
}

// Memcpy2DAsync is MemcpyAsync of each row, as one task.
func (s *System) Memcpy2DAsync(dst, src Ptr, shape Rect, kind CopyKind, stream Stream) (err error) {
	defer s.leave(&err)
	x, err := transfer2D(dst, src, shape, kind)
	if x == nil {
		return err
	}
	if err := s.check2D(x, true); err != nil {
		return err
	}
	return s.copyLater(x, stream)
}

// checkCopy makes the checks that need no context, in the vendor's order, and
// reports whether there is anything to copy.
func checkCopy(dst Ptr, dstMax int, src Ptr, count int, kind CopyKind) (work bool, err error) {
	if count == 0 {
		return false, nil
	}
	if err := checkEnds(dst, src, kind); err != nil {
		return false, err
	}
	if err := checkCount(count, dstMax); err != nil {
		return false, err
	}
	return dst != src, nil
}

func checkEnds(dst, src Ptr, kind CopyKind) error {
	switch {
	case dst == 0:
		return nullPointer("the destination")
	case src == 0:
		return nullPointer("the source")
	case kind < HostToHost || kind > hostToBufferToDevice:
		return errorf(ErrInvalidParam, "%d is not a kind of copy", kind).hint("use 1 for host to device, 2 for device to host or 3 for device to device")
	}
	return nil
}

func checkCount(count, dstMax int) error {
	if uint(count) > uint(dstMax) {
		return errorf(ErrInvalidValue, "the count, %d, is above the destination's stated size, %d", count, dstMax)
	}
	return nil
}

// Memset sets count bytes at once. It waits for no stream.
func (s *System) Memset(dst Ptr, dstMax int, value byte, count int) (err error) {
	defer s.leave(&err)
	if work, err := checkFill(dst, dstMax, count); !work {
		return err
	}
	ctx, err := s.context()
	if err != nil {
		return err
	}
	a, err := s.resolveFill(ctx.device, dst, count)
	if err != nil {
		return err
	}
	return s.runNow(s.blockingTask(opFill).fill(a, count, value), s.briefCall("memset"), ctx.device, nil)
}

// MemsetAsync queues the setting of count bytes.
func (s *System) MemsetAsync(dst Ptr, dstMax int, value byte, count int, stream Stream) (err error) {
	defer s.leave(&err)
	if work, err := checkFill(dst, dstMax, count); !work {
		return err
	}
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	a, err := s.resolveFill(st.device(), dst, count)
	if err != nil {
		return err
	}
	if a.kind == Pageable {
		return s.runAfter(st, s.blockingTask(opFill).fill(a, count, value))
	}
	t, c := s.newTask(st, opFill)
	return s.submitWork(st, t.fill(a, count, value), c)
}

// fill describes a memset in t.
func (t *task) fill(dst address, count int, value byte) *task {
	t.size, t.arg = int64(count), value
	t.add(dst, t.size, fillTarget)
	return t
}

func checkFill(dst Ptr, dstMax, count int) (work bool, err error) {
	switch {
	case count == 0:
		return false, nil
	case dst == 0:
		return false, nullPointer("the destination")
	}
	err = checkCount(count, dstMax)
	return err == nil, err
}

func (s *System) resolveFill(d *device, dst Ptr, count int) (address, error) {
	a, err := s.resolve(dst, count, "the destination")
	if err != nil {
		return a, err
	}
	if a.kind == Pageable {
		s.warnPageableFill()
	}
	return a, s.checkPeer(d, opFill, a, "the destination")
}
