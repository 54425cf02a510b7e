package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// This file words the mistakes in copies, fills and reduces.

var copyKindNames = [...]string{
	HostToHost:     "host to host",
	HostToDevice:   "host to device",
	DeviceToHost:   "device to host",
	DeviceToDevice: "device to device",
}

var copyKindConstants = [...]constant{
	HostToHost:     {"ACL_MEMCPY_HOST_TO_HOST", "HostToHost"},
	HostToDevice:   {"ACL_MEMCPY_HOST_TO_DEVICE", "HostToDevice"},
	DeviceToHost:   {"ACL_MEMCPY_DEVICE_TO_HOST", "DeviceToHost"},
	DeviceToDevice: {"ACL_MEMCPY_DEVICE_TO_DEVICE", "DeviceToDevice"},
}

func (x *transfer) mismatchMessage() string {
	return fmt.Sprintf("the copy's kind says %s, but its addresses go from %s", copyKindNames[x.claimed()], copyKindNames[x.direction()])
}

func (s *System) reportMismatch(x *transfer) {
	at, claimed, actual := s.here(), x.claimed(), x.direction()
	s.report(subject{kind: KindMismatch, at: at}, func(f *Finding) {
		f.Role, f.Message = "copied here", x.mismatchMessage()
		f.Hint = fmt.Sprintf("pass %s (%d)", s.constantName(at, copyKindConstants[actual]), actual)
		reversed := claimed == HostToDevice && actual == DeviceToHost || claimed == DeviceToHost && actual == HostToDevice
		if reversed {
			f.Hint += ", or swap the addresses: the destination comes first"
		}
	})
}

func (x *transfer) uncorrectedKind() error {
	return errorf(ErrInvalidValue, "%s, and with pageable memory that is not corrected", x.mismatchMessage())
}

func (s *System) queuedHostCopy() error {
	return errorf(ErrUnsupported, "a copy from host to host cannot be queued").hint("use %s", s.callName(s.here(), "memcpy"))
}

func (s *System) warnUnalignedCopy() {
	s.warnPortability(unalignedCopy, "an address of this queued copy is not a multiple of 64, which some vendor releases require",
		"start each piece of a buffer at a multiple of 64 bytes")
}

func (s *System) warnPageableFill() {
	s.warnPortability(pageableFill, "a memset of pageable memory works here, but is undefined on a card",
		"allocate it with "+s.callName(s.here(), "malloc_host"))
}

func (s *System) refuseOverlap(op opcode, r *region, lo, hi int64) error {
	return s.refuse(KindOverlap, r, fmt.Sprintf("the source and the destination of this %s share %s", op.noun(), s.bytesOf(r, lo, hi)),
		"go through a second buffer, as a card may overwrite a byte before it has read it")
}

func (s *System) refusePartialElement(r *region, count int, typ dtype.Type) error {
	return s.refuse(KindPartialElement, r, fmt.Sprintf("the count, %d, is not a whole number of %s elements of %d bytes", count, typ, typ.Size()),
		fmt.Sprintf("the count is in bytes: for %s, pass %d", english.Count(count, "element"), count*typ.Size()))
}

func (s *System) warnSumOnly(op ReduceOp) {
	s.report(subject{kind: KindPortability, at: s.here(), variant: sumOnly}, func(f *Finding) {
		f.Role = "queued here"
		f.Message = fmt.Sprintf("%s works here, but on product %s the vendor's runtime does SUM only, and returns 107000", simd.Op(op-Sum), s.profile.Name)
		f.Hint = "use SUM, or a product that has MAX and MIN, such as a2"
	})
}
