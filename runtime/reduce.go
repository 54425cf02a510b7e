package runtime

import (
	"fmt"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// ReduceAsync queues dst[i] = op(dst[i], src[i]) over count bytes, not elements,
// of the stream's device. Integers wrap, floats round to nearest even, and NaN
// propagates: the vendor leaves all three open.
func (s *System) ReduceAsync(dst, src Ptr, count int, op ReduceOp, elem DataType, stream Stream) (err error) {
	defer s.leave(&err)
	if err := checkReduce(dst, src, count, op, elem); err != nil {
		return err
	}
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	if err := s.checkReduceSupport(op, elem); err != nil {
		return err
	}
	typ := dtype.Type(elem)
	odd := Ptr(typ.Size() - 1)
	if (dst|src)&odd != 0 {
		return errorf(ErrUnaligned, "an address is not a multiple of %d, the size of one %s", typ.Size(), typ)
	}
	to, err := s.deviceOperand(st.device(), opReduce, dst, count, "the destination")
	if err != nil {
		return err
	}
	from, err := s.deviceOperand(st.device(), opReduce, src, count, "the source")
	if err != nil {
		return err
	}
	if Ptr(count)&odd != 0 {
		return s.refusePartialElement(to.region, count, typ)
	}
	if to.block == from.block && to.start() != from.start() {
		if err := s.checkApart(opReduce, to, to.start(), from.start(), int64(count)); err != nil {
			return err
		}
	}
	if op != Sum && s.profile.SumOnly {
		s.warnSumOnly(op)
	}
	t, c := s.newTask(st, opReduce)
	t.size, t.arg, t.elem = int64(count), byte(op-Sum), typ
	t.add(from, t.size, inputOperand)
	t.add(to, t.size, inputOperand|outputOperand)
	return s.submitWork(st, t, c)
}

// checkReduce makes the checks that need no context, in the vendor's order.
func checkReduce(dst, src Ptr, count int, op ReduceOp, elem DataType) error {
	if err := checkEnds(dst, src, AnyDirection); err != nil {
		return err
	}
	switch elem {
	case Float32, Float16, BFloat16, int4, Int8, Int16, Int32, Uint8, Uint16, Uint32:
	default:
		return errorf(ErrInvalidParam, "no product reduces %s", elem.name())
	}
	switch {
	case count == 0:
		return errorf(ErrInvalidValue, "the count is 0, which a reduce refuses")
	case op < Sum || op > equal:
		return errorf(ErrInvalidValue, "%d is not a kind of reduce", op).hint("use 10 for SUM, 11 for MAX or 12 for MIN")
	case op == Sum && uint64(count) > 4<<30:
		return errorf(ErrInvalidValue, "one SUM covers at most 4 GiB").hint("split it into several")
	}
	return nil
}

func (t DataType) name() string {
	if known, ok := dtype.FromACL(int64(t)); ok {
		return known.String()
	}
	return fmt.Sprint("data type ", int(t))
}

func (s *System) checkReduceSupport(op ReduceOp, elem DataType) error {
	switch {
	case op == equal && s.profile.SumOnly:
		return errorf(ErrInvalidValue, "product %s has no EQUAL reduce", s.profile.Name)
	case op == equal:
		return s.lacks("EQUAL reduce")
	case s.profile.Reduces(dtype.Type(elem)):
		return nil
	}
	names := make([]string, len(s.profile.ReduceTypes))
	for i, t := range s.profile.ReduceTypes {
		names[i] = t.String()
	}
	return s.lacks("reduce of "+elem.name()).hint("it takes %s", strings.Join(names, ", "))
}
