package runtime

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
// memory meets a condition. The stream then follows the write that made it so.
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

func (s *System) admitValueWait(st *stream, t *task) (met bool, err error) {
	var after *stream
	switch word := t.src(); {
	case word.state != live:
		s.faultOnFreed(st, t.access(st), word.region)
		met = true
	case s.config.NoCheck:
		met, err = s.pollWord(t)
	default:
		met, after, err = s.awaitWord(st, t)
	}
	if met {
		s.fulfil(t, after)
	}
	return met, err
}

// pollWord reports whether a value wait is met. Without the checker nothing says
// which streams write the word, so all are run.
func (s *System) pollWord(t *task) (met bool, err error) {
	for _, st := range s.liveStreams() {
		if err := s.runAdmitted(st); err != nil {
			return false, err
		}
	}
	value, err := s.readWord(t.src().address)
	return err == nil && t.cond.holds(value, t.value), err
}

func (c Condition) holds(word, value uint64) bool {
	switch c {
	case AtLeast:
		return int64(word-value) >= 0
	case Equal:
		return word == value
	case AnyBit:
		return word&value != 0
	}
	return ^(word | value) != 0
}
