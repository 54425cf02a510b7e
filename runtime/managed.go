package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
)

// MallocManaged returns uninitialised memory that both the host and kernels can
// use, and that Free releases. Where host and device share one memory, as on a
// Jetson, only the block's owner may touch it.
func (s *System) MallocManaged(size int, owner Owner) (_ Ptr, err error) {
	defer s.leave(&err)
	if err := owner.check(); err != nil {
		return 0, err
	}
	ptr, err := s.allocate(byManaged, size, false)
	if err == nil {
		s.space.find(ptr).block.owner = owner
	}
	return ptr, err
}

func (o Owner) check() error {
	if o != OwnerDevices && o != OwnerHost {
		return errorf(ErrInvalidParam, "%d is neither the host nor the devices, which are %d and %d", o, OwnerHost, OwnerDevices)
	}
	return nil
}

// AttachAsync queues the handing of a whole managed block to a new owner.
func (s *System) AttachAsync(ptr Ptr, owner Owner, stream Stream) (err error) {
	defer s.leave(&err)
	if err := owner.check(); err != nil {
		return err
	}
	st, a, err := s.managedRange(ptr, 1, stream)
	if err != nil {
		return err
	}
	t, c := s.newTask(st, opAttach)
	t.size, t.arg = a.size, byte(owner)
	t.add(address{region: a.region}, t.size, outlives)
	return s.submitWork(st, t, c)
}

// PrefetchAsync queues the moving of managed pages to a device, or to Host. It
// changes how long things take, and never what they compute.
func (s *System) PrefetchAsync(ptr Ptr, size, device int, stream Stream) (err error) {
	defer s.leave(&err)
	if device != Host {
		if _, err := s.device(device); err != nil {
			return err
		}
	}
	st, a, err := s.managedRange(ptr, size, stream)
	if err != nil || size == 0 {
		return err
	}
	t, c := s.newTask(st, opPrefetch)
	t.size, t.extra = int64(size), &extra{device: device}
	t.add(a, t.size, outlives)
	return s.submitWork(st, t, c)
}

func (s *System) managedRange(ptr Ptr, size int, stream Stream) (*stream, address, error) {
	if ptr == 0 {
		return nil, address{}, nullPointer("the address")
	}
	st, err := s.openStream(stream)
	if err != nil {
		return nil, address{}, err
	}
	a, err := s.resolve(ptr, size, "the range")
	if err == nil && a.kind != Managed {
		err = errorf(ErrInvalidValue, "%s is %s memory, not managed", s.regionName(a.region), a.kind).
			hint("allocate it with %s", s.callName(s.here(), "malloc_managed"))
	}
	return st, a, err
}

// checkOwners follows who holds managed memory, and fails a task that may not use it.
func (s *System) checkOwners(by *actor, t *task) {
	for _, u := range t.uses() {
		if u.is(computes) && !s.owns(by.stream, by.access, u.address) {
			s.fault(by.stream, t.issuer, errorf(ErrKernelFault, "the %s queued at %s used a managed block that the host holds",
				s.noun(t.sort), s.line(t.site, s.here())))
		}
	}
	if t.op == opAttach {
		whole := t.dst()
		if Owner(t.arg) == OwnerHost && whole.state == live {
			s.findRaces(by, whole.region, 0, t.size, true)
		}
		b := whole.block
		b.owner, b.attached, b.attachAt = Owner(t.arg), by.access, by.stream.clock.Last()
	}
}

// owns reports whether a side may touch a managed block, and raises the finding
// if not. A nil st is the host.
func (s *System) owns(st *stream, by access, a address) bool {
	b, side := a.block, OwnerHost
	if a.kind != Managed || !s.profile.Integrated {
		return true
	}
	if st != nil {
		side = OwnerDevices
	}
	if b.owner == side && (s.config.NoCheck || s.order.Follows(s.clockOf(st), b.attachAt)) {
		return true
	}
	at := by.site
	if st == nil {
		at = s.here()
	}
	s.report(subject{kind: KindInvalidPointer, at: at, other: a.site}, func(f *Finding) {
		user, holder := "the host", "the device"
		if st != nil {
			user, holder = english.Article(s.noun(by.sort)), "the host"
		}
		f.Role = "used here"
		f.Message = fmt.Sprintf("%s uses %s, a managed block that %s holds", user, s.regionName(a.region), holder)
		f.Related = append(s.places(b.attached.site, "attached here"), s.history(a.region)...)
		if b.owner == side {
			f.Message += fmt.Sprintf(" until the attach at %s is done", s.line(b.attached.site, at))
			f.Hint = s.syncAdvice(s.streams[Stream(b.attached.stream)], b.attached.site, at)
			return
		}
		owner := s.constantName(at, ownerConstants[side])
		f.Hint = fmt.Sprintf("call %s before %s", s.spell(at, "attach_async", s.argument(uint64(a.base), "ptr"), owner, "stream"), s.line(at, at))
		if st == nil {
			f.Hint += ", and synchronize that stream"
		}
	})
	return false
}
