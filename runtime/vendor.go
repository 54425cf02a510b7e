package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file has rules of the vendor's that NVIDIA's cards do not share. Where its
// manual and its source agree, a call fails as on a card. Where they differ, or the
// outcome is inferred or undefined, the call works and raises a portability finding.

const (
	errDriver Code = 507899
	pageSize       = 4 << 10
)

func (s *System) checkEventFlags(kind eventKind, flags EventFlags) error {
	const combinable, deviceOnly, external, ipc = 0xF, 0x10, 0x20, 0x40
	if !s.ascend || flags <= combinable || flags == ipc && kind == exEvent || (flags == deviceOnly || flags == external) && kind != exEvent {
		return nil
	}
	return errorf(ErrInvalidValue, "%#x is not a set of flags for this kind of event", uint32(flags)).
		hint("pass %s, %s or both", s.constantName(s.here(), eventSyncFlag), s.constantName(s.here(), eventTimedFlag))
}

// checkOldQuery refuses the two queries that came before the Ex kind of event.
func (s *System) checkOldQuery(e *event) error {
	if !s.ascend || e.kind != exEvent {
		return nil
	}

	return errorf(ErrUnsupported, "%s is of the Ex kind, which this query does not take", s.eventName(e)).
		hint("use %s, which says whether its record has been reached", s.callName(s.here(), "query_event_status"))
}

func (in callsDoor) CheckOldQuery(event uint64) error {
	e, err := in.s.event(Event(event))
	if err != nil {
		return err
	}
	return in.s.checkOldQuery(e)
}

func (s *System) warnOfPlainReset(e *event) {
	if s.ascend && e.kind == plainEvent {
		s.warnPortability(plainReset, fmt.Sprintf("%s was made without flags, and a reset of such an event is undefined on a card", s.eventName(e)),
			"remove this call: the event can simply be recorded again")
	}
}

// check2D makes the checks of a 2D copy that need no addresses.
func (s *System) check2D(x *transfer, queued bool) error {
	const maxWidth, maxHeight = 5_000_000, 5 << 20
	switch {
	case s.ascend && x.kind == hostToBufferToDevice:
		return errorf(ErrInvalidParam, "a 2D copy cannot be of kind %d", x.kind).hint("pass %s (1)", s.constantName(s.here(), copyKindConstants[HostToDevice]))
	case (queued || s.ascend) && (x.shape.Width > maxWidth || x.shape.Height > maxHeight):
		return errorf(ErrInvalidValue, "a 2D copy has at most %d rows of %d bytes", maxHeight, maxWidth)
	case s.ascend && !queued && x.kind == DeviceToDevice:
		return s.refuseBlocking2D(ErrUnsupported)
	}
	return nil
}

func (s *System) refuseBlocking2D(code Code) error {
	return errorf(code, "a blocking 2D copy goes only from host to device, or from device to host").
		hint("copy each row with %s", s.callName(s.here(), "memcpy"))
}

// warnOfMappedAddress is for a call that is not a kernel, and was given the devices' address for host memory.
func (s *System) warnOfMappedAddress(a address) {
	if s.ascend && a.kind == Mapped {
		s.warnPortability(mappedAddress,
			fmt.Sprintf("%s is the devices' address for host memory, which a card allows only in its own computing", s.regionName(a.region)),
			"pass the host's own address for these bytes")
	}
}

// warnOfPartlyRegistered is for an end of a queued copy.
func (s *System) warnOfPartlyRegistered(a address, size int) {
	overlaps := func(m *region) bool { return a.offset < m.origin+m.size && m.origin < a.offset+int64(size) }
	if s.ascend && a.kind == Pageable && slices.ContainsFunc(a.block.mappings, overlaps) {
		s.warnPortability(partlyRegistered,
			fmt.Sprintf("this copy runs past the registered part of %s: here it blocks, and what a card does is not known", s.regionName(a.region)),
			"register all that is copied as one range")
	}
}

// checkRegister makes the vendor's checks of a range that is to be registered.
func (s *System) checkRegister(ptr Ptr, size int) error {
	if !s.ascend {
		return nil
	}
	if ptr%pageSize != 0 {
		return errorf(errDriver, "the address is %d bytes into a page, but must be a multiple of %d", ptr%pageSize, pageSize).
			hint("register from the start of a page, and add the offset to the address that comes back")
	}
	if size%pageSize != 0 {
		s.warnPortability(partialPage, fmt.Sprintf("the size, %d, is not a whole number of pages, which a card's driver may refuse", size),
			fmt.Sprintf("allocate and register %d bytes", (size+pageSize-1)/pageSize*pageSize))
	}
	if chip, _ := s.profile.Chip(); chip.Early {
		s.warnPortability(earlyRegister, fmt.Sprintf("by the vendor's manual, an %s cannot register host memory", s.profile.SoC),
			"copy the bytes to the device instead")
	}
	return nil
}

// mappingAdvice says how a kernel can be given the bytes of a host block.
func (s *System) mappingAdvice(r *region) string {
	chip, _ := s.profile.Chip()
	switch call := "host_register"; {
	case r.kind == Pinned && (!s.ascend || slices.ContainsFunc(r.block.mappings, isRegistered)):
		call = "host_get_device_pointer"
		fallthrough
	case s.profile.HostRegister && !chip.Early:
		return fmt.Sprintf("copy it to the device, or pass the address that %s returns for it", s.callName(s.here(), call))
	case !s.ascend:
		return fmt.Sprintf("copy it to the device, or allocate it with %s, which can be mapped", s.callName(s.here(), "malloc_host"))
	}
	return "copy it to the device, as this product cannot map host memory"
}

func isRegistered(m *region) bool { return m.maker == byRegister }

func (s *System) warnOfUnregistered(r *region) {
	if s.ascend {
		s.warnPortability(unregistered, fmt.Sprintf("%s has not been registered, and by the vendor's manual only registered memory is mapped", s.regionName(r)),
			s.mappingAdvice(r))
	}
}

// warnOfHeldGIL is for a call that waits for streams without letting other Python
// threads run, as all of pyACL's do but the synchronizes.
func (s *System) warnOfHeldGIL(streams ...*stream) {
	if !s.ascend || s.callbacks == 0 || s.sites.Language(s.here()) != site.Python {
		return
	}
	for _, st := range streams {
		cb := cmp.Or(st.gate, st.nextBlockingCallback())
		if cb == nil {
			continue
		}
		at := s.here()
		s.report(subject{kind: KindPortability, at: at, variant: heldGIL}, func(f *Finding) {
			f.Role, f.Related = "waits here", s.places(cb.site, "callback queued here")
			f.Message = fmt.Sprintf("this call waits for %s while it holds Python's global lock, which the callback from %s needs, so a card may hang here",
				s.streamName(st), s.line(cb.site, at))
			f.Hint = fmt.Sprintf("call %s first, which lets go of the lock", s.spell(at, "synchronize_stream", s.streamArgument(st, at)))
		})
	}
}

func (s *System) warnOfLiveStreams(ctx *context) {
	if s.ascend && len(ctx.streams) > 1 {
		st := ctx.streams[1]
		at := s.here()
		s.report(subject{kind: KindPortability, at: at, variant: liveStreams}, func(f *Finding) {
			f.Role, f.Related = "context destroyed here", s.places(st.site, "created here")
			f.Message = fmt.Sprintf("the context still has %s, and the vendor's manual has streams destroyed first", s.streamName(st))
			f.Hint = fmt.Sprintf("call %s on each of its streams before %s", s.callName(at, "destroy_stream"), s.line(at, at))
		})
	}
}

// warnOfPeerInUse is for the closing of a peer's memory to d.
func (s *System) warnOfPeerInUse(d *device, peer int) {
	onPeer := func(u use) bool { return u.kind == Device && u.device == peer }
	for _, ctx := range d.contexts {
		for _, st := range ctx.streams {
			for n := st.issued; s.ascend && n < st.queued; n++ {
				if t := st.tasks.at(n); slices.ContainsFunc(t.uses(), onPeer) {
					at := s.here()
					s.report(subject{kind: KindPortability, at: at, variant: peerInUse}, func(f *Finding) {
						f.Role, f.Related = "disabled here", s.places(t.site, "queued here")
						f.Message = fmt.Sprintf("%s that uses the memory of device %d is still queued, and what a card then does is not known",
							english.Article(s.noun(t.sort)), peer)
						f.Hint = fmt.Sprintf("call %s first", s.spell(at, "synchronize_stream", s.streamArgument(st, at)))
					})
					return
				}
			}
		}
	}
}
