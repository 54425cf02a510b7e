package runtime

import "encoding/binary"

const wordSize = 8

// WriteValue queues the writing of a 64-bit word of device memory.
func (s *System) WriteValue(ptr Ptr, value uint64, stream Stream) (err error) {
	defer s.leave(&err)
	st, word, err := s.word(ptr, stream, opWriteValue)
	if err != nil {
		return err
	}
	t, c := s.newTask(st, opWriteValue)
	t.add(word, wordSize, fillTarget)
	t.size, t.extra = wordSize, &extra{value: value}
	return s.submitWork(st, t, c)
}

// WaitValue holds back the later work of a stream until a 64-bit word of device
// memory meets a condition. The stream then follows whatever wrote the word.
func (s *System) WaitValue(ptr Ptr, value uint64, cond Condition, stream Stream) (err error) {
	defer s.leave(&err)
	if cond < AtLeast || cond > NeitherBit {
		return errorf(ErrInvalidValue, "%d is not a condition to wait for", cond)
	}
	st, word, err := s.word(ptr, stream, opWaitValue)
	if err != nil {
		return err
	}
	t, c := s.newTask(st, opWaitValue)
	t.add(word, wordSize, 0)
	t.size, t.extra = wordSize, &extra{value: value, cond: cond, promise: s.model.Promise()}
	s.valueWaits++
	return s.submit(st, t, s.model.Wait(c, st.lane, t.promise))
}

func (s *System) word(ptr Ptr, stream Stream, op opcode) (*stream, address, error) {
	if ptr == 0 {
		return nil, address{}, nullPointer("the address")
	}
	st, err := s.openStream(stream)
	switch {
	case err != nil:
		return nil, address{}, err
	case !s.profile.StreamControl:
		return nil, address{}, s.lacks(op.noun())
	case ptr%wordSize != 0:
		return nil, address{}, errorf(ErrInvalidValue, "the address is not a multiple of 8")
	}
	word, err := s.deviceOperand(st.device(), op, ptr, wordSize, "the word")
	return st, word, err
}

// admitValueWait looks at the word. That is the one place where order depends on
// bytes, so the streams that write it are run at once, to learn what they write.
func (s *System) admitValueWait(st *stream, t *task) (met bool, err error) {
	if t.src().state != live {
		s.faultOnFreed(st, t.access(st), t.src().region)
		s.fulfil(t, nil)
		return true, nil
	}
	writers := s.writersOf(t.src().address, wordSize)
	for _, w := range writers {
		if _, err := s.issue(w, w.admitted); err != nil {
			return false, err
		}
		if err := w.queue.Sync(); err != nil {
			return false, err
		}
	}
	var word [wordSize]byte
	if err := s.backend.Read(word[:], t.src().ref()); err != nil {
		return false, err
	}
	if !t.cond.holds(binary.LittleEndian.Uint64(word[:]), t.value) {
		return false, nil
	}
	var last *stream
	for _, w := range writers {
		if w != st && w.issued == w.admitted && !s.config.NoCheck {
			s.order.Join(&st.clock, &w.clock)
			last = w
		}
	}
	s.fulfil(t, last)
	return true, nil
}

// writersOf returns the streams that may have an unfinished write to a range.
func (s *System) writersOf(a address, size int64) (writers []*stream) {
	if s.config.NoCheck {
		return s.liveStreams()
	}
	lo := a.start()
	for _, c := range a.block.shadow.Conflicts(nil, &s.order, nil, lo, lo+size, false) {
		if st := s.streams[Stream(c.Note.stream)]; st != nil {
			writers = append(writers, st)
		}
	}
	return writers
}

func (c Condition) holds(word, value uint64) bool {
	switch c {
	case AtLeast:
		return word >= value
	case Equal:
		return word == value
	case AnyBit:
		return word&value != 0
	}
	return ^(word | value) != 0
}
