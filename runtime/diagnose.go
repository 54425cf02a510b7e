package runtime

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/site"
)

// clues are the recent calls on a stream that may have been meant to order it.
// They play no part in a verdict, only in explaining one.
type clues struct {
	waited   waitClue
	notReady moment // a poll
	timedOut moment // a synchronize
}

// A waitClue is a wait for an event or a notify.
type waitClue struct {
	moment
	handle   uint64
	record   recordClue // that it was bound to
	replaced recordClue // the event's record before that one
}

type recordClue struct {
	moment
	stream Stream
}

func (r *record) clue() recordClue {
	if r == nil {
		return recordClue{}
	}
	return recordClue{r.moment, r.stream.handle}
}

// since reports whether something happened after a task was queued.
func (m moment) since(task moment) bool { return m.site != 0 && !m.before(task) }

// A side is one of the two accesses of a race.
type side struct {
	actor
	write bool
}

func (s *System) reportRace(by *actor, write bool, r *region, c conflict) {
	s.siteOf(by)
	earlier := side{actor{access: c.Note, stream: s.streams[Stream(c.Note.stream)]}, c.Write}
	later := side{*by, write}
	if earlier.stream == nil {
		return // its stream was aborted and destroyed
	}
	if by.stream != nil && by.before(earlier.moment) { // it was held, and admitted late
		earlier, later = later, earlier
	}
	f := s.report(subject{kind: KindRace, at: later.site, other: earlier.site}, func(f *Finding) {
		f.Role = s.role(later)
		f.Message = s.raceMessage(earlier, later, r, c.Lo, c.Hi) + cudaNote(earlier.stream, later)
		f.Related = append(s.places(earlier.site, s.role(earlier)), s.history(r)...)
		s.advise(f, &earlier.actor, &later.actor)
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
	other := "a " + earlier.op.noun()
	switch copies := earlier.op == opCopy || earlier.op == opCopy2D; {
	case earlier.op == opLaunch && earlier.write:
		other += " that writes " + them
	case earlier.op == opLaunch || !earlier.write && !copies:
		other += " that reads " + them
	case earlier.op == opFill || earlier.op == opWriteValue:
		other += " of " + them
	case earlier.write:
		other += " into " + them
	default:
		other += " from " + them
	}
	bytes := s.bytesOf(r, lo, hi)
	switch {
	case later.op == opHost:
		return fmt.Sprintf("the host %s %s while %s is still queued", verb, bytes, other)
	case later.behind != nil:
		return fmt.Sprintf("a %s with pageable memory, which waits for %s alone, %s %s while %s is still queued on %s",
			later.op.noun(), s.streamName(later.behind), verb, bytes, other, s.streamName(earlier.stream))
	case later.stream == nil:
		return fmt.Sprintf("a blocking %s %s %s while %s is still queued", later.op.noun(), verb, bytes, other)
	case later.op == opAttach:
		verb = "hands the host"
	}
	return fmt.Sprintf("%s on %s %s %s, and nothing orders that after %s on %s",
		article(later.op.noun()), s.streamName(later.stream), verb, bytes, other, s.streamName(earlier.stream))
}

// cudaNote speaks up when CUDA's implicit synchronisation would have hidden a race.
func cudaNote(first *stream, later side) string {
	switch second := cmp.Or(later.stream, later.behind); {
	case later.op == opHost:
	case second == nil:
		return "; on CUDA this call would wait for it, but in ACL it waits for no stream"
	case first.context == second.context && (first.isDefault || second.isDefault):
		return "; on CUDA the default stream would order them, but in ACL it orders nothing"
	}
	return ""
}

func (s *System) reportFreeInFlight(r *region, at site.ID, st *stream, task access) {
	s.report(subject{kind: KindFreeInFlight, at: at, other: task.site}, func(f *Finding) {
		f.Role = r.maker.ended() + " here"
		f.Message = fmt.Sprintf("%s is %s while %s that uses it is still queued", s.regionName(r), r.maker.ended(), article(task.op.noun()))
		if r.maker != byWrap && r.maker != byRegister {
			f.Message += "; on CUDA a free would wait for it, but in ACL it waits for no stream"
		}
		f.Related = append(s.places(task.site, "queued here, on "+s.streamName(st)), s.history(r)...)
		s.advise(f, &actor{access: task, stream: st}, &actor{access: access{origin: origin{moment: moment{site: at}}}})
	})
}

// advise gives the fix that is always right, then why what the program does
// instead is not enough, if that is one of the classic mistakes.
func (s *System) advise(f *Finding, earlier, later *actor) {
	if cb := s.self().callback; cb != nil && later.stream == nil {
		f.Hint = s.callbackAdvice(earlier, cb, later.site, f.Kind == KindFreeInFlight)
		f.Related = append(f.Related, s.places(cb.site, "callback queued here")...)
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
		advice += fmt.Sprintf(", or record an event on %s after %s and make %s wait for it",
			s.streamName(earlier.stream), s.line(earlier.site, later.site), s.streamName(later.stream))
	}
	return advice
}

// callbackAdvice orders a callback as a whole, since it may not wait itself.
func (s *System) callbackAdvice(task *actor, cb *callback, at site.ID, frees bool) string {
	whole := &actor{access: access{origin: origin{moment: cb.moment}}, stream: cb.stream}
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
	if (st.isDefault || stream == "") && st.context != s.self().context {
		advice += ", while that stream's context is current"
	}
	return advice
}

// streamInScope returns a name for st, or "", and the line at which it is valid.
// If a helper cannot name the stream, the wait can go before the call to the
// helper, unless that same call may have queued the task.
func (s *System) streamInScope(st *stream, task, at site.ID) (name string, valid site.ID) {
	if st.isDefault || s.hooks.NameInScope == nil || at != s.scriptSite() {
		return s.streamArgument(st, at), at
	}
	name, callersOut := s.hooks.NameInScope(uint64(st.handle))
	for valid = at; callersOut > 0; callersOut-- {
		valid = s.sites.Caller(valid)
	}
	if valid != at && s.calledFrom(task, valid) {
		return "", at
	}
	return name, valid
}

func (s *System) calledFrom(at, caller site.ID) bool {
	for at != 0 && at != caller {
		at = s.sites.Caller(at)
	}
	return at != 0
}

func (s *System) classicCause(earlier, later *actor) (string, []Place) {
	first, at, wait := earlier.stream, later.site, s.hostWaited
	if later.stream != nil {
		wait = later.stream.waited
	}
	if cause := s.wrongRecord(earlier, wait, at); cause != "" {
		return cause, s.places(wait.site, "waited here")
	}
	switch ctx := s.lastDeviceSync; {
	case later.stream != nil && first.waited.record.stream == later.stream.handle:
		return fmt.Sprintf("the wait at %s works in one direction only: it holds %s back, not %s",
			s.line(first.waited.site, at), s.streamName(first), s.streamName(later.stream)), s.places(first.waited.site, "waited here")
	case first.timedOut.since(earlier.moment):
		return fmt.Sprintf("the wait at %s timed out, so it ordered nothing", s.line(first.timedOut.site, at)), s.places(first.timedOut.site, "timed out here")
	case first.notReady.since(earlier.moment):
		return fmt.Sprintf("the poll at %s said \"not ready\", and only \"complete\" counts as a wait", s.line(first.notReady.site, at)),
			s.places(first.notReady.site, "polled here")
	case ctx != nil && ctx != first.context && ctx.synchronized.since(earlier.moment):
		return fmt.Sprintf("the device synchronize at %s covered only the context that was current", s.line(ctx.synchronized.site, at)),
			s.places(ctx.synchronized.site, "synchronized here")
	}
	return "", nil
}

// wrongRecord explains a wait that was bound to another record than was meant.
func (s *System) wrongRecord(task *actor, wait waitClue, at site.ID) string {
	e := s.events[Event(wait.handle)]
	if e == nil {
		return ""
	}
	covers := func(r recordClue) bool { return r.stream == task.stream.handle && r.since(task.moment) }
	name, waitLine := s.eventName(e), s.line(wait.site, at)
	switch last := e.last.clue(); {
	case covers(wait.replaced) && !covers(wait.record):
		return fmt.Sprintf("%s was recorded again at %s, so the wait at %s is for that record and not the one at %s",
			name, s.line(wait.record.site, at), waitLine, s.line(wait.replaced.site, at))
	case covers(last) && last != wait.record && s.sites.Frame(last.site) == s.sites.Frame(wait.record.site):
		return fmt.Sprintf("%s was recorded again at %s, and the wait at %s covers only an earlier turn of that line",
			name, s.line(last.site, at), waitLine)
	case covers(last) && last != wait.record && wait.record.stream != 0:
		return fmt.Sprintf("%s was recorded again at %s, too late: the wait at %s is for its record at %s",
			name, s.line(last.site, at), waitLine, s.line(wait.record.site, at))
	case covers(last) && last != wait.record:
		return fmt.Sprintf("the wait for %s at %s comes before its record at %s, so it waits for nothing", name, waitLine, s.line(last.site, at))
	case wait.record.stream == task.stream.handle && wait.record.before(task.moment):
		return fmt.Sprintf("the wait at %s does not cover it, as %s was recorded at %s, before the %s was queued",
			waitLine, name, s.line(wait.record.site, at), task.op.noun())
	}
	return ""
}
