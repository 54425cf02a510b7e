package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file words the fixes of races, and finds the line at which each can go.

// advise gives the fix that is always right, then why what the program does
// instead is not enough, if that is one of the classic mistakes.
func (s *System) advise(f *Finding, earlier, later *actor, r *region, over bool) {
	if cb := earlier.callback; cb != nil {
		f.Hint = s.afterCallbackAdvice(cb, later)
		f.Related = append(f.Related, s.places(cb.site, "callback queued here")...)
		return
	}
	if cb := later.callback; cb != nil && earlier.stream != nil {
		f.Hint = s.callbackAdvice(earlier, cb, later.site, f.Kind == KindFreeInFlight)
		f.Related = append(f.Related, s.places(cb.site, "callback queued here")...)
		return
	}
	if earlier.stream == nil || earlier.thread != later.thread && s.threadClock() != nil {
		f.Hint = s.threadAdvice(earlier, later, r, over)
		return
	}
	if st := earlier.stream; f.Kind == KindFreeInFlight && st.admitted < st.queued && st.heldBy == nil { // to wait here would be a deadlock
		f.Hint = fmt.Sprintf("move this to after the record that %s is waiting for, and after %s",
			s.streamName(st), s.spell(later.site, "synchronize_stream", s.streamArgument(st, later.site)))
		return
	}
	f.Hint = s.orderAdvice(earlier, later)
	if cause, place := s.classicCause(earlier, later); cause != "" {
		f.Hint += "; " + cause
		f.Related = append(f.Related, place...)
	}
}

func (s *System) orderAdvice(earlier, later *actor) string {
	advice := s.syncAdvice(earlier.stream, earlier.site, later.site)
	if later.stream != nil {
		queued, _, _ := s.diverge(earlier.site, later.site)
		advice += fmt.Sprintf(", or record an event on %s after %s and make %s wait for it",
			s.streamName(earlier.stream), s.line(queued, later.site), s.streamName(later.stream))
	}
	return advice
}

// syncAdvice says how to make the host wait, at a site, for a task queued on st.
func (s *System) syncAdvice(st *stream, task, at site.ID) string {
	if st == nil {
		return ""
	}
	stream, before := s.streamInScope(st, task, at)
	call := s.spell(at, "synchronize_stream", stream)
	if stream == "" {
		call = s.spell(at, "synchronize_device")
	}
	advice := fmt.Sprintf("call %s before %s", call, s.line(before, at))
	if cb := s.strandedCallback(st); cb != nil {
		advice = fmt.Sprintf("call %s before %s", call, s.strandedAdvice(cb, at))
	}
	if (st.isDefault || stream == "") && st.context != s.self().context {
		advice += ", while that stream's context is current"
	}
	return advice
}

// strandedAdvice names the last moment at which a wait for cb could have ended.
func (s *System) strandedAdvice(cb *callback, at site.ID) string {
	return fmt.Sprintf("the callback thread is stopped or unsubscribed, as the callback from %s has yet to run", s.line(cb.site, at))
}

// streamInScope returns a name for st, or "", and the line at which it is valid.
// If a helper cannot name the stream, the wait can go before the call to the
// helper, unless that same call may have queued the task.
func (s *System) streamInScope(st *stream, task, at site.ID) (name string, valid site.ID) {
	_, outside, shared := s.diverge(task, at)
	if s.calledFrom(task, outside) {
		outside, shared = at, 0
	}
	switch {
	case st.isDefault:
		return s.streamArgument(st, at), outside
	case s.caller().NameInScope == nil || at != s.scriptSite():
		return s.streamArgument(st, at), at
	}
	name, callersOut := s.caller().NameInScope(uint64(st.handle), shared)
	if name == "" && shared > 0 {
		name, callersOut = s.caller().NameInScope(uint64(st.handle), 0)
	}
	for valid = at; callersOut > 0; callersOut-- {
		valid = s.sites.Caller(valid)
	}
	if valid != at && s.calledFrom(task, valid) {
		return "", at
	}
	return name, valid
}

// diverge climbs out of the wrappers that two calls share, to the lines at which
// their stacks differ, and counts the callers that it passed.
func (s *System) diverge(a, b site.ID) (outerA, outerB site.ID, shared int) {
	for outerA, outerB = a, b; s.sites.Frame(outerA) == s.sites.Frame(outerB); shared++ {
		if outerA, outerB = s.sites.Caller(outerA), s.sites.Caller(outerB); outerA == 0 || outerB == 0 || outerA == outerB {
			return a, b, 0
		}
	}
	return outerA, outerB, shared
}

func (s *System) calledFrom(at, caller site.ID) bool {
	for at != 0 && at != caller {
		at = s.sites.Caller(at)
	}
	return at != 0
}
