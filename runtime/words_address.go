package runtime

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// This file words the findings about an address that a call cannot use.

func nullPointer(role string) error {
	return errorf(ErrInvalidParam, "%s is a null pointer", role).hint(checkAllocation)
}

const checkAllocation = "check the return code of the call that should have allocated it"

// nearMiss is how far past its end a pointer is still taken to mean the block.
const nearMiss = 64

func (s *System) badRange(r *region, p Ptr, size int, role string) error {
	switch {
	case p == 0:
		return nullPointer(role)
	case r == nil && s.space.used(p):
		return s.refuse(KindUseAfterFree, nil, fmt.Sprintf("%s, %#x, lies in a block that was freed long ago", role, p),
			"keep a block, or the object whose address was taken, for as long as the address is in use")
	case r == nil:
		return s.wildPointer(KindInvalidPointer, p, role)
	case uint64(p-r.base) >= uint64(r.size)+nearMiss:
		where := fmt.Sprintf("%s past the end of", english.Count(int64(p-r.base)-r.size, "byte"))
		if p < r.base {
			where = fmt.Sprintf("%s before", english.Count(int64(r.base-p), "byte"))
		}
		return s.refuse(KindInvalidPointer, r, fmt.Sprintf("%s, %#x, is in no block: it is %s %s, which has %s",
			role, p, where, s.regionName(r), english.Count(r.size, "byte")), "check the offset that was added: it counts bytes")
	case r.state != live:
		return s.usedAfterEnd(r, role+" is in")
	}
	return s.outOfBounds(address{r, int64(p - r.base)}, size, role)
}

func (s *System) wildPointer(kind Kind, p Ptr, role string) error {
	if is := s.handleKind(uint64(p)); is != "" {
		return s.refuse(kind, nil, fmt.Sprintf("%s, %s, is %s and not an address", role, s.valueName(uint64(p)), english.Article(is)),
			"check the order of the arguments")
	}
	return s.refuse(kind, nil, fmt.Sprintf("%s, %#x, is in no block", role, p), "pass an address that an allocation returned")
}

// usedAfterEnd reports a use of r; lead is the start of the sentence.
func (s *System) usedAfterEnd(r *region, lead string) error {
	at := s.here()
	how, undo := "was "+r.maker.ended(), allocators[r.maker].undo
	if r.state == lost {
		how, undo = "went with the reset of its device", "reset_device"
	}
	hint := fmt.Sprintf("move the %s at %s to after %s", s.callName(at, undo), s.line(r.endedAt, at), s.line(at, at))
	if s.endedInEarlierTurn(r, at) {
		hint = fmt.Sprintf("move the %s at %s out of the loop, to after its last turn", s.callName(at, undo), s.line(r.endedAt, at))
	}
	if r.state == lost && s.inFinalizer(at) {
		hint = fmt.Sprintf("this `__del__` runs too late: `del` its object, or release the block, before the %s at %s",
			s.callName(at, undo), s.line(r.endedAt, at))
	}
	if r.maker == byWrap && !s.inGo(at) {
		hint = "keep the object alive, and at its size, for as long as its address is in use"
	}
	return s.refuse(KindUseAfterFree, r, fmt.Sprintf("%s %s, which %s at %s", lead, s.regionName(r), how, s.line(r.endedAt, at)), hint)
}

// inFinalizer reports whether a call is made under a __del__, which no line of the program calls.
func (s *System) inFinalizer(at site.ID) bool {
	return slices.ContainsFunc(s.sites.Stack(at), func(f site.Frame) bool { return strings.HasSuffix(f.Func, "__del__") })
}

func (s *System) outOfBounds(a address, size int, role string) error {
	name, room := s.regionName(a.region), a.size-a.offset
	if size < 0 || int64(size) > math.MaxInt64/2 {
		return s.refuse(KindOutOfBounds, a.region, fmt.Sprintf("%s is %d bytes long, but %s has only %d", role, uint64(size), name, a.size),
			"check the size: a negative one counts as huge")
	}
	end := a.offset + int64(size)
	hint := fmt.Sprintf("allocate at least %d bytes, or use at most %d from this address", end, max(room, 0))
	if room <= 0 {
		hint = fmt.Sprintf("allocate at least %d bytes, or check the offset that was added: it counts bytes", end)
	}
	if unit := likelyElementSize(a.size, int64(size)); unit != 0 && a.offset == 0 {
		hint = fmt.Sprintf("sizes count bytes, not elements: the block seems sized for %d elements of %d bytes, so allocate %d", a.size, unit, size)
	}
	return s.refuse(KindOutOfBounds, a.region,
		fmt.Sprintf("%s covers %s of %s, which has only %s", role, byteRange(a.offset, end), name, english.Count(a.size, "byte")), hint)
}

// likelyElementSize returns the size of an element if count looks like a number of
// elements in the given bytes, and otherwise 0.
func likelyElementSize(count, bytes int64) int64 {
	for _, unit := range [...]int64{2, 4, 8} {
		if count > 0 && count*unit == bytes {
			return unit
		}
	}
	return 0
}

// refuse raises a finding about the present call, and returns that call's error.
func (s *System) refuse(kind Kind, r *region, message, hint string) error {
	about := subject{kind: kind, at: s.here(), culprit: r.culprit()}
	if r != nil {
		about.other = r.site
	}
	s.report(about, func(f *Finding) {
		f.Role, f.Message, f.Hint, f.Related = "used here", message, hint, s.history(r)
		if kind == KindInvalidFree {
			f.Role = "freed here"
		}
	})
	return &Error{Code: ErrInvalidValue, Cause: message}
}

func (s *System) refuseHostOperand(a address, noun, role string) error {
	return s.refuse(KindInvalidPointer, a.region,
		fmt.Sprintf("%s, %s, is a host address, which %s cannot reach", role, s.regionName(a.region), english.Article(noun)),
		s.mappingAdvice(a.region))
}

func (s *System) refuseRemoteOperand(d *device, op opcode, a address, role string) error {
	return s.refuse(KindWrongDevice, a.region,
		fmt.Sprintf("%s, %s, is on device %d, but a %s uses only the memory of its stream's device, which is %d",
			role, s.regionName(a.region), a.device, op.noun(), d.id),
		fmt.Sprintf("copy it to device %d first: peer access does not help here", d.id))
}

func (s *System) refusePeer(d *device, a address, role string) error {
	at := s.here()
	message := fmt.Sprintf("%s, %s, is on device %d, and device %d has no peer access to it", role, s.regionName(a.region), a.device, d.id)
	if s.devices[a.device].peers[d.id] {
		message += ": it is open in the other direction only"
	}
	hint := fmt.Sprintf("call %s before %s, while device %d is current",
		s.spell(at, "device_enable_peer_access", fmt.Sprint(a.device), "0"), s.line(at, at), d.id)
	if !s.profile.PeerAccess {
		hint = fmt.Sprintf("product %s has no peer access, so copy through the host", s.profile.Name)
	}
	return s.refuse(KindWrongDevice, a.region, message, hint)
}

func (s *System) refuseHostAccess(a address) error {
	is, hint := "device memory", fmt.Sprintf("copy it to the host with %s first", s.callName(s.here(), "memcpy"))
	if a.kind == Mapped {
		is, hint = "memory by the devices' address for it", "use the host's own address for these bytes"
	}
	return s.refuse(KindInvalidPointer, a.region, fmt.Sprintf("the host cannot reach %s: the address is in %s", is, s.regionName(a.region)), hint)
}

func (s *System) badFree(r *region, p Ptr) error {
	const role = "the address to free"
	switch at := s.here(); {
	case p == 0:
		return nullPointer(role)
	case r == nil && s.space.used(p):
		return s.refuse(KindInvalidFree, nil, fmt.Sprintf("%#x lies in a block that was freed long ago", p), "free each block once")
	case r == nil || p != r.base && !r.holds(p):
		return s.wildPointer(KindInvalidFree, p, role)
	case r.state == lost:
		return s.usedAfterEnd(r, "this frees")
	case r.state == freed:
		return s.refuse(KindInvalidFree, r, fmt.Sprintf("%s was already %s at %s", s.regionName(r), r.maker.ended(), s.line(r.endedAt, at)),
			"free each block once")
	}
	return s.refuse(KindInvalidFree, r, fmt.Sprintf("%s is %s into %s, not at its start", role, english.Count(int64(p-r.base), "byte"), s.regionName(r)),
		"free the address that the allocation returned")
}

func (s *System) wrongFree(r *region, c timeline.Call) error {
	name, how := s.regionName(r), allocators[r.maker]
	message := fmt.Sprintf("%s came from %s, so %s cannot free it", name, s.callName(c.Site, how.call), s.callName(c.Site, c.Name))
	var hint string
	switch r.maker {
	case byWrap:
		message = fmt.Sprintf("%s is the program's own memory, which %s cannot free", name, s.callName(c.Site, c.Name))
		hint = "remove this call"
	case byRegister, byDevicePointer:
		hint = "release the host's address for these bytes, not the devices'"
	default:
		hint = fmt.Sprintf("call %s instead", s.spell(c.Site, how.undo, s.argument(uint64(r.base), "ptr")))
	}
	return s.refuse(KindInvalidFree, r, message, hint)
}

func (s *System) noRoom(r *region, free, total int64) error {
	where := "the host"
	if s.onDevice(r) {
		where = fmt.Sprint("device ", r.context.device.id)
	}
	if free >= r.size-r.size/100 && r.footprint > free { // rounded, the two would look alike
		return errorf(ErrNoMemory, "%s has %d bytes free of %s, and this block takes %d with its padding", where, free, english.Size(total), r.footprint)
	}
	return errorf(ErrNoMemory, "%s has %s free of %s, which is too little for %s", where, english.Size(free), english.Size(total), english.Size(r.size))
}

func (by allocator) made() string {
	switch by {
	case byWrap:
		return "address taken"
	case byRegister, byDevicePointer, byMap:
		return "mapped"
	case byReserve:
		return "reserved"
	}
	return "allocated"
}

func (by allocator) ended() string {
	switch by {
	case byWrap, byReserve:
		return "released"
	case byMap:
		return "unmapped"
	case byRegister:
		return "unregistered"
	}
	return "freed"
}
