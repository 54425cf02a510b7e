package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

type context struct {
	handle  Context
	device  *device
	site    site.ID
	streams []*stream // the default stream first

	// retired follows the streams that were destroyed. A wait for the whole context covers them too.
	retired vclock.Clock

	stopped      *Error // the failure that halted it, under stop-on-failure
	synchronized moment // the last SynchronizeDevice
	destroyed    bool
	destroyedAt  site.ID
}

// context returns the calling thread's current context.
func (s *System) context() (*context, error) {
	t := s.self()
	if ctx := t.context; ctx != nil && !ctx.destroyed && !(s.implicit && s.warnIfImplicit) {
		return ctx, nil
	}
	main := s.sched.Current() == s.sched.Main()
	switch {
	case s.defaultDevice != nil && (t.context == nil || t.context.destroyed):
		d := s.defaultDevice
		d.sets = max(d.sets, 1)
		return s.usePrimary(d)
	case s.hidden != nil:
		return nil, new(*s.hidden)
	case s.implicit && main:
		s.warnOfImplicitDevice()
		if t.context != nil && !t.context.destroyed {
			return t.context, nil
		}
		return s.usePrimary(s.devices[0])
	case t.context != nil && !t.context.destroyed:
		return t.context, nil
	}
	return nil, s.noContext(t, main)
}

// warnOfImplicitDevice speaks once, and only to a script that called acl.init:
// that is a whole program, and not a snippet.
func (s *System) warnOfImplicitDevice() {
	if !s.warnIfImplicit {
		return
	}
	s.warnIfImplicit = false
	at := s.here()
	s.report(subject{kind: KindPortability, at: at, variant: implicitDevice}, func(f *Finding) {
		f.Role = "device 0 used here"
		f.Message = "no device has been set: aclsh uses device 0, but a card returns 107002"
		f.Hint = fmt.Sprintf("call %s after %s", s.spell(at, "set_device", "0"), s.spell(at, "init"))
	})
}

func (s *System) noContext(t *thread, main bool) error {
	at := s.here()
	setDevice := s.spell(at, "set_device", "0")
	switch {
	case t.context != nil:
		return errorf(ErrNoContext, "this thread's context was released at %s", s.line(t.context.destroyedAt, at)).
			hint("move this call before that line, or call %s or %s again", s.callName(at, "set_device"), s.callName(at, "set_context"))
	case main:
		return errorf(ErrNoContext, "this thread has no context, as no device has been set").hint("call %s first", setDevice)
	}
	return errorf(ErrNoContext, "this thread has no context: a new thread does not inherit one").
		hint("call %s or %s at the start of the thread", s.spell(at, "set_context", "context"), setDevice)
}

func (s *System) newContext(d *device) (*context, error) {
	ctx := &context{handle: Context(s.newHandle()), device: d, site: s.here()}
	if _, err := s.newStream(ctx, ctx.site); err != nil {
		return nil, err
	}
	s.contexts[ctx.handle] = ctx
	d.contexts = append(d.contexts, ctx)
	return ctx, nil
}

// followRetired orders the calling thread after the streams of ctx that other threads destroyed.
func (s *System) followRetired(ctx *context) { s.order.Wait(s.threadClock(), &ctx.retired) }

// dropContext releases a context whose streams are idle.
func (s *System) dropContext(ctx *context, at site.ID) {
	own, streams := "destroyed", "destroyed with its context"
	if ctx == ctx.device.primary {
		own, streams = "released with its device", "released with its device"
	}
	for len(ctx.streams) > 0 {
		s.dropStream(ctx.streams[len(ctx.streams)-1], streams, at)
	}
	s.noteDestroyed(uint64(ctx.handle), "context", own, at)
	ctx.destroyed, ctx.destroyedAt = true, at
	ctx.device.contexts = without(ctx.device.contexts, ctx)
	delete(s.contexts, ctx.handle)
}

// CreateContext makes a context with its own default stream, and makes it current.
func (s *System) CreateContext(device int) (_ Context, err error) {
	defer s.leave(&err)
	d, err := s.device(device)
	if err != nil {
		return 0, err
	}
	ctx, err := s.newContext(d)
	if err != nil {
		return 0, err
	}
	s.self().context, s.implicit = ctx, false
	s.model.Call(s.briefCall("create_context"))
	return ctx.handle, nil
}

// DestroyContext waits for a context's work, and releases it with its streams.
func (s *System) DestroyContext(c Context) (err error) {
	defer s.leave(&err)
	ctx := s.contexts[c]
	if ctx == nil {
		return s.badHandle(ErrNoContext, uint64(c), "context")
	}
	call := s.call("destroy_context")
	if ctx == ctx.device.primary {
		return errorf(ErrNoContext, "a device's default context cannot be destroyed").
			hint("%s releases it", s.spell(call.Site, "reset_device", fmt.Sprint(ctx.device.id)))
	}
	s.warnOfLiveStreams(ctx)
	if err := s.drain(call, ctx.streams); err != nil || ctx.destroyed {
		return err
	}
	s.followRetired(ctx)
	s.dropContext(ctx, call.Site)
	return nil
}

// SetContext makes c the calling thread's current context.
func (s *System) SetContext(c Context) (err error) {
	defer s.leave(&err)
	ctx := s.contexts[c]
	if ctx == nil {
		return s.badHandle(ErrNoContext, uint64(c), "context")
	}
	s.self().context = ctx
	return nil
}

// CurrentContext returns the calling thread's current context.
func (s *System) CurrentContext() (_ Context, err error) {
	defer s.leave(&err)
	ctx, err := s.context()
	if err != nil {
		return 0, err
	}
	return ctx.handle, nil
}

// ContextStream returns the handle that DefaultStream stands for at present.
func (s *System) ContextStream() (_ Stream, err error) {
	defer s.leave(&err)
	st, err := s.stream(DefaultStream)
	if err != nil {
		return 0, err
	}
	return st.handle, nil
}
