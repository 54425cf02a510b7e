package runtime

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
)

type notify struct {
	signal
	id      int
	context *context
	site    site.ID
}

// CreateNotify makes a notify. One record lets one wait through, in whichever
// order they are queued. Records do not add up: a second before the wait is lost.
func (s *System) CreateNotify() (_ Notify, err error) {
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	d := ctx.device
	if most := s.profile.Count(product.MaxNotifies); d.notifies.live >= most {
		return 0, errorf(ErrTooManyNotifies, "device %d has all of its %d notifies in use", d.id, most).
			hint("destroy the notifies that are finished with")
	}
	c := s.call("create_notify")
	n := &notify{signal{handle: s.newHandle()}, d.notifies.take(), ctx, c.Site}
	s.notifies[Notify(n.handle)] = n
	s.model.Call(c)
	return Notify(n.handle), nil
}

func (s *System) notify(h Notify) (*notify, error) {
	if n := s.notifies[h]; n != nil {
		return n, nil
	}
	return nil, s.badHandle(ErrInvalidHandle, uint64(h), "notify")
}

// DestroyNotify releases a notify. It does not wait, and queued tasks still hold.
func (s *System) DestroyNotify(n Notify) (err error) {
	defer s.leave(&err)
	nt, err := s.notify(n)
	if err != nil {
		return err
	}
	s.dropNotify(nt, "destroyed", s.here())
	s.model.Call(s.briefCall("destroy_notify"))
	return nil
}

func (s *System) dropNotify(n *notify, how string, at site.ID) {
	s.noteDestroyed(n.handle, "notify", how, at)
	n.context.device.notifies.live--
	s.dropSignal(&n.signal)
	delete(s.notifies, Notify(n.handle))
}

// RecordNotify queues the setting of n.
func (s *System) RecordNotify(n Notify, stream Stream) (err error) {
	defer s.leave(&err)
	nt, err := s.notify(n)
	if err != nil {
		return err
	}
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	t, c := s.newTask(st, opRecordNotify)
	t.signal = &nt.signal
	return s.submit(st, t, s.newRecord(st, t, c).end)
}

// WaitNotify holds back the later work of a stream until n is set, and clears it.
// A timeout above 0 bounds the wait, as SetWaitTimeout does for events.
func (s *System) WaitNotify(n Notify, stream Stream, timeout time.Duration) (err error) {
	defer s.leave(&err)
	nt, err := s.notify(n)
	if err != nil {
		return err
	}
	st, err := s.openStream(stream)
	if err != nil {
		return err
	}
	return s.queueWait(st, opWaitNotify, nil, &nt.signal, timeout)
}

// ResetNotify clears n at once.
func (s *System) ResetNotify(n Notify) (err error) {
	defer s.leave(&err)
	nt, err := s.notify(n)
	if err != nil {
		return err
	}
	s.clearSignal(&nt.signal, moment{s.here(), s.serial})
	nt.signalHistory = signalHistory{}
	return nil
}
