package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/internal/machine/site"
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

func (s *System) reportMismatch(x *transfer, queued bool) {
	at := s.here()
	s.report(subject{kind: KindMismatch, at: at}, func(f *Finding) {
		f.Role, f.Message, f.Hint = "copied here", x.mismatchMessage(), s.kindAdvice(x, queued, at)
		if pointer := s.pointerAdvice(x); pointer != "" {
			f.Hint += ", or " + pointer
		}
	})
}

// kindAdvice is the fix if the addresses are right.
func (s *System) kindAdvice(x *transfer, queued bool, at site.ID) string {
	actual := x.direction()
	kind := fmt.Sprintf("%s (%d)", s.constantName(at, copyKindConstants[actual]), actual)
	switch {
	case x.op == opCopy2D && (actual == HostToHost || actual == DeviceToDevice && (s.ascend && !queued || s.profile.NoLocalCopy2D)):
		return fmt.Sprintf("copy each row with %s and %s", s.callName(at, "memcpy"), kind)
	case queued && actual == HostToHost:
		return fmt.Sprintf("use %s with %s, since such a copy cannot be queued", s.callName(at, "memcpy"), kind)
	}
	return "pass " + kind
}

// pointerAdvice is the fix if the kind is right, or "" if no one slip would explain the addresses.
func (s *System) pointerAdvice(x *transfer) string {
	claimed := x.claimed()
	wrongSource := x.src.onHost() != (claimed == HostToHost || claimed == HostToDevice)
	wrongDestination := x.dst.onHost() != (claimed == HostToHost || claimed == DeviceToHost)
	role, a := "source", x.src
	switch {
	case wrongSource && wrongDestination && x.src.onHost() != x.dst.onHost():
		return "swap the addresses: the destination comes first"
	case wrongSource && wrongDestination:
		return ""
	case wrongDestination:
		role, a = "destination", x.dst
	}
	is, meant := "device", "host"
	if a.onHost() {
		is, meant = meant, is
	}
	return fmt.Sprintf("check the %s: %s is %s memory, and a %s address may have been meant", role, s.regionName(a.region), is, meant)
}

func (x *transfer) uncorrectedKind() error {
	return errorf(ErrInvalidValue, "%s, and with pageable memory that is not corrected", x.mismatchMessage())
}

func (s *System) queuedHostCopy(mismatched bool) error {
	e := errorf(ErrUnsupported, "a copy from host to host cannot be queued")
	if mismatched { // that finding has the fix
		return e
	}
	return e.hint("use %s", s.callName(s.here(), "memcpy"))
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
