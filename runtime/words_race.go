package runtime

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A side is one of the two accesses of a race.
type side struct {
	actor
	write bool
}

// sideOf describes the access that is being checked.
func (s *System) sideOf(by *actor, write bool) side {
	s.siteOf(by)
	now := side{*by, write}
	if by.stream == nil {
		self := s.self()
		now.serial, now.thread, now.callback = s.serial, uint32(self.id), self.callback
	}
	return now
}

// comesBefore reports whether the program queued a before it made or queued b.
// What a callback does counts as queued with the callback.
func (a *actor) comesBefore(b *actor) bool {
	switch {
	case a.callback != nil && b.stream == nil:
		return a.callback.actor().comesBefore(b)
	case a.stream == nil:
		return false
	case b.callback != nil:
		return a.before(b.callback.moment)
	case b.stream == nil: // its serial is that of the last task before it
		return !b.before(a.moment)
	}
	return a.before(b.moment)
}

// reportTaskRace reports a race with a task that the block remembers.
func (s *System) reportTaskRace(now side, r *region, c conflict) {
	if st := s.streamOf(c.Note); st != nil {
		s.reportRace(side{actor{access: c.Note, stream: st}, c.Write}, now, r, c.Lo, c.Hi, c.By != 0 && s.order.Done(c.By))
	}
}

// reportRace reports two accesses in the order in which they were checked. The
// first may be over, if the thread that knows it is not the one that matters.
func (s *System) reportRace(earlier, later side, r *region, lo, hi int64, over bool) {
	if later.comesBefore(&earlier.actor) { // it was held, or is a callback's
		earlier, later, over = later, earlier, later.stream == nil
	}
	f := s.report(subject{kind: KindRace, at: later.site, other: earlier.site, culprit: r.culprit()}, func(f *Finding) {
		f.Role = s.role(later)
		if over {
			f.Message = s.unorderedMessage(earlier, later, r, lo, hi)
		} else if f.Message = s.raceMessage(earlier, later, r, lo, hi); r.object == nil && later.op != opWork {
			f.Message += s.cudaNote(earlier, later)
		}
		f.Related = append(s.places(earlier.site, s.role(earlier)), s.history(r)...)
		s.advise(f, &earlier.actor, &later.actor, r)
		if o := r.object; o != nil && o.Rule != "" && later.op != opHost {
			f.Hint += "; " + o.Rule
		}
	})
	if f != nil {
		s.model.Race(earlier.step, later.step, later.site, f.Message)
	}
}

func (s *System) role(a side) string {
	switch {
	case a.stream != nil:
		return "queued here, on " + s.streamName(a.stream)
	case a.write:
		return "written here"
	}
	return "read here"
}

func (s *System) raceMessage(earlier, later side, r *region, lo, hi int64) string {
	verb, them := "reads", "them"
	if later.write {
		verb = "writes"
	}
	if hi-lo == 1 {
		them = "it"
	}
	link := earlier.op.kind().reading
	if earlier.write {
		link = earlier.op.kind().writing
	}
	if r.object != nil {
		if link = "that uses"; later.op != opHost {
			verb = "uses"
		} else if later.write {
			verb = "changes"
		}
	}
	other := article(s.noun(earlier.sort)) + " " + link + " " + them
	bytes := s.bytesOf(r, lo, hi)
	switch {
	case later.op == opHost:
		return fmt.Sprintf("the host %s %s while %s is still queued", verb, bytes, other)
	case later.behind != nil:
		return fmt.Sprintf("a %s with pageable memory, which waits for %s alone, %s %s while %s is still queued on %s",
			s.noun(later.sort), s.streamName(later.behind), verb, bytes, other, s.streamName(earlier.stream))
	case later.stream == nil:
		return fmt.Sprintf("a blocking %s %s %s while %s is still queued", s.noun(later.sort), verb, bytes, other)
	case later.op == opAttach:
		verb = "hands the host"
	}
	return fmt.Sprintf("%s on %s %s %s, and nothing orders that after %s on %s",
		article(s.noun(later.sort)), s.streamName(later.stream), verb, bytes, other, s.streamName(earlier.stream))
}

// cudaNote speaks up when CUDA's implicit synchronisation would have hidden a race.
func (s *System) cudaNote(earlier, later side) string {
	switch first, second := earlier.stream, cmp.Or(later.stream, later.behind); {
	case s.waitedForDefault(&earlier.actor, &later.actor):
		return "; on CUDA the wait for the default stream would cover it, but in ACL that stream follows no other"
	case later.op == opHost:
	case second == nil:
		return "; on CUDA this call would wait for it, but in ACL it waits for no stream"
	case first.context == second.context && (first.isDefault || second.isDefault):
		return "; on CUDA the default stream would order them, but in ACL it orders nothing"
	}
	return ""
}

func (s *System) reportFreeInFlight(r *region, at site.ID, st *stream, task access, over bool) {
	s.report(subject{kind: KindFreeInFlight, at: at, other: task.site, culprit: r.culprit()}, func(f *Finding) {
		f.Role = r.ended() + " here"
		f.Message = fmt.Sprintf("%s is %s while %s that uses it is still queued", s.regionName(r), r.ended(), article(s.noun(task.sort)))
		if over {
			f.Message = fmt.Sprintf("%s is %s, and nothing orders that after %s that uses it; %s", s.regionName(r), r.ended(), article(s.noun(task.sort)), onlyAnotherThreadWaited)
		} else if r.object == nil && r.maker != byWrap && r.maker != byRegister && !r.maker.makesParts() {
			f.Message += "; on CUDA a free would wait for it, but in ACL it waits for no stream"
		}
		f.Related = append(s.places(task.site, "queued here, on "+s.streamName(st)), s.history(r)...)
		freer := s.sideOf(&actor{access: access{issuer: issuer{moment: moment{site: at}}}}, true)
		s.advise(f, &actor{access: task, stream: st}, &freer.actor, r)
	})
}

// advise gives the fix that is always right, then why what the program does
// instead is not enough, if that is one of the classic mistakes.
func (s *System) advise(f *Finding, earlier, later *actor, r *region) {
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
		f.Hint = s.threadAdvice(earlier, later, r)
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

// callbackAdvice orders a callback as a whole, since it may not wait itself.
func (s *System) callbackAdvice(task *actor, cb *callback, at site.ID, frees bool) string {
	whole := cb.actor()
	block := fmt.Sprintf("make the callback at %s a blocking one, so that %s waits for it", s.line(cb.site, at), s.streamName(cb.stream))
	switch same := task.stream == cb.stream; {
	case task.before(cb.moment):
		return s.orderAdvice(task, whole)
	case frees || same && cb.blocks:
		return "move this out of the callback, to after " + s.spell(at, "synchronize_stream", s.streamArgument(task.stream, at))
	case same:
		return block
	case cb.blocks:
		return s.orderAdvice(whole, task)
	}
	return block + "; then " + s.orderAdvice(whole, task)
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
