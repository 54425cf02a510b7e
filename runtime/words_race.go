package runtime

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file words races, and frees of memory that is still in use.

// A side is one of the two accesses of a race.
type side struct {
	actor
	write bool
	// mayBeAwaited means that a blocking callback may hold the other side back until this one is over.
	mayBeAwaited bool
}

// sideOf describes the access that is being checked.
func (s *System) sideOf(by *actor, write bool) side {
	s.siteOf(by)
	now := side{actor: *by, write: write}
	if by.stream == nil {
		self := s.self()
		now.serial, now.thread, now.callback = s.serial, uint32(self.id), self.callback
	}
	return now
}

// comesBefore reports whether a finding names a first, though b was checked first.
// That keeps its line the same, whenever a held task is admitted or a callback runs.
func (a *actor) comesBefore(b *actor) bool {
	switch {
	case a.callback != nil && b.stream == nil:
		return a.callback.actor().comesBefore(b)
	case a.stream == nil:
		return false
	case b.callback != nil:
		return true
	case b.stream == nil: // its serial is that of the last task before it
		return !b.before(a.moment)
	}
	return a.before(b.moment)
}

// reportTaskRace reports a race with a task that the block remembers.
func (s *System) reportTaskRace(now side, r *region, c conflict) {
	if st := s.streamOf(c.Note); st != nil {
		s.reportRace(side{actor: actor{access: c.Note, stream: st}, write: c.Write}, now, r, c.Lo, c.Hi, c.By != 0 && s.order.Done(c.By))
	}
}

// reportRace reports two accesses in the order in which they were checked. The
// first may be over, if the thread that knows it is not the one that matters.
func (s *System) reportRace(earlier, later side, r *region, lo, hi int64, over bool) {
	variant := 0
	if later.mayBeAwaited {
		variant = behindCallback
	}
	if later.comesBefore(&earlier.actor) { // it was held, or is a callback's
		earlier, later, over = later, earlier, later.stream == nil
	}
	f := s.report(subject{kind: KindRace, at: later.site, other: earlier.site, variant: variant, culprit: r.culprit()}, func(f *Finding) {
		f.Role = s.role(later)
		if over {
			f.Message = s.unorderedMessage(earlier, later, r, lo, hi)
		} else if f.Message = s.raceMessage(earlier, later, r, lo, hi); r.object == nil && later.op != opWork {
			f.Message += s.cudaNote(earlier, later)
		}
		if variant == behindCallback {
			f.Message += "; this is safe only if the blocking callback before that task waits for the read, which aclsh cannot see"
		}
		f.Related = append(s.places(earlier.site, s.role(earlier)), s.history(r)...)
		s.advise(f, &earlier.actor, &later.actor, r, over)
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
	other := english.Article(s.noun(earlier.sort)) + " " + link + " " + them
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
		english.Article(s.noun(later.sort)), s.streamName(later.stream), verb, bytes, other, s.streamName(earlier.stream))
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
		f.Message = fmt.Sprintf("%s is %s while %s that uses it is still queued", s.regionName(r), r.ended(), english.Article(s.noun(task.sort)))
		if over {
			f.Message = fmt.Sprintf("%s is %s, and nothing orders that after %s that uses it; %s", s.regionName(r), r.ended(), english.Article(s.noun(task.sort)), onlyAnotherThreadWaited)
		} else if r.object == nil && r.maker != byWrap && r.maker != byRegister && !r.maker.makesParts() {
			f.Message += "; on CUDA a free would wait for it, but in ACL it waits for no stream"
		}
		f.Related = append(s.places(task.site, "queued here, on "+s.streamName(st)), s.history(r)...)
		freer := s.sideOf(&actor{access: access{issuer: issuer{moment: moment{site: at}}}}, true)
		s.advise(f, &actor{access: task, stream: st}, &freer.actor, r, over)
	})
}
