package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file recognises the waits that were meant to prevent a race, and says why they do not.

// clues are the recent calls on a stream that may have been meant to order it.
// They play no part in a verdict, only in explaining one.
type clues struct {
	waited   waitClue
	notReady moment // a poll
	timedOut moment // a synchronize

	synchronized moment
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
	return s.wrongStream(earlier, later, wait)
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
			waitLine, name, s.line(wait.record.site, at), s.noun(task.sort))
	}
	return ""
}

// wrongStream explains a wait that concerns another stream than was meant.
func (s *System) wrongStream(earlier, later *actor, wait waitClue) (string, []Place) {
	first, at, waiter := earlier.stream, later.site, "the host"
	if later.stream != nil {
		waiter = s.streamName(later.stream)
	}
	if held := s.lastWaiter; held != nil && held != later.stream && held.waited.record.stream == first.handle && held.waited.record.since(earlier.moment) {
		return fmt.Sprintf("the wait at %s holds back %s, not %s", s.line(held.waited.site, at), s.streamName(held), waiter),
			s.places(held.waited.site, "waited here")
	}
	if e, on := s.events[Event(wait.handle)], s.streams[wait.record.stream]; e != nil && on != nil && on != first && wait.record.since(earlier.moment) {
		return fmt.Sprintf("the wait at %s is for %s, which was recorded on %s and not on %s",
			s.line(wait.site, at), s.eventName(e), s.streamName(on), s.streamName(first)), s.places(wait.site, "waited here")
	}
	if other := s.lastSynchronized; other != nil && other != first && later.stream == nil && other.synchronized.since(earlier.moment) {
		return fmt.Sprintf("the synchronize at %s waited for %s alone", s.line(other.synchronized.site, at), s.streamName(other)),
			s.places(other.synchronized.site, "synchronized here")
	}
	return "", nil
}

// waitedForDefault reports whether, since a task was queued, a wait has covered
// the default stream of its context. On CUDA that stream follows all the others.
func (s *System) waitedForDefault(task, later *actor) bool {
	follows := func(st *stream, at moment) bool {
		return st != nil && st != task.stream && st.isDefault && st.context == task.stream.context && at.since(task.moment)
	}
	record := s.hostWaited.record
	if later.stream != nil {
		record = later.stream.waited.record
	}
	last := s.lastSynchronized
	return follows(s.streams[record.stream], record.moment) || last != nil && follows(last, last.synchronized)
}

// endedInEarlierTurn reports whether r ended further down the function that now
// uses it, which only a loop allows.
func (s *System) endedInEarlierTurn(r *region, at site.ID) bool {
	use, end := s.sites.Frame(at), s.sites.Frame(r.endedAt)
	return use.File == end.File && use.Func == end.Func && use.Line < end.Line && s.sites.Caller(at) == s.sites.Caller(r.endedAt)
}
