package runtime

import (
	"errors"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/english"
)

type device struct {
	id       int
	primary  *context   // the default context, while it exists
	contexts []*context // all of them
	sets     int        // calls of SetDevice that no ResetDevice has matched
	peers    []bool     // the devices whose memory this one may use
	used     int64      // bytes allocated, padding included

	streams, events, notifies resource
}

// A resource counts the objects of one kind on a device.
type resource struct{ live, made int }

// take returns the id of a new object.
func (r *resource) take() int {
	r.live++
	r.made++
	return r.made - 1
}

// DeviceCount returns the number of devices.
func (s *System) DeviceCount() int { return len(s.devices) }

func (s *System) device(id int) (*device, error) {
	if s.hidden != nil {
		return nil, new(*s.hidden)
	}
	if id < 0 || id >= len(s.devices) {
		return nil, errorf(ErrInvalidDevice, "there is no device %d: this system has %s, numbered from 0", id, english.Count(len(s.devices), "device"))
	}
	return s.devices[id], nil
}

// SetDevice makes a device's default context the calling thread's current one.
// Calls are counted against ResetDevice.
func (s *System) SetDevice(device int) (err error) {
	defer s.leave(&err)
	d, err := s.device(device)
	if err != nil {
		return err
	}
	if _, err := s.usePrimary(d); err != nil {
		return err
	}
	d.sets++
	s.implicit = false
	s.model.Call(s.briefCall("set_device"))
	return nil
}

func (s *System) usePrimary(d *device) (_ *context, err error) {
	if d.primary == nil {
		if d.primary, err = s.newContext(d); err != nil {
			return nil, err
		}
	}
	s.self().context = d.primary
	return d.primary, nil
}

// ResetDevice undoes one SetDevice. The last waits for the default context's work
// and releases its streams, events and device memory. Contexts from CreateContext
// outlive it, and keep what is theirs.
func (s *System) ResetDevice(device int) (err error) {
	defer s.leave(&err)
	return s.resetDevice(device, false)
}

// ResetDeviceForce is ResetDevice for every SetDevice so far.
func (s *System) ResetDeviceForce(device int) (err error) {
	defer s.leave(&err)
	return s.resetDevice(device, true)
}

func (s *System) resetDevice(id int, force bool) error {
	d, err := s.device(id)
	if err != nil {
		return err
	}
	c := s.call("reset_device")
	switch {
	case d.sets == 0 && (d.primary == nil || !force):
		return errorf(ErrDeviceNotSet, "device %d is not set: each reset needs its own %s", id, s.callName(c.Site, "set_device"))
	case d.sets > 1 && !force:
		d.sets--
		s.model.Call(c)
		return nil
	}
	ctx := d.primary
	if err := s.drain(c, ctx.streams); err != nil || ctx.destroyed {
		return err
	}
	s.followRetired(ctx)
	s.releaseAtReset(d, c.Site)
	s.dropContext(ctx, c.Site)
	d.primary, d.sets = nil, 0
	if len(d.contexts) == 0 {
		for peer, open := range d.peers {
			if open {
				if err := s.setPeer(d, peer, false); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// CurrentDevice returns the device of the calling thread's context.
func (s *System) CurrentDevice() (_ int, err error) {
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	return ctx.device.id, nil
}

// SynchronizeDevice waits for every stream of the current context, and for no
// other. It returns the error of a task that failed.
func (s *System) SynchronizeDevice() error { return s.SynchronizeDeviceTimeout(Forever) }

// SynchronizeDeviceTimeout is SynchronizeDevice, or else ErrStreamTimeout.
func (s *System) SynchronizeDeviceTimeout(timeout time.Duration) (err error) {
	defer s.leave(&err)
	if err := checkTimeout(timeout, ErrInvalidValue); err != nil {
		return err
	}
	ctx, err := s.context()
	if err != nil {
		return err
	}
	c := s.call("synchronize_device")
	ctx.synchronized = moment{c.Site, s.serial}
	s.lastDeviceSync = ctx
	if err = s.synchronize(c, goalsOf(ctx.streams), timeout, ErrStreamTimeout); !errors.Is(err, ErrStreamTimeout) {
		s.followRetired(ctx)
	}
	return err
}

// AbortDevice drops the queued work of every stream on a device.
func (s *System) AbortDevice(device int) (err error) {
	defer s.leave(&err)
	d, err := s.device(device)
	if err != nil {
		return err
	}
	var streams []*stream
	for _, ctx := range d.contexts {
		streams = append(streams, ctx.streams...)
		ctx.stopped = nil
	}
	return s.abort(s.call("device_task_abort"), streams...)
}

// MemInfo returns the free and total bytes of the current device.
func (s *System) MemInfo() (free, total int, err error) {
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, 0, err
	}
	f, t := s.memInfo(ctx.device)
	return int(f), int(t), nil
}

func (s *System) memInfo(d *device) (free, total int64) {
	if free, total, ok := s.backend.MemInfo(d.id); ok {
		return free, total
	}
	total = s.profile.MemoryBytes()
	return max(total-d.used, 0), total
}

// without returns list with one element removed. It looks from the end, where
// the youngest are.
func without[T comparable](list []T, element T) []T {
	for i, e := range slices.Backward(list) {
		if e == element {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}
